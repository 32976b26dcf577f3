//! Predicting the next action.
