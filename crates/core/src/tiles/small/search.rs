//! The search itself, and what a solution counts for.

use std::ops::ControlFlow::{self, Break, Continue};

use super::symmetry::Symmetries;
use super::ways::{MOST_WAYS, NO_SIDE, WaySet, Ways, members};
use crate::tiles::puzzle::rules::Placement;
use crate::tiles::puzzle::spiral::{Spiral, Start};
use crate::tiles::schedule::collect::Count;

/// The steps that it takes to set the search up, for each way; to try a way; and to judge a full board,
/// for each cell.
const SETTING_UP: u64 = 20;
const TRYING: u64 = 4;
const JUDGING: u64 = 5;

/// The steps of keeping a solution, for each cell. They also bound the memory for those.
const KEEPING: u64 = 50;

/// Whether the solutions themselves are wanted, or only their numbers.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::tiles) enum Kept {
    Numbers,
    Solutions,
}

/// What the search has met. Nobody is shown a solution before the end, as the planned search may yet have
/// to start again.
pub(in crate::tiles) struct Found {
    pub(in crate::tiles) count: Count,
    pub(in crate::tiles) arrangements: u128,
    /// Each distinct solution, with the number of its pictures, if they are kept.
    pub(in crate::tiles) solutions: Vec<(Vec<Placement>, u64)>,
    kept: Kept,
    limit: Option<u64>,
}

impl Found {
    pub(super) fn new(kept: Kept, limit: Option<u64>) -> Self {
        let count = Count { complete: true, ..Count::default() };
        Self { count, arrangements: 0, solutions: Vec::new(), kept, limit }
    }
}

/// Why a search ends early.
enum Halt {
    AtLimit,
    TooHard,
}

pub(super) struct Search<'a> {
    ways: &'a Ways<'a>,
    spiral: &'a Spiral,
    symmetries: Symmetries<'a>,
    found: &'a mut Found,
    /// By depth, the ways that the cell may take, and the one that it has.
    allowed: [WaySet; MOST_WAYS],
    laid: [u8; MOST_WAYS],
    /// The arrangements of each picture, once it is known that they are the same for all.
    arrangements_of_each: Option<u128>,
    steps: u64,
    most_steps: u64,
    /// The steps at which it gives up, unless it has moved on to the next way of the first cell.
    deadline: u64,
}

impl<'a> Search<'a> {
    #[inline]
    pub(super) fn new(ways: &'a Ways<'a>, found: &'a mut Found, most_steps: u64) -> Self {
        let puzzle = ways.puzzle;
        let start = if puzzle.has_fixed_rim() { Start::Rim } else { Start::Middle };
        Self {
            ways,
            spiral: puzzle.board().spiral(start),
            symmetries: Symmetries::of(ways),
            found,
            allowed: [0; MOST_WAYS],
            laid: [0; MOST_WAYS],
            arrangements_of_each: None,
            steps: SETTING_UP * (puzzle.pieces().len() * ways.poses) as u64,
            most_steps,
            deadline: 0,
        }
    }

    pub(super) fn steps(&self) -> u64 {
        self.steps
    }

    /// Returns false if the puzzle is too hard. Each way of the first cell adds an equal share to the steps
    /// that are allowed, so that this shows early.
    pub(super) fn run(&mut self) -> bool {
        let cells = &self.spiral.cells;
        for (allowed, &cell) in self.allowed.iter_mut().zip(cells) {
            *allowed = self.ways.allowed[usize::from(cell)];
        }
        let first = usize::from(cells[0]);
        let leaders = members(self.ways.free & self.allowed[0])
            .filter(|&way| self.symmetries.may_lead(first, way))
            .fold(0, |ways: WaySet, way| ways | 1 << way);
        let share = self.most_steps / u64::from(leaders.count_ones().max(1));
        let orbit = self.symmetries.orbit(first);
        for way in members(leaders) {
            if orbit != 0 {
                let not_before = self.symmetries.not_before(way);
                for (allowed, &cell) in self.allowed.iter_mut().zip(cells) {
                    if orbit >> cell & 1 == 1 {
                        *allowed = self.ways.allowed[usize::from(cell)] & not_before;
                    }
                }
            }
            self.deadline += share;
            if let Break(halt) = self.fill(0, 1 << way, self.ways.free) {
                return matches!(halt, Halt::AtLimit);
            }
        }
        true
    }

