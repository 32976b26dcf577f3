//! A run's screenshots. They are worth having and never worth failing or waiting long for.

use std::{sync::Arc, time::Duration};

use tiller_browser::Tab;
use tiller_protocol::{Action, Element, EventBody, HowToStep, Mark, Moment, RunRequest, Snapshot, Verdict};
use tiller_rules::text;
use tiller_store::Store;
use tokio::{task::JoinSet, time::timeout};

use super::{Fault, Journal};

const SHOT_LIMIT: Duration = Duration::from_secs(2);
const HURRIED_LIMIT: Duration = Duration::from_millis(200);
const HOW_TO: [&str; 6] = ["how do i ", "how can i ", "how would i ", "how to ", "how do you ", "show me how "];

pub struct Album {
    camera: Camera,
    /// Someone will look at each element before it is touched.
    illustrated: bool,
    /// The open step's picture from before its action.
    before: Option<String>,
    befores: u32,
    developing: JoinSet<Option<String>>,
    how_to: Option<HowTo>,
}

#[derive(Default)]
struct HowTo {
    steps: Vec<HowToStep>,
    open: Option<HowToStep>,
}

#[derive(Clone)]
struct Camera {
    tab: Tab,
    store: Arc<Store>,
    journal: Arc<Journal>,
}

impl Album {
    pub fn new(request: &RunRequest, tab: Tab, store: Arc<Store>, journal: Arc<Journal>) -> Self {
        let goal = text::fold(&request.goal);
        let how_to = HOW_TO.iter().any(|opening| goal.starts_with(opening)).then(HowTo::default);
        let (camera, illustrated) = (Camera { tab, store, journal }, request.live || how_to.is_some());
        Self { camera, illustrated, before: None, befores: 0, developing: JoinSet::new(), how_to }
    }

    /// The element is in view and not yet touched.
    pub async fn before(&mut self, action: &Action<Element>, mark: Option<Mark>, page: &Snapshot) {
        self.before = None;
        if self.illustrated && (mark.is_some() || self.how_to.is_some()) {
            self.for_approval(page).await;
        }
        if let Some(how_to) = &mut self.how_to {
            how_to.open = Some(HowToStep { text: action.to_string(), screenshot: self.before.clone(), element: mark });
        }
    }

    pub async fn for_approval(&mut self, page: &Snapshot) {
        if self.before.is_none() && page.dialog.is_none() && self.camera.journal.in_step() {
            // A step may start over, and a name that was shown keeps its picture.
            self.befores += 1;
            let step = self.camera.journal.steps();
            self.before =
                self.camera.clone().shoot(step, Moment::Before, format!("{step}-before-{}.jpg", self.befores)).await;
        }
    }

    /// The picture is taken while the run goes on.
    pub fn close_step(&mut self, verdict: Verdict, page: &Snapshot) {
        (self.before, self.befores) = (None, 0);
        if let Some(how_to) = &mut self.how_to {
            how_to.steps.extend(how_to.open.take().filter(|_| matches!(verdict, Verdict::Verified | Verdict::Skipped)));
        }
        while self.developing.try_join_next().is_some() {}
        if page.dialog.is_none() {
            let step = self.camera.journal.steps();
            self.developing.spawn(self.camera.clone().shoot(step, Moment::After, format!("{step}-after.jpg")));
        }
    }

    pub fn publish_how_to(&mut self) -> Result<(), Fault> {
        match self.how_to.take() {
            Some(HowTo { steps, .. }) if !steps.is_empty() => {
                Ok(self.camera.journal.emit(EventBody::HowTo { steps })?)
            }
            _ => Ok(()),
        }
    }

    /// After this, no picture is added.
    pub async fn flush(&mut self, hurried: bool) {
        let all = async { while self.developing.join_next().await.is_some() {} };
        if timeout(if hurried { HURRIED_LIMIT } else { SHOT_LIMIT }, all).await.is_err() {
            self.developing.shutdown().await;
        }
    }
}

impl Camera {
    /// Gives the name back if there is now a picture of that name.
    async fn shoot(self, step: u32, moment: Moment, name: String) -> Option<String> {
        let shot = async {
            self.store.save_screenshot(self.journal.run(), &name, &self.tab.screenshot().await?)?;
            Ok::<_, Fault>(self.journal.emit_in(step, EventBody::Screenshot { name: name.clone(), moment })?)
        };
        match timeout(SHOT_LIMIT, shot).await {
            Ok(Ok(())) => return Some(name),
            Ok(Err(error)) => tracing::warn!(%error, step, "a screenshot failed"),
            Err(_) => tracing::warn!(step, "a screenshot took too long"),
        }
        None
    }
}
