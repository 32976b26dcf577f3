//! Noting a run's steps, and keeping what it taught.

use std::collections::BTreeMap;

use tiller_protocol::{Action, EventBody, Extraction, Method, Step, Verdict, Workflow};
use tiller_rules::{
    effect::Happening,
    learn::{self, Author, Done, Lesson, Notebook, Password},
    reply::Move,
    site, steps, workflow,
};
use tiller_store::learning::StoredLesson;

use super::LearnError;
use crate::{
    EngineError, library,
    replay::{Program, Source},
    run::{Deed, Fault, Run, Taken},
};

/// What a run has done, for learning from.
#[derive(Default)]
pub struct Lessons {
    /// Opened at the first step.
    notebook: Option<Notebook>,
    start: Option<String>,
    /// How often the user had touched the live tab by then.
    touches: u64,
    /// The notes that this run has stored, each with its id.
    pub(super) notes: Vec<(u32, String)>,
}

impl Lessons {
    /// A place in the run, for [`Self::steps_since`].
    pub fn mark(&self) -> usize {
        self.notebook.as_ref().map_or(0, Notebook::mark)
    }

    /// The verified steps since then as a workflow's, with each of the values that they hold as its template.
    pub fn steps_since(&self, mark: usize, values: &BTreeMap<String, String>) -> Vec<Step> {
        self.notebook.as_ref().map(|notebook| notebook.steps_since(mark, values)).unwrap_or_default()
    }
}

impl Run {
    pub fn learns(&self) -> bool {
        !self.request.no_learn && !self.request.dry_run
    }

    /// `None` where the step teaches nothing: a saved workflow's own steps are known already.
    /// `leaves`: it is the user's own `go to`.
    fn notebook(&mut self, leaves: bool) -> Option<&mut Notebook> {
        if !self.learns() || (self.request.workflow.is_some() && self.agenda.method != Method::Strategist) {
            return None;
        }
        if self.lessons.notebook.is_none() {
            self.lessons.start = self.start_page(leaves);
            self.lessons.touches = self.engine.recorder.touches();
        }
        Some(self.lessons.notebook.get_or_insert_with(|| Notebook::new(&self.request.goal)))
    }

    /// Called for every step, whatever its verdict.
    pub fn note_for_learning(&mut self, Taken { next, report }: &Taken<'_>) -> Result<(), Fault> {
        self.forget_notes_with_passwords()?;
        let is_written = self.is_plain() || (self.agenda.method == Method::Memory && self.step_in_hand().is_some());
        let author = if is_written { Author::User } else { Author::Planner };
        let (page, verdict) = (self.page.clone(), report.verification.verdict);
        let leaves = self.is_plain() && matches!(next, Move::Act(Action::Navigate { .. }));
        let Some(notebook) = self.notebook(leaves) else { return Ok(()) };
        match (next, &report.deed) {
            (Move::Act(proposed), Some(Deed { action, before, outcome, risk, .. })) => {
                let happening = Happening { action, before, after: &page, outcome };
                notebook.acted(Done { proposed: Some(proposed), happening, verdict, risk: *risk, author });
            }
            _ if verdict != Verdict::Verified => {}
            (Move::Act(action), None) => {
                notebook.looked(action, report.read.as_ref().and_then(|read| read.node.as_ref()), &page, author);
            }
            (Move::Done { answer, evidence }, _) => notebook.answered(answer, evidence, &page),
            (Move::Ask { .. }, _) => notebook.doubt("the planner had to ask you something"),
            (Move::Extract { .. } | Move::Fail { .. }, _) => {}
        }
        Ok(())
    }

    pub fn note_extraction(&mut self, extraction: Extraction) {
        if let Some(notebook) = self.notebook(false) {
            notebook.extracted(extraction);
        }
    }

    /// Called when the run has succeeded, unless a workflow did it all.
    pub async fn learn(&mut self) -> Result<(), Fault> {
        let learned = match self.lesson() {
            Some(Ok(lesson)) => self.keep_lesson(lesson).await,
            Some(Err(error)) => Err(error.into()),
            None => return self.decline_to_save(),
        };
        self.tell_if_unsaved(learned)
    }

