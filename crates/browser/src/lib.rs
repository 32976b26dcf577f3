//! Chromium for Tiller: launch, observe, act, settle and screencast.
//!
//! A [`Browser`] opens [`Tab`]s. A tab is observed as a snapshot and acts only on a permit from the gate.
//! Dropping any future of this crate cancels it.

mod act;
mod authorities;
mod browser;
mod cdp;
mod device;
mod error;
mod fence;
mod find;
mod host;
mod tab;

pub use browser::{Browser, Launch, TabOptions};
pub use cdp::endpoint::endpoint_name;
pub use device::Device;
pub use error::{ActError, BrowserError};
pub use fence::Loan;
pub use find::find_browser;
pub use host::{OrdinaryWindow, host_main};
pub use tab::{Departure, Held, Judge, Parted, Shelf, Sweep, Tab, Zooms, redrawn_icon};
