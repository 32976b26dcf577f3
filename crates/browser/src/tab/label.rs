//! Keeps each page's title and icon current, for a window's tab strip.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use tiller_protocol::TabPage;

use super::{State, Tab, state::Page};
use crate::BrowserError;

/// After a call that failed, such as one that a dialog stood in the way of.
const BEFORE_ANOTHER_TRY: Duration = Duration::from_millis(300);

/// `Label` in `page/isolated/label.ts`.
#[derive(Deserialize)]
struct Label {
    icons: Vec<String>,
}

impl State {
    pub fn tab_pages(&self) -> Vec<TabPage> {
        let shown = |page: &Page| {
            let frame = self.frames.get(&page.target);
            let url = frame.map(|frame| frame.url.clone()).unwrap_or_default();
            TabPage {
                title: page.title.chars().take(300).collect(),
                icon: page.icon.as_ref().filter(|(origin, _)| *origin == origin_of(&url)).map(|(_, png)| png.clone()),
                url,
                loading: frame.is_some_and(|frame| frame.spinning),
                current: self.fronted.last() == Some(&page.target),
            }
        };
        self.pages.iter().map(shown).collect()
    }
}

impl Tab {
    /// Follows each page that is not followed yet.
    pub(super) fn follow_labels(&self) {
        let mut state = self.state();
        for page in state.pages.iter_mut().filter(|page| !page.followed) {
            page.followed = true;
            tokio::spawn(self.clone().follow_label(page.target.clone()));
        }
    }

    async fn follow_label(self, target: String) {
        let mut updates = self.0.updated.subscribe();
        let mut at_once = true;
        // The origin and the addresses that were last tried for an icon.
        let mut tried = None;
        while self.0.browser.is_alive() && self.state().page_mut(&target).is_some() {
            updates.mark_unchanged();
            let label = match self.await_call::<Label>(&target, "nextLabel", json!([at_once])).await {
                Ok(label) => label,
                Err(error) => {
                    tracing::trace!(%error, "a page's title is not known yet");
                    at_once = true;
                    tokio::select! {
                        _ = updates.changed() => tokio::time::sleep(BEFORE_ANOTHER_TRY).await,
                        () = self.browser().connection.closed() => {}
                    }
                    continue;
                }
            };
            self.read_titles().await;
            let origin = self.update(|state| state.frames.get(&target).map(|frame| origin_of(&frame.url)));
            let wanted = origin.map(|origin| (origin, label.icons)).filter(|(_, icons)| !icons.is_empty());
            if let Some((origin, icons)) = wanted.filter(|wanted| tried.as_ref() != Some(wanted)) {
                match self.first_icon(&target, &icons).await {
                    // The next document is asked again.
                    Err(BrowserError::Replaced) => {}
                    icon => {
                        let icon = icon.inspect_err(|error| tracing::debug!(%error, "a page has no icon"));
                        let icon = icon.ok().flatten().map(|png| (origin.clone(), png));
                        self.update(|state| state.page_mut(&target).map(|page| page.icon = icon));
                        tried = Some((origin, icons));
                    }
                }
            }
            at_once = false;
        }
    }
}

fn origin_of(url: &str) -> String {
    url::Url::parse(url).map(|url| url.origin().ascii_serialization()).unwrap_or_default()
}
