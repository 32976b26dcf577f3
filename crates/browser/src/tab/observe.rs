//! Looks at the page: snapshots, selectors, points and changes.

use std::{sync::Arc, time::Duration};

use futures::future::{BoxFuture, OptionFuture, join_all};
use serde::Deserialize;
use serde_json::json;
use tiller_protocol::{Element, GroupKind, HiddenField, Node, Point, Rect, Ref, Role, Snapshot};
use tiller_rules::view;
use tokio::time::{Instant, timeout};

use super::{
    Spot, Tab,
    joining::{Placement, View},
    loading::Phase,
};
use crate::BrowserError;

const DEEPEST_FRAME: usize = 8;
const DEEPEST_CLOSED_ROOT: usize = 8;
/// A hung frame must not hide the page around it.
const FOR_A_FRAME: Duration = Duration::from_secs(5);
/// For a page that keeps replacing itself, as a chain of redirects does.
const MOST_TRIES: usize = 10;

#[derive(Clone, Copy)]
enum Extent {
    Whole,
    Near,
}

impl Tab {
    /// The whole page as it is now. While a dialog or a held request blocks it, the page as it was last seen.
    pub async fn observe(&self) -> Result<Snapshot, BrowserError> {
        self.take_snapshot(Extent::Whole).await
    }

    /// As much of the page as [`view::observation`] shows, which on a long page takes a fraction of the time.
    /// It is only for showing: a search or a comparison needs [`Tab::observe`].
    pub async fn glance(&self) -> Result<Snapshot, BrowserError> {
        self.take_snapshot(Extent::Near).await
    }

    async fn take_snapshot(&self, extent: Extent) -> Result<Snapshot, BrowserError> {
        let mut viewed = Err(BrowserError::Replaced);
        for _ in 0..MOST_TRIES {
            self.session()?;
            self.await_document().await;
            self.await_size().await;
            let main = self.state().page()?.target.clone();
            let is_alone = self.state().pages.len() == 1;
            let is_known = is_alone && self.state().traffic.view.is_some();
            let titles = OptionFuture::from((!is_known).then(|| self.read_titles()));
            (viewed, _) = tokio::join!(self.view(main, 0, extent), titles);
            if !matches!(viewed, Err(BrowserError::Replaced)) {
                break;
            }
        }
        let mut state = self.state();
        let document = state.main_frame().map_or(0, |frame| frame.document);
        let mut snapshot = match viewed {
            Ok(view) => state.join(view),
            Err(BrowserError::Dialog(_) | BrowserError::Held) if state.last_snapshot.document == document => {
                (*state.last_snapshot).clone()
            }
            Err(BrowserError::Dialog(_) | BrowserError::Held) => {
                Snapshot { document, viewport: state.viewport, ..Snapshot::default() }
            }
            Err(error) => return Err(error),
        };
        if let Some(frame) = state.main_frame() {
            snapshot.url.clone_from(&frame.url);
            snapshot.status = frame.load.status;
            snapshot.load_error = frame.load.failure();
            snapshot.loading |= matches!(frame.phase, Phase::Fetching(_) | Phase::Parsing(_));
            snapshot.pdf = frame.pdf.showing;
        }
        snapshot.dialog = state.dialog();
        snapshot.tabs = state.summaries();
        if snapshot.skips.is_empty() || snapshot.document != state.last_snapshot.document {
            // The old copy goes first, so that the new one can have its memory.
            state.last_snapshot = Arc::default();
            state.last_snapshot = Arc::new(snapshot.clone());
        }
        Ok(snapshot)
    }

    /// Half a document would be mistaken for a page that lacks things.
    async fn await_document(&self) {
        let since = match self.state().main_frame().map(|frame| frame.phase) {
            Some(Phase::Fetching(since) | Phase::Parsing(since)) => since,
            _ => return,
        };
        self.until(since + self.load_time(), |state| {
            let arriving =
                matches!(state.main_frame().map(|frame| frame.phase), Some(Phase::Fetching(_) | Phase::Parsing(_)));
            (!arriving || state.obstacle().is_some()).then_some(())
        })
        .await;
    }

