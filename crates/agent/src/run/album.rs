//! A run's screenshots. They are worth having and never worth failing or waiting long for.

use std::{sync::Arc, time::Duration};

use futures::FutureExt;
use tiller_browser::Tab;
use tiller_protocol::{Action, Element, EventBody, HowToStep, Mark, Moment, Node, RunRequest, Snapshot, Verdict};
use tiller_rules::{
    privacy::{Covered, Veil},
    text,
};
use tiller_store::Store;
use tokio::{
    sync::{RwLock, watch},
    task::JoinSet,
    time::timeout,
};

use super::{Fault, Journal};
use crate::vision::{Camera, Shot};

const SHOT_LIMIT: Duration = Duration::from_secs(2);
/// Blacking out takes longer than the shot, on a busy machine.
const FLUSH_LIMIT: Duration = Duration::from_secs(10);
const HURRIED_LIMIT: Duration = Duration::from_millis(200);
const HOW_TO: [&str; 6] = ["how do i ", "how can i ", "how would i ", "how to ", "how do you ", "show me how "];

pub struct Album {
    camera: Camera,
    store: Arc<Store>,
    journal: Arc<Journal>,
    /// The settings keep screenshots.
    keeps: bool,
    /// Held by each picture from when it is asked for until it is taken.
    shutter: Arc<RwLock<()>>,
    /// Someone will look at each element before it is touched.
    illustrated: bool,
    /// The open step's picture from before its action.
    before: Option<String>,
    befores: u32,
    latest: Option<Picture>,
    /// The latest picture is not from after the last step, so a step that it serves must name it.
    borrowed: bool,
    developing: JoinSet<()>,
    how_to: Option<HowTo>,
}

/// A picture that has been asked for.
#[derive(Clone)]
pub struct Picture {
    page: Arc<Snapshot>,
    /// With none, it is an earlier run's.
    name: Option<String>,
    /// Set once it is stored.
    jpeg: watch::Receiver<Option<Arc<[u8]>>>,
}

impl Picture {
    fn has_in_place(&self, node: &Node, page: &Snapshot) -> bool {
        self.page.document == page.document && self.page.nodes.iter().any(|it| it.rect == node.rect)
    }

    /// Whether the page is as pictured, given when two nodes count as the same.
    fn shows(&self, page: &Snapshot, alike: impl Fn(&Node, &Node) -> bool) -> bool {
        let frame = |it: &Snapshot| (it.document, it.viewport, it.overflow, it.nodes.len());
        frame(&self.page) == frame(page) && self.page.nodes.iter().zip(&page.nodes).all(|(then, now)| alike(then, now))
    }

    async fn stored(mut self) -> Option<Arc<[u8]>> {
        self.jpeg.wait_for(Option::is_some).await.ok()?.clone()
    }
}

fn is_same_but_for_typing(then: &Node, now: &Node) -> bool {
    let look = |it: &Node| (it.id, it.rect, it.checked, it.expanded, it.disabled);
    look(then) == look(now) && then.name == now.name && (then.editable || then.value == now.value)
}

#[derive(Default)]
struct HowTo {
    steps: Vec<HowToStep>,
    open: Option<HowToStep>,
}

impl Album {
    pub fn new(request: &RunRequest, tab: Tab, store: Arc<Store>, journal: Arc<Journal>) -> Self {
        let goal = text::fold(&request.goal);
        let how_to = HOW_TO.iter().any(|opening| goal.starts_with(opening)).then(HowTo::default);
        Self {
            camera: Camera::new(tab, Arc::clone(&journal)),
            illustrated: request.live || how_to.is_some(),
            keeps: true,
            shutter: Arc::default(),
            before: None,
            befores: 0,
            latest: None,
            borrowed: false,
            developing: JoinSet::new(),
            store,
            journal,
            how_to,
        }
    }

    pub fn keep_pictures(&mut self, keeps: bool) {
        self.keeps = keeps;
    }