    /// Tries each of the `fitting` ways at `depth`.
    ///
    /// Most ways leave the next cell nothing. So what that cell's other neighbours ask is worked out once,
    /// and a way costs a call only if something fits after it.
    fn fill(&mut self, depth: usize, fitting: WaySet, free: WaySet) -> ControlFlow<Halt> {
        let ways = &self.ways.ways;
        let Some(next) = self.spiral.visits.get(depth + 1) else {
            return members(fitting).try_for_each(|way| {
                self.laid[depth] = way as u8;
                self.judge()
            });
        };
        if self.steps > self.deadline {
            return Break(Halt::TooHard);
        }
        let mut wanted = self.allowed[(depth + 1) % MOST_WAYS];
        for seam in &next.earlier_seams {
            let neighbour = self.laid[usize::from(seam.depth) % MOST_WAYS];
            wanted &= ways[usize::from(neighbour) % MOST_WAYS].beside[usize::from(seam.side) % 8];
        }
        let side = next.side_of_last.map_or(NO_SIDE, usize::from) % 8;
        for way in members(fitting) {
            self.steps += TRYING;
            let left = free ^ ways[way].toggles;
            let fitting = wanted & left & ways[way].beside[side];
            if fitting != 0 {
                self.laid[depth % MOST_WAYS] = way as u8;
                self.fill(depth + 1, fitting, left)?;
            }
        }
        Continue(())
    }

    /// Counts the full board, unless another stands for it.
    fn judge(&mut self) -> ControlFlow<Halt> {
        let cells = &self.spiral.cells;
        self.steps += JUDGING * cells.len() as u64;
        let mut picture = [0; MOST_WAYS];
        for (&cell, &way) in cells.iter().zip(&self.laid) {
            picture[usize::from(cell)] = self.ways.first_alike[usize::from(way)];
        }
        let picture = &picture[..cells.len()];
        let Some(pictures) = self.symmetries.images(picture, cells) else { return Continue(()) };
        let each = self.arrangements_of_each.or_else(|| self.arrangements(picture));
        let sum = each.and_then(|each| {
            each.checked_mul(pictures.into())?.checked_add(self.found.arrangements)
        });
        let Some(sum) = sum else { return Break(Halt::TooHard) };
        if self.ways.puzzle.pieces().len() == cells.len() {
            self.arrangements_of_each = each;
        }

        let found = &mut *self.found;
        found.arrangements = sum;
        found.count.pictures += pictures;
        found.count.distinct += 1;
        if found.kept == Kept::Solutions {
            self.steps += KEEPING * cells.len() as u64;
            found.solutions.push((self.ways.placements(picture), pictures));
        }
        if found.limit == Some(found.count.distinct) {
            found.count.complete = false;
            return Break(Halt::AtLimit);
        }
        Continue(())
    }

    /// In how many ways the real pieces make `picture`; `None` if that overflows.
    fn arrangements(&self, picture: &[u8]) -> Option<u128> {
        let ways = self.ways;
        let hints = ways.puzzle.hints();
        let mut loose =
            hints.iter().fold(WaySet::MAX, |set, hint| set & !ways.of_piece(hint.piece));
        let mut product: u128 = 1;
        for (cell, &shown) in picture.iter().enumerate() {
            let alike = ways.alike(shown.into());
            let choices = match hints.iter().find(|hint| hint.cell == cell) {
                Some(hint) if hint.pose.is_some() => continue,
                Some(hint) => alike & ways.of_piece(hint.piece),
                None => alike & loose,
            };
            product = product.checked_mul(choices.count_ones().into())?;
            loose &= !ways.of_piece(choices.trailing_zeros() as usize / ways.poses);
        }
        Some(product)
    }
}
