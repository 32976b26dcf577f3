//! What must stay unseen: references to secrets, the mask over text, and the veil over a page.

mod address;
mod fields;
mod mask;
mod reference;
mod spelling;
mod veil;

pub use address::strip_credentials;
pub use mask::{MASK, Mask, pattern};
pub use reference::{fill, inert, is_secret_name, reference, references};
pub use spelling::{decoded, readings};
pub use veil::{Covered, Veil, addresses, frame_of, is_copying};
