//! Colored Cubes: the judge's format, and the ways to write an answer.

mod ask;
mod case;
pub(crate) mod colour_name;
mod explain;
pub(crate) mod face_order;
pub(crate) mod names;
pub(crate) mod read;
pub(crate) mod sheet;
mod small;
mod stated_order;
pub(crate) mod svg;
mod write;

pub use ask::{Finding, Question, Report, ask, ask_each, describe_progress};
pub use case::Case;
pub use explain::in_words;
pub(crate) use explain::write_explanation;
pub use face_order::FaceOrder;
pub use names::Names;
pub use read::{read, read_in_order};
pub use sheet::{answer_key, pages};
pub(crate) use write::write_answer;
/// For the page.
#[doc(hidden)]
pub use {read::edit, svg::swatches};
