//! The order of the tabs and which is in front, and the window's view of both.

use std::{io::Cursor, sync::Arc};

use image::{GrayImage, ImageFormat, Luma};
use parking_lot::Mutex;
use tiller_protocol::{Frame, LiveTab, Size, TabId, TabPage, TabStrip};
use tiller_store::SavedTab;
use tokio::{
    sync::{OnceCell, watch},
    task::AbortHandle,
};

use super::Slot;
use crate::{EngineError, practice::Practice};

const CLOSED_KEPT: usize = 20;

pub(crate) struct Live {
    /// These two are of the tab in front.
    pub state: watch::Sender<LiveTab>,
    pub frames: watch::Sender<Arc<Frame>>,
    pub strip: watch::Sender<TabStrip>,
    /// Fires only when another tab comes to the front.
    pub(super) fronts: watch::Sender<TabId>,
    /// The window's size and scale, which each tab takes as it comes to the front.
    pub shape: Mutex<Option<(Size, f64)>>,
    pub practice: OnceCell<Practice>,
    /// Saves the tabs as they change. Only a window has one.
    pub(super) keeper: OnceCell<AbortHandle>,
    row: Mutex<Row>,
}

struct Row {
    slots: Vec<Arc<Slot>>,
    front: Arc<Slot>,
    /// Each with the place that it had, the last closed first.
    closed: Vec<(usize, Arc<Slot>)>,
    last_id: u32,
}

/// Where a tab joins the others.
pub(super) enum Place {
    At(usize),
    End,
    /// After its opener, and the tabs that have just come from that.
    AfterOpener,
}

impl Default for Live {
    fn default() -> Self {
        let front = Slot::new(TabId(1), SavedTab::default());
        let live = Self {
            state: Default::default(),
            frames: Default::default(),
            strip: Default::default(),
            fronts: watch::Sender::new(front.id),
            shape: Mutex::default(),
            practice: OnceCell::new(),
            keeper: OnceCell::new(),
            row: Mutex::new(Row { slots: vec![Arc::clone(&front)], front, closed: Vec::new(), last_id: 1 }),
        };
        live.publish();
        live
    }
}

impl Row {
    fn place(&self, id: TabId) -> Result<usize, EngineError> {
        self.slots.iter().position(|slot| slot.id == id).ok_or(EngineError::NoTab)
    }

    fn next_id(&mut self) -> TabId {
        self.last_id += 1;
        TabId(self.last_id)
    }
}

impl Live {
    pub fn front(&self) -> Arc<Slot> {
        Arc::clone(&self.row.lock().front)
    }

    pub fn slots(&self) -> Vec<Arc<Slot>> {
        self.row.lock().slots.clone()
    }

    /// Those that have closed lately too.
    pub fn every_slot(&self) -> Vec<Arc<Slot>> {
        let row = self.row.lock();
        row.slots.iter().chain(row.closed.iter().map(|(_, slot)| slot)).cloned().collect()
    }

    pub fn slot(&self, id: TabId) -> Arc<Slot> {
        self.slots().into_iter().find(|slot| slot.id == id).unwrap_or_else(|| Slot::gone(id))
    }

    pub(super) fn next_id(&self) -> TabId {
        self.row.lock().next_id()
    }

    pub(super) fn insert(&self, slot: Arc<Slot>, place: Place, in_front: bool) {
        self.change(|row| {
            let at = match (place, slot.opener.and_then(|opener| row.place(opener).ok())) {
                (Place::At(at), _) => at.min(row.slots.len()),
                (Place::AfterOpener, Some(at)) => {
                    at + 1 + row.slots[at + 1..].iter().take_while(|other| other.opener == slot.opener).count()
                }
                _ => row.slots.len(),
            };
            row.slots.insert(at, Arc::clone(&slot));
            if in_front {
                row.front = slot;
            }
        });
    }

    pub(super) fn show(&self, id: TabId) -> Result<(), EngineError> {
        self.change(|row| row.place(id).map(|at| row.front = Arc::clone(&row.slots[at])))
    }

