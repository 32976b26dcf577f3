//! What next? The goal's own plain steps, the planner, the planner with a screenshot, the strategist, the user.

use std::sync::Arc;

use serde::Deserialize;
use tiller_protocol::{EventBody, Method, Question, UserAnswer, UserQuestionKind};
use tiller_rules::{
    loops::{Loop, Response, Watch},
    reply::{self, Move, Plan},
};

use super::{Inquiry, Try, climb, read};
use crate::{
    predict::Predicted,
    prompts,
    run::{Agenda, Fault, Run, Trace},
    vision::{self, Marks, Picture},
};

const SIMILAR_RUNS: u32 = 3;
/// How many times one run may turn to the strategist.
const MOST_ADVICE: u32 = 2;

/// Whether the planner is getting anywhere, and what has been tried to help it.
#[derive(Default)]
pub struct Progress {
    pub watch: Watch,
    /// The loop that the planner is caught in, until a higher method takes over.
    circling: Option<String>,
    /// A screenshot has been tried against a loop.
    looked: bool,
    advised: u32,
    /// The document whose canvas the planner needed to see.
    drawn: Option<u64>,
    /// Claims of success that were sent back.
    pub(super) early_claims: u32,
}

impl Progress {
    /// New advice deserves a new chance.
    pub fn start_afresh(&mut self) {
        (self.watch, self.circling) = (Watch::default(), None);
    }
}

impl Run {
    /// Warns the planner of a loop, or passes it over. The run stops when the ladder has no method left.
    pub fn mind_loop(&mut self, circling: Option<Loop>) -> Result<(), Fault> {
        let Some(Loop { response, text }) = circling else { return Ok(()) };
        self.journal.notice(&text)?;
        self.trace.note(format!("Warning: {text}"));
        if response != Response::Warn {
            self.progress.looked |= response == Response::Stop;
            self.progress.circling = Some(text);
            self.replan("the run is going in circles");
        }
        Ok(())
    }
}

pub async fn what_next(run: &mut Run) -> Result<Agenda, Fault> {
    loop {
        let mut inquiry = WhatNext { stuck: run.progress.circling.take().map(Fault::Circles) };
        match climb(&mut inquiry, run).await? {
            Some((Next::Moves(Plan { reasoning, moves }), method)) => {
                run.trace.planned(&reasoning);
                return Ok(Agenda { moves: moves.into(), method, reasoning, seen: Arc::clone(&run.page) });
            }
            Some((Next::PlanAgain, _)) => {
                run.progress.start_afresh();
                run.refresh().await?;
            }
            None => {
                let walled = run.wall().filter(|_| matches!(inquiry.stuck, Some(Fault::GaveUp(_) | Fault::Circles(_))));
                return Err(walled.map(Fault::HandOver).or(inquiry.stuck).unwrap_or(Fault::NoMethod));
            }
        }
    }
}

struct WhatNext {
    /// Why the planner alone will not do. It is the run's end if no method helps.
    stuck: Option<Fault>,
}

enum Next {
    Moves(Plan),
    /// The trace holds new advice for the planner.
    PlanAgain,
}

impl Inquiry for WhatNext {
    const QUESTION: Question = Question::WhatNext;
    type Answer = Next;

    async fn attempt(&mut self, method: Method, run: &mut Run) -> Result<Try<Next>, Fault> {
        match method {
            Method::Memory if run.script.is_none() && self.stuck.is_none() => predicted(run),
            Method::Memory | Method::Locator => Ok(Try::Skipped),
            Method::Dom => Ok(plain_steps(run)),
            Method::Model => self.plan(run).await,
            Method::Vision => self.plan_by_sight(run).await,
            Method::Strategist => self.strategise(run).await,
            Method::Human => self.ask_for_help(run).await,
        }
    }
}

