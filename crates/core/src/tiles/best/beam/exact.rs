//! A depth-first search through every way to fill some cells, with every way of every piece in one vector.
//!
//! ```text
//! fill(visit, mismatches):
//!     for each free way that suits the cell, those with the fewest mismatches first:
//!         if the mismatches with it are fewer than those of the best board: fill(next visit, ...)
//! ```
//!
//! Each way is a bit, and each side and label has the set of ways that show it there. So the ways
//! that fit, and those with one mismatch, take a few operations however many pieces are left:
//!
//! ```text
//!                 piece 0  piece 1  piece 2
//! free             1111     0000     1111
//! top agrees       0100     0010     0011
//! left agrees      0110     0010     0000
//! fit              0100     0000     0000      free & top & left
//! one mismatch     0010     0000     0011      free & (top ^ left)
//! ```

use std::ops::ControlFlow::{self, Continue};

use fearless_simd::{Level, dispatch, prelude::*, u64x8};
use foldhash::{HashMap, HashMapExt};

use super::assignment::Assignment;
use super::order::{CellOrder, Visit};
use crate::control::Control;
use crate::tiles::engine::tree::REPORT_STEPS;
use crate::tiles::model::index::{Id, Picture, Way};

const BITS: usize = 512;

/// The steps that a node costs.
const NODE_STEPS: u64 = 8;

type Set = [u64; BITS / 64];

fn insert(set: &mut Set, bit: usize) {
    set[bit / 64] |= 1 << (bit % 64);
}

/// One bit's way.
#[derive(Clone, Copy, Default)]
struct Entry {
    way: Way,
    piece: u16,
    /// What it wants across each side, as a row of `showing` for the side that faces it.
    wants: [u16; 6],
}

/// A visit, cut down to what the search reads.
#[derive(Clone, Copy, Default)]
struct Depth {
    /// Its sets in `suiting`, by how many rim edges they leave bare.
    suiting: usize,
    /// Slots. Spare places hold slot 0, which wants nothing.
    closes: [u16; 6],
    closing: usize,
    /// The slot for each side. Sides that open no seam write to slot 1, which is never read.
    opens: [u16; 6],
}

/// What the search reports to. It breaks to end the search.
pub(crate) trait Finds: FnMut(&[Way], usize) -> ControlFlow<()> {}
impl<F: FnMut(&[Way], usize) -> ControlFlow<()>> Finds for F {}

pub(crate) struct Exact<'a> {
    assignment: &'a Assignment<'a>,
    control: &'a Control,
    depths: Vec<Depth>,
    /// For each class of cell that comes up, its piles and ways, and the rim edges that they leave bare.
    offers: Vec<Vec<(usize, Way, usize)>>,
    entries: Vec<Entry>,
    /// For each piece, its bits and those of its next twin, which only then comes into play.
    toggles: Vec<Set>,
    /// `showing[1 + label * sides + side]`; row 0 has every way.
    showing: Vec<Set>,
    suiting: Vec<Set>,
    slots: Vec<u16>,
    ways: Vec<Way>,
    /// A board must have fewer mismatches than this.
    limit: usize,
    steps: u64,
}

/// A cell has up to six rim edges to leave bare.
const TIERS: usize = 7;

impl<'a> Exact<'a> {
    /// How many pieces fit the vector.
    pub(crate) fn capacity(assignment: &Assignment) -> usize {
        BITS / assignment.model.puzzle.poses().count()
    }

