//! The run's one call to the gate, and the approval that it may need.

use tiller_protocol::{Action, Approval, ApprovalPolicy, Element, Risk, RunRequest, Settings, Verdict};
use tiller_rules::gate::{self, Judgement, Pending, Permit, Policy};

use super::{Fault, Ruling, Run, act::in_words, step::Report};

/// What the gate remembers of a run.
pub struct Clearance {}

impl Clearance {
    pub fn new(_request: &RunRequest, _settings: &Settings) -> Result<Self, Fault> {
        Ok(Self {})
    }
}

impl Run {
    /// Called with every new snapshot.
    pub fn note_page(&mut self) {}

    /// What was approved since the last call, for an action or for a request that it set off.
    pub fn take_risk(&mut self) -> Option<Risk> {
        None
    }

    fn judge(&self, action: Action<Element>) -> Judgement {
        gate::judge(action, &self.page, &Policy { files: self.request.files.clone() })
    }

    /// `None` if the user paused or corrected the run meanwhile, so that nothing seen so far can be trusted.
    pub(super) async fn clear(&mut self, action: &Action<Element>) -> Result<Option<Permit>, Fault> {
        let mut approved: Option<Pending> = None;
        loop {
            if self.control.is_interrupted() {
                return Ok(None);
            }
            let pending = match self.judge(self.current(action)?) {
                Judgement::Allow(permit) => return Ok(Some(permit)),
                Judgement::Refuse(refusal) => return Err(refusal.into()),
                Judgement::Ask(pending) => pending,
            };
            if approved.as_ref().is_some_and(|approved| approved.same_as(&pending)) {
                return Ok(Some(pending.approve()));
            }
            if !self.seek_approval(&pending).await? {
                return Ok(None);
            }
            approved = Some(pending);
            // The page lived on while the user read the card, so it is judged again as it is now.
            self.refresh().await?;
        }
    }

    /// `false` if the approval was voided.
    async fn seek_approval(&mut self, pending: &Pending) -> Result<bool, Fault> {
        let (step, policy) = (in_words(pending.action(), &self.page), self.request.approve);
        if policy == ApprovalPolicy::Ask {
            self.album.for_approval(&self.page).await;
            self.outdated = true;
        }
        let card = Approval {
            id: 0,
            action: step.clone(),
            element: self.mark_of(pending.action()),
            site: pending.site.clone(),
            values: pending.values.clone(),
            risk: pending.risk,
            why: pending.why.clone(),
            allowable: false,
        };
        match self.control.approve(card, policy).await? {
            Ruling::Approved => Ok(true),
            Ruling::Voided => Ok(false),
            Ruling::Rejected { reason: Some(reason) } => Err(Fault::Redirected { step, reason }),
            Ruling::Rejected { .. } if policy == ApprovalPolicy::Ask => Err(Fault::Rejected(step)),
            Ruling::Rejected { .. } => Err(Fault::Denied { step, why: pending.why.clone() }),
        }
    }

    /// A dry run's stand-in for acting: what the gate would say.
    pub(super) fn rehearse(&self, action: Action<Element>) -> Result<Report, Fault> {
        let summary = match self.judge(action) {
            Judgement::Allow(_) => "It would be done without asking.".to_owned(),
            Judgement::Ask(pending) => format!("It would need approval. {}", pending.why),
            Judgement::Refuse(refusal) => return Err(refusal.into()),
        };
        Ok(Report::untouched(Verdict::Skipped, summary))
    }
}
