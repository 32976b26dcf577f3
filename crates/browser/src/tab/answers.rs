//! Reads the answers to an action's writes, since one that comes with HTTP 200 may still say no.

use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::network::GetResponseBodyParams;
use tiller_rules::verify;
use tokio::time::{Instant, timeout};

use super::{State, Tab};

/// A body may be well behind its headers on a slow line, and a stream's never ends. `page/main/requests.ts` reads as long.
const FOR_A_BODY: Duration = Duration::from_millis(2500);
/// The frame that asked may be a hung one.
const TO_HAND_OVER: Duration = Duration::from_secs(2);

impl Tab {
    pub(super) async fn read_answers(&self) {
        let is_over = |state: &State| !state.traffic.awaits_json() || state.obstacle().is_some();
        self.until(Instant::now() + FOR_A_BODY, |state| is_over(state).then_some(())).await;
        let unread = self.state().traffic.take_unread();
        for (request, frame) in unread {
            let world = self.state().frames.get(&frame).and_then(|frame| frame.world.clone());
            let Some(world) = world else { continue };
            let asked = self.answer(world.session.call(GetResponseBodyParams::new(request.clone())));
            // A long one is not kept, and is no refusal.
            if timeout(TO_HAND_OVER, asked).await.is_ok_and(|it| it.is_ok_and(|it| verify::declines(&it.body))) {
                self.state().traffic.decline(&request);
            }
        }
    }
}
