//! The stage for Tiller's tests: a [`Site`] that records what it saw, a scripted [`Model`], and the built [`Tiller`].
//!
//! Everything here blocks, and serves from a runtime of its own, so it works from plain and async tests alike.

mod model;
mod server;
mod site;
mod tab;
mod tiller;

pub use model::{Model, ModelRequest, act, done, plan};
pub use server::{Request, Response, closed_port, eventually};
pub use site::Site;
pub use tab::BareTab;
pub use tiller::{Output, Running, Tiller, program, signal};