fn predicted(run: &mut Run) -> Result<Try<Next>, Fault> {
    let Some(Predicted { next, probability, reasoning }) = run.predicted_move()? else { return Ok(Try::Skipped) };
    let note = format!("It came next in {:.0}% of like runs.", probability * 100.0);
    Ok(Try::sure(Next::Moves(Plan { reasoning, moves: vec![next] }), note))
}

fn plain_steps(run: &Run) -> Try<Next> {
    let Some(mut moves) = run.script.clone() else { return Try::Skipped };
    if run.schema.is_some() {
        moves.push(Move::Extract { what: String::new() });
    }
    let reasoning = "The goal gives this step in plain words, so no model is needed.".to_owned();
    Try::scored(Next::Moves(Plan { reasoning, moves }), 1.0, "The goal is plain steps.")
}

impl WhatNext {
    async fn plan(&mut self, run: &mut Run) -> Result<Try<Next>, Fault> {
        if let Some(Fault::Circles(circling)) = &self.stuck {
            return Ok(Try::Failed(circling.clone()));
        }
        if needs_sight(run) { Ok(Try::Skipped) } else { self.ask_planner(run, None).await }
    }

    async fn plan_by_sight(&mut self, run: &mut Run) -> Result<Try<Next>, Fault> {
        let may_help = match self.stuck {
            Some(Fault::Circles(_)) => !std::mem::replace(&mut run.progress.looked, true),
            Some(Fault::GaveUp(_)) => vision::has_pictures(&run.page),
            Some(_) => false,
            None => true,
        };
        if !may_help || vision::eyes(run).await.is_none() {
            return Ok(Try::Skipped);
        }
        run.pace_climb().await?;
        let picture = match Picture::take(run, Marks::Controls).await? {
            Ok(picture) => picture,
            Err(why) => return self.ask_planner(run, None).await.inspect(|_| tracing::warn!(why, "planning unseen")),
        };
        let tried = self.ask_planner(run, Some(picture)).await?;
        let on_canvas = matches!(tried, Try::Answer { .. }) && vision::has_canvas(&run.page);
        run.progress.drawn = on_canvas.then_some(run.page.document);
        Ok(tried)
    }

    async fn ask_planner(&mut self, run: &mut Run, picture: Option<Picture>) -> Result<Try<Next>, Fault> {
        let Some(planner) = run.models.planner.clone() else { return Ok(Try::Skipped) };
        let prompt = prompts::planner(&prompts::Scene::of(run), picture);
        let read = |text: &str| reply::read_plan(text).map_err(|error| error.to_string());
        let mut plan = match run.consult(&planner, prompt, read).await? {
            Ok(plan) => plan,
            Err(why) => {
                self.stuck.get_or_insert_with(|| Fault::BadReplies(why.clone()));
                return Ok(Try::Failed(why));
            }
        };
        if let Some(Move::Fail { reason }) = plan.moves.first() {
            self.stuck = Some(Fault::GaveUp(reason.clone()));
            return Ok(Try::Failed(format!("The planner sees no way on: {reason}")));
        }
        // Giving up is heard only once the actions before it have been seen through.
        plan.moves.retain(|next| !matches!(next, Move::Fail { .. }));
        let note = format!("Planned {} action{}.", plan.moves.len(), if plan.moves.len() == 1 { "" } else { "s" });
        Ok(Try::sure(Next::Moves(plan), note))
    }

