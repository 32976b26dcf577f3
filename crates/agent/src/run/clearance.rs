//! The run's one call to the gate, and the approval that it may need.

mod earlier;
mod reach;
mod recollection;
mod review;

use std::{sync::Arc, time::Instant};

pub use earlier::Earlier;
use parking_lot::Mutex;
pub use reach::Reach;
pub use recollection::Recollection;
use tiller_protocol::{
    Action, Allowance, Approval, ApprovalPolicy, Element, Level, Mark, Risk, RunRequest, Settings, Snapshot, Verdict,
};
use tiller_rules::{
    gate::{self, Concern, Judgement, Memory, Pending, Permit, Policy},
    passwords,
    privacy::Mask,
    site::Site,
    steps,
};

use super::{Fault, Ruling, Run, act::in_words, step::Report};
use crate::privacy::check_address_for_caller;

const BY_ALLOWANCE: &str = "you always allow it on this site";
const BY_BATCH: &str = "you approved it with the batch";
const BY_SCHEDULE: &str = "you gave its schedule an allowance";

/// What the gate remembers of a run.
pub struct Clearance {
    policy: Policy,
    memory: Arc<Mutex<Memory>>,
    reach: Reach,
    approved: Option<Risk>,
    /// The tab has not been observed yet, and is where the conversation's last run left it.
    tab_was_left: bool,
}

/// A memory that takes the request for the user's words.
fn hearing(request: &RunRequest) -> Memory {
    let mut memory = Memory::default();
    let values = request.workflow.iter().flat_map(|call| call.values.values());
    values.chain([&request.goal]).chain(&request.url).for_each(|text| memory.hear(text));
    let start = request.url.as_deref().and_then(steps::url);
    request.allow_sites.iter().chain(&start).filter_map(|site| Site::parse(site)).for_each(|it| memory.name(it));
    memory
}

impl Clearance {
    /// In a `session` the request is the caller's, so none of it is heard.
    pub fn new(request: &RunRequest, settings: &Settings, session: Option<&mut Recollection>) -> Result<Self, Fault> {
        let public = settings.gate.public_sites.iter().map(|site| {
            let why = format!("The setting gate.public_sites holds \"{site}\"; write each site as HOST or HOST:PORT.");
            Site::parse(site).ok_or(Fault::Unfit { code: "bad_setting", why })
        });
        let alone = || (Arc::new(Mutex::new(hearing(request))), Arc::default());
        let (memory, lookups) = session.map_or_else(alone, Recollection::for_next_run);
        Ok(Self {
            policy: Policy { files: request.files.clone(), level: settings.gate.level, sites: settings.sites.clone() },
            reach: Reach::new(Arc::clone(&memory), public.collect::<Result<_, _>>()?, lookups),
            memory,
            approved: None,
            tab_was_left: false,
        })
    }

    /// Takes a text as the user's own, and the sites in it as named by them.
    pub fn name_sites(&mut self, text: &str) {
        self.memory.lock().hear(text);
    }

    pub fn reach(&self) -> Reach {
        self.reach.clone()
    }
}

impl Run {
    /// Called with every new snapshot.
    pub fn note_page(&mut self) {
        self.journal.see(&self.page);
        self.clearance.memory.lock().note(&self.page);
        if let Some(session) = &mut self.session {
            session.left = Some((Arc::clone(&self.page), Instant::now()));
        } else if self.journal.steps() == 0 {
            self.note_start();
        }
    }

    /// The user's own steps take a password where the user says. A model does not.
    fn mind_passwords(&self) {
        if !self.is_led_by_model() {
            return;
        }
        // A session outlasts a denial, so its caller could spell out a password that it was never told by what asks.
        let said = self.session.as_ref().map(|_| self.journal.users_words());
        let known = self.journal.given_passwords().into_iter().filter(|it| said.iter().all(|said| said.contains(it)));
        known.for_each(|password| self.clearance.memory.lock().mind_password(password));
    }

    /// What was approved since the last call, for an action or for a request that it set off.
    pub fn take_risk(&mut self) -> Option<Risk> {
        self.clearance.approved.take()
    }

    /// Why the gate would ask or refuse, at the careful level or else at the site's, but never at `off`.
    pub fn is_risky(&self, action: Action<Element>, careful: bool) -> Option<String> {
        let careful = careful || self.clearance.policy.level_at(&self.page.url) == Level::Careful;
        let level = if careful { Level::Careful } else { Level::Normal };
        let policy = Policy { files: self.request.files.clone(), level, sites: Vec::new() };
        let trespasses = self.plainly_trespasses(&action);
        match self.clearance.memory.lock().judge(action, &self.page, &policy, trespasses) {
            Judgement::Allow(_) => None,
            Judgement::Ask(pending) => Some(pending.why.clone()),
            Judgement::Refuse(refusal) => Some(refusal.to_string()),
        }
    }

