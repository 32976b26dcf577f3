//! What the operator set, and how a task becomes a run within it.

use std::{fmt::Display, time::Duration};

use serde_json::Value;
use tiller_browser::BrowserError;
use tiller_protocol::{ApprovalPolicy, RunRequest, Spread, TaskApproval, TaskOptions, WorkflowCall};
use tiller_rules::{data::Schema, site::Site, steps};

use super::{TaskError, turn::Patience};
use crate::{Engine, EngineError, engine, replay::Program, run::Fault};

pub struct Terms {
    /// What every task starts from. Its `approve` and `attended` are not read.
    pub defaults: RunRequest,
    /// With none, a risky action is put to whoever follows the run, and denied if nobody does.
    pub approve: Option<TaskApproval>,
    pub spread: Spread,
    /// How many tasks may wait for their turn.
    pub queue: usize,
    /// How long a run counts as followed after it is taken, and after its last follower leaves.
    pub follow_within: Duration,
}

pub struct Task {
    pub work: Work,
    pub url: Option<String>,
    /// A saved site's name. It gives the start page, unless `url` does.
    pub app: Option<String>,
    pub options: TaskOptions,
    /// The caller waits for the end, so it is not about to follow the run.
    pub awaited: bool,
}

pub enum Work {
    Goal { goal: String, schema: Option<Value> },
    Workflow(WorkflowCall),
}

impl Terms {
    /// Refuses what would fail every task.
    pub(super) fn check(&self) -> Result<(), TaskError> {
        if !sites(&self.defaults.allow_sites)?.is_empty() && !self.spread.endpoints.is_empty() {
            let why = "it needs Tiller's own browser, so leave out --connect".to_owned();
            return Err(TaskError::unfit(BrowserError::Unenforceable(why)));
        }
        self.defaults.url.as_deref().map_or(Ok(()), check_address)
    }

    /// With no patience, an approval or a question waits whether or not the run is followed.
    pub(super) fn request(&self, engine: &Engine, task: Task) -> Result<(RunRequest, Option<Patience>), TaskError> {
        let Task { work, url, app, options, awaited } = task;
        let mut request = self.defaults.clone();
        let given = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
        let url = match (given(url), given(app)) {
            (Some(url), _) => Some(check_address(&url).map(|()| url)?),
            (None, app) => app.map(|name| engine.saved_site_url(&name)).transpose()?,
        };
        match work {
            Work::Goal { goal, .. } if goal.trim().is_empty() => return Err(TaskError::unfit(Fault::EmptyGoal)),
            Work::Goal { goal, schema } => {
                schema.clone().map(Schema::new).transpose().map_err(TaskError::unfit)?;
                (request.goal, request.schema, request.url) = (goal, schema, url.or(request.url));
            }
            // A workflow has a start page of its own, which the server's default must not replace.
            Work::Workflow(call) => {
                Program::load(&engine.store, &call)
                    .and_then(|it| it.with_sound_calls(&engine.store))
                    .map_err(TaskError::unfit)?;
                (request.workflow, request.url) = (Some(call), url);
            }
        }

        let approve = self.approval(options.approve)?;
        let asks_anyway = approve == Some(TaskApproval::Ask);
        request.approve = match approve {
            Some(TaskApproval::Deny) => ApprovalPolicy::Deny,
            Some(TaskApproval::Ask) | None => ApprovalPolicy::Ask,
            Some(TaskApproval::All) => ApprovalPolicy::All,
        };
        request.attended = asks_anyway || !awaited;
        narrow(&mut request, options, engine)?;
        let at_first = if awaited { Duration::ZERO } else { self.follow_within };
        Ok((request, (!asks_anyway).then_some(Patience { at_first, after_leaving: self.follow_within })))
    }

    pub(super) fn approval(&self, asked: Option<TaskApproval>) -> Result<Option<TaskApproval>, TaskError> {
        let widest = self.approve.unwrap_or(TaskApproval::Ask);
        match asked {
            Some(asked) if asked > widest => Err(TaskError::NotAllowed {
                asked: if asked == TaskApproval::All { "Approving everything" } else { "Approving" }.to_owned(),
                allowed: if widest == TaskApproval::Ask { "it asks" } else { "it denies" }.to_owned(),
                flag: if asked == TaskApproval::All { "--approve all" } else { "--approve ask" },
            }),
            _ => Ok(asked.or(self.approve)),
        }
    }
}

fn narrow(request: &mut RunRequest, options: TaskOptions, engine: &Engine) -> Result<(), TaskError> {
    let TaskOptions { approve: _, allow_sites, max_steps, max_cost_usd, timeout_seconds, dry_run, no_learn } = options;
    let budgets = engine.settings()?.budgets;
    // A workflow has bounds of its own in place of the budget.
    let steps = request.max_steps.or(request.workflow.is_none().then_some(budgets.max_steps));
    request.max_steps = limit("max_steps", max_steps, 1, steps, "a higher --max-steps")?.or(request.max_steps);
    let cost = request.max_cost_usd.or(Some(budgets.max_cost_usd));
    request.max_cost_usd =
        limit("max_cost_usd", max_cost_usd, 0.0, cost, "a higher --max-cost")?.or(request.max_cost_usd);
    let seconds = request.timeout_seconds.or(budgets.timeout_seconds);
    request.timeout_seconds =
        limit("timeout_seconds", timeout_seconds, 1, seconds, "a higher --timeout")?.or(request.timeout_seconds);
    request.dry_run |= dry_run;
    request.no_learn |= no_learn;

    let open = sites(&request.allow_sites)?;
    let is_closed = |site: &Site| !open.is_empty() && !open.iter().any(|open| open.includes(site));
    if let Some(site) = sites(&allow_sites)?.into_iter().find(is_closed) {
        let allowed = request.allow_sites.join(", ");
        return Err(TaskError::NotAllowed { asked: format!("The site {site}"), allowed, flag: "that --allow-site" });
    }
    if !allow_sites.is_empty() {
        request.allow_sites = allow_sites;
    }
    Ok(())
}

fn limit<T: PartialOrd + Display + Copy>(
    name: &str,
    asked: Option<T>,
    least: T,
    most: Option<T>,
    flag: &'static str,
) -> Result<Option<T>, TaskError> {
    match (asked, most) {
        (Some(asked), _) if asked < least => {
            Err(TaskError::Unfit { code: "bad_request", why: format!("The option {name} must be {least} or more.") })
        }
        (Some(asked), Some(most)) if asked > most => {
            Err(TaskError::NotAllowed { asked: format!("A {name} of {asked}"), allowed: most.to_string(), flag })
        }
        _ => Ok(asked),
    }
}

fn sites(written: &[String]) -> Result<Vec<Site>, TaskError> {
    engine::sites(written).map_err(TaskError::unfit)
}

/// Which addresses may be opened is for the gate to say.
fn check_address(url: &str) -> Result<(), TaskError> {
    steps::url(url).map(drop).ok_or_else(|| EngineError::NotAnAddress(url.to_owned()).into())
}
