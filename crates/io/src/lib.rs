//! Parsers and writers for the puzzles of `rotamatch-core`.
//!
//! Every parser reads through one text layer, which settles encodings, line ends, separators and
//! comments, and every fault is a [`Diagnostic`] with its line and column.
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
mod lists;
#[cfg(test)]
mod tests;
mod text;
pub mod tiles;
pub mod tower;
mod words;

pub use diagnostic::{Cure, Diagnostic};
/// For the front ends of this workspace.
#[doc(hidden)]
pub use draw::is_untouched_drawing;
pub use draw::{Ink, Pages, Panel, Printing, Sheet, Swatch};
pub use judge::Cases;
pub use judge::edit::Change;
pub use lists::Ignored;
/// For the front ends of this workspace.
#[doc(hidden)]
pub use text::read_text;
pub use text::{Encoding, Spelled, Spelling};
/// For the front ends of this workspace.
#[doc(hidden)]
pub use words::{counted, listed, printable};

/// Runs the README's example.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;