    pub(super) fn shift(&self, id: TabId, to: usize) -> Result<(), EngineError> {
        self.change(|row| {
            let slot = row.slots.remove(row.place(id)?);
            row.slots.insert(to.min(row.slots.len()), slot);
            Ok(())
        })
    }

    pub(super) fn remove(&self, id: TabId) -> Result<Arc<Slot>, EngineError> {
        self.change(|row| {
            let at = row.place(id)?;
            let slot = row.slots.remove(at);
            let SavedTab { url, runs, .. } = slot.saved();
            if url.starts_with("http") || !runs.is_empty() {
                row.closed.insert(0, (at, Arc::clone(&slot)));
                row.closed.truncate(CLOSED_KEPT);
            }
            let mut known = slot.known.lock();
            (known.closed, known.frame) = (true, None);
            drop(known);
            if row.slots.is_empty() {
                let id = row.next_id();
                row.slots.push(Slot::new(id, SavedTab::default()));
            }
            if row.front.id == id {
                let has_sibling = row.slots.get(at).is_some_and(|next| next.opener == slot.opener);
                let opener = slot.opener.filter(|_| !has_sibling).and_then(|opener| row.place(opener).ok());
                row.front = Arc::clone(&row.slots[opener.unwrap_or(at.min(row.slots.len() - 1))]);
            }
            Ok(slot)
        })
    }

    pub(super) fn take_closed(&self, index: usize) -> Option<(usize, Arc<Slot>)> {
        let closed = &mut self.row.lock().closed;
        (index < closed.len()).then(|| closed.remove(index))
    }

    /// Tells the window what has changed in any tab.
    pub fn publish(&self) {
        self.change(|_| ());
    }

    /// For a change that is saved, though the strip does not show it.
    pub(super) fn wake_keeper(&self) {
        self.strip.send_modify(|_| ());
    }

    /// The tab keeps it too, to show at once when it next comes to the front.
    pub(super) fn publish_frame(&self, slot: &Slot, frame: Arc<Frame>) {
        let row = self.row.lock();
        if row.front.id == slot.id {
            self.send_frame(Frame::clone(&frame));
        }
        slot.known.lock().frame = Some(frame);
    }

    fn send_frame(&self, frame: Frame) {
        self.frames.send_modify(|last| *last = Arc::new(Frame { number: last.number + 1, ..frame }));
    }

    fn change<T>(&self, change: impl FnOnce(&mut Row) -> T) -> T {
        let mut row = self.row.lock();
        let result = change(&mut row);
        let front = row.front.id;
        if self.fronts.send_if_modified(|last| std::mem::replace(last, front) != front) {
            let own = row.front.known.lock().frame.as_deref().cloned();
            let last = Arc::clone(&self.frames.borrow());
            self.send_frame(own.unwrap_or_else(|| Frame { jpeg: blank_picture(), ..Frame::clone(&last) }));
        }
        let state = row.front.known.lock().state.clone();
        self.state.send_if_modified(|last| std::mem::replace(last, state) != *last);
        let closed = |(_, slot): &(usize, Arc<Slot>)| TabPage {
            loading: false,
            ..slot.in_strip().pages.into_iter().next().unwrap_or_default()
        };
        let (tabs, closed) =
            (row.slots.iter().map(|it| it.in_strip()).collect(), row.closed.iter().map(closed).collect());
        self.strip.send_if_modified(|last| {
            let now = TabStrip { version: last.version, tabs, front, closed };
            let changed = now != *last;
            *last = TabStrip { version: now.version + u64::from(changed), ..now };
            changed
        });
        result
    }
}

/// Takes the last tab's picture away until the next has one of its own.
fn blank_picture() -> Vec<u8> {
    let mut jpeg = Cursor::new(Vec::new());
    if let Err(error) = GrayImage::from_pixel(8, 8, Luma([255])).write_to(&mut jpeg, ImageFormat::Jpeg) {
        tracing::warn!(%error, "the last tab's picture stays");
    }
    jpeg.into_inner()
}
