//! A run's screenshots. They are worth having and never worth failing or waiting long for.

use std::{sync::Arc, time::Duration};

use tiller_browser::Tab;
use tiller_protocol::{Action, Element, EventBody, HowToStep, Mark, Moment, Rect, RunRequest, Snapshot, Verdict};
use tiller_rules::{
    privacy::{Covered, Veil},
    text,
};
use tiller_store::Store;
use tokio::{sync::RwLock, task::JoinSet, time::timeout};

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
    /// The document in the last step's picture, and where its elements were.
    pictured: Option<(u64, Vec<Rect>)>,
    developing: JoinSet<Option<String>>,
    how_to: Option<HowTo>,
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
            pictured: None,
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

    pub async fn capture(&self) -> Result<Option<Shot>, Fault> {
        self.camera.capture().await
    }

    /// Where there is something to hide, the page must not be acted on while a picture of it is being taken.
    pub async fn await_shutter(&self) {
        if self.camera.is_wary() {
            drop(self.shutter.write().await);
        }
    }

    /// The element is in view and not yet touched.
    pub async fn before(&mut self, action: &Action<Element>, mark: Option<Mark>, page: &Snapshot) {
        self.before = None;
        // Where nobody watches, the last step's picture serves for this one too, unless the element has moved since.
        let is_pictured = |Element { node, .. }: &Element| {
            self.pictured
                .as_ref()
                .is_some_and(|(document, rects)| *document == page.document && rects.contains(&node.rect))
        };
        if self.how_to.is_some() || action.target().is_some_and(|it| self.illustrated || !is_pictured(it)) {
            self.for_approval(page).await;
        }
        if let Some(how_to) = &mut self.how_to {
            how_to.open = Some(HowToStep { text: action.to_string(), screenshot: self.before.clone(), element: mark });
        }
    }

    pub async fn for_approval(&mut self, page: &Snapshot) {
        if self.before.is_none() && page.dialog.is_none() && self.journal.in_step() {
            // A step may start over, and a name that was shown keeps its picture.
            self.befores += 1;
            let step = self.journal.steps();
            self.before = self.shoot(step, Moment::Before, format!("{step}-before-{}.jpg", self.befores)).await;
        }
    }

    /// The picture is taken while the run goes on.
    pub fn close_step(&mut self, verdict: Verdict, page: &Snapshot) {
        (self.before, self.befores) = (None, 0);
        if let Some(how_to) = &mut self.how_to {
            how_to.steps.extend(how_to.open.take().filter(|_| matches!(verdict, Verdict::Verified | Verdict::Skipped)));
        }
        while self.developing.try_join_next().is_some() {}
        self.pictured = page.dialog.is_none().then(|| (page.document, page.nodes.iter().map(|it| it.rect).collect()));
        if page.dialog.is_none() {
            let step = self.journal.steps();
            let picture = self.shoot(step, Moment::After, format!("{step}-after.jpg"));
            self.developing.spawn(picture);
        }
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

    /// Gives the name back if there is now a picture of that name.
    fn shoot(&self, step: u32, moment: Moment, name: String) -> impl Future<Output = Option<String>> + use<> {
        let (camera, store, journal) = (self.camera.clone(), Arc::clone(&self.store), Arc::clone(&self.journal));
        let open = Arc::clone(&self.shutter).try_read_owned().ok().filter(|_| self.keeps);
        let kept = async move {
            let Some(open) = open else { return Ok(None) };
            let Ok(shot) = timeout(SHOT_LIMIT, camera.capture()).await else {
                tracing::warn!(step, "a screenshot took too long");
                return Ok(None);
            };
            drop(open);
            let Some(shot) = shot? else { return Ok(None) };
            store.save_screenshot(journal.run(), &name, &shot.develop().await?)?;
            journal.emit_in(step, EventBody::Screenshot { name: name.clone(), moment })?;
            Ok::<_, Fault>(Some(name))
        };
        // The error's own words may quote the page.
        async move { kept.await.inspect_err(|it| tracing::warn!(code = it.class().1, step, "a screenshot failed")).ok()? }
    }
}
