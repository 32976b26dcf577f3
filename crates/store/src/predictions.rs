//! Stored predictions.
