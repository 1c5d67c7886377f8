//! Colored Cubes: the judge's format, and the ways to write an answer.

mod case;
mod explain;
pub(crate) mod face_order;
pub(crate) mod names;
pub(crate) mod read;
pub(crate) mod sheet;
mod small;
pub(crate) mod svg;
mod write;

pub use case::Case;
pub use explain::{in_words, write_explanation};
pub use face_order::FaceOrder;
pub use names::Names;
pub use read::{edit, read};
pub use sheet::{answer_key, pages};
pub use svg::{panel, swatches};
pub use write::{write_answer, write_json, write_plan};
