//! Tiller's one integration binary: a module for each topic.

mod approvals;
mod cli;
mod django;
mod engine;
mod extraction;
mod fields;
mod ladder;
mod model_keys;
mod ollama;
mod pages;
mod planner;
mod unmarked;
mod vision;
mod widgets;
#[cfg(target_os = "linux")]
mod window;
