//! The changes that give a puzzle a solution, the likeliest first.

use std::io::{self, Write};

use crate::tiles::ask::{RankedRepair, Report, Slip};
use crate::tiles::document::Document;
use crate::words::{counted, quoted};
use rotamatch_core::tiles::Change;

const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

/// Which of a piece's labels, as its file lists them, is that of `side`.
pub(in crate::tiles) fn listed_side(document: &Document, piece: usize, side: usize) -> usize {
    let spans = document.origin.spans.get(piece);
    let place = |spans: &[std::ops::Range<usize>], at: usize| (spans[at].start, at);
    spans.map_or(side, |spans| {
        (0..spans.len()).filter(|&at| place(spans, at) < place(spans, side)).count()
    })
}

fn describe(document: &Document, RankedRepair { repair, slip }: &RankedRepair) -> String {
    let puzzle = &document.puzzle;
    let (place, from, to) = match repair.change {
        Change::Edge { piece, side, to } => {
            let ordinal = ORDINALS[listed_side(document, piece, side)];
            (
                format!("{}, {ordinal} label", document.located(piece)),
                puzzle.shown_pieces()[piece][side],
                to,
            )
        }
        Change::Frame { edge, to } => {
            let frame = &puzzle.rules().frame;
            (
                format!("the frame, label {} of {}", edge + 1, frame.len()),
                frame[edge].unwrap_or(to),
                to,
            )
        }
        Change::Reversal { piece } => {
            return format!("{}, listed the other way round", document.located(piece));
        }
    };
    let clues = [
        (*slip == Slip::Misspelled, "a near spelling"),
        (*slip == Slip::OtherHalf, "the other half"),
        (repair.evens_counts, "evens out the counts"),
    ];
    let clues: Vec<_> =
        clues.into_iter().filter_map(|(holds, clue)| holds.then_some(clue)).collect();
    let clues = if clues.is_empty() { String::new() } else { format!(" ({})", clues.join("; ")) };
    format!("{place}: {} for {}{clues}", document.any_of(to), quoted(document.name(from)))
}

impl Report<'_> {
    pub(super) fn write_repairs(
        &self,
        out: &mut impl Write,
        document: &Document,
        repairs: &[RankedRepair],
    ) -> io::Result<()> {
        let is_complete = self.stopped_before.is_none();
        if repairs.is_empty() && is_complete {
            return writeln!(
                out,
                "\nNo change of one edge gives one, nor does a piece listed the other way round."
            );
        }
        if repairs.is_empty() {
            return writeln!(out, "\nNo repair was found so far (incomplete).");
        }
        let extent = if is_complete { "complete" } else { "incomplete" };
        writeln!(
            out,
            "\n{} would give one ({extent}), the likeliest first. Any may be chance, so check the piece:",
            counted(repairs.len(), "change")
        )?;
        for repair in repairs {
            writeln!(out, "  {}", describe(document, repair))?;
        }
        Ok(())
    }
}
