//! Data is used, refused or named. This is about the data that no stage used.
//!
//! [`find`] gathers it from the lines or from the tree of a paste. The [`Judge`] objects to what could
//! change the puzzle, and the rest is named as [`Ignored`].

mod facts;
mod in_paste;
mod judge;
mod leftover;
mod near_rule;

pub(super) use judge::Judge;
pub use leftover::Ignored;
pub(super) use leftover::Leftover;
use leftover::{Subject, Used};

use super::listing::Listing;
use super::source::Word;
use super::table::Table;

/// All that no stage used, in the order of the file.
pub(super) fn find(table: &Table, listing: &Listing) -> Vec<Leftover> {
    let used = Used::by(table);
    let mut leftovers = match &table.paste {
        Some(paste) => in_paste::find(paste, table, &used, listing.source),
        None => in_lines(listing, &used),
    };
    for aside in &table.asides {
        leftovers.push(Leftover::new(Subject::Column(aside.head.clone()), aside.values.clone()));
    }
    leftovers.retain(|leftover| !leftover.values.is_empty());
    leftovers.sort_by_key(|leftover| leftover.span().start);
    leftovers
}

/// The unused words of each line. Bars, strokes and stops are syntax.
fn in_lines(listing: &Listing, used: &Used) -> Vec<Leftover> {
    let is_left =
        |word: &&Word| !used.touches(&word.span) && word.text.contains(char::is_alphanumeric);
    let mut leftovers = Vec::new();
    for line in &listing.lines {
        let words = line.words.iter().filter(is_left).cloned().collect();
        leftovers.push(Leftover::new(Subject::Line, words));
    }
    leftovers
}
