//! Tiller's decisions, with no I/O: each is a function of a goal, a snapshot or a model's reply.

pub mod data;
pub mod done;
pub mod gate;
mod layout;
pub mod locate;
pub mod loops;
pub mod overlay;
pub mod passwords;
pub mod reply;
pub mod state;
pub mod steps;
pub mod text;
mod tokens;
pub mod verify;
pub mod view;
