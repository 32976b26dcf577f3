//! What a run takes over from its session, and hands back.

use std::mem::take;

use tiller_protocol::RunRequest;
use tokio::sync::oneshot;

use super::{Album, Fault, Journal, Run};
use crate::{Engine, session::Held};

/// The request's session, if it has one, once its tab may be acted on.
pub(super) async fn hold(engine: &Engine, request: &RunRequest, journal: &Journal) -> Result<Option<Held>, Fault> {
    let Some(id) = request.session else { return Ok(None) };
    let mut session = engine.sessions.hold(id).await?;
    journal.go_on_from(&session.hidden)?;
    if let Some(shutter) = &mut session.shutter {
        // Nothing is ever sent: it is the sender's end that is waited for.
        shutter.await.ok();
    }
    session.shutter = None;
    Ok(Some(session))
}

impl Run {
    /// From here until [`Self::hand_back`], nothing may drop the run.
    pub(super) fn enter_session(&mut self, mut session: Held) {
        (self.privacy, self.own_dialogs) = (take(&mut session.privacy), take(&mut session.own_dialogs));
        (self.last_risk, session.left) = (session.last_risk, None);
        self.album.inherit(session.picture.take());
        self.session = Some(session);
    }

    pub(super) fn hand_back(&mut self, session: &mut Held, troubled: bool) {
        (session.privacy, session.own_dialogs) = (take(&mut self.privacy), take(&mut self.own_dialogs));
        (session.last_risk, session.troubled) = (self.last_risk, troubled);
        session.hidden = self.journal.hidden();
        session.left = session.left.take().filter(|_| !self.outdated && !troubled);
        session.picture = self.album.hand_on();
        self.journal.admit_late_pictures();
    }
}

/// The tab stays open, so the caller need not wait for the run's last pictures.
pub(super) fn develop_later(mut album: Album, session: &mut Held) {
    let (open, shutter) = oneshot::channel();
    session.shutter = Some(shutter);
    while session.developing.try_join_next().is_some() {}
    session.developing.spawn(async move {
        album.await_shutter().await;
        drop(open);
        album.flush(false).await;
    });
}
