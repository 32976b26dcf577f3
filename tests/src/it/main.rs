//! Tiller's one integration binary: a module for each topic.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking, in its shared steps too")]

mod approvals;
mod batches;
mod browsing;
mod chores;
mod cli;
mod config;
mod datasets;
mod django;
mod engine;
mod extraction;
mod faults;
mod fields;
mod gate;
mod history;
mod http;
mod ladder;
mod language;
mod learning;
mod library;
mod mcp;
mod metrics;
mod model_keys;
mod network;
mod ollama;
mod pages;
mod parallel;
mod planner;
mod planted;
mod prediction;
mod replay;
mod reviewer;
mod saved_sites;
mod schedules;
mod secrets;
mod stepping;
mod unmarked;
mod vision;
mod widgets;
#[cfg(target_os = "linux")]
mod window;
