//! The ways in which a user or a supervisor asks the program to stop.

use std::io;

use tokio::signal;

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
