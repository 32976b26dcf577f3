//! Keeps the window's tabs for its next start, with nothing secret in them.

use std::{sync::Arc, time::Duration};

use tiller_browser::redrawn_icon;
use tiller_protocol::{Settings, Snapshot};
use tiller_rules::{
    privacy::{self, Mask},
    site::{self, Site},
};
use tiller_store::{SavedTab, SavedTabs};
use tokio::time::{sleep, timeout};
use url::Url;

use super::{Slot, strip::Place};
use crate::{Engine, EngineError, practice::Practice};

const AFTER_A_CHANGE: Duration = Duration::from_secs(2);
/// A locked keychain must not keep the program from ending.
const AT_THE_END: Duration = Duration::from_secs(3);

impl Engine {
    /// Brings back the last window's tabs, the first time that it is called. Each loads when it is first shown.
    pub(in crate::engine) async fn restore_tabs(&self, practice: String) {
        let restore = async || {
            let read = self.store.saved_tabs().inspect_err(|error| tracing::warn!(%error, "no tabs come back"));
            let SavedTabs { mut tabs, front, practice: before } = read.unwrap_or_default();
            if tabs.is_empty() {
                tabs.push(SavedTab { url: practice.clone(), ..SavedTab::default() });
            }
            let front = front.min(tabs.len() - 1);
            for (at, mut tab) in tabs.into_iter().enumerate() {
                if let Some(path) = before.as_deref().and_then(|before| tab.url.strip_prefix(before)?.strip_prefix('/'))
                {
                    tab.url = format!("{practice}/{path}");
                }
                tab.icon = tab.icon.as_deref().and_then(redrawn_icon);
                if at == front && self.open_live_tab().await.is_none() {
                    self.slot.take_up(tab);
                } else {
                    self.live.insert(Slot::new(self.live.next_id(), tab), Place::At(at), false);
                }
            }
            self.live.publish();
            tokio::spawn(self.clone().keep_tabs()).abort_handle()
        };
        self.live.keeper.get_or_init(restore).await;
    }

    async fn keep_tabs(self) {
        let (mut strip, mut kept) = (self.live.strip.subscribe(), None);
        while strip.changed().await.is_ok() {
            sleep(AFTER_A_CHANGE).await;
            strip.mark_unchanged();
            // A title or an icon that ticks is not worth a write each time.
            let gist = |slot: &Arc<Slot>| {
                let SavedTab { url, title, icon, runs, guarded } = slot.saved();
                (url, runs, guarded, title.is_empty(), icon.is_none())
            };
            let now = Some((self.live.front().id, self.live.slots().iter().map(gist).collect::<Vec<_>>()));
            if now != kept {
                match self.save_tabs().await {
                    Ok(()) => kept = now,
                    Err(error) => tracing::warn!(%error, "the tabs were not saved"),
                }
            }
        }
    }

    pub(super) async fn save_tabs_for_good(&self) {
        let Some(keeper) = self.live.keeper.get().filter(|keeper| !keeper.is_finished()) else { return };
        keeper.abort();
        match timeout(AT_THE_END, self.save_tabs()).await {
            Ok(Ok(())) => {}
            Ok(Err(error)) => tracing::warn!(%error, "the tabs were not saved"),
            Err(_) => tracing::warn!("the tabs stay as they were last saved"),
        }
    }

    async fn save_tabs(&self) -> Result<(), EngineError> {
        let (slots, front, settings) = (self.live.slots(), self.live.front().id, self.settings()?);
        let mut tabs: Vec<_> = slots.iter().map(|slot| slot.saved()).collect();
        let pages =
            tabs.iter().map(|tab| Snapshot { url: tab.url.clone(), title: tab.title.clone(), ..Snapshot::default() });
        let Some(mut mask) = self.mask_for(pages.collect()).await? else {
            tracing::warn!("the secrets cannot be read, so the tabs stay as they were last saved");
            return Ok(());
        };
        // A tab that parted from another can hold what that one's runs hid.
        self.live.every_slot().iter().for_each(|slot| _ = mask.join(&slot.mask()));
        for tab in &mut tabs {
            let url = keepable(&tab.url, &mask, &settings);
            // A page with no title of its own goes by its address.
            let is_address = site::of(&tab.url).is_none_or(|site| tab.title.contains(&site));
            let title = (url == tab.url || !is_address).then(|| mask.text(&tab.title));
            (tab.url, tab.title) = (url, title.unwrap_or_default());
        }
        let front = slots.iter().position(|slot| slot.id == front).unwrap_or_default();
        let saved = SavedTabs { tabs, front, practice: self.live.practice.get().map(Practice::url) };
        self.blocking(move |engine| Ok(engine.store.save_tabs(&saved)?)).await
    }
}

/// As much of an address as holds nothing hidden: all of it, its path, or its site.
fn keepable(address: &str, mask: &Mask, settings: &Settings) -> String {
    let url = Url::parse(address).ok().filter(|url| ["http", "https", "file"].contains(&url.scheme()));
    let Some(mut url) = url else { return String::new() };
    privacy::strip_credentials(&mut url);
    let shows = |url: &Url| mask.text(url.as_str()) != url.as_str();
    let mut guarded = settings.sites.iter().filter(|site| !site.masked_fields.is_empty());
    if shows(&url) || guarded.any(|it| Site::parse(&it.host).is_some_and(|site| site.covers(address))) {
        url.set_query(None);
        url.set_fragment(None);
    }
    if shows(&url) {
        url.set_path("/");
    }
    if shows(&url) { String::new() } else { url.into() }
}
