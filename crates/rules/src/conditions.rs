//! Whether a page is in a state.
