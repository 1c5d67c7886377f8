//! A puzzle as Jef Bucas's Eternity II viewer sees it.

use std::collections::{BTreeMap, BTreeSet};

use rotamatch_core::tiles::{Label, Placement, Shape, verify};

use super::Document;
use crate::diagnostic::Diagnostic;

/// The letter of each motif. The first is the rim.
pub(in crate::tiles) const PLAIN_ORDER: &str = "abcdefghijklmnopqrstuvw";

/// How the viewer sees a puzzle.
pub(in crate::tiles) struct View {
    pub(in crate::tiles) width: usize,
    pub(in crate::tiles) height: usize,
    /// For each cell, where it comes in the link.
    pub(in crate::tiles) spots: Vec<usize>,
    /// Both halves of a pair are one motif.
    pub(in crate::tiles) motifs: BTreeMap<Label, usize>,
}

impl View {
    pub(in crate::tiles) fn of(document: &Document) -> Result<Self, Diagnostic> {
        let puzzle = &document.puzzle;
        let cells = document.puzzle.board().cells();
        if puzzle.board().shape() != Shape::Square {
            return Err(Diagnostic::new("the viewer draws only square pieces"));
        }
        let labels: BTreeSet<Label> = puzzle.pieces().iter().flatten().copied().collect();
        let whole = |label: Label| label.min(puzzle.mate(label));
        let rim = puzzle.rules().border.map(whole);
        let inner: BTreeSet<Label> =
            labels.iter().map(|&label| whole(label)).filter(|&label| Some(label) != rim).collect();
        if inner.len() >= PLAIN_ORDER.len() {
            let count = inner.len();
            return Err(Diagnostic::new(format!(
                "the viewer has 22 motifs, and this puzzle needs {count}"
            )));
        }
        // Numbered labels keep their numbers, as in everyone else's links.
        let number = |&label: &Label| {
            let number = document.name(label).trim_start_matches('-').parse().ok();
            number.filter(|number| (1..PLAIN_ORDER.len()).contains(number))
        };
        let numbers: Vec<usize> = inner.iter().filter_map(number).collect();
        let are_usable = BTreeSet::from_iter(&numbers).len() == inner.len();
        let motif = |label: Label| {
            let index = inner.iter().position(|&other| other == whole(label));
            index.map_or(0, |index| if are_usable { numbers[index] } else { index + 1 })
        };
        let width = cells.iter().map(|cell| cell.col + 1).max().unwrap_or(0);
        Ok(Self {
            width,
            height: cells.iter().map(|cell| cell.row + 1).max().unwrap_or(0),
            spots: cells.iter().map(|cell| cell.row * width + cell.col).collect(),
            motifs: labels.iter().map(|&label| (label, motif(label))).collect(),
        })
    }

    /// Says so if the viewer would give `placements` another score.
    pub(in crate::tiles) fn other_score(
        &self,
        document: &Document,
        placements: &[Placement],
    ) -> Option<String> {
        let puzzle = &document.puzzle;
        let mut motifs = vec![[0; 4]; self.spots.len()];
        for placement in placements {
            let edges = puzzle.edges(placement);
            motifs[placement.cell] = std::array::from_fn(|side| self.motifs[&edges[side]]);
        }
        let agrees = |&(cell, side): &(usize, usize)| {
            let own = motifs[cell][side];
            let neighbour = puzzle.board().neighbour(cell, side);
            own != 0 && neighbour.is_some_and(|(other, facing)| motifs[other][facing] == own)
        };
        let seams = (0..motifs.len()).flat_map(|cell| [(cell, 1), (cell, 2)]);
        let seen = seams.filter(agrees).count();
        let matched = verify(puzzle, placements).matched;
        (seen != matched).then(|| format!(
            "the viewer would count {seen} matched seams and not {matched}: it takes the halves of a pair for one motif, and the border for no motif"
        ))
    }
}

/// Says so if the viewer can show `placements`, but would give them another score.
pub(in crate::tiles) fn viewer_disagrees(
    document: &Document,
    placements: &[Placement],
) -> Option<String> {
    View::of(document).ok()?.other_score(document, placements)
}
