//! Which element? A fingerprint or the user's earlier choice, an exact match, the best score, the identifier, a screenshot, the user.

use serde::Deserialize;
use tiller_protocol::{
    Action, Choice, Element, Method, Node, Question, Ref, Role, Snapshot, Target, UserAnswer, UserQuestionKind,
};
use tiller_rules::{
    locate::{self, Candidate, Purpose, Resolution},
    reply::Move,
    steps,
};

use super::{Confidence, Inquiry, Try, candidates, climb, read, recorded::Recorded};
use crate::{
    prompts,
    run::{Fault, Run},
    vision,
};

const SHORTLIST: usize = 12;
/// How many candidates a person is offered.
const MOST_CHOICES: usize = 9;
/// How many targets are looked for in one screenshot.
const MOST_QUESTIONS: usize = 5;

pub enum Found {
    Element(Box<Element>, Method),
    DoneByUser,
    /// In a dry run, the steps that would have brought it were not taken.
    NotYet,
}

/// The element for the action's `nth` target.
pub async fn which_element(run: &mut Run, action: &Action, nth: usize) -> Result<Found, Fault> {
    let Some(target) = action.targets().nth(nth).cloned() else { return Ok(Found::NotYet) };
    let purpose = Purpose::of(action, nth);
    let recorded = Recorded::of(run, &target, nth);
    if run.request.dry_run
        && run.journal.steps() > 1
        && recorded.as_ref().is_none_or(|recorded| !recorded.is_there(purpose, &run.page))
        && matches!(run.score(&target, purpose).await?, Resolution::Missing { .. })
    {
        return Ok(Found::NotYet);
    }
    let mut inquiry = WhichElement { action, target, purpose, scored: None, recorded };
    let picked = climb(&mut inquiry, run).await?;
    inquiry.keep_candidates(picked.as_ref().and_then(|(element, _)| element.as_ref()), run)?;
    match picked {
        Some((Some(element), method)) => {
            if let Some(recorded) = &inquiry.recorded {
                recorded.settle_on(&element, method, run);
            }
            Ok(Found::Element(Box::new(element), method))
        }
        Some((None, _)) => Ok(Found::DoneByUser),
        None => Err(inquiry.fault(run)),
    }
}

/// What [`which_element`] will answer for a plain step on this page, if an exact match settles it.
pub fn foregone_element(run: &Run, action: &Action, page: &Snapshot) -> Option<Element> {
    let target @ Target::Described(_) = action.target()? else { return None };
    let first = run.ladder.order.iter().find(|method| **method != Method::Memory || !run.chosen.is_empty());
    match locate::resolve(target, Purpose::of(action, 0), page) {
        Resolution::Exact(found) if first == Some(&Method::Dom) => Some(found.node.into()),
        _ => None,
    }
}

/// The row or section that tells a node from others of its role and name, if there are any.
pub fn twin_context(page: &Snapshot, node: &Node) -> Option<String> {
    let is_twin = |other: &Node| other.id != node.id && other.role == node.role && other.caption() == node.caption();
    page.nodes.iter().any(is_twin).then(|| context(page, node.id)).flatten().filter(|context| !context.is_empty())
}

fn context(page: &Snapshot, id: Ref) -> Option<String> {
    match locate::resolve(&Target::Ref(id), Purpose::of(&Action::<Target>::Read { target: None }, 0), page) {
        Resolution::Exact(candidate) => Some(candidate.context),
        _ => None,
    }
}

struct WhichElement<'a> {
    action: &'a Action,
    target: Target,
    purpose: Purpose,
    /// What the free methods found. They share one search.
    scored: Option<Resolution>,
    /// What a workflow remembers of it.
    recorded: Option<Recorded>,
}

/// `None` if the user took the step themselves.
type Pick = Option<Element>;

impl Inquiry for WhichElement<'_> {
    const QUESTION: Question = Question::WhichElement;
    type Answer = Pick;

    async fn attempt(&mut self, method: Method, run: &mut Run) -> Result<Try<Pick>, Fault> {
        let tried = self.try_method(method, run).await?;
        // The user may overrule a workflow's memory, and a model may not.
        let objection = match (&tried, &mut self.recorded) {
            (Try::Answer { answer: Some(element), .. }, Some(recorded))
                if !matches!(method, Method::Human | Method::Memory) =>
            {
                recorded.objection(&element.node, &run.page)
            }
            _ => None,
        };
        Ok(objection.map_or(tried, Try::Failed))
    }
}

