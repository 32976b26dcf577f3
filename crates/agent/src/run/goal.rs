//! What a request's goal comes to: plain steps, a workflow, or work for the planner.

use tiller_protocol::{Method, RunRequest, Settings};
use tiller_rules::{reply::Move, steps};

use super::Fault;
use crate::{Engine, engine::read_goal, replay::Program};

/// In characters.
const LONGEST_GOAL: usize = 100_000;

/// Refuses a goal that is too long, before any work is spent on it.
pub fn check_goal(goal: &str) -> Result<(), Fault> {
    let length = goal.chars().count();
    if length <= LONGEST_GOAL {
        return Ok(());
    }
    let why = format!(
        "The goal has {length} characters, and the limit is {LONGEST_GOAL}; split it, or put its data in a spreadsheet \
         for a workflow."
    );
    Err(Fault::Unfit { code: "goal_too_long", why })
}

/// The goal's plain steps, or the workflow that meets it. With neither, it is for the planner or the predictor.
/// `here` is where a session's tab is.
pub fn plan(
    engine: &Engine,
    request: &RunRequest,
    settings: &Settings,
    has_planner: bool,
    here: Option<&str>,
) -> Result<(Option<Vec<Move>>, Option<Program>), Fault> {
    if let Some(call) = &request.workflow {
        let program = match &request.trial {
            Some(trial) => Program::on_trial(trial, call)?,
            None => Program::load(&engine.store, call)?,
        };
        return Ok((None, Some(program.with_sound_calls(&engine.store)?)));
    }
    if request.predict.is_some() {
        return Ok((None, None));
    }
    let script = script(&read_goal(request, settings).steps, has_planner);
    if let (Err(Fault::NotPlain(part)), Some(true)) = (&script, request.plain) {
        let why =
            format!("{}, and only plain steps are taken here; reword it.", part.to_string().trim_end_matches('.'));
        return Err(Fault::Unfit { code: "not_plain", why });
    }
    let may_recall = !request.no_learn && settings.ladder.order.contains(&Method::Memory);
    if may_recall
        && matches!(script, Ok(None) | Err(Fault::NotPlain(_)))
        && let Some(program) = Program::recall(engine, request, here)?
    {
        return Ok((None, Some(program)));
    }
    Ok((script?, None))
}

/// The goal's plain steps, or `None` if it is for the planner.
pub fn script(goal: &str, has_planner: bool) -> Result<Option<Vec<Move>>, Fault> {
    check_goal(goal)?;
    if goal.trim().is_empty() {
        return Err(Fault::EmptyGoal);
    }
    match steps::parse(goal) {
        Ok(actions) if !has_planner || steps::surely_plain(goal) => {
            Ok(Some(actions.into_iter().map(Move::Act).collect()))
        }
        Err(part) if !has_planner => Err(Fault::NotPlain(part)),
        _ => Ok(None),
    }
}
