//! A batch's one approval: what it is asked for, and what it then covers.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    sync::Arc,
};

use parking_lot::Mutex;
use tiller_protocol::{Action, Risk, RiskyStep, Step, Workflow};
use tiller_rules::{
    site, steps,
    workflow::{self, Scope},
};
use tiller_store::Store;
use tokio::sync::OwnedMutexGuard;

use crate::{
    EngineError, library,
    replay::{Source, StepInHand},
    run::Run,
};

/// One risk of one step, as one revision has it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Stake {
    workflow: String,
    revision: u32,
    place: String,
    risk: Risk,
}

/// What a workflow, and those that it calls, are known to risk.
#[derive(Default)]
pub struct Stakes {
    /// Each with its line.
    steps: Vec<(Stake, String)>,
    /// An address on each site that the workflows open, by site.
    pub sites: BTreeMap<String, String>,
    /// Each with its revision.
    workflows: Vec<(Workflow, u32)>,
}

impl Stakes {
    /// `url` is the start page, if it is not the workflow's own.
    pub fn of(
        store: &Store,
        workflow: &Workflow,
        revision: u32,
        url: Option<&str>,
        rows: &[BTreeMap<String, String>],
    ) -> Result<Self, EngineError> {
        let mut stakes = Self::default();
        let mut addresses: BTreeSet<String> = url.map(workflow::literal).into_iter().collect();
        for (workflow, revision) in library::with_called(store, (workflow.clone(), revision))? {
            addresses.extend(workflow.url.clone());
            for (place, step) in placed(&workflow.steps, "") {
                let Step::Do(deed) = step else { continue };
                if let Ok(Action::Navigate { url }) = workflow::line(&deed.line).map(|line| line.action) {
                    addresses.insert(url);
                }
                let stake = deed.risk.map(|risk| Stake { workflow: workflow.name.clone(), revision, place, risk });
                stakes.steps.extend(stake.map(|stake| (stake, deed.line.clone())));
            }
            stakes.workflows.push((workflow, revision));
        }
        let mut scope = Scope::new(jiff::Zoned::now());
        for values in rows {
            for (name, value) in values {
                scope.set(name, value.as_str().into());
            }
            // An address that is read from a page cannot be known yet, so its site asks when it comes.
            let urls = addresses.iter().filter_map(|address| steps::url(&scope.url(address).ok()?));
            stakes.sites.extend(urls.filter_map(|url| Some((site::of(&url)?, url))));
        }
        Ok(stakes)
    }

    /// A sentence for each call that leaves a parameter to its default, which may be a recorded value.
    pub fn defaults(&self) -> BTreeSet<String> {
        let mut problems = BTreeSet::new();
        for step in self.workflows.iter().flat_map(|(caller, _)| workflow::walk(&caller.steps)) {
            let Step::Call { workflow: name, with, .. } = step else { continue };
            let called = self.workflows.iter().filter(|(it, _)| it.name.eq_ignore_ascii_case(name));
            let parameters = called.flat_map(|(it, _)| &it.parameters).map(|parameter| &parameter.name);
            let left = parameters.filter(|it| !with.keys().any(|given| given.to_lowercase() == it.to_lowercase()));
            problems.extend(left.map(|parameter| {
                format!("The call of {name} gives no {parameter}, and a batch uses no default; add it under `with`.")
            }));
        }
        problems
    }

    /// Carries the grant over to a revision that a row has made. False if that acts otherwise than the approved one.
    pub fn follow(&mut self, grant: &Grant, revised: Workflow, revision: u32) -> bool {
        // A sign-in workflow is no part of the approval.
        let Some(known) = self.workflows.iter_mut().find(|(it, _)| it.name == revised.name) else { return true };
        if !workflow::acts_alike(&known.0, &revised) {
            return false;
        }
        let mut granted = grant.covered.lock();
        let carried = granted.iter().filter(|(stake, _)| (&stake.workflow, stake.revision) == (&revised.name, known.1));
        let carried = Vec::from_iter(carried.map(|(stake, site)| (Stake { revision, ..stake.clone() }, site.clone())));
        granted.extend(carried);
        *known = (revised, revision);
        true
    }

