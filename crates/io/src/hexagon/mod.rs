//! Hexagon Perplexagon: the judge's format, and the ways to write an answer.

mod case;
pub(crate) mod read;
pub(crate) mod show;
mod write;

pub use case::Case;
pub use read::{edit, read};
pub use show::{dead_end_panel, panel, reasons, to_tiles, write_explanation};
pub use write::{write_answer, write_json, write_json_all};
