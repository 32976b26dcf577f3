//! What Tiller's parts say to each other: commands, events, actions and page snapshots.
//!
//! These are serde types and their wording, nothing more. Events and settings are stored as they are written here,
//! so a field may be added (with a default) but never renamed or removed.

mod action;
mod batch;
mod command;
mod event;
mod fingerprint;
mod gate;
mod geometry;
mod learning;
mod library;
mod live;
mod outcome;
mod page;
mod prediction;
mod secret;
mod settings;
mod target;
mod workflow;

pub use action::*;
pub use batch::*;
pub use command::*;
pub use event::*;
pub use fingerprint::*;
pub use gate::*;
pub use geometry::*;
pub use learning::*;
pub use library::*;
pub use live::*;
pub use outcome::*;
pub use page::*;
pub use prediction::*;
pub use secret::*;
pub use settings::*;
pub use target::*;
pub use workflow::*;