    /// Each workflow by name, with its revision.
    pub fn revisions(&self) -> Vec<(String, u32)> {
        self.workflows.iter().map(|(workflow, revision)| (workflow.name.clone(), *revision)).collect()
    }

    pub fn risks(&self) -> Vec<RiskyStep> {
        self.steps.iter().map(|(stake, line)| RiskyStep { step: line.clone(), risk: stake.risk }).collect()
    }

    pub fn grant(&self) -> Grant {
        let on_sites =
            |(stake, _): &(Stake, String)| Vec::from_iter(self.sites.keys().map(|it| (stake.clone(), it.clone())));
        Grant { covered: Mutex::new(self.steps.iter().flat_map(on_sites).collect()), ..Grant::default() }
    }
}

/// Every step, with its place as a replay names it.
fn placed<'a>(steps: &'a [Step], within: &str) -> Vec<(String, &'a Step)> {
    let mut found = Vec::new();
    for (step, number) in steps.iter().zip(1..) {
        let place = format!("{within}{number}");
        let inside = |steps, branch| placed(steps, &format!("{place}.{branch}."));
        found.push((place.clone(), step));
        match step {
            Step::If { then, otherwise, .. } => {
                found.extend([inside(then, "then"), inside(otherwise, "else")].concat())
            }
            Step::ForEach { steps, .. } | Step::Repeat { steps, .. } => found.extend(inside(steps, "steps")),
            Step::Do(deed) => found.extend(deed.retry.iter().flat_map(|retry| inside(&retry.before, "before"))),
            _ => {}
        }
    }
    found
}

/// What the user has approved for a whole batch.
#[derive(Default)]
pub struct Grant {
    /// Each with its site.
    covered: Mutex<HashSet<(Stake, String)>>,
    asking: Arc<tokio::sync::Mutex<()>>,
}

impl Run {
    /// Whether the batch's approval covers the step in hand, with this risk on this site.
    pub fn is_granted(&self, risk: Risk, site: &str) -> bool {
        self.grant.as_ref().is_some_and(|grant| self.is_covered_by(grant, risk, site))
    }

    pub fn is_covered_by(&self, grant: &Grant, risk: Risk, site: &str) -> bool {
        self.stake(risk).is_some_and(|stake| grant.covered.lock().contains(&(stake, site.to_owned())))
    }

    /// A batch's rows ask for approval one at a time, since the first answer may hold for the others.
    pub async fn turn_to_ask(&self) -> Option<OwnedMutexGuard<()>> {
        Some(Arc::clone(&self.grant.as_ref()?.asking).lock_owned().await)
    }

    /// In a batch, a sentence for the approval card: that the answer holds for the remaining rows too.
    pub fn grant_offer(&self) -> Option<String> {
        self.grant.as_ref().and(self.recorded_step())?;
        Some("Approving also approves this step for the batch's remaining rows.".to_owned())
    }

    /// The user has approved a card that made that offer.
    pub fn extend_grant(&self, risk: Risk, site: &str) {
        if let Some((grant, stake)) = self.grant.as_ref().zip(self.stake(risk)) {
            grant.covered.lock().insert((stake, site.to_owned()));
        }
    }

    fn stake(&self, risk: Risk) -> Option<Stake> {
        let (StepInHand { workflow, place, .. }, revision) = self.recorded_step()?;
        Some(Stake { workflow, revision, place, risk })
    }

    /// The step in hand, if it is as its revision has it. What has healed is not what the user approved.
    fn recorded_step(&self) -> Option<(StepInHand, u32)> {
        let step = self.step_in_hand().filter(|step| !step.healed)?;
        let Source::Saved { revision } = step.source else { return None };
        Some((step, revision))
    }
}