impl WhichElement<'_> {
    async fn try_method(&mut self, method: Method, run: &mut Run) -> Result<Try<Pick>, Fault> {
        let has_declined = self.recorded.as_ref().is_some_and(Recorded::has_declined);
        match method {
            Method::Memory => match (self.remember(run), &mut self.recorded) {
                (Try::Skipped, Some(recorded)) if recorded.is_findable() => {
                    let found = recorded.find(&self.target, self.purpose, run).await?;
                    Ok(match self.scored.insert(found) {
                        Resolution::Exact(found) => picked(found, 1.0),
                        Resolution::Likely(found) => {
                            Try::sure(Some(found.node.clone().into()), format!("{found}, which has changed"))
                        }
                        Resolution::Ambiguous(all) => Try::Failed(format!("{} elements fit equally.", all.len())),
                        Resolution::Missing { .. } => Try::Failed(recorded.why_not().to_owned()),
                    })
                }
                (remembered, _) => Ok(remembered),
            },
            // The step's words say less than its fingerprint, so they cannot be sure where it was not.
            Method::Dom | Method::Locator if has_declined => Ok(Try::Skipped),
            Method::Dom => Ok(match self.scored(run).await? {
                Resolution::Exact(found) => picked(found, 1.0),
                Resolution::Ambiguous(all) => Try::Failed(format!("{} elements fit equally.", all.len())),
                _ => Try::Failed("Nothing fits exactly.".into()),
            }),
            Method::Locator => Ok(match self.scored(run).await? {
                Resolution::Exact(found) | Resolution::Likely(found) => picked(found, found.score.clamp(0.0, 1.0)),
                Resolution::Ambiguous(_) => Try::Failed("None stands out.".into()),
                Resolution::Missing { .. } => Try::Failed("Nothing comes close enough.".into()),
            }),
            Method::Model if self.is_open_to_judgement(run).await? => self.identify(run).await,
            Method::Vision if self.is_open_to_judgement(run).await? => self.sight(run).await,
            // A planner that names a target badly is told so, and names it again.
            Method::Human if run.is_attended() && run.is_plain() => self.ask_user(run).await,
            _ => Ok(Try::Skipped),
        }
    }
}

fn picked(found: &Candidate, confidence: f64) -> Try<Pick> {
    Try::scored(Some(found.node.clone().into()), confidence, found.to_string())
}

