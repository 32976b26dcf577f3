//! Making a workflow of what a run or the user did, and telling which goals it meets.

mod answer;
mod detours;
mod field;
mod goal;
pub mod hand;
mod lesson;
mod naming;
mod notebook;
pub mod pick;
mod shape;
mod told;
mod values;

pub(crate) use goal::compares;
pub use lesson::{Lesson, Password, Unlearnable, retold, seal};
pub use naming::worded;
pub use notebook::{Author, Done, Notebook};
pub use shape::{fit, may_fit, start_for};
pub use told::ByHand;
pub use values::suggested_name;
