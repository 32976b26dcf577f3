//! Signing in when a wall appears, and getting back to where the run was.

use std::{mem, sync::Arc};

use tiller_protocol::{Action, Deed, Method, SiteSettings, Snapshot, Step, WorkflowCall};
use tiller_rules::{
    conditions,
    heal::{self, Match},
    locate::{self, Purpose, Resolution},
    site, workflow,
};

use super::{Hand, Program, Start, deed::Mishap};
use crate::run::{Fault, Run};

/// A sign-in's own steps come this soon after its page.
const OWN_SIGN_IN: usize = 3;

/// The last place that can be reached again without sending anything twice: an address, and what was done there since.
#[derive(Default)]
pub(super) struct Checkpoint {
    url: String,
    since: Vec<Hand>,
    /// The page as the last step left it.
    seen: Option<Arc<Snapshot>>,
}

impl Checkpoint {
    pub fn at(url: String) -> Self {
        Self { url, ..Self::default() }
    }

    /// Nothing that was done so far may be done again.
    pub fn leave(&mut self, url: &str) {
        *self = Self::at(url.to_owned());
    }

    /// A step has worked, which began at `from`.
    pub fn pass(&mut self, hand: &Hand, from: &str, page: &Arc<Snapshot>) {
        if self.url.is_empty() {
            from.clone_into(&mut self.url);
        }
        let walled = conditions::is_wall(page);
        match &hand.action {
            Action::Navigate { url } => self.leave(if walled { url } else { &page.url }),
            // A field that is saved or looked up as it is filled holds the same when it is filled again.
            Action::Type { target: Some(_), text, .. } if page.url == from && !text.contains('\n') => {
                self.since.push(hand.clone());
            }
            Action::Select { .. } | Action::Check { .. } | Action::Uncheck { .. }
                if page.url == from && hand.step.risk.is_none() =>
            {
                self.since.push(hand.clone());
            }
            // Whatever was sent, the way back does not lead through it.
            _ if hand.result.wrote || hand.result.downloaded => self.leave(if walled { from } else { &page.url }),
            _ if page.url != from && !walled => self.leave(&page.url),
            _ if hand.result.acted => self.since.push(hand.clone()),
            _ => {}
        }
        self.seen = (!walled).then(|| Arc::clone(page));
    }
}

impl Run {
    /// Whether the page is a sign-in wall that a saved workflow can pass.
    pub fn meets_wall(&self) -> bool {
        self.key_to_wall().is_some()
    }

    /// The workflow that signs in here. The wall may be another site's, to which the run's own has sent it.
    fn key_to_wall(&self) -> Option<String> {
        if self.replay.signing_in || self.request.dry_run {
            return None;
        }
        let key = |site: &SiteSettings| match &self.request.profile {
            Some(profile) => site.profile_sign_ins.get(profile).cloned(),
            None => site.sign_in.clone(),
        };
        let came_from = Some(self.replay.checkpoint.url.as_str()).filter(|url| !url.is_empty());
        let places = [self.page.url.as_str()].into_iter().chain(came_from.or(self.request.url.as_deref()));
        let name = places.flat_map(|url| site::saved(&self.settings.sites, url)).find_map(key)?;
        let is_itself = self.request.workflow.as_ref().is_some_and(|call| call.name == name);
        (!is_itself && conditions::is_wall(&self.page)).then_some(name)
    }

    /// Before a workflow's step: passes a wall, unless the steps ahead leave the page or sign in by themselves.
    pub(super) async fn mind_wall(&mut self, ahead: &[Step]) -> Result<(), Fault> {
        self.refresh().await?;
        if !self.meets_wall() {
            return Ok(());
        }
        let action = |step: &Step| if let Step::Do(deed) = step { workflow::line(&deed.line).ok() } else { None };
        let leaves = ahead.first().and_then(action).is_some_and(|line| matches!(line.action, Action::Navigate { .. }));
        let types_secret = |step: &&Step| matches!(step, Step::Do(deed) if deed.line.contains("{{secret:"));
        let own = ahead
            .iter()
            .take(OWN_SIGN_IN)
            .flat_map(|step| workflow::walk(std::slice::from_ref(step)))
            .any(|it| types_secret(&it));
        if leaves || own { Ok(()) } else { self.sign_in_and_return().await }
    }

    /// One try at a step, and a second if a wall came in its way.
    pub(super) async fn attempt_signed_in(&mut self, hand: &Hand, deed: &Deed) -> Result<Result<Hand, Mishap>, Fault> {
        let was_walled = conditions::is_wall(&self.page);
        let mishap = match self.attempt(hand, Method::Memory).await? {
            Err(mishap) if !was_walled && self.meets_wall() => mishap,
            tried => return Ok(tried),
        };
        let unless = deed.retry.as_ref().and_then(|retry| retry.unless.as_ref());
        if mishap.result.wrote && unless.is_none() {
            return Ok(Err(mishap));
        }
        // A step that only leads elsewhere needs nothing of what was entered.
        if mishap.result.acted && !mishap.result.tried_to_write {
            self.replay.checkpoint.seen = None;
        }
        self.sign_in_and_return().await?;
        // What became of the write is for the step's own retry to find out.
        if mishap.result.wrote {
            return Ok(Err(mishap));
        }
        self.attempt(hand, Method::Memory).await
    }

