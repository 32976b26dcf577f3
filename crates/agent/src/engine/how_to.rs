//! A past run as an illustrated how-to: one HTML page that needs no other file. It is made of the stored events and
//! pictures alone, so what was masked there is masked here.

use std::collections::BTreeMap;

use base64::{Engine as _, prelude::BASE64_STANDARD};
use jiff::{Timestamp, tz::TimeZone};
use minijinja::{Environment, context};
use serde::Serialize;
use serde_json::Value;
use tiller_protocol::{Event, EventBody, Mark, Moment, RunId, RunResult, Verdict};
use tiller_rules::{site, steps};
use tiller_store::{Store, StoreError};

use super::{Engine, EngineError};

/// Its name makes the engine escape every value.
const TEMPLATE: (&str, &str) = ("how-to.html", include_str!("../../../../assets/how-to.html"));
/// What a planner does that a person would not.
const NO_DEED: [&str; 4] = ["done", "fail", "none", "ask"];

#[derive(Default, Serialize)]
struct Step<'a> {
    text: &'a str,
    page: &'a str,
    verdict: Option<Verdict>,
    outcome: &'a str,
    /// Why it needed approval.
    caution: Option<&'a str>,
    /// A JPEG in base 64.
    picture: Option<String>,
    mark: Option<&'a Mark>,
    #[serde(skip)]
    kind: &'a str,
    #[serde(skip)]
    before: Option<&'a str>,
    #[serde(skip)]
    after: Option<&'a str>,
}

/// By a step's number and 0. What the user did by hand after that step has higher second numbers.
type Steps<'a> = BTreeMap<(u32, usize), Step<'a>>;

#[derive(Default)]
struct Story<'a> {
    goal: &'a str,
    start: Option<&'a str>,
    workflow: Option<&'a str>,
    dry_run: bool,
    steps: Steps<'a>,
    result: Option<&'a RunResult>,
}

impl Engine {
    pub(super) fn how_to(&self, run: &RunId) -> Result<String, EngineError> {
        let events = self.store.events(run)?;
        let story = Story::of(&events);
        let result = story.result.ok_or_else(|| StoreError::StillRunning(run.clone()))?;
        let (steps, last_picture) = illustrate(story.steps, &self.store, run)?;
        if steps.is_empty() {
            return Err(EngineError::NoSteps(run.clone()));
        }
        let started = events.first().and_then(|event| Timestamp::from_millisecond(event.at_ms.try_into().ok()?).ok());
        let values = context! {
            // Plain steps would only say twice what the list says.
            goal => steps::parse(story.goal).is_err().then_some(story.goal),
            workflow => story.workflow,
            site => story.start.and_then(site::of),
            start => story.start.filter(|url| url.starts_with("http://") || url.starts_with("https://")),
            day => started.unwrap_or_default().to_zoned(TimeZone::system()).strftime("%-d %B %Y").to_string(),
            dry_run => story.dry_run,
            status => result.status,
            reason => result.reason,
            answer => result.answer.as_ref().map(|it| it.as_str().map_or_else(|| format!("{it:#}"), str::to_owned)),
            outputs => Vec::from_iter(result.outputs.iter().map(|(name, value)| (name, plain(value)))),
            steps,
            last_picture,
        };
        let (name, source) = TEMPLATE;
        Environment::new().render_named_str(name, source, values).map_err(EngineError::Template)
    }
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl<'a> Story<'a> {
    fn of(events: &'a [Event]) -> Self {
        let mut story = Self::default();
        for event in events {
            match &event.body {
                EventBody::RunStarted { goal, url, dry_run, .. } => {
                    (story.goal, story.dry_run) = (goal, *dry_run);
                    story.start = url.as_deref().filter(|url| site::of(url).is_some());
                }
                EventBody::Observation { url, .. } if site::of(url).is_some() => {
                    story.start = story.start.or(Some(url))
                }
                EventBody::Replaying { workflow, revision: Some(_), .. } => story.workflow = Some(workflow),
                EventBody::TookOver { steps } => {
                    let acted = story.steps.iter().rfind(|(_, step)| !step.text.is_empty());
                    let number = acted.map_or(0, |((number, _), _)| *number);
                    for text in steps {
                        story.steps.insert((number, story.steps.len() + 1), Step { text, ..Step::default() });
                    }
                }
                EventBody::RunFinished(result) => story.result = Some(result),
                _ => {}
            }
            if let Some(number) = event.step {
                story.steps.entry((number, 0)).or_default().hear(&event.body);
            }
        }
        story
    }
}

impl<'a> Step<'a> {
    fn hear(&mut self, body: &'a EventBody) {
        match body {
            EventBody::Observation { title, .. } => self.page = title,
            EventBody::Action { action, description, element, .. } => {
                (self.kind, self.text, self.mark) = (action, description, element.as_ref());
            }
            EventBody::ApprovalRequested(approval) => self.caution = Some(&approval.why),
            EventBody::Verification { verdict, summary, .. } => {
                (self.verdict, self.outcome) = (Some(*verdict), summary)
            }
            EventBody::Screenshot { name, moment: Moment::Before } => self.before = Some(name),
            EventBody::Screenshot { name, moment: Moment::After } => self.after = Some(name),
            _ => {}
        }
    }
}

/// The steps that are worth following, each with its picture, and the picture of how it all ended.
fn illustrate<'a>(steps: Steps<'a>, store: &Store, run: &RunId) -> Result<(Vec<Step<'a>>, Option<String>), StoreError> {
    let load = |name: Option<&str>| match name.map(|name| store.screenshot(run, name)).transpose() {
        // It has expired.
        Err(StoreError::NoSuchScreenshot { .. }) => Ok(None),
        loaded => loaded.map(|jpeg| jpeg.map(|jpeg| BASE64_STANDARD.encode(jpeg))),
    };
    let last = steps.iter().rfind(|(_, step)| !NO_DEED.contains(&step.kind)).map(|(number, _)| *number);
    let (mut told, mut latest, mut shown) = (Vec::new(), None, None);
    for (number, mut step) in steps {
        // A run takes no picture before a step whose element is just where the last picture has it.
        let before = step.before.or(latest).filter(|_| step.mark.is_some());
        latest = step.after;
        // A try that came to nothing, and that the run got over, is nothing to copy.
        let is_detour = matches!(step.verdict, Some(Verdict::Failed | Verdict::NoEffect)) && Some(number) != last;
        if step.text.is_empty() || NO_DEED.contains(&step.kind) || is_detour {
            continue;
        }
        step.mark = before.and(step.mark);
        shown = before.or(step.after);
        step.picture = load(shown)?;
        told.push(step);
    }
    Ok((told, load(latest.filter(|_| latest != shown))?))
}
