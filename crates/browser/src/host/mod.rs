//! One Chromium for all of a user's Tillers.
//!
//! Chromium lets one process open a profile. So the first Tiller starts a host (the same program, with no standard
//! streams), which owns Chromium over a pipe and relays CDP on a socket that only the user can open. The host closes
//! a lost client's tabs, and exits with its last client.

mod address;
mod belongings;
mod chromium;
mod join;
mod ordinary;
mod profile;
mod routes;
mod serve;

use std::{env, path::PathBuf, process::ExitCode};

use serde::{Deserialize, Serialize};
use tiller_protocol::NetworkSettings;

pub use join::join;
pub use ordinary::OrdinaryWindow;

const HOST_FLAG: &str = "--browser-host";

/// Not part of CDP: asks the host to close the client's tabs, and the browser too if nobody else is using it.
/// The host hangs up once that is done.
pub const LEAVE: &str = "Host.leave";

/// Not part of CDP: names a paused request that the host must refuse if the client goes without answering it.
pub const HOLD: &str = "Host.hold";

/// Not part of CDP: asks whether the host has any other client.
pub const IS_SHARED: &str = "Host.isShared";

/// A client's first message.
#[derive(Clone, Serialize, Deserialize)]
struct Hello {
    program: PathBuf,
    network: NetworkSettings,
    /// Asks for an ordinary window on this address, in place of the headless browser.
    window: Option<String>,
}

/// The host's answer: the client's own browser session, or why there is none.
type Welcome = Result<String, String>;

/// Runs the host and gives its exit code, if this process was started as one. Call it first in `main`.
pub fn host_main() -> Option<ExitCode> {
    let mut arguments = env::args_os().skip(1);
    let home = PathBuf::from(arguments.next().filter(|flag| flag == HOST_FLAG).and(arguments.next())?);
    let served = tokio::runtime::Builder::new_current_thread().enable_all().build().and_then(|runtime| {
        let served = runtime.block_on(serve::serve(&home));
        runtime.shutdown_background();
        served
    });
    Some(match served {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // With no standard streams, this file is how the client learns the cause.
            std::fs::write(address::failure_file(&home), error.to_string()).ok();
            ExitCode::FAILURE
        }
    })
}
