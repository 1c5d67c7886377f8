//! Finds a list of pieces in a file of any form. A piece is a row of labels, so a cube is one too.
//!
//! | Stage | Makes |
//! |---|---|
//! | [`Listing::read`] | Lines of words, with the `key: value` lines taken out |
//! | [`forms::cut`] | A [`Table`] of rows, from plain words, cells, a grid or a paste from a program |
//! | [`rows::keep_pieces`] | A table of pieces, with titles, headers and names taken out |
//! | [`close`] | The [`Pieces`], once all that no stage used is refused or named |
//!
//! The stages know no puzzle. What they need to know of one, they ask its [`Schema`]. Every choice
//! rests on what the file states or on its structure, and none on its prose. Time and memory are
//! about linear in the length of the file.

mod assumption;
mod close;
pub(crate) mod forms;
mod keys;
mod leftovers;
mod listing;
mod order;
pub(crate) mod prose;
pub(crate) mod rows;
mod rule_line;
mod schema;
mod source;
pub(crate) mod syntax;
mod table;

pub(crate) use assumption::Assumption;
pub(crate) use close::{Pieces, Unread, close};
pub use leftovers::Ignored;
pub(crate) use listing::Listing;
pub(crate) use rule_line::{RuleLine, caption, switch};
pub(crate) use schema::{COPIES, RuleKind, RuleName, Schema};
pub(crate) use source::{Source, Word};
pub(crate) use table::{Row, Table, arranged};
