//! Tiller's [`Engine`]: front ends send it commands and read its events.
//!
//! - `engine` takes commands, and owns the browser, the live tab and the runs.
//! - `run` is the loop: observe, decide, resolve, gate, act, verify, record.
//! - `ladder` answers the loop's questions, by the cheapest method that can.
//! - `prompts` and `vision` make what a model is shown.

mod clients;
mod engine;
mod ladder;
mod logging;
pub mod practice;
mod prompts;
mod run;
mod vision;

pub use engine::{Engine, EngineError, NetworkOverrides};
pub use logging::{Logging, start_logging};
pub use tiller_browser::host_main;
pub use tiller_models::parse_choice;
pub use tiller_store::default_home;