    /// A search through an `order` of at most [`capacity`](Self::capacity) visits.
    pub(crate) fn new(assignment: &'a Assignment, order: &CellOrder, control: &'a Control) -> Self {
        let model = assignment.model;
        let mut offers = Vec::new();
        let mut classes = HashMap::new();
        let mut level = |visit: &Visit| {
            let class = *classes.entry(model.class_of[visit.cell]).or_insert_with(|| {
                let piles = assignment
                    .piles
                    .iter()
                    .enumerate()
                    .filter(|(_, pile)| pile.group == assignment.group_of[visit.cell]);
                let all = piles.flat_map(|(index, pile)| {
                    model.ways_of(pile.kind).map(move |way| (index, way))
                });
                offers.push(
                    all.filter_map(|(pile, way)| {
                        Some((pile, way, assignment.bare_edges_of(visit.cell, way)?))
                    })
                    .collect(),
                );
                offers.len() - 1
            });
            let mut level = Depth {
                suiting: TIERS * class,
                closes: [0; 6],
                closing: visit.closes.len(),
                opens: [1; 6],
            };
            for (seam, slot) in visit.closes.iter().zip(&mut level.closes) {
                *slot = 2 + seam.slot as u16;
            }
            for seam in &visit.opens {
                level.opens[seam.side] = 2 + seam.slot as u16;
            }
            level
        };
        let mut depths: Vec<Depth> = order.visits.iter().map(&mut level).collect();
        // A search that backs up needs the labels of closed seams again, so no slot is used twice.
        let mut renamed: Vec<_> = (0..2 + order.slots as u16).collect();
        let mut count = renamed.len() as u16;
        for level in &mut depths {
            level.closes = level.closes.map(|slot| renamed[usize::from(slot)]);
            for slot in level.opens.iter_mut().filter(|slot| **slot > 1) {
                renamed[usize::from(*slot)] = count;
                *slot = count;
                count += 1;
            }
        }
        Self {
            assignment,
            control,
            depths,
            suiting: vec![Set::default(); TIERS * offers.len()],
            offers,
            entries: vec![Entry::default(); BITS],
            toggles: Vec::new(),
            showing: vec![Set::default(); 1 + model.labels.len() * model.sides],
            slots: vec![0; count.into()],
            ways: vec![Way::default(); order.visits.len()],
            limit: 0,
            steps: 0,
        }
    }

    /// Takes the pieces beyond the boundary of its `order` from `picture`.
    pub(crate) fn within(mut self, order: &CellOrder, picture: &Picture) -> Self {
        let model = self.assignment.model;
        for seam in &order.boundary {
            let wanted = model.wanted(picture[seam.other], model.board.facing(seam.side));
            self.slots[2 + seam.slot] = (1 + wanted.get() * model.sides + seam.side) as u16;
        }
        self
    }

    /// Gives bits to the pieces, and returns those in play at first.
    fn load(&mut self) -> Set {
        let model = self.assignment.model;
        let mut free = Set::default();
        let row = |label: usize, side: usize| 1 + label * model.sides + side;
        self.showing[0] = [u64::MAX; _];
        let mut first_bits = Vec::new();
        let mut bit = 0;
        for pile in &self.assignment.piles {
            first_bits.push(bit);
            for twin in 0..pile.count {
                let piece = self.toggles.len() as u16;
                let mut own = Set::default();
                for way in model.ways_of(pile.kind) {
                    let wants = std::array::from_fn(|side| {
                        if side < model.sides {
                            row(model.wanted(way, side).get(), model.board.facing(side)) as u16
                        } else {
                            0
                        }
                    });
                    self.entries[bit] = Entry { way, piece, wants };
                    for side in 0..model.sides {
                        insert(&mut self.showing[row(model.edges(way)[side].get(), side)], bit)
                    }
                    insert(&mut own, bit);
                    bit += 1;
                }
                let joins = self.toggles.last_mut().filter(|_| twin > 0).unwrap_or(&mut free);
                for (word, own) in joins.iter_mut().zip(own) {
                    *word |= own;
                }
                self.toggles.push(own);
            }
        }
        for (offers, tiers) in self.offers.iter().zip(self.suiting.chunks_mut(TIERS)) {
            for &(pile, way, bare) in offers {
                let ways = model.kinds[way.kind()].ways;
                for twin in 0..usize::from(self.assignment.piles[pile].count) {
                    insert(&mut tiers[bare], first_bits[pile] + twin * ways + way.pose())
                }
            }
        }
        self.steps += 40 * bit as u64 + 4 * self.showing.len() as u64;
        free
    }

