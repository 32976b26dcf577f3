//! The Engine for other programs, behind the same gate.