    pub(super) async fn sign_in_and_return(&mut self) -> Result<(), Fault> {
        let Checkpoint { url, since, seen } = self.sign_in().await?;
        if url.starts_with("http") && (self.page.url != url || !since.is_empty()) {
            self.open(&url).await?;
        }
        self.replay.checkpoint = Checkpoint::at(url);
        for hand in since {
            self.count_step()?;
            let again = Hand { reasoning: "The sign-in undid this step, so it is taken again.".into(), ..hand };
            self.attempt(&again, Method::Memory).await?.map_err(|mishap| mishap.fault)?;
        }
        self.refresh().await?;
        let Some(field) = seen.as_deref().and_then(|seen| conditions::lost_entry(seen, &self.page)) else {
            return Ok(());
        };
        let why = format!(
            "Signing in lost what was entered in the {field}, and entering it again could send something twice. Check the site, and finish by hand."
        );
        Err(Fault::Unfit { code: "entries_lost", why })
    }

    /// In a run that follows no workflow: passes a wall, and goes back to the start page if that was all so far.
    pub async fn pass_wall(&mut self) -> Result<(), Fault> {
        let at_start = self.journal.steps() == 0;
        self.sign_in().await?;
        match self.request.url.clone().filter(|url| at_start && *url != self.page.url) {
            Some(url) => self.open(&url).await,
            None => Ok(()),
        }
    }

    /// Follows the site's sign-in workflow aside from the run's own work. Gives the place that the run had reached.
    async fn sign_in(&mut self) -> Result<Checkpoint, Fault> {
        let Some(name) = self.key_to_wall() else { return Ok(mem::take(&mut self.replay.checkpoint)) };
        let mut turn = self.engine.runs.sign_ins.turn(&name, &self.tab).await;
        match turn.news() {
            Some(Err(why)) => return Err(Fault::SignInFailed { workflow: name, why }),
            Some(Ok(())) if self.take_up_sign_in().await? => return Ok(mem::take(&mut self.replay.checkpoint)),
            _ => {}
        }
        self.journal.notice(format!("The site wants a sign-in, so the workflow {name} runs."))?;
        let program = Program::load(&self.store, &WorkflowCall { name: name.clone(), ..WorkflowCall::default() })?;
        // The wall knows where to go back to, and the workflow's own start page does not.
        let start = if begins_on(&program, &self.page) { Start::Here } else { Start::Own };
        self.tab.begin_sign_in().await?;
        let checkpoint = mem::take(&mut self.replay.checkpoint);
        let own = (mem::take(&mut self.lessons), mem::take(&mut self.trail), self.answer.take(), self.agenda.clone());
        self.replay.signing_in = true;
        let sent = self.journal.has_submitted();
        let followed = self.follow(program, start).await;
        // Signing in is not the run's own work: what fails after it may be run again.
        self.journal.set_submitted(sent)?;
        self.replay.signing_in = false;
        (self.lessons, self.trail, self.answer, self.agenda) = own;
        self.replay.checkpoint = Checkpoint::default();
        let why = match followed {
            Err(fault @ (Fault::OutcomeUnknown { .. } | Fault::Unfit { code: "check_failed", .. })) => {
                fault.to_string()
            }
            Err(fault) if !fault.is_setback() => return Err(fault),
            Err(fault) => fault.to_string(),
            Ok(_) if self.watch(self.ladder.target_seconds.into(), |page| !conditions::is_wall(page)).await? => {
                self.tab.share_sign_in().await?;
                turn.note(Ok(()));
                return Ok(checkpoint);
            }
            Ok(_) => "The site still asks for a sign-in.".to_owned(),
        };
        // A browser that died under it says nothing of the password.
        if self.tab.is_connected() {
            turn.note(Err(why.clone()));
        }
        Err(Fault::SignInFailed { workflow: name, why })
    }

    /// Takes the sign-in that a run beside this one has made. Says whether the wall is gone.
    async fn take_up_sign_in(&mut self) -> Result<bool, Fault> {
        let came_from = Some(self.replay.checkpoint.url.clone()).filter(|url| url.starts_with("http"));
        let start = self.request.url.clone().filter(|_| self.journal.steps() == 0);
        let url = came_from.or(start).unwrap_or_else(|| self.page.url.clone());
        self.tab.borrow_sign_ins_again().await?;
        self.open(&url).await?;
        Ok(!conditions::is_wall(&self.page))
    }
}

/// Whether the element of the workflow's first step is on this page.
fn begins_on(program: &Program, page: &Snapshot) -> bool {
    let Some(Step::Do(deed)) = program.workflow.steps.first() else { return false };
    let Ok(line) = workflow::line(&deed.line) else { return false };
    let purpose = Purpose::of(&line.action, 0);
    match (&deed.element, line.action.target()) {
        (Some(print), _) => matches!(heal::find(print, purpose, page), Match::Same(_) | Match::Healed(_)),
        (None, Some(target)) => matches!(locate::resolve(target, purpose, page), Resolution::Exact(_)),
        (None, None) => false,
    }
}
