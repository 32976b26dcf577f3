//! The list of downloads that a window shows. It outlives tabs and browsers.

use tiller_protocol::{DownloadStage, ListedDownload};
use tokio::sync::watch;

const MOST_LISTED: usize = 50;

#[derive(Clone, Default)]
pub struct Shelf(watch::Sender<Vec<ListedDownload>>);

impl Shelf {
    /// Newest first.
    pub fn watch(&self) -> watch::Receiver<Vec<ListedDownload>> {
        self.0.subscribe()
    }

    pub fn clear_ended(&self) {
        self.0.send_modify(|all| all.retain(|it| it.stage == DownloadStage::Running));
    }

    pub(super) fn add(&self, id: &str, name: &str) {
        let (id, name) = (id.to_owned(), name.to_owned());
        self.0.send_modify(|all| {
            all.insert(0, ListedDownload { id, name, bytes: 0, total_bytes: None, stage: DownloadStage::Running });
            let oldest = all.iter().rposition(|it| it.stage != DownloadStage::Running);
            if let Some(oldest) = oldest.filter(|_| all.len() > MOST_LISTED) {
                all.remove(oldest);
            }
        });
    }

    pub(super) fn advance(&self, id: &str, bytes: u64, total: u64) {
        self.change(id, |it| (it.bytes, it.total_bytes) = (bytes, (total > 0).then_some(total)));
    }

    /// Only the first word of its end counts, since Chromium calls every failure a cancellation.
    pub fn end(&self, id: &str, stage: DownloadStage) {
        self.change(id, |it| {
            if let DownloadStage::Saved { path } = &stage {
                it.name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            }
            it.stage = stage;
        });
    }

    fn change(&self, id: &str, change: impl FnOnce(&mut ListedDownload)) {
        self.0.send_if_modified(|all| {
            all.iter_mut().find(|it| it.id == id && it.stage == DownloadStage::Running).map(change).is_some()
        });
    }
}
