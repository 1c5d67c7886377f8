//! The changes that give a puzzle a solution, the likeliest first.

use std::io::{self, Write};

use rotamatch_core::tiles::{Repair, Repairs};

use crate::text::{LetterCase, is_near};
use crate::tiles::document::Document;
use crate::words::{counted, quoted};

const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

/// How a mistake could have come about, the commonest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mistake {
    Misspelled,
    OtherHalf,
    Reversed,
    OtherLabel,
}

fn mistake(document: &Document, repair: &Repair) -> Mistake {
    let Some((side, to)) = repair.edge else { return Mistake::Reversed };
    let puzzle = &document.puzzle;
    let key = |label| LetterCase::Ignored.key(document.name(label));
    let from = puzzle.pieces()[repair.piece][side];
    // All short labels are near each other, so only one that stands alone counts as misspelled.
    let stands_once =
        || puzzle.pieces().iter().flatten().filter(|&&label| label == from).count() == 1;
    let typed = key(from);
    let meant = key(to);
    let is_similar =
        is_near(&typed, &meant) || typed.len() > 5 && strsim::osa_distance(&typed, &meant) <= 2;
    match puzzle.mate(from) == to {
        true => Mistake::OtherHalf,
        false if is_similar && stands_once() => Mistake::Misspelled,
        false => Mistake::OtherLabel,
    }
}

pub(in crate::tiles) fn rank(document: &Document, repairs: &mut Repairs) {
    repairs.found.sort_by_cached_key(|repair| (mistake(document, repair), !repair.evens_counts));
}

/// Which of a piece's labels, as its file lists them, is that of `side`.
pub(in crate::tiles) fn listed_side(document: &Document, piece: usize, side: usize) -> usize {
    let spans = document.origin.spans.get(piece);
    let place = |spans: &[std::ops::Range<usize>], at: usize| (spans[at].start, at);
    spans.map_or(side, |spans| {
        (0..spans.len()).filter(|&at| place(spans, at) < place(spans, side)).count()
    })
}

fn describe(document: &Document, repair: &Repair) -> String {
    let piece = document.located(repair.piece);
    let name = |label| quoted(document.name(label));
    let Some((side, to)) = repair.edge else {
        return format!("{piece}, listed the other way round");
    };
    let clues = [
        (mistake(document, repair) == Mistake::Misspelled, "a near spelling"),
        (mistake(document, repair) == Mistake::OtherHalf, "the other half"),
        (repair.evens_counts, "evens out the counts"),
    ];
    let clues: Vec<_> =
        clues.into_iter().filter_map(|(holds, clue)| holds.then_some(clue)).collect();
    let clues = if clues.is_empty() { String::new() } else { format!(" ({})", clues.join("; ")) };
    let place = ORDINALS[listed_side(document, repair.piece, side)];
    let from = document.puzzle.pieces()[repair.piece][side];
    format!("{piece}, {place} label: {} for {}{clues}", name(to), name(from))
}

pub(in crate::tiles) fn write_repairs(
    out: &mut impl Write,
    document: &Document,
    repairs: &Repairs,
) -> io::Result<()> {
    let extent = if repairs.complete { "complete" } else { "incomplete" };
    match (repairs.found.len(), repairs.complete) {
        (0, true) => writeln!(
            out,
            "\nNo change of one edge gives one, nor does a piece listed the other way round."
        ),
        (0, false) => writeln!(out, "\nNo repair was found so far (incomplete)."),
        (count, _) => {
            writeln!(
                out,
                "\n{} would give one ({extent}), the likeliest first. Any may be chance, so check the piece:",
                counted(count, "change")
            )?;
            repairs
                .found
                .iter()
                .try_for_each(|repair| writeln!(out, "  {}", describe(document, repair)))
        }
    }
}
