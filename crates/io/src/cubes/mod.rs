//! Colored Cubes: the judge's format, and the ways to write an answer.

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

pub use case::Case;
pub use explain::{in_words, write_explanation};
pub use face_order::FaceOrder;
pub use names::Names;
pub use read::{edit, read, read_in_order};
pub use sheet::{answer_key, pages};
pub use svg::{panel, swatches};
pub use write::{write_answer, write_json, write_plan};
