//! Tiller's [`Engine`]: front ends send it commands and read its events.
//!
//! - `engine` takes commands, and owns the browser, the live tab and the runs.
//! - `run` is the loop: observe, decide, resolve, gate, act, verify, record.
//! - `ladder` answers the loop's questions, by the cheapest method that can.
//! - `library` keeps workflows, `learn` makes them, `replay` follows one, and `batch` does so for many rows.
//! - `schedule` starts workflows on time, `fleet` spreads runs over browsers, and `session` keeps a tab between runs.
//! - `dataset` writes a run out, step by step.
//! - `predict` counts which action follows which.
//! - `privacy` holds site secrets, and keeps them and masked values out of all that leaves a run.
//! - `prompts` and `vision` make what a model is shown.

mod batch;
mod clients;
mod dataset;
mod engine;
pub mod fleet;
mod ladder;
mod learn;
mod library;
mod logging;
pub mod practice;
mod predict;
mod privacy;
mod prompts;
mod replay;
mod run;
mod schedule;
mod session;
pub mod tasks;
mod vision;

pub use engine::{Engine, EngineError, NetworkOverrides};
pub use logging::{Logging, start_logging};
pub use predict::likeliest;
pub use prompts::reviewer as reviewer_prompt;
pub use schedule::Bounds;
pub use tiller_browser::host_main;
pub use tiller_models::parse_choice;
pub use tiller_store::default_home;
