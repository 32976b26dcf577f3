//! Find in page, across a page's frames (`page/isolated/finding.ts`).

use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::dom::ScrollIntoViewIfNeededParams;
use futures::future::join_all;
use serde::Deserialize;
use serde_json::json;
use tokio::time::timeout;

use super::Tab;
use crate::BrowserError;

/// One busy frame must not hold up the others.
const FOR_A_FRAME: Duration = Duration::from_secs(5);

#[derive(Default, Deserialize)]
struct Matches {
    total: u32,
    /// How many are above the view.
    passed: u32,
}

impl Tab {
    /// Highlights every match and shows one, whose index and the total it gives. An empty text clears the highlights.
    pub async fn find_text(&self, text: &str, index: Option<i32>) -> Result<(u32, u32), BrowserError> {
        let frames = self.frames_in_order()?;
        let search = async |(frame, in_front): &(String, bool)| {
            let call = self.call::<Matches>(frame, "findText", json!([if *in_front { text } else { "" }]));
            let found = timeout(FOR_A_FRAME, call).await.unwrap_or(Err(BrowserError::Hung(FOR_A_FRAME.as_secs())));
            found.inspect_err(|error| tracing::debug!(%error, "a frame was not searched")).unwrap_or_default()
        };
        let found = join_all(frames.iter().map(search)).await;
        let total: u32 = found.iter().map(|it| it.total).sum();
        let wanted = index.map_or_else(|| found.first().map_or(0, |main| main.passed.into()), i64::from);
        let Some(index) = wanted.checked_rem_euclid(total.into()).map(|index| index as u32) else { return Ok((0, 0)) };
        let mut within = index;
        for ((frame, _), matches) in frames.iter().zip(found) {
            if within < matches.total {
                self.reveal_frame(frame).await?;
                self.tell(frame, "showFound", json!([within])).await?;
                break;
            }
            within -= matches.total;
        }
        Ok((index, total))
    }

    /// Another site's frame is not laid out while it is out of sight, and so cannot scroll to itself.
    async fn reveal_frame(&self, frame: &str) -> Result<(), BrowserError> {
        let Some(parent) = self.state().frames.get(frame).and_then(|frame| frame.parent.clone()) else { return Ok(()) };
        let (world, owner) = self.frame_owner(&parent, frame).await?;
        world.session.post(ScrollIntoViewIfNeededParams { backend_node_id: Some(owner), ..Default::default() });
        Ok(())
    }

    /// Each with whether it is of the page in front. That page's main frame is first.
    fn frames_in_order(&self) -> Result<Vec<(String, bool)>, BrowserError> {
        let state = self.state();
        let front = &state.page()?.target;
        let mut frames: Vec<_> = state.frames.iter().filter(|(_, frame)| frame.world.is_some()).collect();
        frames.sort_by_key(|(id, frame)| (*id != front, frame.document));
        Ok(frames.into_iter().map(|(id, frame)| (id.clone(), frame.page == *front)).collect())
    }
}
