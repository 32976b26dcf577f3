//! Stored learning.
