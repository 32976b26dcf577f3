//! The one path of every action that sends input: resolve, reveal, gate, record, perform, verify.
//!
//! Anything may be tried again until input is sent, and nothing after.

use std::sync::Arc;

use tiller_browser::ActError;
use tiller_protocol::{
    Action, Element, Mark, Method, Node, Outcome, Rect, Ref, RequestResult, Risk, Snapshot, Verdict,
};
use tiller_rules::{
    conditions,
    gate::Permit,
    locate, passwords,
    verify::{self, Verification},
};

use super::{Fault, Run, step::Report};
use crate::ladder::{self, Found};

/// How often one action may find its element gone or covered, and start over.
const SECOND_CHANCES: u32 = 4;

/// An action that reached the page.
pub struct Deed {
    pub action: Action<Element>,
    pub before: Arc<Snapshot>,
    pub outcome: Outcome,
    /// It was approved, or it sent a write.
    pub submitted: bool,
    /// What it was approved for.
    pub risk: Option<Risk>,
}

impl Deed {
    /// Whether a server broke over one of its writes, which it may have taken first.
    pub fn broke(&self) -> bool {
        self.outcome.requests.iter().any(|it| it.writes() && matches!(it.result, RequestResult::Status(500..)))
    }
}

impl Run {
    pub(super) async fn act(&mut self, action: &Action) -> Result<Report, Fault> {
        let mut chances = 0..SECOND_CHANCES;
        loop {
            let error = match Box::pin(self.try_action(action)).await {
                Ok(Some(report)) => return Ok(report),
                Ok(None) => continue,
                Err(Fault::Act(error)) if !error.sent() && chances.next().is_some() => error,
                Err(fault) => return Err(fault),
            };
            self.observe().await?;
            match error {
                ActError::Detached => {}
                ActError::Covered { group: Some(obstacle), .. } if self.dismiss(obstacle).await? => {}
                error => return Err(error.into()),
            }
        }
    }

    /// `None` if the user stepped in, so that it must start over.
    async fn try_action(&mut self, proposed: &Action) -> Result<Option<Report>, Fault> {
        self.hold().await?;
        let mut found = Vec::new();
        for nth in 0..proposed.targets().count() {
            match ladder::which_element(self, proposed, nth).await? {
                Found::Element(element, method) => found.push((*element, method)),
                Found::DoneByUser => return self.done_by_user().await.map(Some),
                Found::NotYet => return Ok(Some(Report::untouched(Verdict::Skipped, NOT_YET))),
            }
        }
        // The dearest method that it took.
        let method = Method::ALL.into_iter().rfind(|method| found.iter().any(|(_, used)| used == method));
        let mut elements = found.into_iter().map(|(element, _)| element);
        let action = proposed.clone().try_map(|_| elements.next().ok_or(ActError::Detached))?;
        if let Some(password) = passwords::typed(&action) {
            self.journal.hide(password)?;
        }
        // A dry run opens its start page, even when its first step names it.
        let opens_start = matches!(action, Action::Navigate { .. }) && self.page.url == "about:blank";
        if self.request.dry_run && !opens_start {
            self.announce(&action, method)?;
            return self.rehearse(action).map(Some);
        }

        if let Some(field) = self.trail.would_lose(&action, &self.page) {
            let why = format!(
                "Nothing was sent: the field \"{field}\" lost its value when another was filled in. \
                 Fill it in after that one."
            );
            return Ok(Some(Report::untouched(Verdict::Failed, why)));
        }

        let action = self.reveal(action).await?;
        self.album.before(&action, self.mark_of(&action), &self.page).await;
        let cleared = self.clear(&action, true).await;
        if !matches!(cleared, Ok(None) | Err(Fault::Act(_))) {
            self.announce(&action, method)?;
        }
        let Some(permit) = cleared? else { return Ok(None) };
        let (mut verification, deed) = Box::pin(self.perform(permit)).await?;
        self.confirm_effect(&mut verification, &deed).await?;
        Ok(Some(Report { verification, deed: Some(deed), read: None }))
    }

    /// An action that is no step of its own, such as opening the start page. It takes the same way through the gate.
    pub async fn act_aside(&mut self, action: Action<Element>) -> Result<Verification, Fault> {
        loop {
            self.wait_out_pause().await?;
            self.refresh().await?;
            let action = self.reveal(action.clone()).await?;
            if let Some(permit) = self.clear(&action, false).await? {
                return Ok(Box::pin(self.perform(permit)).await?.0);
            }
        }
    }

    /// Waits out a pause, and gives way to a correction. After a take-over a planner must think again.
    async fn hold(&mut self) -> Result<(), Fault> {
        self.wait_out_pause().await?;
        if self.control.is_corrected() || (self.taken_over && self.is_planned()) {
            self.control.refund_step();
            return Err(Fault::Superseded);
        }
        self.mind_held_requests().await?;
        self.refresh().await
    }

    /// Brings the element into view and within reach. What scrolling there changes must not pass for the action's
    /// effect, so the page is then observed again.
    async fn reveal(&mut self, action: Action<Element>) -> Result<Action<Element>, Fault> {
        let needs_reach = !matches!(action, Action::Upload { .. } | Action::Scroll { .. } | Action::ScrollTo { .. });
        if let Some(element) = action.target().filter(|_| needs_reach) {
            let rect = self.tab.reveal(element).await?;
            self.outdated |= rect != element.node.rect || element.node.disabled;
        }
        self.refresh().await?;
        self.current(&action)
    }

