//! A run's events, sorted into its steps.

use std::collections::BTreeMap;

use serde_json::Value;
use tiller_protocol::{BatchEvent, Event, EventBody, Moment, RunId, RunResult};
use tiller_rules::site;

#[derive(Default)]
pub struct Story<'a> {
    pub goal: &'a str,
    /// Where it was told to begin, or else its first page.
    pub url: Option<&'a str>,
    pub model: Option<&'a str>,
    pub workflow: Option<(&'a str, Option<u32>)>,
    pub dry_run: bool,
    pub started_ms: u64,
    pub steps: BTreeMap<u32, Step<'a>>,
    /// A batch's runs, by the number of their row.
    pub rows: BTreeMap<u32, &'a RunId>,
    pub data: Option<&'a Value>,
    /// With the time.
    pub ending: Option<(&'a RunResult, u64)>,
}

#[derive(Default)]
pub struct Step<'a> {
    pub events: Vec<&'a Event>,
    pub url: &'a str,
    pub title: &'a str,
    pub observation: &'a str,
    /// What the user did in the tab since the step before.
    pub by_hand: Vec<&'a str>,
    before: Option<&'a str>,
    after: Option<&'a str>,
}

/// A stored screenshot, and the step and moment at which it was taken.
#[derive(Clone, Copy)]
pub struct Still<'a> {
    pub name: &'a str,
    pub step: u32,
    pub moment: Moment,
}

impl<'a> Story<'a> {
    pub fn of(events: &'a [Event]) -> Self {
        let mut story = Self { started_ms: events.first().map_or(0, |first| first.at_ms), ..Self::default() };
        let mut by_hand = Vec::new();
        for event in events {
            match &event.body {
                EventBody::RunStarted { goal, url, model, dry_run, .. } => {
                    (story.goal, story.url, story.model) = (goal, url.as_deref(), model.as_deref());
                    story.dry_run = *dry_run;
                }
                EventBody::Observation { url, .. } if site::of(url).is_some() => story.url = story.url.or(Some(url)),
                EventBody::Replaying { workflow, revision, .. } => {
                    story.workflow = story.workflow.or(Some((workflow, *revision)));
                }
                EventBody::TookOver { steps } => by_hand.extend(steps.iter().map(String::as_str)),
                EventBody::Extracted { data, .. } => story.data = Some(data),
                EventBody::Batch(BatchEvent::RowStarted { row, row_run }) => _ = story.rows.insert(*row, row_run),
                EventBody::RunFinished(result) => story.ending = Some((result, event.at_ms)),
                _ => {}
            }
            let Some(number) = event.step else { continue };
            let step = story.steps.entry(number).or_default();
            step.events.push(event);
            match &event.body {
                EventBody::Observation { url, title, text, .. } => {
                    (step.url, step.title, step.observation) = (url, title, text);
                }
                EventBody::Action { .. } => step.by_hand.append(&mut by_hand),
                EventBody::Screenshot { name, moment: Moment::Before } => step.before = Some(name),
                EventBody::Screenshot { name, moment: Moment::After } => step.after = Some(name),
                _ => {}
            }
        }
        story
    }

    /// The site on which most steps began.
    pub fn site(&self) -> Option<String> {
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for site in self.steps.values().filter_map(|step| site::of(step.url)) {
            *counts.entry(site).or_default() += 1;
        }
        counts.into_iter().max_by_key(|(_, steps)| *steps).map(|(site, _)| site).or_else(|| site::of(self.url?))
    }

    /// The page as the step found it, or failing that as it left it. A run takes no picture before a step if the last
    /// step's will do.
    pub fn still(&self, number: u32) -> Option<Still<'a>> {
        let step = self.steps.get(&number)?;
        let last = number.checked_sub(1).and_then(|last| self.steps.get(&last)).filter(|_| step.by_hand.is_empty());
        let name = step.before.or(last.and_then(|last| last.after)).or(step.after)?;
        // Several steps may name one picture, which was taken in the first of them.
        self.steps.range(..=number).find_map(|(&step, Step { before, after, .. })| {
            let moments = [(before, Moment::Before), (after, Moment::After)];
            moments.into_iter().find(|(it, _)| **it == Some(name)).map(|(_, moment)| Still { name, step, moment })
        })
    }
}
