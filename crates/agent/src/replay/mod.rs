//! Following a workflow: its steps, branches and loops, and what is done when one falls short.

mod deed;
mod drift;
mod flow;
mod hand;
mod mend;
mod program;
mod sign_in;

use std::collections::BTreeMap;

use futures::future::BoxFuture;
pub use hand::Hand;
pub use program::{Program, Source};
use serde_json::{Map, Value};
use tiller_protocol::{Action, EventBody, Risk, RunRequest, Step, Workflow, WorkflowCall, WorkflowStep, quoted};
use tiller_rules::{
    passwords,
    workflow::{self, Flaw, Scope},
};

use self::sign_in::Checkpoint;
use crate::{
    EngineError, learn, library,
    run::{Fault, Run},
};

/// The workflow's step that a run is taking.
#[derive(Debug, Clone, PartialEq)]
pub struct StepInHand {
    /// Not the batch's own, if it was called or signs in.
    pub workflow: String,
    pub source: Source,
    /// Where it stands in the workflow: `3`, or `3.then.1`.
    pub place: String,
    /// What the workflow says that it risks.
    pub risk: Option<Risk>,
    /// Its element, or that of a step before it, is not as it was recorded; or the step is a strategist's.
    pub healed: bool,
}

/// A run's progress through its workflows.
#[derive(Default)]
pub struct Replay {
    pub hand: Option<Hand>,
    /// The innermost step that has begun and not succeeded.
    pub at: Option<WorkflowStep>,
    /// How many workflows are being followed, one within the other.
    depth: usize,
    /// Steps of every kind so far. A loop of steps that never touch the page must end too.
    taken: u32,
    signing_in: bool,
    /// How many loops have taken only their first item, for a trial.
    cut_short: u32,
    /// A step has healed, so a value may have gone where the user has not seen it go.
    healed: bool,
    checkpoint: Checkpoint,
}

impl Replay {
    pub fn is_following(&self) -> bool {
        self.depth > 0
    }
}

/// One workflow being followed.
struct Frame {
    name: String,
    source: Source,
    states: BTreeMap<String, tiller_protocol::Condition>,
    scope: Scope,
    /// What has changed in the workflow, for its next revision.
    notes: Vec<String>,
}

/// What stands for the goal in the history.
pub fn title(request: &RunRequest) -> String {
    match &request.workflow {
        _ if !request.goal.trim().is_empty() => request.goal.clone(),
        Some(WorkflowCall { name, values, .. }) => {
            // The title is shown before any field is seen, so only its name can tell that a value is a password.
            let shown = values.iter().filter(|(name, _)| !passwords::is_named(name));
            let values: Vec<String> = shown.map(|(name, value)| format!("{name} {}", quoted(value))).collect();
            if values.is_empty() { format!("Run {name}") } else { format!("Run {name} with {}", values.join(", ")) }
        }
        None if request.predict.is_some() => "Follow the predicted steps".to_owned(),
        None => String::new(),
    }
}

/// Where a workflow begins.
enum Start {
    /// At its own start page, if it has one.
    Own,
    /// At this address, which the workflow does not keep.
    At(String),
    /// On the page that is open.
    Here,
}

impl Run {
    pub fn step_in_hand(&self) -> Option<StepInHand> {
        let step = self.replay.hand.as_ref()?.step.clone();
        Some(StepInHand { healed: step.healed || self.replay.healed, ..step })
    }

    /// Follows the run's own workflow to its end.
    pub async fn replay(&mut self, program: Program) -> Result<(), Fault> {
        // A workflow that is run by name starts where the user says. One that was recalled starts where it was learned.
        let given = self.request.url.as_deref().map(workflow::literal);
        let given = given.filter(|_| self.request.workflow.is_some() || program.workflow.url.is_none());
        let (workflow, revision) = (program.workflow.name.clone(), program.source.revision());
        let taught_by = match &program.source {
            Source::Saved { revision } => self.store.teacher(&workflow, *revision)?,
            Source::Lesson { run } => Some(run.clone()),
            Source::Trial => None,
        };
        let mut values = program.values.clone();
        let is_open = |name: &String| {
            program
                .workflow
                .parameters
                .iter()
                .any(|it| it.name == *name && !workflow::is_password(it, &program.workflow))
        };
        values.retain(|name, _| self.request.workflow.is_some() && is_open(name));
        if program.source != Source::Trial {
            self.journal.emit(EventBody::Replaying { workflow, revision, values, taught_by })?;
        }
        if self.session.is_none() {
            program.values.values().for_each(|value| self.clearance.name_sites(value));
        }
        self.outputs = self.follow(program, given.map_or(Start::Own, Start::At)).await?;
        if self.request.dry_run { Err(Fault::DryRun) } else { Ok(()) }
    }

