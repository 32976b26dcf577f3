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
type Changes<'a> = BTreeMap<&'a String, Option<&'a String>>;

const FOR_A_BLANK_PAGE: Duration = Duration::from_secs(10);
/// The page may be hung, and the run is over.
const FOR_A_LAST_LOOK: Duration = Duration::from_millis(500);

impl Tab {
    /// Boxed, since the scratch tab's request is screened by the function that calls this.
    pub(crate) fn seed_storage(&self, origin: String) -> BoxFuture<'_, ()> {
        Box::pin(async move {
            let Some(fence) = self.fence() else { return };
            let seeded = async {
                let items = exchange(self.owner(), None, &origin, &Changes::new()).await?;
                if !items.is_empty() {
                    let all = items.iter().map(|(key, value)| (key, Some(value))).collect();
                    exchange(self.owner(), Some(&fence.context), &origin, &all).await?;
                }
                Ok::<_, BrowserError>(items)
            };
            match seeded.await {
                Ok(items) => drop(fence.borrowed_items.lock().insert(origin, items)),
                Err(error) => tracing::warn!(%error, "a site's local storage could not be copied"),
            }
        })
    }

    /// Gives back what has changed in the storage of the page in front.
    pub(crate) async fn return_storage(&self) -> Result<(), BrowserError> {
        let page = self.state().main_frame().map(|frame| (frame.page.clone(), url::Url::parse(&frame.url)));
        let (Some(fence), Some((frame, Ok(url)))) = (self.fence(), page) else { return Ok(()) };
        let origin = url.origin().ascii_serialization();
        let Some(lent) = fence.borrowed_items.lock().remove(&origin) else { return Ok(()) };
        let now = timeout(FOR_A_LAST_LOOK, self.call::<Items>(&frame, "exchangeStorage", json!([{}]))).await;
        let now = now.map_err(|_| BrowserError::Hung(1))??;
        let changed = lent.keys().chain(now.keys()).filter(|key| lent.get(*key) != now.get(*key));
        let changes: Changes<'_> = changed.map(|key| (key, now.get(key))).collect();
        if !changes.is_empty() {
            exchange(self.owner(), None, &origin, &changes).await?;
        }
        Ok(())
    }
}

/// Makes the changes, and gives all the items.
async fn exchange(
    browser: &Browser,
    context: Option<&str>,
    origin: &str,
    changes: &Changes<'_>,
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