    /// Called when a workflow that was recalled did it all. It can still be saved under a name.
    pub async fn learn_from_replay(&mut self, program: &Program) -> Result<(), Fault> {
        if !self.learns() {
            return self.decline_to_save();
        }
        let mut workflow = program.workflow.clone();
        for parameter in workflow.parameters.iter_mut().filter(|parameter| parameter.default.is_some()) {
            parameter.default = program.values.get(&parameter.name).or(parameter.default.as_ref()).cloned();
        }
        let is_hidden = |value: &String| self.journal.masked(value) != *value;
        let saved = match self.request.save_as.clone() {
            _ if program.values.values().any(is_hidden) => return self.decline_to_save(),
            Some(name) => self.save_as(workflow, name, Vec::new()).await,
            // With no shape it is only for saving: like goals go on finding the lesson that it came from.
            None if matches!(program.source, Source::Lesson { .. }) => {
                self.keep_lesson(Lesson { workflow, shape: None, doubt: None, passwords: Vec::new() }).await
            }
            None => Ok(()),
        };
        self.tell_if_unsaved(saved)
    }

    /// Steps that the user had to correct are not what like goals ask for, so those go to the planner again.
    pub fn unlearn_if_corrected(&self, program: &Program, fault: Option<&Fault>) -> Result<(), Fault> {
        let is_corrected = !self.trace.additions().is_empty() || matches!(fault, Some(Fault::Redirected { .. }));
        match &program.source {
            Source::Lesson { run } if is_corrected => Ok(self.store.forget_shape(run)?),
            _ => Ok(()),
        }
    }

    fn lesson(&mut self) -> Option<Result<Lesson, LearnError>> {
        let mut notebook = self.lessons.notebook.take().filter(|_| self.request.workflow.is_none())?;
        if !self.trace.additions().is_empty() {
            notebook.doubt("you steered the run");
        }
        if self.request.live && self.lessons.touches != self.engine.recorder.touches() {
            notebook.doubt("you did a part of it yourself");
        }
        let mask = self.journal.mask();
        Some(notebook.lesson(self.lessons.start.as_deref(), &|text| mask.text(text)).map_err(Into::into))
    }

    /// As it was asked for, since it may have led on to a sign-in page. A page that merely happened to be showing in
    /// the live tab is none if the first step leaves it.
    fn start_page(&self, leaves: bool) -> Option<String> {
        let asked = self.request.url.as_deref().filter(|_| !self.replay.is_following()).and_then(steps::url);
        asked.or_else(|| Some(self.agenda.seen.url.clone()).filter(|url| !leaves && site::of(url).is_some()))
    }

    async fn keep_lesson(&self, Lesson { mut workflow, shape, doubt, passwords }: Lesson) -> Result<(), EngineError> {
        let run = self.journal.run().clone();
        let title = self.journal.masked(&self.page.title);
        let name = learn::suggested_name(shape.as_ref().or(workflow.goal.as_ref()).unwrap_or(&title));
        workflow.name = library::free_name(&self.store, &name)?;
        let file = workflow::write(&workflow).map_err(LearnError::from)?;
        workflow::read(&file).map_err(LearnError::from)?;
        self.store.keep_lesson(&StoredLesson {
            run: run.clone(),
            site: self.lessons.start.as_deref().and_then(site::of).unwrap_or_default(),
            shape,
            ended_on: self.journal.masked(&self.page.url),
            file,
        })?;
        let Some(name) = self.request.save_as.clone() else {
            *self.engine.recorder.unsaved.lock() = Some((run, passwords));
            return Ok(self.journal.emit(EventBody::Learned { name: workflow.name, revision: None })?);
        };
        if let Some(why) = doubt {
            self.journal.notice(format!("{name} runs only when you name it, and not for a like goal, since {why}."))?;
        }
        self.save_as(workflow, name, passwords).await
    }

    async fn save_as(&self, workflow: Workflow, name: String, passwords: Vec<Password>) -> Result<(), EngineError> {
        let note = format!("Learned from run {}.", self.journal.run());
        let revision = self.engine.save_learned(workflow, &name, passwords, &note).await?;
        self.store.note_teacher(&name, revision, self.journal.run())?;
        Ok(self.journal.emit(EventBody::Learned { name, revision: Some(revision) })?)
    }

    /// The chore is done, so the run must not fail and invite doing it twice.
    fn tell_if_unsaved(&self, saved: Result<(), EngineError>) -> Result<(), Fault> {
        match (saved, &self.request.save_as) {
            (Ok(()), _) => {}
            (Err(error), Some(name)) => self.journal.notice(format!("The workflow {name} was not saved. {error}"))?,
            (Err(error), None) => tracing::info!(code = error.code(), "the run taught nothing"),
        }
        Ok(())
    }

    fn decline_to_save(&self) -> Result<(), Fault> {
        let Some(name) = &self.request.save_as else { return Ok(()) };
        Ok(self.journal.notice(format!("The workflow {name} was not saved, since this run learns nothing."))?)
    }
}
