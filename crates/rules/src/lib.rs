//! Tiller's decisions, with no I/O: each is a function of a goal, a snapshot or a model's reply.

pub mod conditions;
pub mod data;
pub mod done;
pub mod effect;
pub mod gate;
pub mod heal;
mod layout;
pub mod learn;
pub mod locate;
pub mod loops;
mod message;
pub mod overlay;
pub mod passwords;
pub mod playwright;
pub mod predict;
pub mod privacy;
pub mod reply;
pub mod schedule;
pub mod sheet;
pub mod site;
pub mod state;
pub mod steps;
pub mod text;
mod tokens;
pub mod verify;
pub mod view;
pub mod workflow;
