//! Stored batches.
