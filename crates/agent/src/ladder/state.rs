//! Is the goal met? The quoted evidence, a verifier, a screenshot, the user.

use serde::Deserialize;
use tiller_models::Client;
use tiller_protocol::{Method, Question, UserAnswer, UserQuestionKind};
use tiller_rules::{text, view};

use super::{Confidence, Inquiry, Try, climb, read};
use crate::{
    EngineError, prompts,
    run::{Fault, Run},
    vision::{self, Marks, Picture},
};

/// How many times a claim that is plainly too early goes back to the planner.
const MOST_EARLY_CLAIMS: u32 = 2;
/// In characters. Anything shorter is on every page.
const SHORTEST_QUOTE: usize = 3;

/// What shows that the goal is met, or the fault if nothing does.
pub async fn is_done(run: &mut Run, answer: &str, evidence: &str) -> Result<String, Fault> {
    let mut inquiry =
        IsDone { answer, evidence, doubt: "No method in ladder.order can check it.".into(), unsure: false };
    let unconfirmed = |doubt| Fault::NoEvidence { claim: format!("{:.1000}", answer.trim()), doubt };
    match climb(&mut inquiry, run).await? {
        Some((Finding::Met(proof), _)) => Ok(proof),
        Some((Finding::NotYet(why), _)) => {
            run.progress.early_claims += 1;
            let again = run.progress.early_claims <= MOST_EARLY_CLAIMS;
            Err(if again { Fault::NotDoneYet(why) } else { unconfirmed(why) })
        }
        None => Err(unconfirmed(inquiry.doubt)),
    }
}

struct IsDone<'a> {
    answer: &'a str,
    evidence: &'a str,
    /// Why the page's text does not settle it.
    doubt: String,
    /// The verifier read the text and could not tell.
    unsure: bool,
}

enum Finding {
    Met(String),
    NotYet(String),
}

impl Inquiry for IsDone<'_> {
    const QUESTION: Question = Question::WhichState;
    type Answer = Finding;

    async fn attempt(&mut self, method: Method, run: &mut Run) -> Result<Try<Finding>, Fault> {
        // An error that is showing or a form left unsent is never success, whoever is asked.
        if let Some(obstacle) = run.trail.obstacle(&run.whole_goal(), &run.page).filter(|_| method != Method::Memory) {
            return Ok(Try::scored(Finding::NotYet(obstacle.to_string()), 1.0, format!("Not done. {obstacle}")));
        }
        match (method, run.models.planner.clone()) {
            (Method::Dom, _) => Ok(self.by_evidence(run)),
            (Method::Model, Some(verifier)) => self.verify(run, &verifier, None).await,
            (Method::Vision, _) if self.unsure || vision::has_pictures(&run.page) => self.verify_by_sight(run).await,
            // If nothing was done, there is nothing for the user to look at.
            (Method::Human, _) if run.is_attended() && run.journal.steps() > 1 => self.confirm(run).await,
            _ => Ok(Try::Skipped),
        }
    }
}

impl IsDone<'_> {
    fn by_evidence(&mut self, run: &Run) -> Try<Finding> {
        let proof = match run.trail.check(&run.whole_goal(), self.answer, self.evidence, &run.page) {
            Ok(()) => format!("The page shows \"{}\".", self.evidence),
            // With a schema the data is the goal, and each of its values is checked against the page.
            Err(_) if run.schema.is_some() && run.harvest.has_values() && !run.trail.has_loose_end() => {
                "The data was read from the page.".to_owned()
            }
            Err(doubt) => {
                self.doubt = doubt.to_string();
                return Try::Failed(self.doubt.clone());
            }
        };
        Try::scored(Finding::Met(proof.clone()), 1.0, proof)
    }

    async fn verify_by_sight(&mut self, run: &mut Run) -> Result<Try<Finding>, Fault> {
        let Some(eyes) = vision::eyes(run).await else { return Ok(Try::Skipped) };
        run.pace_climb().await?;
        match Picture::take(run, Marks::None).await? {
            Ok(picture) => self.verify(run, &eyes, Some(picture)).await,
            Err(why) => Ok(Try::Failed(why)),
        }
    }

    async fn verify(
        &mut self,
        run: &mut Run,
        verifier: &Client,
        picture: Option<Picture>,
    ) -> Result<Try<Finding>, Fault> {
        let claim = prompts::Claim { answer: self.answer, evidence: self.evidence, doubt: &self.doubt };
        let drawn = picture.is_some() && vision::has_pictures(&run.page);
        let prompt = prompts::verifier(&prompts::Scene::of(run), &claim, picture);
        let Review { quote, reason, verdict, confidence: Confidence(confidence) } =
            match run.consult(verifier, prompt, read).await {
                Ok(Ok(review)) => review,
                Ok(Err(why)) => return Ok(Try::Failed(why)),
                // The work may well be done, so a verifier that cannot be had leaves the run unverified, not failed.
                Err(
                    fault @ (Fault::Engine(EngineError::Model(_) | EngineError::ModelSilent(_))
                    | Fault::MaxCost(_)
                    | Fault::MaxTokens(_)),
                ) => {
                    return Ok(Try::Failed(fault.to_string()));
                }
                Err(fault) => return Err(fault),
            };
        self.unsure = true;
        Ok(match verdict {
            // A weak model says yes to anything, so a yes must point at something that was really there.
            Opinion::Done if !drawn && !was_shown(run, &quote) && !was_shown(run, &view::unmarked(&quote)) => {
                Try::Failed("It said yes, but quoted nothing that the page showed.".into())
            }
            Opinion::Done => Try::scored(Finding::Met(format!("A verifier agrees: {reason}")), confidence, reason),
            Opinion::NotDone => Try::scored(Finding::NotYet(reason.clone()), confidence, format!("Not done. {reason}")),
            Opinion::Unknown => Try::Failed(reason),
        })
    }

    async fn confirm(&self, run: &mut Run) -> Result<Try<Finding>, Fault> {
        let text = format!("The model says \"{}\", but the page does not confirm it. Is the goal met?", self.answer);
        Ok(match run.ask(UserQuestionKind::Confirm, text, Vec::new()).await? {
            UserAnswer::Done => Try::sure(Finding::Met("You confirmed it.".into()), "You confirmed it."),
            _ => Try::Failed("You did not confirm it.".into()),
        })
    }
}

fn was_shown(run: &Run, quote: &str) -> bool {
    let quote = quote.trim_matches(|letter: char| !letter.is_alphanumeric());
    quote.chars().count() >= SHORTEST_QUOTE && (text::shows(&run.page, quote) || run.trace.showed(quote))
}

/// A reply of any other shape is no verdict at all.
#[derive(Deserialize)]
struct Review {
    #[serde(default)]
    quote: String,
    #[serde(default)]
    reason: String,
    verdict: Opinion,
    confidence: Confidence,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Opinion {
    Done,
    NotDone,
    Unknown,
}
