//! Copies local storage, where many sites keep their sign-in, between the user's profile and a fenced context.
//!
//! Only a page of an origin can reach its storage. So a scratch tab shows a blank one, which the site never hears of.

use std::{collections::BTreeMap, time::Duration};

use chromiumoxide::cdp::browser_protocol::{network::SetBypassServiceWorkerParams, page::NavigateParams};
use futures::future::BoxFuture;
use serde_json::json;
use tokio::time::{Instant, timeout};

use crate::{Browser, BrowserError, Tab};

pub type Items = BTreeMap<String, String>;
/// `None` removes an item.
pub type Changes = BTreeMap<String, Option<String>>;

const FOR_A_BLANK_PAGE: Duration = Duration::from_secs(10);
/// The page may be hung, and the run is over.
const FOR_A_LAST_LOOK: Duration = Duration::from_secs(2);

impl Tab {
    /// Boxed, since the scratch tab's request is screened by the function that calls this.
    pub(crate) fn seed_storage(&self, origin: String) -> BoxFuture<'_, ()> {
        Box::pin(async move {
            let Some(fence) = self.fence() else { return };
            let seeded = async {
                let items = fence.users_items(self.owner(), &origin).await?;
                if !items.is_empty() {
                    let all = items.iter().map(|(key, value)| (key.clone(), Some(value.clone()))).collect();
                    exchange(self.owner(), Some(&fence.context), &origin, &all).await?;
                }
                Ok::<_, BrowserError>(items)
            };
            match seeded.await {
                Ok(items) => drop(fence.borrowed.lock().items.insert(origin, items)),
                Err(error) => tracing::warn!(%error, "a site's local storage could not be copied"),
            }
        })
    }

    /// Gives back what has changed in the storage of the page in front.
    pub(crate) async fn return_storage(&self) -> Result<(), BrowserError> {
        if self.fence().is_some_and(|fence| !fence.apart)
            && let Some((origin, changes)) = self.storage_changes(FOR_A_LAST_LOOK).await?
        {
            exchange(self.owner(), None, &origin, &changes).await?;
        }
        Ok(())
    }

    /// The origin of the page in front, and what has changed in its storage since it was borrowed or last asked for.
    pub(super) async fn storage_changes(&self, patience: Duration) -> Result<Option<(String, Changes)>, BrowserError> {
        let page = self.state().main_frame().map(|frame| (frame.page.clone(), url::Url::parse(&frame.url)));
        let (Some(fence), Some((frame, Ok(url)))) = (self.fence(), page) else { return Ok(None) };
        let origin = url.origin().ascii_serialization();
        let Some(lent) = fence.borrowed.lock().items.get(&origin).cloned() else { return Ok(None) };
        let now = timeout(patience, self.call::<Items>(&frame, "exchangeStorage", json!([{}]))).await;
        let now = now.map_err(|_| BrowserError::Hung(patience.as_secs().max(1)))??;
        let changed = lent.keys().chain(now.keys()).filter(|key| lent.get(*key) != now.get(*key));
        let changes: Changes = changed.map(|key| (key.clone(), now.get(key).cloned())).collect();
        fence.borrowed.lock().items.insert(origin.clone(), now);
        Ok((!changes.is_empty()).then_some((origin, changes)))
    }
}

/// Makes the changes, and gives all the items.
pub(super) async fn exchange(
    browser: &Browser,
    context: Option<&str>,
    origin: &str,
    changes: &Changes,
) -> Result<Items, BrowserError> {
    let tab = browser.open_scratch_tab(context).await?;
    let items = async {
        let session = tab.session()?;
        // A service worker would answer with the real page.
        tab.answer(session.call(SetBypassServiceWorkerParams::new(true))).await?;
        tab.answer(session.call(NavigateParams::new(origin))).await?;
        let shown = tab.until(Instant::now() + FOR_A_BLANK_PAGE, |state| {
            let frame = state.main_frame().filter(|frame| frame.url.starts_with(origin) && frame.world.is_some());
            frame.map(|frame| frame.page.clone())
        });
        tab.call(&shown.await.ok_or(BrowserError::Replaced)?, "exchangeStorage", json!([changes])).await
    };
    let items = items.await;
    tab.close_pages().await;
    items
}