    fn view(&self, frame: String, depth: usize, extent: Extent) -> BoxFuture<'_, Result<View, BrowserError>> {
        Box::pin(async move {
            let known = self.state().frames.get(&frame).map(|known| (known.document, known.pdf.showing));
            let (document, pdf) = known.ok_or(BrowserError::Replaced)?;
            if pdf {
                let viewport = self.state().viewport;
                return Ok(View { nodes: self.pdf_lines(&frame).await?, viewport, frame, document, ..View::default() });
            }
            self.name_frames(&frame, document).await;
            let look = || match extent {
                Extent::Whole => self.call::<View>(&frame, "snapshot", json!([])),
                Extent::Near => self.call(&frame, "glance", json!([view::BUDGET])),
            };
            let at_hand = self.state().traffic.take_view();
            let mut view = if let Some(view) = at_hand { view } else { look().await? };
            for _ in 0..DEEPEST_CLOSED_ROOT {
                if !view.suspects || !self.open_closed_roots(&frame).await? {
                    break;
                }
                view = View { drifted: view.drifted, ..look().await? };
            }
            let frames = view.groups.iter().enumerate().filter(|(_, group)| group.kind == GroupKind::Frame);
            let inner = frames.filter(|_| depth < DEEPEST_FRAME).map(|(index, group)| async move {
                let has_world = self.state().frames.get(&group.url)?.world.is_some();
                // A frame cannot tell which part of it is near the tab's viewport.
                let viewing = self.view(has_world.then(|| group.url.clone())?, depth + 1, Extent::Whole);
                let viewed =
                    timeout(FOR_A_FRAME, viewing).await.unwrap_or(Err(BrowserError::Hung(FOR_A_FRAME.as_secs())));
                Some((index, viewed.inspect_err(|error| tracing::debug!(%error, "a frame is left out")).ok()?))
            });
            let inner = join_all(inner).await.into_iter().flatten().collect();
            if self.state().frames.get(&frame).is_none_or(|known| known.document != document) {
                return Err(BrowserError::Replaced);
            }
            Ok(View { inner, frame, document, ..view })
        })
    }

    async fn name_frames(&self, parent: &str, document: u64) {
        let unnamed: Vec<_> = (self.state().frames.iter_mut())
            .filter(|(_, frame)| frame.parent.as_deref() == Some(parent) && frame.named_in != Some(document))
            .map(|(id, _)| id.clone())
            .collect();
        join_all(unnamed.iter().map(|id| async move {
            match self.name_frame(parent, id).await {
                Ok(()) => self.state().frames.get_mut(id).into_iter().for_each(|frame| frame.named_in = Some(document)),
                // It belonged to the parent's last document.
                Err(BrowserError::Refused { .. }) => drop(self.state().frames.remove(id)),
                Err(error) => tracing::debug!(%error, "a frame's element was not found"),
            }
        }))
        .await;
    }

    /// The visible elements that a CSS selector matches, in any frame or shadow root.
    pub async fn query(&self, selector: &str) -> Result<Vec<Node>, BrowserError> {
        #[derive(Deserialize)]
        struct Match {
            id: Ref,
            rect: Rect,
            text: String,
        }
        let mut nodes: Vec<Node> = Vec::new();
        for frame in self.visible_frames() {
            let matches: Option<Vec<Match>> = self.call(&frame, "query", json!([selector])).await?;
            let mut state = self.state();
            let Some(document) = state.frames.get(&frame).map(|frame| frame.document) else { continue };
            let placement = state.shown_frames.iter().find(|(id, _)| *id == frame).map(|(_, placement)| *placement);
            for Match { id: local, rect, text } in
                matches.ok_or_else(|| BrowserError::BadSelector(selector.to_owned()))?
            {
                let known = state.refs.find(document, local);
                let node = known.and_then(|id| state.last_snapshot.node(id).cloned()).unwrap_or_else(|| Node {
                    id: known.unwrap_or_else(|| state.refs.assign(document, local, Role::Text, "")),
                    name: text,
                    rect: placement.map_or(rect, |placement| placement.carry(rect)),
                    ..Node::default()
                });
                if nodes.iter().all(|other| other.id != node.id) {
                    nodes.push(node);
                }
            }
        }
        Ok(nodes)
    }

    /// Those of the form that the element belongs to. A page that cannot be read just now has none.
    pub async fn hidden_fields(&self, element: Ref) -> Result<Vec<HiddenField>, BrowserError> {
        let Some(spot) = self.spot(element) else { return Ok(Vec::new()) };
        match self.ask(&spot, "hiddenFields").await {
            Err(BrowserError::Replaced | BrowserError::Dialog(_) | BrowserError::Held) => Ok(Vec::new()),
            read => read,
        }
    }

    /// What the last snapshot has at a point of the viewport.
    pub async fn element_at(&self, point: Point) -> Result<Option<Element>, BrowserError> {
        let (main, snapshot, shown) = {
            let state = self.state();
            (state.page()?.target.clone(), Arc::clone(&state.last_snapshot), state.shown_frames.clone())
        };
        let mut spot = Spot { frame: main, local: Ref::default() };
        let mut inside = point;
        loop {
            let Some(local) = self.call(&spot.frame, "idAt", json!([inside])).await? else { return Ok(None) };
            spot.local = local;
            let Some(id) = self.ref_of(&spot) else { return Ok(None) };
            let group = snapshot.groups.iter().find(|group| group.id == id);
            let entered = group.filter(|group| group.kind == GroupKind::Frame).and_then(|group| {
                shown.iter().find(|(frame, placement)| placement.bounds == group.rect && *frame != spot.frame)
            });
            if let Some((frame, Placement { bounds, scale })) = entered {
                spot.frame.clone_from(frame);
                inside = Point { x: (point.x - bounds.x) / scale, y: (point.y - bounds.y) / scale };
                continue;
            }
            let container =
                || group.map(|group| Node { id, name: group.name.clone(), rect: group.rect, ..Node::default() });
            let element = |node: Node| Element {
                offset: Some(Point { x: point.x - node.rect.x, y: point.y - node.rect.y }),
                node,
            };
            return Ok(snapshot.node(id).cloned().or_else(container).map(element));
        }
    }

    /// Returns when the page may have changed since the last snapshot, or after `longest`.
    pub async fn changed(&self, longest: Duration) {
        /// Keeps a page that never rests from being observed without a pause.
        const BREATH: Duration = Duration::from_millis(25);
        /// A change of style, or of a field's value, makes no sound.
        const SILENCE: Duration = Duration::from_millis(500);
        let longest = longest.min(SILENCE);
        let frames = self.visible_frames();
        let stirs = self.state().traffic.stirs;
        let stirred = self.until(Instant::now() + longest, |state| (state.traffic.stirs != stirs).then_some(()));
        let mut watched: futures::stream::FuturesUnordered<_> =
            frames.iter().map(|frame| self.tell(frame, "nextChange", json!([longest.as_millis()]))).collect();
        let mutated = async {
            // A frame that cannot answer tells nothing.
            while let Some(Err(_)) = futures::StreamExt::next(&mut watched).await {}
        };
        let either = async {
            tokio::select! {
                _ = stirred => {}
                () = mutated => {}
            }
        };
        tokio::join!(either, tokio::time::sleep(BREATH.min(longest)));
    }
}
