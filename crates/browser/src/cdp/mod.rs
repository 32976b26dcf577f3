//! The DevTools protocol: chromiumoxide's typed commands, lenient events of our own, and two transports.

mod connection;
pub mod endpoint;
pub mod events;
mod framing;
pub mod websocket;

pub use connection::{Connection, Session, Transport};
pub use framing::{read_message, well_formed, write_messages};
