//! Hexagon Perplexagon: the judge's format, and the ways to write an answer.

mod ask;
mod case;
pub(crate) mod read;
pub(crate) mod show;
mod write;

pub use ask::{Finding, Question, Report, ask, ask_each};
pub use case::Case;
pub use read::read;
pub(crate) use show::write_explanation;
pub(crate) use write::write_answer;
/// For the page.
#[doc(hidden)]
pub use {read::edit, show::to_tiles};
