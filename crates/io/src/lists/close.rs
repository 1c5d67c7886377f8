//! The last stage: all that no stage used is obeyed as an order, refused, or named as not read.

use std::collections::HashSet;

use super::assumption::Assumption;
use super::leftovers::{self, Ignored, Judge, Leftover};
use super::listing::Listing;
use super::order::{self, Prose};
use super::schema::Schema;
use super::table::Table;
use crate::diagnostic::Diagnostic;

/// What becomes of data that could change the puzzle, but was not read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unread {
    Refuse,
    AsComments,
}

/// A table of nothing but pieces, with an account of all else in its file.
pub(crate) struct Pieces {
    pub(crate) table: Table,
    /// What was not read, and cannot change the puzzle.
    pub(crate) ignored: Vec<Ignored>,
    /// A comment for each thing that was not read and could change the puzzle.
    pub(crate) left_over: Vec<String>,
    /// The file's comments, its titles, and what was ignored, each as a line of text.
    pub(crate) remarks: Vec<String>,
}

pub(crate) fn close(
    mut table: Table,
    listing: &Listing,
    schema: &dyn Schema,
    unread: Unread,
) -> Result<Pieces, Diagnostic> {
    let source = listing.source;
    let mut leftovers = leftovers::find(&table, listing);
    let prose = prose_of(&table, listing, &leftovers);
    order::settle(&mut table, &prose, source, schema)?;
    if let Some(order) = &table.order {
        leftovers.retain(|leftover| leftover.span() != order.span);
    }

    let judge = Judge::new(&table, source, schema);
    let mut ignored = Vec::new();
    let mut left_over = Vec::new();
    for leftover in &leftovers {
        match judge.objection(leftover) {
            Some(objection) if unread == Unread::Refuse => {
                return Err(judge.refusal(leftover, &objection).having_read(table.as_read(schema)));
            }
            Some(_) => left_over.push(format!("left over: {}", leftover.text(source))),
            None => ignored.push(leftover.name(source)),
        }
    }
    // The note names the titles anyway.
    let mut named: HashSet<Ignored> = table.assumed.iter().filter_map(title).collect();
    ignored.retain(|name| named.insert(name.clone()));
    let remarks = prose.into_iter().map(|line| line.text).collect();
    Ok(Pieces { table, ignored, left_over, remarks })
}

fn title(assumption: &Assumption) -> Option<Ignored> {
    match *assumption {
        Assumption::Title(line) => Some(Ignored::Line(line)),
        _ => None,
    }
}

/// The comments and the leftovers, a line at a time and in the order of the file. Nothing that stands
/// above a design of rotamatch can speak of that design.
fn prose_of(table: &Table, listing: &Listing, leftovers: &[Leftover]) -> Vec<Prose> {
    let source = listing.source;
    let comments = table.paste.as_ref().map_or(&listing.comments, |paste| &paste.comments);
    let mut prose = Vec::new();
    for comment in comments {
        let mut start = comment.start;
        for line in source.text[comment.clone()].split('\n') {
            prose.push(Prose { text: line.to_owned(), span: start..start + line.len() });
            start += line.len() + 1;
        }
    }
    for leftover in leftovers {
        prose.push(Prose { text: leftover.text(source), span: leftover.span() });
    }
    let start = listing.own_header.as_ref().map_or(0, |header| header.end);
    prose.retain(|line| line.span.start >= start);
    prose.sort_by_key(|line| line.span.start);
    prose
}
