//! The ways in which a user or a supervisor asks the program to stop.

use std::io;

use tiller_agent::Engine;
use tiller_protocol::{Command, RunId};
use tokio::{signal, task::JoinSet};

impl Interrupts {
    /// Stops the run from a task of its own, since the one that prints stands still while nobody reads. It listens
    /// until what is returned is dropped.
    #[must_use]
    pub fn aim_at(mut self, engine: Engine, run: RunId) -> JoinSet<()> {
        let mut listening = JoinSet::new();
        listening.spawn(async move {
            self.next().await;
            if let Err(error) = engine.send(Command::Stop { run }).await {
                tracing::debug!(%error, "there was nothing left to stop");
            }
        });
        listening
    }
}

/// Listens from the moment it is made, so that no signal falls between two waits.
#[cfg(unix)]
pub struct Interrupts([signal::unix::Signal; 2]);

#[cfg(unix)]
impl Interrupts {
    pub fn listen() -> io::Result<Self> {
        use signal::unix::{SignalKind, signal};
        Ok(Self([signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?]))
    }

    pub async fn next(&mut self) {
        let [interrupt, terminate] = &mut self.0;
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }
}

#[cfg(windows)]
pub struct Interrupts(signal::windows::CtrlC);

#[cfg(windows)]
impl Interrupts {
    pub fn listen() -> io::Result<Self> {
        signal::windows::ctrl_c().map(Self)
    }

    pub async fn next(&mut self) {
        self.0.recv().await;
    }
}
