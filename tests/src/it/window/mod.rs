//! The real window, as a user drives it.

mod audit;
mod batches;
mod conversation;
mod driver;
mod first_start;
mod live_tab;
mod runs;
mod safety;
mod workflows;