    async fn strategise(&mut self, run: &mut Run) -> Result<Try<Next>, Fault> {
        let (Some(strategist), Some(stuck)) = (run.models.strategist.clone(), &self.stuck) else {
            return Ok(Try::Skipped);
        };
        if run.progress.advised >= MOST_ADVICE {
            return Ok(Try::Skipped);
        }
        run.progress.advised += 1;
        run.pace_climb().await?;
        let trouble = run.journal.masked(trouble(stuck));
        let prompt = prompts::strategist(&prompts::Scene::of(run), &trouble, &similar_runs(run)?);
        let Strategy { reasoning, decision, subgoals, text } =
            match run.consult(&strategist, prompt, Strategy::read).await? {
                Ok(strategy) => strategy,
                Err(why) => return Ok(Try::Failed(why)),
            };
        let (last_move, advice) = match decision {
            Decision::Subgoals => (None, format!("Work through these in order: {}", subgoals.join(" / "))),
            Decision::Retry => (None, format!("Try again. {text}")),
            Decision::Ask => (Some(Move::Ask { question: text.clone() }), format!("Ask the user: {text}")),
            Decision::GiveUp => (Some(Move::Fail { reason: text.clone() }), format!("Give up: {text}")),
        };
        let Some(last_move) = last_move else {
            run.trace.advise(advice.clone());
            return Ok(Try::sure(Next::PlanAgain, advice));
        };
        Ok(Try::sure(Next::Moves(Plan { reasoning, moves: vec![last_move] }), advice))
    }

    async fn ask_for_help(&mut self, run: &mut Run) -> Result<Try<Next>, Fault> {
        // No advice makes a model's replies readable.
        let Some(stuck @ (Fault::GaveUp(_) | Fault::Circles(_))) = &self.stuck else { return Ok(Try::Skipped) };
        if !run.is_attended() {
            return Ok(Try::Skipped);
        }
        let answer = match run.wall() {
            Some(deed) => run.hand_over(&format!("The site wants you to {deed}.")).await?,
            None => {
                let text = format!("Tiller is stuck. {} What should it do?", trouble(stuck));
                run.ask(UserQuestionKind::Ask, text, Vec::new()).await?
            }
        };
        let said = match answer {
            UserAnswer::Text { text } => text,
            UserAnswer::Done => "I have helped in the browser. Go on from the page as it is now.".to_owned(),
            UserAnswer::Choice { .. } | UserAnswer::Decline => return Ok(Try::Failed("You gave no answer.".into())),
        };
        run.trace.user_said(said.clone());
        Ok(Try::sure(Next::PlanAgain, said))
    }
}

/// Once the planner has needed a screenshot of a canvas, asking it without one would only waste a call.
fn needs_sight(run: &Run) -> bool {
    run.progress.drawn == Some(run.page.document) && vision::has_canvas(&run.page)
}

/// What went wrong, without the advice that is meant for the run's end.
fn trouble(stuck: &Fault) -> &str {
    match stuck {
        Fault::GaveUp(why) | Fault::Circles(why) | Fault::BadReplies(why) => why,
        _ => "",
    }
}

fn similar_runs(run: &Run) -> Result<Vec<String>, Fault> {
    if !run.learns() {
        return Ok(Vec::new());
    }
    let mut told = Vec::new();
    for past in run.store.similar_runs(&run.request.goal, SIMILAR_RUNS)? {
        if run.may_recall(&past.run)? {
            // An answer is read afresh, never remembered.
            let mut events = run.store.events(&past.run)?;
            if let Some(EventBody::RunFinished(result)) = events.last_mut().map(|event| &mut event.body) {
                result.answer = None;
            }
            told.push(Trace::retell(&events));
        }
    }
    Ok(told)
}

#[derive(Deserialize)]
struct Strategy {
    #[serde(default)]
    reasoning: String,
    decision: Decision,
    #[serde(default)]
    subgoals: Vec<String>,
    #[serde(default)]
    text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Decision {
    Subgoals,
    Retry,
    Ask,
    GiveUp,
}

impl Strategy {
    fn read(text: &str) -> Result<Self, String> {
        let strategy: Self = read(text)?;
        match strategy.decision {
            Decision::Subgoals if strategy.subgoals.is_empty() => Err("\"subgoals\" must not be empty.".into()),
            Decision::Ask | Decision::GiveUp if strategy.text.trim().is_empty() => {
                Err("\"text\" must not be empty.".into())
            }
            _ => Ok(strategy),
        }
    }
}
