//! What Tiller's parts say to each other: commands, events, actions and page snapshots.
//!
//! These are serde types and their wording, nothing more. Events and settings are stored as they are written here,
//! so a field may be added (with a default) but never renamed or removed.

mod action;
mod command;
mod event;
mod geometry;
mod live;
mod outcome;
mod page;
mod settings;
mod target;

pub use action::*;
pub use command::*;
pub use event::*;
pub use geometry::*;
pub use live::*;
pub use outcome::*;
pub use page::*;
pub use settings::*;
pub use target::*;
