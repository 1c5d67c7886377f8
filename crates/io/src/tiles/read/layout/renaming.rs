//! Finding out how a link numbers the motifs, from the pieces alone.
//!
//! Every list of Eternity II's pieces has its own numbers for the labels. A full board shows each
//! piece once, so the right renaming turns the link's cells into just the puzzle's pieces. A
//! depth-first search finds it: it takes the cell with the fewest motifs still unnamed, and tries each
//! piece that agrees with the names so far. After a few cells every motif has its name.

use std::collections::HashMap;

/// A search that needs more tries than this has met a board of other pieces.
const MOST_TRIES: usize = 2_000_000;

/// The viewer has fewer motifs than this.
const MOTIFS: usize = 32;

pub(super) type Look = [usize; 4];

/// For each of the link's motifs, the puzzle's. `looks` has the poses of each piece. If the puzzle
/// `has_border`, motif 0 is the rim in both.
pub(super) fn find(
    cells: &[Look],
    looks: &[Vec<Look>],
    has_border: bool,
) -> Option<Vec<Option<usize>>> {
    let mut stock: HashMap<&[Look], usize> = HashMap::new();
    for poses in looks {
        *stock.entry(poses).or_default() += 1;
    }
    let mut stock: Vec<_> = stock.into_iter().collect();
    stock.sort_unstable();
    let uses = |looks: &mut dyn Iterator<Item = &Look>| {
        looks.flatten().fold([0; MOTIFS], |mut uses, &motif| {
            uses[motif] += 1;
            uses
        })
    };
    let uses = [uses(&mut cells.iter()), uses(&mut looks.iter().map(|poses| &poses[0]))];
    let mut names = [None; MOTIFS];
    names[0] = has_border.then_some(0);
    Search { stock, uses, tries: 0 }.extend(cells.to_vec(), names).map(Vec::from)
}

struct Search<'a> {
    /// The poses of each different piece, and how many such pieces are left.
    stock: Vec<(&'a [Look], usize)>,
    /// How many edges show each motif, in the link and in the puzzle.
    uses: [[usize; MOTIFS]; 2],
    tries: usize,
}

type Names = [Option<usize>; MOTIFS];

impl Search<'_> {
    fn extend(&mut self, mut cells: Vec<Look>, names: Names) -> Option<Names> {
        let unnamed = |cell: &Look| cell.iter().filter(|&&motif| names[motif].is_none()).count();
        let Some(next) = (0..cells.len()).min_by_key(|&at| unnamed(&cells[at])) else {
            return Some(names);
        };
        let cell = cells.swap_remove(next);
        for piece in 0..self.stock.len() {
            let (poses, left) = self.stock[piece];
            for look in poses.iter().filter(|_| left > 0) {
                self.tries += 1;
                let Some(names) =
                    self.named(names, &cell, look).filter(|_| self.tries <= MOST_TRIES)
                else {
                    continue;
                };
                self.stock[piece].1 -= 1;
                let found = self.extend(cells.clone(), names);
                self.stock[piece].1 += 1;
                // A cell whose motifs all had names left no choice.
                if found.is_some() || unnamed(&cell) == 0 {
                    return found;
                }
            }
        }
        None
    }

    /// `names`, with whatever else it takes for `cell` to have this `look`.
    fn named(&self, mut names: Names, cell: &Look, look: &Look) -> Option<Names> {
        for (&own, &other) in cell.iter().zip(look) {
            if names[own] != Some(other) {
                let is_free = names[own].is_none() && !names.contains(&Some(other));
                if !is_free || self.uses[0][own] != self.uses[1][other] {
                    return None;
                }
                names[own] = Some(other);
            }
        }
        Some(names)
    }
}
