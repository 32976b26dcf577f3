#![expect(clippy::unwrap_used, reason = "a test fails by panicking, in its shared steps too")]

mod conditions;
mod data;
mod done;
mod editing;
mod effect;
mod gate;
mod heal;
mod learn;
mod locate;
mod loops;
mod playwright;
mod predict;
mod privacy;
mod properties;
mod reply;
mod requests;
mod sheet;
mod site;
mod sketch;
mod state;
mod steps;
mod text;
mod told;
mod verify;
mod view;
mod workflow;
