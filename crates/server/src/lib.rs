//! The Engine for other programs, behind the same gate.

pub mod http;
pub mod mcp;
