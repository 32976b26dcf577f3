//! Predicting the next action from counts of what followed what.

mod counts;
mod signature;
mod step;

pub use counts::{Context, END, History, Order, Prediction, Tally, rank};
pub use signature::{page_pattern, signature};
pub use step::{for_goal, habit, kept, resolve};