    /// The same action on the latest snapshot's nodes.
    pub(super) fn current(&self, action: &Action<Element>) -> Result<Action<Element>, Fault> {
        action.clone().try_map(|Element { node, offset }| {
            // A selector can name a container that no snapshot lists. The browser knows if that one has gone.
            let unlisted = || matches!(node.id, Ref::Text(_)).then(|| node.clone());
            let node = locate::element(&self.page, node.id).or_else(unlisted).ok_or(ActError::Detached)?;
            Ok(Element { node, offset })
        })
    }

    /// Stores that the action is about to be sent, or what it would have been.
    pub(super) fn announce(&self, action: &Action<Element>, method: Option<Method>) -> Result<(), Fault> {
        Ok(self.journal.act(Some(in_words(action, &self.page)), self.mark_of(action), method)?)
    }

    async fn perform(&mut self, permit: Permit) -> Result<(Verification, Deed), Fault> {
        let (action, approved, before) = (permit.action().clone(), permit.was_approved(), Arc::clone(&self.page));
        let permit = self.unseal(permit).await?;
        self.tab.mask_file_names(self.journal.mask().distinct());
        self.album.await_shutter().await;
        if approved || may_send(&action) {
            self.journal.expose()?;
        }
        if approved || may_submit(&action) {
            self.journal.take_off();
        }
        self.outdated = true;
        let outcome = match Box::pin(self.perform_guarded(permit)).await? {
            Ok(outcome) => outcome,
            Err(error) => {
                if !error.sent() {
                    // An address that did not load may have been asked for all the same.
                    let asked = approved && matches!(error, ActError::Load { .. });
                    // A field may have saved itself when a press took the focus from it.
                    self.journal.land(
                        asked || (matches!(error, ActError::Detached | ActError::Altered) && self.tab.has_written()),
                    );
                }
                return Err(self.veil_refusal(error).into());
            }
        };
        // A write counts even if the page left without its answer. Beacons do not: most are only statistics.
        let by_socket = may_submit(&action) && outcome.requests.iter().any(|request| request.method == "WEBSOCKET");
        let wrote = self.tab.has_written() || by_socket;
        self.observe().await?;
        let outcome = self.veil_outcome(outcome);
        let mut verification = verify::step(&action, &before, &self.page, &outcome);
        let bounced = conditions::bounced(&before, &self.page, &outcome);
        if bounced {
            verification.verdict = Verdict::Failed;
            verification.summary = "The site did not take it, and wants a sign-in first.".into();
        }
        // A file that is only put into its field has not left yet.
        let is_deed = approved && !matches!(action, Action::Upload { .. });
        let submitted = !bounced && (is_deed || wrote || verification.verdict == Verdict::Unverified);
        let typed = matches!(action, Action::Type { .. }) && verification.verdict == Verdict::Verified;
        if typed && !submitted && self.next_field().is_some_and(|field| !field.disabled) {
            self.journal.land_between_fields();
        } else {
            self.journal.land(submitted);
        }
        self.own_dialogs.record(&action, &before, &self.page);
        Ok((verification, Deed { action, before, outcome, submitted, risk: self.take_risk() }))
    }

    async fn done_by_user(&mut self) -> Result<Report, Fault> {
        self.journal.act(None, None, Some(Method::Human))?;
        self.observe().await?;
        Ok(Report::verified("You said that you did this step yourself."))
    }

    pub fn mark_of(&self, action: &Action<Element>) -> Option<Mark> {
        let Element { node, offset } = action.target()?;
        let mut mark = self.mark(node);
        // On a canvas, the spot is outlined and not the whole.
        if let Some(offset) = offset {
            const SIDE: f64 = 24.0;
            let (x, y) = (node.rect.x + offset.x - SIDE / 2.0, node.rect.y + offset.y - SIDE / 2.0);
            mark.rect = Rect { x, y, width: SIDE, height: SIDE };
        }
        Some(mark)
    }

    pub fn mark(&self, node: &Node) -> Mark {
        Mark { role: node.role, name: node.caption().to_owned(), rect: node.rect, viewport: self.page.viewport }
    }
}

/// The action as a plain step. An element with twins is told from them by its row.
pub fn in_words(action: &Action<Element>, page: &Snapshot) -> String {
    let context = action.target().and_then(|element| ladder::twin_context(page, &element.node));
    context.map_or_else(|| action.to_string(), |context| format!("{action} in \"{context}\""))
}

const NOT_YET: &str =
    "Its target is not on the page yet, and a dry run cannot tell whether the steps before it would bring it.";

fn may_submit(action: &Action<Element>) -> bool {
    use Action::{Check, Click, Dialog, DoubleClick, Drag, Press, Search, Uncheck, Upload};
    matches!(
        action,
        Click { .. }
            | DoubleClick { .. }
            | Press { .. }
            | Search { .. }
            | Check { .. }
            | Uncheck { .. }
            | Drag { .. }
            | Upload { .. }
            | Dialog { accept: true, .. }
    )
}

/// Any input may set off a write: a field can save itself. Loading a page or moving about does not.
fn may_send(action: &Action<Element>) -> bool {
    use Action::{Back, CloseTab, Hover, Navigate, Reload, SavePdf, Scroll, ScrollTo, SwitchTab, WaitDownload};
    !matches!(
        action,
        Navigate { .. }
            | Back
            | Reload
            | SwitchTab { .. }
            | CloseTab
            | Hover { .. }
            | Scroll { .. }
            | ScrollTo { .. }
            | WaitDownload { .. }
            | SavePdf { .. }
    )
}
