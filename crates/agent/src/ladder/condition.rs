//! Does a workflow's condition hold? The page and the values, a model, a screenshot, the user.

use std::collections::BTreeMap;

use futures::future::BoxFuture;
use serde::Deserialize;
use tiller_models::Client;
use tiller_protocol::{Condition, Count, Method, Question, Target, UserAnswer, UserQuestionKind};
use tiller_rules::{
    conditions,
    locate::{Purpose, Resolution},
    text,
    workflow::{Flaw, Scope},
};

use super::{Confidence, Inquiry, Try, climb, read};
use crate::{
    prompts,
    run::{Fault, Run},
    vision::{self, Marks, Picture},
};

type States = BTreeMap<String, Condition>;

/// States may name each other. A file whose states go round in a circle is refused, so this is only a second line.
const DEEPEST: usize = 32;

pub struct Ruling {
    pub holds: bool,
    /// What was found, in sentences.
    pub why: String,
}

/// A question that no method can answer is a fault, never a no.
pub async fn holds(run: &mut Run, condition: &Condition, states: &States, scope: &Scope) -> Result<Ruling, Fault> {
    run.refresh().await?;
    if run.page.loading {
        run.observe_loaded().await?;
    }
    let mut inquiry = Holds { condition, states, scope, open: None };
    match climb(&mut inquiry, run).await? {
        Some((ruling, _)) => Ok(ruling),
        None => Err(Fault::Unanswered(match inquiry.open {
            Some(question) => format!("{question} Give the run a model, or run it where you can be asked."),
            None => "Does the workflow's condition hold? Put dom back in the setting ladder.order.".to_owned(),
        })),
    }
}

/// Whether the page may yet make it true, and looking again costs nothing.
pub fn is_worth_awaiting(condition: &Condition, states: &States) -> bool {
    let mut parts = vec![condition];
    for at in 0..DEEPEST * DEEPEST {
        let Some(part) = parts.get(at).copied() else { break };
        parts.extend(part.state.iter().filter_map(|name| states.get(name)).chain(part.not.as_deref()).chain(&part.any));
    }
    let looks = |it: &&Condition| {
        [&it.url, &it.title, &it.shows, &it.element].iter().any(|part| part.is_some()) || it.count.is_some()
    };
    parts.iter().any(looks) && parts.iter().all(|part| part.ask.is_none())
}

struct Holds<'a> {
    condition: &'a Condition,
    states: &'a States,
    scope: &'a Scope,
    /// The question that the last method left open.
    open: Option<String>,
}

impl Inquiry for Holds<'_> {
    const QUESTION: Question = Question::WhichState;
    type Answer = Ruling;

    async fn attempt(&mut self, method: Method, run: &mut Run) -> Result<Try<Ruling>, Fault> {
        let judge = match method {
            Method::Dom => Judge::Nobody,
            Method::Model => match run.models.identifier.clone().or_else(|| run.models.planner.clone()) {
                Some(client) => Judge::Model(client),
                None => return Ok(Try::Skipped),
            },
            Method::Vision => match vision::eyes(run).await {
                Some(client) => Judge::Eyes(client),
                None => return Ok(Try::Skipped),
            },
            Method::Human if run.is_attended() => Judge::User,
            _ => return Ok(Try::Skipped),
        };
        Ok(match self.weigh(run, self.condition, &judge, 0).await? {
            Some(ruling) => {
                let note = format!("{} {}", if ruling.holds { "Yes." } else { "No." }, ruling.why);
                Try::sure(ruling, note)
            }
            None => Try::Failed(format!("It leaves open: {}", self.open.as_deref().unwrap_or_default())),
        })
    }
}

/// Who answers an `ask`.
enum Judge {
    Nobody,
    Model(std::sync::Arc<Client>),
    Eyes(std::sync::Arc<Client>),
    User,
}

