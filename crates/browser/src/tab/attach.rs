//! Sets up a page or a cross-site frame before any of its scripts run.

use chromiumoxide::cdp::{
    browser_protocol::{
        emulation::SetFocusEmulationEnabledParams,
        fetch::{self, RequestPattern},
        network,
        page::{
            self, AddScriptToEvaluateOnNewDocumentParams, SetInterceptFileChooserDialogParams,
            SetLifecycleEventsEnabledParams,
        },
        target::{CloseTargetParams, DetachFromTargetParams},
    },
    js_protocol::runtime::{self, RunIfWaitingForDebuggerParams},
};
use tokio::time::Instant;

use super::{
    loading::Phase,
    natives, sign_in,
    state::{Page, State},
};
use crate::{
    BrowserError,
    browser::auto_attach,
    cdp::{Session, events::Attached},
};

/// How many tabs a run may have open at once.
pub const MOST_PAGES: usize = 12;
pub const WORLD: &str = "tiller";
const MAIN_SCRIPT: &str = include_str!(concat!(env!("OUT_DIR"), "/main.js"));
const ISOLATED_SCRIPT: &str = include_str!(concat!(env!("OUT_DIR"), "/isolated.js"));

impl State {
    /// Takes a new page if it is the tab itself or one of its pop-ups, and puts it in front.
    pub fn adopt_page(&mut self, browser: &Session, attached: &Attached) -> bool {
        let info = &attached.target_info;
        let is_open = |target: &String| self.pages.iter().any(|page| page.target == *target);
        let ours = info.target_id == self.first_target || info.opener_id.as_ref().is_some_and(is_open);
        if is_open(&info.target_id) || !(ours || self.claim_background_page(info)) {
            return false;
        }
        self.weigh_pop_up(info);
        let target = &info.target_id;
        let session = browser.child(&attached.session_id);
        if self.pages.len() >= MOST_PAGES && self.guard.raised {
            // Its opener waits until it runs.
            session.post(RunIfWaitingForDebuggerParams {});
            browser.post(CloseTargetParams::new(target.clone()));
            self.guard.remember(target);
            (self.popup, self.exceeded) = (None, Some(BrowserError::TooManyTabs));
            return true;
        }
        self.context.clone_from(&info.browser_context_id);
        self.sessions.insert(attached.session_id.clone(), target.clone());
        let phase = match self.popup.take() {
            _ if *target == self.first_target => Phase::Idle,
            Some((url, _)) if url.starts_with("http") => Phase::Fetching(Instant::now()),
            _ => Phase::Asked(Instant::now()),
        };
        self.frame(target, target).phase = phase;
        self.downloads.expect_from(target);
        if ours {
            self.bring_to_front(target)
        } else {
            self.fronted.insert(0, target.clone())
        }
        self.fit(&session);
        session.post(SetFocusEmulationEnabledParams::new(true));
        self.set_up(&session);
        self.pages.push(Page {
            target: target.clone(),
            session,
            title: String::new(),
            dialog: None,
            dialog_url: String::new(),
            crashed: false,
            icon: None,
            followed: false,
        });
        self.front_dialog();
        true
    }

    pub fn adopt_frame(&mut self, parent: &Session, page: &str, attached: &Attached) -> bool {
        if attached.target_info.r#type != "iframe" {
            if attached.target_info.r#type == "worker" {
                self.guard.remember(&attached.target_info.target_id);
            }
            start_worker(parent, attached);
            return true;
        }
        self.sessions.insert(attached.session_id.clone(), page.to_owned());
        let frame = self.frame(page, &attached.target_info.target_id);
        frame.parent = frame.parent.take().or_else(|| attached.target_info.parent_frame_id.clone());
        self.set_up(&parent.child(&attached.session_id));
        true
    }

    fn set_up(&self, session: &Session) {
        if let Some((device, version)) = &self.device {
            device.emulate(session, version);
        }
        set_up(session, self.hands.equipped);
    }
}

/// Once frames wait to be set up, so does every worker, whether or not it was asked for.
fn start_worker(page: &Session, attached: &Attached) {
    let (page, worker) = (page.clone(), page.child(&attached.session_id));
    if attached.target_info.r#type == "service_worker" {
        // One that ran before this program joined the browser would go past the guard. Asking for its requests makes
        // Chromium connect it to the network anew.
        let none = RequestPattern { url_pattern: Some("none:".to_owned()), resource_type: None, request_stage: None };
        worker.post(fetch::EnableParams { patterns: Some(vec![none]), handle_auth_requests: None });
    }
    let running = worker.call(RunIfWaitingForDebuggerParams {});
    tokio::spawn(async move {
        // One that was left before it had heard this would wait for ever.
        if running.await.is_ok() {
            page.post(DetachFromTargetParams { session_id: worker.id.map(Into::into) });
        }
    });
}

/// Nothing here is waited for: a paused pop-up answers only once it runs, and commands are taken in order.
fn set_up(session: &Session, by_hand: bool) {
    session.post(page::EnableParams::default());
    session.post(SetLifecycleEventsEnabledParams::new(true));
    session.post(runtime::EnableParams {});
    // Only the short answers to writes are read back through this domain.
    session.post(network::EnableParams {
        max_total_buffer_size: Some(1 << 20),
        max_resource_buffer_size: Some(1 << 16),
        max_post_data_size: Some(1),
        ..network::EnableParams::default()
    });
    for (script, world) in [(ISOLATED_SCRIPT, Some(WORLD)), (MAIN_SCRIPT, None)] {
        session.post(AddScriptToEvaluateOnNewDocumentParams {
            world_name: world.map(str::to_owned),
            run_immediately: Some(true),
            ..AddScriptToEvaluateOnNewDocumentParams::new(script)
        });
    }
    session.post(sign_in::hear_challenges());
    if by_hand {
        natives::equip(session);
    }
    session.post(SetInterceptFileChooserDialogParams::new(true));
    session.post(auto_attach(&["iframe", "worker", "service_worker", "worklet"]));
    session.post(RunIfWaitingForDebuggerParams {});
}
