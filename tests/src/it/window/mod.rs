//! The real window, as a user drives it.

mod batches;
mod conversation;
#[cfg(test)]
mod driver;
mod first_start;
mod live_tab;
mod runs;
mod safety;
mod workflows;