    /// Tells it what the latest snapshot hid.
    pub fn shade(&mut self, veil: &Veil, covered: &Covered, page: &Snapshot) {
        self.camera.shade(veil, covered, page);
    }

    pub fn may_shoot(&self) -> bool {
        !self.camera.is_forbidden()
    }

    /// Whether anything is hidden from pictures.
    pub fn is_wary(&self) -> bool {
        self.camera.is_wary()
    }

    pub async fn capture(&self) -> Result<Option<Shot>, Fault> {
        self.camera.capture().await
    }

    /// Where there is something to hide, the page must not be acted on while a picture of it is being taken.
    pub async fn await_shutter(&self) {
        if self.camera.is_wary() {
            drop(self.shutter.write().await);
        }
    }

    /// For the next run in the same tab, which need not wait for a picture of a page that has not changed.
    pub fn hand_on(&self) -> Option<Picture> {
        self.latest.clone().map(|picture| Picture { name: None, ..picture })
    }

    pub fn inherit(&mut self, picture: Option<Picture>) {
        (self.latest, self.borrowed) = (picture, true);
    }

    /// A step with no picture of its own has the last one's, which is wrong if another page was opened between them.
    pub async fn open_step(&mut self, page: &Arc<Snapshot>) {
        if self.latest.as_ref().is_some_and(|it| it.name.is_some() && it.page.document != page.document) {
            self.for_approval(page).await;
        }
    }

    /// The element is in view and not yet touched.
    pub async fn before(&mut self, action: &Action<Element>, mark: Option<Mark>, page: &Arc<Snapshot>) {
        self.before = None;
        match action.target().map(|element| self.serving(&element.node, page)) {
            Some(Some(picture)) if self.borrowed => self.borrow(picture),
            Some(None) => self.for_approval(page).await,
            None if self.how_to.is_some() => self.for_approval(page).await,
            _ => {}
        }
        if let Some(how_to) = &mut self.how_to {
            how_to.open = Some(HowToStep { text: action.to_string(), screenshot: self.before.clone(), element: mark });
        }
    }

    /// Where nobody watches, the latest picture serves for this step too, unless the element has moved since.
    fn serving(&self, node: &Node, page: &Snapshot) -> Option<Picture> {
        let picture = self.latest.as_ref().filter(|it| !self.illustrated && it.has_in_place(node, page))?;
        // An earlier run did not know what this one must hide, and anything may have happened since.
        let is_fit = || self.keeps && self.may_shoot() && self.journal.passwords().is_empty();
        (picture.name.is_some() || (is_fit() && picture.shows(page, Node::eq))).then(|| picture.clone())
    }

    /// Gives the open step a picture that there is already.
    fn borrow(&mut self, picture: Picture) {
        if !self.journal.in_step() || self.befores > 0 {
            return;
        }
        self.befores += 1;
        let (store, journal, step) = (Arc::clone(&self.store), Arc::clone(&self.journal), self.journal.steps());
        let name = picture.name.clone().unwrap_or_else(|| format!("{step}-before-1.jpg"));
        let is_own = picture.name.is_some();
        let (told, jpeg) = watch::channel(None);
        self.latest = Some(Picture { page: Arc::clone(&picture.page), name: Some(name.clone()), jpeg });
        self.developing.spawn(logged(step, async move {
            let Some(jpeg) = picture.stored().await else { return Ok(()) };
            if !is_own {
                store.save_screenshot(journal.run(), &name, &jpeg)?;
            }
            journal.emit_in(step, EventBody::Screenshot { name, moment: Moment::Before })?;
            told.send_replace(Some(jpeg));
            Ok(())
        }));
    }

    pub async fn for_approval(&mut self, page: &Arc<Snapshot>) {
        if self.before.is_none() && page.dialog.is_none() && self.journal.in_step() {
            // A step may start over, and a name that was shown keeps its picture.
            self.befores += 1;
            let name = format!("{}-before-{}.jpg", self.journal.steps(), self.befores);
            self.shoot(Moment::Before, name.clone(), page).await;
            self.before = self.latest.as_ref().filter(|it| it.jpeg.borrow().is_some()).map(|_| name);
        }
    }

