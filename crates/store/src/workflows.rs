//! Stored workflows.
