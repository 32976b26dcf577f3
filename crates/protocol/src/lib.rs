//! What Tiller's parts say to each other: commands, events, actions and page snapshots.
//!
//! These are serde types and their wording, nothing more. Events and settings are stored as they are written here,
//! so a field may be added (with a default) but never renamed or removed.

mod action;
mod batch;
mod browsing;
mod command;
mod config;
mod dataset;
mod editor;
mod event;
mod fingerprint;
mod gate;
mod geometry;
mod history;
mod learning;
mod library;
mod live;
mod metrics;
mod natives;
mod outcome;
mod page;
mod prediction;
mod schedule;
mod secret;
mod session;
mod settings;
mod steering;
mod tabs;
mod target;
mod task;
mod workflow;

pub use action::*;
pub use batch::*;
pub use browsing::*;
pub use command::*;
pub use config::*;
pub use dataset::*;
pub use editor::*;
pub use event::*;
pub use fingerprint::*;
pub use gate::*;
pub use geometry::*;
pub use history::*;
pub use learning::*;
pub use library::*;
pub use live::*;
pub use metrics::*;
pub use natives::*;
pub use outcome::*;
pub use page::*;
pub use prediction::*;
pub use schedule::*;
pub use secret::*;
pub use session::*;
pub use settings::*;
pub use steering::*;
pub use tabs::*;
pub use target::*;
pub use task::*;
pub use workflow::*;