    fn plainly_trespasses(&self, action: &Action<Element>) -> bool {
        gate::destination(action, &self.page).is_some_and(|url| self.clearance.reach.plainly_trespasses(url))
    }

    fn judge(&self, action: Action<Element>, page: &Snapshot, trespasses: bool) -> Judgement {
        self.clearance.memory.lock().judge(action, page, &self.clearance.policy, trespasses)
    }

    async fn trespasses(&self, action: &Action<Element>) -> bool {
        let Some(url) = gate::destination(action, &self.page) else { return false };
        // Looking a name up tells it to its owner, so one that carries text is not looked up before it is approved.
        if self.clearance.memory.lock().leaks(action, &self.page) {
            return self.clearance.reach.plainly_trespasses(url);
        }
        self.clearance.reach.trespasses(url).await
    }

    /// `None` if the user paused or corrected the run meanwhile, so that nothing seen so far can be trusted.
    /// Only an action that `is_step` is reviewed, and not one that Tiller takes on the way to it.
    pub(super) async fn clear(&mut self, action: &Action<Element>, is_step: bool) -> Result<Option<Permit>, Fault> {
        let said = self.control.take_said();
        said.iter().for_each(|text| self.clearance.name_sites(text));
        self.mind_passwords();
        self.clearance.memory.lock().forget_stand_ins();
        let (mut approved, mut told, mut reviews) = (None::<Pending>, Vec::new(), 0);
        loop {
            let action = self.current(action)?;
            if let Some(url) = self.session.as_ref().and_then(|_| gate::destination(&action, &self.page)) {
                check_address_for_caller(&self.settings, url)?;
            }
            if is_step && Box::pin(self.review(&action, &mut reviews)).await? {
                continue;
            }
            let trespasses = self.trespasses(&action).await;
            if self.control.is_interrupted() {
                return Ok(None);
            }
            let mut pending = match self.judge(action, &self.page, trespasses) {
                Judgement::Allow(permit) => return Ok(Some(permit)),
                Judgement::Refuse(refusal) => return Err(refusal.into()),
                Judgement::Ask(pending) => pending,
            };
            if let Some(element) = pending.element().filter(|_| self.approval_policy() == ApprovalPolicy::Ask) {
                pending.bind(self.tab.hidden_fields(element).await?);
            }
            let mut concern = Concern::clone(&pending);
            if let Some(approved) = &approved {
                let mut shifts = approved.shifts_to(&pending);
                shifts.retain(|shift| !(shift.is_told_once() && told.contains(shift)));
                let Some(shift) = shifts.first() else {
                    self.note_approved(&pending);
                    return Ok(Some(pending.approve()));
                };
                let more = if shifts.len() > 1 { ", among other things" } else { "" };
                concern.why += &format!(" You are asked again because {shift} has changed{more}.");
                told.extend(shifts);
            }
            concern.step = in_words(pending.action(), &self.page);
            if let Some(password) = passwords::typed(pending.action()).filter(|_| concern.risk != Risk::Leak) {
                concern.step = Mask::of([password]).text(&concern.step);
            }
            if !self.seek_approval(concern, self.mark_of(pending.action()), true).await? {
                return Ok(None);
            }
            approved = Some(pending);
            // The page lived on while the user read the card, so it is judged again as it is now.
            self.refresh().await?;
        }
    }

    /// Leave for typing on a page as it will be, if nobody need be asked.
    pub(super) fn clear_ahead(&self, typing: Action<Element>, page: &Snapshot) -> Option<Permit> {
        match self.judge(typing, page, false) {
            Judgement::Allow(permit) => Some(permit),
            Judgement::Ask(_) | Judgement::Refuse(_) => None,
        }
    }

    /// Whether a request that the network guard holds may go. `false` if its card was voided.
    pub async fn clear_request(&mut self, concern: Concern) -> Result<bool, Fault> {
        self.clearance.memory.lock().check(&concern)?;
        // A page can name any address, so its own site's level must be off too.
        if [&concern.url, &self.page.url].iter().all(|url| self.clearance.policy.level_at(url) == Level::Off) {
            return Ok(true);
        }
        if concern.risk == Risk::PrivateAddress && !self.clearance.reach.trespasses(&concern.url).await {
            return Ok(true);
        }
        let approved = self.seek_approval(concern.clone(), None, false).await?;
        if approved {
            self.note_approved(&concern);
        }
        Ok(approved)
    }

    fn note_approved(&mut self, concern: &Concern) {
        self.clearance.memory.lock().approved(concern);
        if concern.risk == Risk::SignOut {
            self.tab.estrange();
        }
        if !concern.crosses_sites() {
            self.clearance.approved = Some(concern.risk);
        }
    }