impl WhichElement<'_> {
    fn remember(&self, run: &Run) -> Try<Pick> {
        let remembered = run.chosen.get(&self.target.to_string());
        let still_so = remembered.filter(|(id, then)| context(&run.page, *id).as_ref() == Some(then));
        match still_so.and_then(|(id, _)| locate::element(&run.page, *id)) {
            Some(node) => Try::scored(Some(node.clone().into()), 1.0, format!("{node}, as you chose before")),
            None => Try::Skipped,
        }
    }

    async fn scored(&mut self, run: &mut Run) -> Result<&Resolution, Fault> {
        let scored = match (self.scored.take(), &self.target) {
            (Some(scored), _) => scored,
            (None, Target::Ref(id)) => self.by_ref(*id, run)?,
            // It was not in the page's text a moment ago either, so it is not waited for again.
            (None, target) if run.sightings.has_seen(&target.to_string()) => run.score(target, self.purpose).await?,
            (None, target) => run.search(target, self.purpose).await?,
        };
        Ok(self.scored.insert(scored))
    }

    /// A ref is never waited for or guessed at. A recycled row keeps its buttons' refs, so its row must be the same too.
    fn by_ref(&self, id: Ref, run: &Run) -> Result<Resolution, Fault> {
        run.unfrozen()?;
        let shown = run.session.as_ref().and_then(|session| session.shown.as_deref()).filter(|_| run.is_plain());
        let (found, seen) = (locate::resolve(&self.target, self.purpose, &run.page), shown.unwrap_or(run.planned_on()));
        let was_read = shown.is_some() || !run.is_plain();
        let row_then = seen.node(id).and_then(|node| twin_context(seen, node)).filter(|_| was_read);
        // A glance may have passed over the words that name a tall row. Then all that it did show must still hold.
        let holds = |then: &Node| then.restless || run.page.node(then.id).is_some_and(|now| now.name == then.name);
        let is_as_glanced = || !seen.skips.is_empty() && seen.nodes.iter().all(holds);
        match &found {
            Resolution::Exact(now) if row_then.is_none_or(|then| is_same_row(&then, &now.context)) => Ok(found),
            Resolution::Exact(_) if is_as_glanced() => Ok(found),
            _ if seen.node(id).is_some() => Err(Fault::StaleRef(id.to_string())),
            _ => Err(Fault::Missing { target: id.to_string(), nearest: String::new() }),
        }
    }

    /// Only words can be judged, and a tie is never broken by a guess.
    async fn is_open_to_judgement(&mut self, run: &mut Run) -> Result<bool, Fault> {
        let in_words = matches!(self.target, Target::Described(_) | Target::SearchBox);
        Ok(in_words && !matches!(self.scored(run).await?, Resolution::Ambiguous(_)))
    }

    async fn identify(&self, run: &mut Run) -> Result<Try<Pick>, Fault> {
        let mut shortlist = locate::shortlist(&self.target, self.purpose, &run.page, SHORTLIST);
        // Picking a whole canvas would mean clicking its middle.
        shortlist.retain(|candidate| candidate.node.role != Role::Canvas);
        let identifier = run.models.identifier.clone().filter(|_| !run.sightings.has_seen(&self.target.to_string()));
        let Some(identifier) = identifier.filter(|_| !shortlist.is_empty()) else { return Ok(Try::Skipped) };
        run.pace_climb().await?;
        let prompt = prompts::identifier(self.action.kind(), &self.target, &run.page, &shortlist);
        let read = |text: &str| match read(text)? {
            Identified { choice: None, .. } => Ok(None),
            Identified { choice: Some(number), confidence } => {
                let chosen = number.checked_sub(1).and_then(|index| shortlist.get(index));
                chosen.map(|chosen| Some((chosen, confidence))).ok_or(format!("There is no candidate {number}."))
            }
        };
        Ok(match run.consult(&identifier, prompt, read).await? {
            Ok(Some((chosen, Confidence(confidence)))) => picked(chosen, confidence),
            Ok(None) => Try::Failed("It is none of the candidates.".into()),
            Err(why) => Try::Failed(why),
        })
    }

    async fn sight(&self, run: &mut Run) -> Result<Try<Pick>, Fault> {
        let Some(eyes) = vision::eyes(run).await else { return Ok(Try::Skipped) };
        let questions = self.questions(run);
        Ok(match vision::find(run, &eyes, questions).await? {
            Ok((element, Confidence(confidence))) => {
                let note =
                    element.offset.map_or(element.to_string(), |at| format!("{element} at {:.0}, {:.0}", at.x, at.y));
                Try::scored(Some(element), confidence, note)
            }
            Err(why) => Try::Failed(why),
        })
    }

    /// This target first, then those to come that the page's text does not settle either.
    fn questions(&self, run: &Run) -> Vec<String> {
        let upcoming = run.upcoming().filter_map(|next| if let Move::Act(action) = next { Some(action) } else { None });
        let mut questions = vec![self.target.to_string()];
        for action in [self.action].into_iter().chain(upcoming).take(MOST_QUESTIONS) {
            for (nth, target) in action.targets().enumerate() {
                let unsettled = || {
                    matches!(locate::resolve(target, Purpose::of(action, nth), &run.page), Resolution::Missing { .. })
                };
                if matches!(target, Target::Described(words) if !questions.contains(words)) && unsettled() {
                    questions.push(target.to_string());
                }
            }
        }
        questions.truncate(MOST_QUESTIONS);
        questions
    }

    async fn ask_user(&mut self, run: &mut Run) -> Result<Try<Pick>, Fault> {
        let (mut target, mut found) = (self.target.clone(), self.scored(run).await?.clone());
        if let (Resolution::Missing { .. }, Some(deed)) = (&found, run.wall()) {
            if run.hand_over(&format!("The site wants you to {deed}.")).await? == UserAnswer::Decline {
                return Ok(Try::Failed("You did not take the tab.".into()));
            }
            found = run.search(&target, self.purpose).await?;
        }
        loop {
            let (text, mut candidates) = match found {
                Resolution::Exact(found) => return Ok(picked(&found, 1.0)),
                Resolution::Likely(found) if found.score >= run.ladder.threshold => {
                    return Ok(picked(&found, found.score));
                }
                Resolution::Likely(found) => (format!("Is this {target}?"), vec![found]),
                Resolution::Ambiguous(all) => (format!("Several elements fit {target}. Which one is meant?"), all),
                Resolution::Missing { nearest } => {
                    (format!("Tiller cannot find {target}. Which element is meant?"), nearest)
                }
            };
            let text = if run.request.live {
                format!("{text} You can also take this step in the tab yourself.")
            } else {
                text
            };
            candidates.truncate(MOST_CHOICES);
            let choice =
                |candidate: &Candidate| Choice { label: candidate.to_string(), element: run.mark(&candidate.node) };
            let choices = candidates.iter().map(choice).collect();
            let sent = if run.request.live { run.journal.lend()? } else { run.journal.has_submitted() };
            let answer = run.ask(UserQuestionKind::Element, text, choices).await?;
            run.journal.set_submitted(sent || answer == UserAnswer::Done)?;
            match answer {
                UserAnswer::Choice { index } => {
                    let Some(chosen) = candidates.get(index) else { return Ok(Try::Failed("No such choice.".into())) };
                    let row = context(&run.page, chosen.node.id).unwrap_or_default();
                    run.chosen.insert(self.target.to_string(), (chosen.node.id, row));
                    return Ok(Try::sure(Some(chosen.node.clone().into()), chosen.to_string()));
                }
                UserAnswer::Text { text } => target = steps::target(&text),
                UserAnswer::Done => return Ok(Try::sure(None, "You did it yourself.")),
                UserAnswer::Decline => return Ok(Try::Failed("You chose none.".into())),
            }
            found = run.score(&target, self.purpose).await?;
        }
    }

    fn keep_candidates(&self, chosen: Option<&Element>, run: &Run) -> Result<(), Fault> {
        let Some(found) = &self.scored else { return Ok(()) };
        // A fingerprint's scores are of another measure than those of the step's words.
        let by_words = !self.recorded.as_ref().is_some_and(Recorded::has_declined);
        let rivals =
            if by_words { locate::shortlist(&self.target, self.purpose, &run.page, SHORTLIST) } else { Vec::new() };
        Ok(run.journal.detail(candidates::detail(&self.target, found, &rivals, chosen.map(|it| it.node.id)))?)
    }

    /// Why the step cannot go on. A model is given refs to choose from.
    fn fault(self, run: &Run) -> Fault {
        let for_user = run.is_plain() && run.session.is_none();
        let name = |it: &Candidate| if for_user { it.to_string() } else { format!("{} {it}", it.node.id) };
        let list = |all: &[Candidate], most| all.iter().take(most).map(name).collect::<Vec<_>>().join(", ");
        let target = self.target.to_string();
        let nearest = match (self.scored, run.wall()) {
            (Some(Resolution::Ambiguous(all)), _) => return Fault::Ambiguous { target, which: list(&all, 4) },
            (_, Some(deed)) if run.is_plain() => return Fault::HandOver(deed),
            (Some(Resolution::Missing { nearest }), _) => nearest,
            (Some(Resolution::Exact(found) | Resolution::Likely(found)), _) => vec![found],
            (None, _) => Vec::new(),
        };
        let nearest = if nearest.is_empty() { String::new() } else { format!(" (nearest: {})", list(&nearest, 3)) };
        match self.recorded.as_ref().map(Recorded::why_not).filter(|why| !why.is_empty()) {
            Some(why) => Fault::Lost { target, nearest, why: why.to_owned() },
            None => Fault::Missing { target, nearest },
        }
    }
}

/// A row may gain words, such as a status, as its own controls are used.
fn is_same_row(then: &str, now: &str) -> bool {
    now.strip_prefix(then).is_some_and(|more| more.is_empty() || more.starts_with(' '))
}

#[derive(Deserialize)]
struct Identified {
    /// Counted from 1. It may be null, but not left out.
    #[serde(deserialize_with = "Option::deserialize")]
    choice: Option<usize>,
    confidence: Confidence,
}
