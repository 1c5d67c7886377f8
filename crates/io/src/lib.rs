//! Parsers and writers for the puzzles of `rotamatch-core`.
//!
//! Every parser reads through one text layer, which settles encodings, line ends, separators and
//! comments, and every fault is a [`Diagnostic`] with its line and column.
//!
//! Each puzzle is answered in the same way: a `Question` goes to its module's `ask`, such as [`tiles::ask`],
//! and a `Report` comes back. That has the `finding`, and writes it in any [`Format`].
//!
//! ```
//! let cases = rotamatch_io::cubes::read("2\nRed a b c d e\ne a b c d red\n0\n".as_bytes());
//! let cases = cases.into_vec().unwrap();
//! assert_eq!(rotamatch_core::cubes::fewest_repaints(cases[0].cubes()), 2);
//! ```

pub mod contest;
pub mod cubes;
mod diagnostic;
mod draw;
pub mod hexagon;
mod json;
mod judge;
mod lines;
mod lists;
pub mod photo;
mod report;
#[cfg(test)]
mod tests;
mod text;
pub mod tiles;
pub mod tower;
mod words;

pub use diagnostic::{Cure, Diagnostic};
pub use draw::{Ink, OtherSolutions, Pages, Panel, Printing, Sheet};
pub use judge::Cases;
pub use lines::{Line, lines};
pub use lists::Ignored;
pub use report::{Format, ProgressLine, Summary};
pub use text::{Encoding, Spelled, Spelling};
/// For the front ends of this workspace.
#[doc(hidden)]
pub use {
    draw::{Swatch, is_untouched_drawing},
    judge::edit::Change,
    text::read_text,
    words::{counted, listed, printable},
};

/// Runs the README's example.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