    /// Nothing risky is done on a prediction alone.
    fn approval_policy(&self) -> ApprovalPolicy {
        if self.request.predict.is_some() { ApprovalPolicy::Deny } else { self.request.approve }
    }

    /// The leave that the user gave beforehand. The settings are read afresh, so a revoked allowance is gone at once.
    fn standing_leave(&self, concern: &Concern) -> Result<Option<&'static str>, Fault> {
        let wary = concern.crosses_sites() || self.clearance.memory.lock().is_wary_of(concern);
        if wary || matches!(self.approval_policy(), ApprovalPolicy::Deny | ApprovalPolicy::All) {
            return Ok(None);
        }
        if self.is_granted(concern.risk, &concern.site) {
            return Ok(Some(BY_BATCH));
        }
        if self.is_allowed_on_schedule(concern.risk, &concern.site)? {
            return Ok(Some(BY_SCHEDULE));
        }
        let allowances = self.engine.settings()?.gate.allowances;
        Ok(concern.allowance().is_some_and(|it| allowances.contains(&it)).then_some(BY_ALLOWANCE))
    }

    /// `false` if the approval was voided. A page that waits for a held request may be unable to be `pictured`.
    async fn seek_approval(&mut self, concern: Concern, element: Option<Mark>, pictured: bool) -> Result<bool, Fault> {
        let _turn = if self.standing_leave(&concern)?.is_none() { self.turn_to_ask().await } else { None };
        if let Some(leave) = self.standing_leave(&concern)? {
            self.journal
                .notice(format!("'{}' on {} was not asked about, since {leave}.", concern.step, concern.site))?;
            return Ok(true);
        }
        let (policy, asks) = (self.approval_policy(), self.approval_policy() == ApprovalPolicy::Ask);
        if asks && pictured {
            self.album.for_approval(&self.page).await;
        }
        self.outdated |= asks;
        let offer = self.grant_offer().filter(|_| asks && !concern.crosses_sites());
        let allowance = concern.allowance().filter(|_| asks);
        let card = Approval {
            id: 0,
            action: concern.step.clone(),
            element,
            site: concern.site.clone(),
            values: concern.values.clone(),
            risk: concern.risk,
            why: offer.as_ref().map_or_else(|| concern.why.clone(), |offer| format!("{} {offer}", concern.why)),
            allowable: allowance.is_some(),
        };
        let ruling = self.control.approve(card, policy).await?;
        let step = concern.step.clone();
        match ruling {
            Ruling::Approved | Ruling::AlwaysAllowed => {
                if offer.is_some() {
                    self.extend_grant(concern.risk, &concern.site);
                }
                if let Some(allowance) = allowance.filter(|_| ruling == Ruling::AlwaysAllowed) {
                    self.keep_allowance(allowance).await?;
                }
                Ok(true)
            }
            Ruling::Voided => Ok(false),
            Ruling::Rejected { reason } if asks => {
                self.clearance.memory.lock().rejected(concern, reason.as_deref().unwrap_or_default());
                Err(reason.map_or(Fault::Rejected(step.clone()), |reason| Fault::Redirected { step, reason }))
            }
            Ruling::Rejected { .. } if self.request.predict.is_some() => {
                Err(Fault::OnlyPredicted { step, why: concern.why })
            }
            Ruling::Rejected { .. } => Err(Fault::Denied { step, why: concern.why }),
        }
    }

    /// The action was approved even if its allowance cannot be saved, so the run goes on and says so.
    async fn keep_allowance(&self, allowance: Allowance) -> Result<(), Fault> {
        let saved = self.engine.blocking(move |engine| {
            Ok(engine.store.update_settings(|settings| {
                if !settings.gate.allowances.contains(&allowance) {
                    settings.gate.allowances.push(allowance);
                }
            })?)
        });
        if let Err(error) = saved.await {
            self.journal.notice(format!("This was allowed only once, since the settings were not saved: {error}"))?;
        }
        Ok(())
    }

    /// A dry run's stand-in for acting: what the gate would say.
    pub(super) fn rehearse(&self, action: Action<Element>) -> Result<Report, Fault> {
        self.mind_passwords();
        self.recall_review(&action);
        let trespasses = self.plainly_trespasses(&action);
        let summary = match self.judge(action, &self.page, trespasses) {
            Judgement::Allow(_) if self.reviewer().is_some() => {
                "The rules would not ask, though the reviewer may.".to_owned()
            }
            Judgement::Allow(_) => "It would be done without asking.".to_owned(),
            Judgement::Ask(pending) => format!("It would need approval. {}", pending.why),
            Judgement::Refuse(refusal) => return Err(refusal.into()),
        };
        Ok(Report::untouched(Verdict::Skipped, summary))
    }
}
