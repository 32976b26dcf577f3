//! Which requests are risky.
