//! What is known of a tab's pages and frames, kept up to date by events.

use std::{collections::HashMap, path::Path, sync::Arc};

use serde_json::Value;
use tiller_protocol::{BrowserDialog, Ref, Size, Snapshot, TabSummary};
use tokio::time::Instant;

use super::{
    attach::WORLD,
    downloads::Downloads,
    grip::Grip,
    guard::Guard,
    joining::Placement,
    live::Screencast,
    loading::{Load, Phase},
    natives::Hands,
    parting::Parting,
    pdf::Pdf,
    refs::{Refs, Spot},
    traffic::Traffic,
    zoom::Pane,
};
use crate::{
    BrowserError, Device,
    cdp::{Session, events::Event},
};

pub struct State {
    /// The tab that was opened for us. All others are its pop-ups.
    pub first_target: String,
    /// Oldest first.
    pub pages: Vec<Page>,
    /// Targets in the order in which they were last in front.
    pub fronted: Vec<String>,
    /// The page that belongs in front once another's dialog is answered. Until then it may be blocked too.
    pub displaced: Option<String>,
    /// By id. A page's main frame has the id of its target.
    pub frames: HashMap<String, Frame>,
    /// The page that each session belongs to.
    pub sessions: HashMap<String, String>,
    pub viewport: Size,
    pub scale: f64,
    pub pane: Pane,
    /// With the browser's major version, for its user agent.
    pub device: Option<(&'static Device, String)>,
    /// The browser context that its pages are in.
    pub context: Option<String>,
    /// Every address is a blank page.
    pub scratch: bool,
    pub guard: Guard,
    pub hands: Hands,
    /// The closed site that the action led to.
    pub turned_away: Option<String>,
    pub grip: Grip,
    /// A limit that the page has run into.
    pub exceeded: Option<BrowserError>,
    pub last_document: u64,
    /// A pop-up that the page has asked for and that has not attached yet.
    pub popup: Option<(String, Instant)>,
    pub traffic: Traffic,
    pub downloads: Downloads,
    pub refs: Refs,
    pub last_snapshot: Arc<Snapshot>,
    /// The inner frames of the last snapshot, outer ones first, each with where it stood.
    pub shown_frames: Vec<(String, Placement)>,
    pub screencast: Option<Screencast>,
    /// Another tab is in front, so no pictures are made of this one.
    pub unseen: bool,
    pub parting: Parting,
    /// The session that asked for a file, and its input element.
    pub chooser: Option<(Session, Option<i64>)>,
    pub drag: Option<Value>,
    /// While a secret is being typed, the sites that its frame must belong to.
    pub secret_sites: Vec<tiller_rules::site::Site>,
    /// The element that was last found still, and when.
    pub revealed: Option<(Spot, Instant)>,
    /// A document in which typing has had to go the long way.
    pub listening: Option<u64>,
    /// When one of its pages last closed.
    pub last_closed: Option<Instant>,
    /// The input that last got files, and those files. One that takes several keeps them at the next upload.
    pub uploaded: Option<(Ref, Vec<String>)>,
}

pub struct Page {
    pub target: String,
    pub session: Session,
    pub title: String,
    pub dialog: Option<BrowserDialog>,
    /// The address of the frame that opened the dialog.
    pub dialog_url: String,
    pub crashed: bool,
    /// The origin that it is for, and a PNG in base64.
    pub icon: Option<(String, String)>,
    /// A task keeps its title and icon current.
    pub followed: bool,
}

#[derive(Default)]
pub struct Frame {
    pub page: String,
    pub parent: Option<String>,
    pub url: String,
    /// A number that no other document of this tab has.
    pub document: u64,
    pub world: Option<World>,
    /// The parent's document in which the script has been told which element this frame is.
    pub named_in: Option<u64>,
    pub phase: Phase,
    /// Between the start of a load and its last image.
    pub spinning: bool,
    /// The request for the next document, and the one that brought this one.
    pub next_load: Load,
    pub load: Load,
    pub pdf: Pdf,
}

/// The isolated world where our script runs.
#[derive(Clone)]
pub struct World {
    pub session: Session,
    pub id: i64,
    pub unique_id: String,
}

impl State {
    pub fn new(first_target: String, viewport: Size, downloads: &Path) -> Self {
        Self {
            first_target,
            pages: Vec::new(),
            fronted: Vec::new(),
            displaced: None,
            frames: HashMap::new(),
            sessions: HashMap::new(),
            viewport,
            scale: 1.0,
            pane: Pane::default(),
            device: None,
            context: None,
            scratch: false,
            guard: Guard::default(),
            hands: Hands::default(),
            turned_away: None,
            grip: Grip::default(),
            exceeded: None,
            last_document: 0,
            popup: None,
            traffic: Traffic::default(),
            downloads: Downloads::new(downloads),
            refs: Refs::default(),
            last_snapshot: Arc::default(),
            shown_frames: Vec::new(),
            screencast: None,
            unseen: false,
            parting: Parting::default(),
            chooser: None,
            drag: None,
            secret_sites: Vec::new(),
            revealed: None,
            last_closed: None,
            listening: None,
            uploaded: None,
        }
    }

    /// The page that is in front.
    pub fn page(&self) -> Result<&Page, BrowserError> {
        let front = self.fronted.last();
        self.pages.iter().find(|page| Some(&page.target) == front).ok_or(BrowserError::TabClosed)
    }

