//! The profile in an ordinary Chromium window, with no debugging, for sites that refuse anything else.
//!
//! A host owns this one too. So it goes when its Tiller does, and any other Tiller is told why it must wait.

use std::{io, path::Path, time::Duration};

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender};

use super::{
    Hello, LEAVE, Welcome,
    chromium::Chromium,
    join,
    routes::ClientId,
    serve::{FromClient, asked_to_end, refuse},
};
use crate::{BrowserError, Launch, cdp::Transport};

/// A browser that fails within this time never showed a window.
const TO_APPEAR: Duration = Duration::from_secs(15);

/// Dropping it closes the window.
pub struct OrdinaryWindow(Transport);

impl OrdinaryWindow {
    /// The headless browser must have closed.
    pub(crate) async fn open(launch: &Launch, url: &str) -> Result<Self, BrowserError> {
        // Anything else could be read as a switch, or open a local file.
        let is_web = url.starts_with("http://") || url.starts_with("https://");
        let url = if is_web { url } else { "about:blank" };
        Ok(Self(join(launch, Some(url.to_owned())).await?.0))
    }

    /// Waits until the browser has saved its profile and exited. It is asked to once `enough` is ready.
    pub async fn stay_until(mut self, enough: impl Future<Output = ()>) -> Result<(), BrowserError> {
        let complaint = tokio::select! {
            complaint = self.0.incoming.recv() => complaint,
            () = enough => {
                // A host that has gone needs no telling.
                self.0.outgoing.send(LEAVE.to_owned()).ok();
                self.0.incoming.recv().await
            }
        };
        complaint.map_or(Ok(()), |why| Err(BrowserError::Launch(why)))
    }
}

/// The host's side. Its only word after the welcome is why the browser failed, if it did.
pub async fn hold(
    home: &Path,
    (owner, hello, outgoing): (ClientId, Hello, UnboundedSender<String>),
    clients: &mut UnboundedReceiver<(ClientId, FromClient)>,
    stop_accepting: impl FnOnce(),
) -> io::Result<()> {
    let mut chromium =
        Chromium::start_ordinary(home, &hello).inspect_err(|error| refuse(&outgoing, error.to_string()))?;
    let started = std::time::Instant::now();
    outgoing.send(serde_json::to_string(&Welcome::Ok(String::new()))?).ok();
    let mut ending = std::pin::pin!(asked_to_end());
    loop {
        tokio::select! {
            exited = chromium.exited() => {
                if !exited?.success() && started.elapsed() < TO_APPEAR {
                    outgoing.send(chromium.last_words()).ok();
                }
                break;
            }
            () = &mut ending => break,
            Some((id, event)) = clients.recv() => match event {
                FromClient::Hello(_, other) => {
                    refuse(&other, "Tiller has it open in a real window, so close that window and try again".to_owned());
                }
                FromClient::Message(_) | FromClient::Gone if id == owner => break,
                FromClient::Message(_) | FromClient::Gone => {}
            },
        }
    }
    stop_accepting();
    chromium.quit().await
}
