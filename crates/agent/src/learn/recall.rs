//! Finding what was learned from a goal of the same shape.

use std::collections::HashMap;

use tiller_protocol::{RunId, RunRequest, Workflow};
use tiller_rules::{learn, site, workflow};
use tiller_store::{Store, StoreError, learning::StoredLesson};

use super::LearnError;
use crate::{
    EngineError, library,
    replay::{Program, Source},
    run::Fault,
};

/// How many lessons are read for one goal.
const MOST_LESSONS: usize = 20;

/// What was learned from a goal of this shape on the site of `url`, with this goal's values. It begins at its `url`.
pub fn recall(store: &Store, request: &RunRequest, url: &str) -> Result<Option<Program>, Fault> {
    if request.no_learn || request.dry_run {
        return Ok(None);
    }
    let (goal, own_site) = (&request.goal, site::of(url));
    let mut lessons = Vec::new();
    let shapes = store.goal_shapes(own_site.as_deref().unwrap_or_default())?;
    for (run, _) in shapes.iter().filter(|(_, shape)| learn::may_fit(shape, goal)).take(MOST_LESSONS) {
        lessons.extend(read(store, run)?);
    }
    let start = |workflow: &Workflow| {
        let (template, Some(start)) = (workflow.goal.as_ref()?, &workflow.url) else { return Some(None) };
        let alike = lessons.iter().filter(|(stored, _)| stored.shape == workflow.goal);
        let mut ends = alike.map(|(stored, _)| Some(stored.ended_on.as_str())).chain([None]);
        ends.find_map(|end| learn::start_for(template, start, end, url)).map(Some)
    };
    let values = |workflow: &Workflow| learn::fit(workflow.goal.as_ref()?, &workflow.parameters, goal);

    // What the user has saved, and perhaps edited, comes first.
    let mut saved = Vec::new();
    for listed in store.workflow_heads()? {
        let is_here = listed.url.as_deref().and_then(site::of) == own_site;
        if !is_here || !listed.goal.is_some_and(|template| learn::may_fit(&template, goal)) {
            continue;
        }
        let (workflow, revision) = library::load(store, &listed.name, None)?;
        if let Some(values) = values(&workflow).filter(|_| start(&workflow).as_ref() == Some(&workflow.url)) {
            saved.push(Program { workflow, source: Source::Saved { revision }, values });
        }
    }
    if !saved.is_empty() {
        // Between two that the user has saved, Tiller does not choose.
        return Ok(saved.pop().filter(|_| saved.is_empty()));
    }
    Ok(lessons.iter().find_map(|(stored, workflow)| {
        let (values, start) = (values(workflow)?, start(workflow)?);
        let url = if start == workflow.url { start } else { start.as_deref().map(workflow::literal) };
        let source = Source::Lesson { run: stored.run.clone() };
        Some(Program { workflow: Workflow { url, ..workflow.clone() }, source, values })
    }))
}

/// The planner's succeeded runs on the site of `url` whose goals had this one's shape, the newest first.
pub fn runs_like(store: &Store, goal: &str, url: &str) -> Result<Vec<RunId>, StoreError> {
    let (mut found, mut fits) = (Vec::new(), HashMap::new());
    for (run, shape) in store.goal_shapes(&site::of(url).unwrap_or_default())? {
        if !fits.contains_key(&shape) {
            let lesson = if learn::may_fit(&shape, goal) { read(store, &run)? } else { None };
            let fit = lesson.is_some_and(|(_, mut workflow)| {
                workflow.parameters.retain(|parameter| parameter.default.is_some());
                learn::fit(&shape, &workflow.parameters, goal).is_some()
            });
            fits.insert(shape.clone(), fit);
        }
        found.extend(fits[&shape].then_some(run));
    }
    Ok(found)
}

/// Keeps what a replay healed in a workflow that `recall` gave.
pub fn revise(store: &Store, lesson: &RunId, workflow: &Workflow) -> Result<(), EngineError> {
    let Some((_, learned)) = read(store, lesson)? else { return Ok(()) };
    // The replay may have begun on another page of the same kind.
    let revised = Workflow { url: learned.url, ..workflow.clone() };
    let file = workflow::write(&revised).map_err(LearnError::from)?;
    Ok(store.revise_lesson(lesson, &file)?)
}

fn read(store: &Store, run: &RunId) -> Result<Option<(StoredLesson, Workflow)>, StoreError> {
    Ok(store.lesson(run)?.and_then(|stored| {
        let workflow =
            workflow::read(&stored.file).inspect_err(|flaw| tracing::warn!(%run, %flaw, "a lesson is unreadable"));
        Some((stored, workflow.ok()?))
    }))
}
