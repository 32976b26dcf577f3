//! The real window, as a user drives it.

mod audit;
mod batches;
mod browsing;
mod conversation;
mod desktop;
mod driver;
mod editor;
mod first_start;
mod history;
mod insights;
mod live_tab;
mod natives;
mod runs;
mod safety;
mod schedules;
mod steering;
mod tabs;
mod workflows;