    /// Gives the workflow's outputs.
    fn follow(&mut self, program: Program, start: Start) -> BoxFuture<'_, Result<Map<String, Value>, Fault>> {
        Box::pin(async move {
            if self.replay.depth > workflow::DEEPEST_CALL {
                let (name, most) = (&program.workflow.name, workflow::DEEPEST_CALL);
                let why =
                    format!("Workflows call each other more than {most} deep, down to {name}; look for a circle.");
                return Err(Fault::Unfit { code: "workflow_limit", why });
            }
            self.replay.depth += 1;
            let outputs = self.follow_within(program, start).await;
            self.replay.depth -= 1;
            outputs
        })
    }

    async fn follow_within(&mut self, program: Program, start: Start) -> Result<Map<String, Value>, Fault> {
        let Program { mut workflow, source, mut values } = program;
        let mut scope = Scope::new(jiff::Zoned::now());
        for parameter in &workflow.parameters {
            let value = values.remove(&parameter.name).or_else(|| parameter.default.clone());
            scope.set(&parameter.name, value.unwrap_or_default().into());
        }
        let (name, states) = (workflow.name.clone(), workflow.states.clone());
        let mut frame = Frame { name, source, states, scope, notes: Vec::new() };
        // What a goal replays unasked holds a planner's choices, and not the user's words.
        if self.request.workflow.is_some() || self.replay.signing_in {
            self.clearance.name_sites(&own_words(&workflow));
            // In a session, all that is typed would else be taken for the caller's.
            if self.session.is_some() {
                own_passwords(&workflow).iter().try_for_each(|password| self.hide_users_password(password))?;
            }
        }

        let start = match start {
            Start::Own => workflow.url.clone(),
            Start::At(url) => Some(url),
            Start::Here => None,
        };
        if let Some(url) = start {
            let url = frame.scope.url(&url).map_err(|flaw| frame.flawed(&flaw))?;
            self.refresh().await?;
            // The user may have set the open page up for the run. In a batch, it is what the last row left.
            let is_theirs = self.request.live && self.grant.is_none() && self.journal.steps() == 0;
            if !(is_theirs && self.page.url == url) {
                self.open(&url).await?;
            }
            self.replay.checkpoint = Checkpoint::at(url);
        }
        self.take_block(&mut frame, &mut workflow.steps, "").await?;
        if self.request.dry_run {
            return Ok(Map::new());
        }
        self.mind_held_requests().await?;
        self.keep_revision(&frame, &workflow)?;
        let output = |(name, template): (&String, &String)| Ok((name.clone(), frame.scope.value(template)?));
        workflow.outputs.iter().map(output).collect::<Result<_, Flaw>>().map_err(|flaw| frame.flawed(&flaw))
    }

    /// A healed workflow does the same chore, so its savings are still measured against the run that taught it.
    fn save_heal(&self, workflow: &Workflow, based_on: u32, note: &str) -> Result<Option<u32>, EngineError> {
        let teacher = self.store.teacher(&workflow.name, based_on)?;
        let revision = library::revise(&self.store, workflow, based_on, note)?;
        if let Some((revision, run)) = revision.zip(teacher) {
            self.store.note_teacher(&workflow.name, revision, &run)?;
        }
        Ok(revision)
    }

    fn keep_revision(&self, frame: &Frame, workflow: &Workflow) -> Result<(), Fault> {
        if frame.notes.is_empty() || self.request.no_learn {
            return Ok(());
        }
        let note = frame.notes.join(" ");
        let revised = match &frame.source {
            Source::Lesson { run } => learn::revise(&self.store, run, workflow).map(|()| None),
            Source::Trial => Ok(None),
            Source::Saved { revision } => self.save_heal(workflow, *revision, &note),
        };
        // The chore is done, so a revision that cannot be saved must not fail it.
        Ok(match revised {
            Ok(Some(revision)) => {
                self.journal.emit(EventBody::Revised { workflow: frame.name.clone(), revision, note })
            }
            Ok(None) => Ok(()),
            Err(error) => self.journal.notice(format!("What this run mended in {} was not saved. {error}", frame.name)),
        }?)
    }
}

impl Frame {
    fn flawed(&self, flaw: &Flaw) -> Fault {
        Fault::Unfit { code: "bad_value", why: format!("The workflow {} cannot go on. {}", self.name, flaw.cause) }
    }
}

/// The addresses and texts that the workflow's author wrote, as opposed to what its run reads from pages.
fn own_words(workflow: &Workflow) -> String {
    let text = |step: &Step| {
        let Step::Do(deed) = step else { return None };
        let mut action = workflow::line(&deed.line).ok()?.action;
        let is_sent = matches!(action, Action::Navigate { .. } | Action::Type { .. } | Action::Search { .. });
        action.text_mut().filter(|_| is_sent).cloned()
    };
    let defaults = workflow.parameters.iter().filter_map(|parameter| parameter.default.clone());
    let texts = workflow::walk(&workflow.steps).into_iter().filter_map(text);
    texts.chain(defaults).chain(workflow.url.clone()).collect::<Vec<_>>().join("\n")
}

/// Those that its author wrote into a step or a default.
fn own_passwords(workflow: &Workflow) -> Vec<String> {
    let line = |step: &Step| if let Step::Do(deed) = step { passwords::in_goal(&deed.line) } else { Vec::new() };
    let typed = workflow::walk(&workflow.steps).into_iter().flat_map(line).filter(|text| !text.contains("{{"));
    let parameters = workflow.parameters.iter().filter(|parameter| workflow::is_password(parameter, workflow));
    typed.chain(parameters.filter_map(|parameter| parameter.default.clone())).collect()
}