    /// The picture is taken while the run goes on, until its next input. `next_field` is where the next step types,
    /// if this one typed too: a picture takes as long as several fields, so a row of them has one, at its end.
    pub fn close_step(&mut self, verdict: Verdict, page: &Arc<Snapshot>, next_field: Option<&Node>) {
        (self.before, self.befores) = (None, 0);
        if let Some(how_to) = &mut self.how_to {
            how_to.steps.extend(how_to.open.take().filter(|_| matches!(verdict, Verdict::Verified | Verdict::Skipped)));
        }
        while self.developing.try_join_next().is_some() {}
        self.borrowed = next_field.is_some_and(|field| self.is_row_of_fields(field, page));
        if page.dialog.is_some() {
            self.latest = None;
        } else if !self.borrowed {
            let mut picture = Box::pin(self.shoot(Moment::After, format!("{}-after.jpg", self.journal.steps()), page));
            // Asked for here and now, so that the tab holds the next input back for it.
            if picture.as_mut().now_or_never().is_none() {
                self.developing.spawn(picture);
            }
        }
    }

    /// Whether the latest picture has this field as it is, and all else too but for the text in other fields.
    pub fn is_row_of_fields(&self, field: &Node, page: &Snapshot) -> bool {
        let alike = |then: &Node, now: &Node| {
            is_same_but_for_typing(then, now) && (now.id != field.id || then.value == now.value)
        };
        let own = self.latest.as_ref().filter(|picture| picture.name.is_some());
        !self.illustrated && !field.out_of_sight && own.is_some_and(|picture| picture.shows(page, alike))
    }

    pub fn publish_how_to(&mut self) -> Result<(), Fault> {
        match self.how_to.take() {
            Some(HowTo { steps, .. }) if !steps.is_empty() => Ok(self.journal.emit(EventBody::HowTo { steps })?),
            _ => Ok(()),
        }
    }

    /// After this, no picture is added.
    pub async fn flush(&mut self, hurried: bool) {
        let all = async { while self.developing.join_next().await.is_some() {} };
        if timeout(if hurried { HURRIED_LIMIT } else { FLUSH_LIMIT }, all).await.is_err() {
            self.developing.shutdown().await;
        }
    }

    /// Takes and stores a picture, which is the latest from now on.
    fn shoot(&mut self, moment: Moment, name: String, page: &Arc<Snapshot>) -> impl Future<Output = ()> + use<> {
        let (camera, store, journal) = (self.camera.clone(), Arc::clone(&self.store), Arc::clone(&self.journal));
        let open = Arc::clone(&self.shutter).try_read_owned().ok().filter(|_| self.keeps);
        let (step, (told, jpeg)) = (journal.steps(), watch::channel(None));
        self.latest = Some(Picture { page: Arc::clone(page), name: Some(name.clone()), jpeg });
        logged(step, async move {
            let Some(open) = open else { return Ok(()) };
            let Ok(shot) = timeout(SHOT_LIMIT, camera.capture()).await else {
                tracing::warn!(step, "a screenshot took too long");
                return Ok(());
            };
            drop(open);
            let Some(shot) = shot? else { return Ok(()) };
            let jpeg = shot.develop().await?;
            store.save_screenshot(journal.run(), &name, &jpeg)?;
            journal.emit_in(step, EventBody::Screenshot { name, moment })?;
            told.send_replace(Some(jpeg.into()));
            Ok(())
        })
    }
}

async fn logged(step: u32, keeping: impl Future<Output = Result<(), Fault>>) {
    // The error's own words may quote the page.
    if let Err(fault) = keeping.await {
        tracing::warn!(code = fault.class().1, step, "a screenshot failed");
    }
}