impl Holds<'_> {
    /// `None` if it hangs on a question that the judge could not answer. The free parts come first, and may settle it.
    fn weigh<'a>(
        &'a mut self,
        run: &'a mut Run,
        condition: &'a Condition,
        judge: &'a Judge,
        depth: usize,
    ) -> BoxFuture<'a, Result<Option<Ruling>, Fault>> {
        Box::pin(async move {
            let unfit = |why: String| Fault::Unfit { code: "bad_value", why };
            if depth > DEEPEST {
                return Err(unfit("The workflow's states name each other in a circle.".into()));
            }
            let mut found: Vec<Option<Ruling>> = self.facts(run, condition).await?.into_iter().map(Some).collect();
            let is_refuted = |found: &[Option<Ruling>]| found.iter().flatten().any(|ruling| !ruling.holds);
            if let Some(name) = condition.state.as_ref().filter(|_| !is_refuted(&found)) {
                let states = self.states;
                let state = states.get(name).ok_or_else(|| unfit(format!("The workflow has no state {name}.")))?;
                found.push(self.weigh(run, state, judge, depth + 1).await?);
            }
            if let Some(opposite) = condition.not.as_ref().filter(|_| !is_refuted(&found)) {
                let ruling = self.weigh(run, opposite, judge, depth + 1).await?;
                found.push(ruling.map(|ruling| Ruling { holds: !ruling.holds, ..ruling }));
            }
            if !condition.any.is_empty() && !is_refuted(&found) {
                let mut so_far = Some(Ruling { holds: false, why: String::new() });
                for choice in &condition.any {
                    so_far = match (self.weigh(run, choice, judge, depth + 1).await?, so_far) {
                        (Some(yes), _) if yes.holds => Some(yes),
                        (Some(no), Some(all)) => Some(Ruling { why: format!("{} {}", all.why, no.why), ..no }),
                        _ => None,
                    };
                    if so_far.as_ref().is_some_and(|ruling| ruling.holds) {
                        break;
                    }
                }
                found.push(so_far);
            }
            if let Some(question) = condition.ask.as_ref().filter(|_| !is_refuted(&found)) {
                let question = self.scope.text(question).map_err(flawed)?;
                found.push(ask(run, &question, judge).await?);
                self.open = Some(question);
            }
            if is_refuted(&found) {
                return Ok(found.into_iter().flatten().find(|ruling| !ruling.holds));
            }
            let whys: Option<Vec<String>> = found.into_iter().map(|it| it.map(|ruling| ruling.why)).collect();
            Ok(whys.map(|whys| Ruling { holds: true, why: whys.join(" ").trim().to_owned() }))
        })
    }

    /// The parts that the page and the values settle.
    async fn facts(&self, run: &mut Run, condition: &Condition) -> Result<Vec<Ruling>, Fault> {
        let fill =
            |template: &Option<String>| template.as_deref().map(|it| self.scope.text(it)).transpose().map_err(flawed);
        let (mut facts, page) = (Vec::new(), &run.page);
        let mut state = |holds, why| facts.push(Ruling { holds, why });
        if let Some(pattern) = fill(&condition.url)? {
            state(conditions::address_fits(&pattern, &page.url), format!("The address is {:.200}.", page.url));
        }
        if let Some(part) = fill(&condition.title)? {
            state(text::says(&page.title, &part), format!("The title is \"{:.200}\".", page.title));
        }
        if let Some(wanted) = fill(&condition.shows)? {
            let shows = run.has_shown(&wanted);
            state(shows, format!("The page {} \"{wanted}\".", if shows { "shows" } else { "does not show" }));
        }
        if let Some(words) = &condition.element {
            let target = self.scope.target(words).map_err(flawed)?;
            let there = !matches!(run.score(&target, Purpose::Point).await?, Resolution::Missing { .. });
            state(there, format!("The page {} {target}.", if there { "has" } else { "does not have" }));
        }
        if let Some(Count { of, at_least, at_most }) = &condition.count {
            let target = self.scope.target(of).map_err(flawed)?;
            let count = match &target {
                Target::Css(selector) => run.tab.query(selector).await?.len(),
                _ => conditions::count(&target, &run.page),
            };
            let bounds =
                at_least.unwrap_or(u32::from(at_most.is_none())) as usize..=at_most.unwrap_or(u32::MAX) as usize;
            state(bounds.contains(&count), format!("The count of {target} is {count}."));
        }
        if let Some(expression) = &condition.value {
            let holds = self.scope.holds(expression).map_err(flawed)?;
            state(holds, format!("It is {holds} that {expression}."));
        }
        Ok(facts)
    }
}

fn flawed(flaw: Flaw) -> Fault {
    Fault::Unfit { code: "bad_value", why: format!("The workflow's condition cannot be judged. {}", flaw.cause) }
}

async fn ask(run: &mut Run, question: &str, judge: &Judge) -> Result<Option<Ruling>, Fault> {
    let (client, picture) = match judge {
        Judge::Nobody => return Ok(None),
        Judge::User => {
            let holds = match run.ask(UserQuestionKind::Ask, format!("{question} (yes or no)"), Vec::new()).await? {
                UserAnswer::Text { text } => match text.trim().trim_end_matches('.').to_lowercase().as_str() {
                    "y" | "yes" => Some(true),
                    "n" | "no" => Some(false),
                    _ => None,
                },
                // Silence is no answer, and least of all a no.
                _ => None,
            };
            return Ok(holds.map(|holds| Ruling { holds, why: format!("You answered \"{question}\"") }));
        }
        Judge::Model(client) => (client, None),
        Judge::Eyes(client) => match Picture::take(run, Marks::None).await? {
            Ok(picture) => (client, Some(picture)),
            Err(why) => {
                tracing::info!(%why, "a condition cannot be judged by sight");
                return Ok(None);
            }
        },
    };
    let prompt = prompts::replay::question(question, &run.page, picture);
    let Ok(Answered { reason, answer, confidence: Confidence(confidence) }) = run.consult(client, prompt, read).await?
    else {
        return Ok(None);
    };
    let is_sure = answer != Answer::Unknown && confidence >= run.ladder.threshold;
    Ok(is_sure.then_some(Ruling { holds: answer == Answer::Yes, why: reason }))
}

#[derive(Deserialize)]
struct Answered {
    #[serde(default)]
    reason: String,
    answer: Answer,
    confidence: Confidence,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Answer {
    Yes,
    No,
    Unknown,
}