    /// Shows `finds` ever better boards with fewer than `limit` mismatches, and how many each has. Breaks if
    /// `finds` does, or when the search is stopped.
    pub(crate) fn search(mut self, limit: usize, mut finds: impl Finds) -> ControlFlow<()> {
        let free = self.load();
        let bare = self.assignment.bare_edges;
        self.limit = limit;
        dispatch!(Level::new(), simd => self.fill(simd, u64x8::load_array(simd, free), [0, 0, bare], &mut finds))?;
        self.control.spend(std::mem::take(&mut self.steps))
    }

    /// Goes on at `depth`, after `mismatches`, with `bare` rim edges to spare.
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        free: u64x8<S>,
        [depth, mismatches, bare]: [usize; 3],
        finds: &mut impl Finds,
    ) -> ControlFlow<()> {
        simd.vectorize(
            #[inline(always)]
            || {
                let Some(level) = self.depths.get(depth) else {
                    return self.report(mismatches, finds);
                };
                if self.steps >= REPORT_STEPS {
                    self.control.spend(std::mem::take(&mut self.steps))?;
                }
                let suiting = level.suiting;
                let closing = level.closing;
                for tier in 0..=bare.min(TIERS - 1) {
                    let open = free & u64x8::load_array_ref(simd, &self.suiting[suiting + tier]);
                    for more in 0..=closing {
                        if mismatches + more < self.limit {
                            let ways = open & self.with_mismatches(simd, depth, more);
                            self.try_each(
                                simd,
                                ways,
                                free,
                                [depth, mismatches + more, bare - tier],
                                finds,
                            )?;
                        }
                    }
                }
                Continue(())
            },
        )
    }

    #[inline(always)]
    fn agreeing<S: Simd>(&self, simd: S, slot: u16) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.showing[usize::from(self.slots[usize::from(slot)])])
    }

    /// The ways for which just `count` of the seams at `depth` are mismatches.
    #[inline(always)]
    fn with_mismatches<S: Simd>(&self, simd: S, depth: usize, count: usize) -> u64x8<S> {
        let Depth { closes, closing, .. } = &self.depths[depth];
        let a = self.agreeing(simd, closes[0]);
        let b = self.agreeing(simd, closes[1]);
        if *closing <= 2 && count <= 1 {
            return if count == 0 { a & b } else { a ^ b };
        }
        let none = u64x8::splat(simd, 0);
        let mut exactly = [a & b, a ^ b, !(a | b), none, none, none, none];
        for &slot in closes.iter().take(*closing).skip(2) {
            let agreeing = self.agreeing(simd, slot);
            for at in (1..=count).rev() {
                exactly[at] = exactly[at] & agreeing | exactly[at - 1] & !agreeing;
            }
            exactly[0] &= agreeing;
        }
        exactly[count]
    }

    #[inline(always)]
    fn try_each<S: Simd>(
        &mut self,
        simd: S,
        ways: u64x8<S>,
        free: u64x8<S>,
        [depth, mismatches, bare]: [usize; 3],
        finds: &mut impl Finds,
    ) -> ControlFlow<()> {
        let mut words = ways.simd_ne(0).to_bitmask();
        let mut ways = ways.to_array();
        while words != 0 && mismatches < self.limit {
            let word = words.trailing_zeros() as usize % ways.len();
            let entry = self.entries[64 * word + ways[word].trailing_zeros() as usize];
            ways[word] &= ways[word] - 1;
            words &= words - u64::from(ways[word] == 0);
            for (&slot, wanted) in self.depths[depth].opens.iter().zip(entry.wants) {
                self.slots[usize::from(slot)] = wanted;
            }
            self.steps += NODE_STEPS;
            let free = free ^ u64x8::load_array_ref(simd, &self.toggles[usize::from(entry.piece)]);
            self.ways[depth] = entry.way;
            self.fill(simd, free, [depth + 1, mismatches, bare], finds)?;
        }
        Continue(())
    }

    /// From here on, only a board with fewer mismatches will do.
    #[cold]
    fn report(&mut self, mismatches: usize, finds: &mut impl Finds) -> ControlFlow<()> {
        self.limit = mismatches;
        finds(&self.ways, mismatches)
    }
}