    pub fn main_frame(&self) -> Option<&Frame> {
        self.frames.get(self.fronted.last()?)
    }

    pub fn page_of(&self, session: &Session) -> Option<String> {
        self.sessions.get(session.id.as_ref()?).cloned()
    }

    pub fn bring_to_front(&mut self, target: &str) {
        self.fronted.retain(|other| other != target);
        self.fronted.push(target.to_owned());
        self.traffic.stir();
    }

    /// Puts a page that shows a dialog in front of one that does not.
    pub fn front_dialog(&mut self) {
        let asking = self.pages.iter().find(|page| page.dialog.is_some()).filter(|_| self.dialog().is_none());
        if let Some(asking) = asking.map(|page| page.target.clone()) {
            self.displaced = self.fronted.last().cloned();
            self.bring_to_front(&asking);
        }
    }

    pub fn dialog(&self) -> Option<BrowserDialog> {
        self.page().ok()?.dialog.clone()
    }

    /// Why the page in front cannot answer.
    pub fn obstacle(&self) -> Option<BrowserError> {
        match self.page() {
            Ok(page) if page.crashed => Some(BrowserError::Crashed),
            Ok(page) if self.guard.blocks(&page.target) => Some(BrowserError::Held),
            Ok(page) => {
                let sign_in = || Some(BrowserError::SignIn(self.challenge()?.origin.clone()));
                page.dialog.clone().map(BrowserError::Dialog).or_else(sign_in)
            }
            Err(closed) => Some(closed),
        }
    }

    pub fn summaries(&self) -> Vec<TabSummary> {
        let summary = |page: &Page| TabSummary {
            title: page.title.clone(),
            url: self.frames.get(&page.target).map(|frame| frame.url.clone()).unwrap_or_default(),
            current: self.fronted.last() == Some(&page.target),
        };
        self.pages.iter().map(summary).collect()
    }

    /// The frame with this id, which is added if it is new.
    pub fn frame(&mut self, page: &str, id: &str) -> &mut Frame {
        self.frames.entry(id.to_owned()).or_insert_with(|| {
            self.last_document += 1;
            self.guard.remember(id);
            Frame {
                page: page.to_owned(),
                url: "about:blank".to_owned(),
                document: self.last_document,
                ..Frame::default()
            }
        })
    }

    pub fn page_mut(&mut self, target: &str) -> Option<&mut Page> {
        self.pages.iter_mut().find(|page| page.target == target)
    }

    fn drop_worlds(&mut self, gone: impl Fn(&World) -> bool) {
        for frame in self.frames.values_mut() {
            frame.world.take_if(|world| gone(world));
        }
    }

    pub fn apply(&mut self, from: &Session, page: &str, event: &Event) {
        match event {
            Event::Detached(detached) => self.forget_session(&detached.session_id),

            Event::Crashed(_) => {
                self.drop_worlds(|world| world.session.id == from.id);
                if let Some(page) = self.page_mut(page).filter(|page| page.session.id == from.id) {
                    page.crashed = true;
                }
            }
            Event::ContextCreated(created) if created.context.name == WORLD => {
                let context = &created.context;
                if let Some(id) = context.aux_data.as_ref().and_then(|data| data.frame_id.as_ref()) {
                    let world = World { session: from.clone(), id: context.id, unique_id: context.unique_id.clone() };
                    self.frame(page, id).world = Some(world);
                }
            }
            Event::ContextDestroyed(gone) => {
                self.drop_worlds(|world| world.unique_id == gone.execution_context_unique_id)
            }
            Event::ContextsCleared(_) => self.drop_worlds(|world| world.session.id == from.id),
            Event::FrameAttached(attached) => {
                self.frame(page, &attached.frame_id).parent = Some(attached.parent_frame_id.clone());
            }
            // A frame that is swapped lives on in another process.
            Event::FrameDetached(detached) if detached.reason != "swap" => {
                self.frames.remove(&detached.frame_id);
            }
            Event::DialogOpened(opened) => {
                let default_text = opened.default_prompt.clone().unwrap_or_default();
                let dialog = BrowserDialog { kind: opened.r#type, message: opened.message.clone(), default_text };
                if let Some(page) = self.page_mut(page) {
                    (page.dialog, page.dialog_url) = (Some(dialog), opened.url.clone());
                }
                self.front_dialog();
            }
            Event::DialogClosed(_) => {
                self.page_mut(page).into_iter().for_each(|page| page.dialog = None);
                if let Some(displaced) = self.displaced.take().filter(|target| self.fronted.contains(target)) {
                    self.bring_to_front(&displaced);
                }
            }
            Event::Navigated(navigated) if navigated.frame.id == page => {
                self.page_mut(page).into_iter().for_each(|page| page.crashed = false);
            }
            Event::ChooserOpened(opened) => self.chooser = Some((from.clone(), opened.backend_node_id)),
            Event::DragIntercepted(drag) => self.drag = Some(drag.data.clone()),
            _ => {}
        }
    }

    fn forget_session(&mut self, session: &str) {
        self.sessions.remove(session);
        self.drop_worlds(|world| world.session.is(session));
        if let Some(at) = self.pages.iter().position(|page| page.session.is(session)) {
            let target = self.pages.remove(at).target;
            self.fronted.retain(|other| *other != target);
            self.frames.retain(|_, frame| frame.page != target);
            self.sessions.retain(|_, page| *page != target);
            self.traffic.abandon(&target);
            self.last_closed = Some(Instant::now());
        }
    }
}
