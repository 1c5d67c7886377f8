//! Compiles an order of cells into the tables of the [scan](super::search).
//!
//! A *stage* fills one cell or two. A node, which is a partly filled board, is just two words.
//!
//! `free` has a bit for each piece that may be laid next. Equal pieces come into play one after
//! another, so that they are never tried in both orders:
//!
//! ```text
//! piece:   C  B' B  A  -      bit 0 is always set; B and B' are equal
//! free     1  0  1  1  1
//! toggle   0  1  1  0  0      laying B takes it out, and brings B' in
//! ```
//!
//! `frontier` has a field for each later stage that touches a filled cell. The labels that face the
//! stage are the digits of its *key*, so each neighbour just adds its digit:
//!
//! ```text
//! stage:      | 7   | 6   | 5   |     with 5 labels, key = top + 5 * left
//! frontier    |   0 |   3 |  17 |     stage 5 is next: top 2, left 3
//! addend      |  +4 | +10 | -17 |     its piece shows 4 to stage 7 and 2 to stage 6
//! ```
//!
//! The addend also clears the stage's own field, which a later stage then takes over. So laying a
//! stage is one exclusive or and one addition. No carry crosses fields, as each is wide enough for
//! its stage's largest key.
//!
//! The key selects a *bucket* of the fillings that agree with those labels, one to a lane. A bucket is one
//! [`Leaf`] of 16 lanes, or two in a stage whose keys often have more fillings. Its last lane is no
//! filling: it says that another bucket follows.

use std::ops::{BitXor, Shl, Shr};

use super::remainder::Remainder;
use crate::tiles::model::index::{CellId, KindId, Per, Way};

/// Two cells share a stage only with at most this many entries, so that it stays in the cache.
const MOST_PAIR_ENTRIES: usize = 4096;

/// The lanes of a leaf.
pub(crate) const LANES: usize = 16;

/// How many cells a stage fills.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Staging {
    Single,
    /// Two where they fit. That halves the nodes to visit, but takes ten times as long to compile.
    Paired,
}

pub(crate) trait Word:
    'static
    + Send
    + Sync
    + Copy
    + Default
    + From<u64>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn low(self) -> u64;
}

macro_rules! word {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
            #[inline(always)]
            fn low(self) -> u64 {
                self as u64
            }
        }
    )*};
}
word!(u64, u128);

/// For both pieces of each lane's entry, which byte and which bit must be set: the first pieces, then
/// the second ones. It fills one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Leaf {
    pub(crate) bytes: [u8; 2 * LANES],
    pub(crate) bits: [u8; 2 * LANES],
}

/// Where a bucket's entries start, and the bucket that follows it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Link {
    pub(crate) first: u32,
    pub(crate) next: u32,
}

/// What one filling of a stage does to a board.
#[derive(Clone, Copy)]
pub(crate) struct Entry<W> {
    /// Each piece's bit, and that of its next twin, which only now comes into play.
    pub(crate) toggle: W,
    pub(crate) addend: W,
}

#[derive(Default)]
pub(crate) struct Stage<W> {
    pub(crate) cells: Vec<CellId>,
    pub(crate) shift: u32,
    pub(crate) mask: usize,
    /// The first bucket of each key, then the buckets that follow those.
    pub(crate) leaves: Vec<Leaf>,
    pub(crate) leaves_per_bucket: usize,
    pub(crate) links: Vec<Link>,
    pub(crate) most_buckets: usize,
    pub(crate) entries: Vec<Entry<W>>,
    /// For each entry, what lies in `cells`.
    pub(crate) ways: Vec<[Way; 2]>,
}

/// The most entries that a filling makes: one for each choice of twins for its `ways`.
fn entries_of(rest: &Remainder, ways: &[Way]) -> usize {
    ways.iter().map(|way| usize::from(rest.stock[way.kind()])).product()
}

/// A stage before it has its place in the frontier.
struct StageLayout {
    cells: Vec<CellId>,
    keys: usize,
    /// For each of its cells, what each side's digit is worth in the key; 0 if that is no digit.
    worth: [[usize; 6]; 2],
    /// Keys and ways. A single cell has its way twice.
    fillings: Vec<(usize, [Way; 2])>,
}

impl StageLayout {
    /// `is_filled` marks the cells of the earlier stages.
    fn new(
        rest: &Remainder,
        cells: &[CellId],
        is_filled: &Per<CellId, bool>,
        most_keys: usize,
    ) -> Option<Self> {
        let model = rest.model;
        let mut keys = 1;
        let mut worth = [[0; 6]; 2];
        for (&cell, worth) in cells.iter().zip(&mut worth) {
            for side in (0..model.sides)
                .filter(|&side| model.neighbour(cell, side).is_some_and(|other| is_filled[other.0]))
            {
                worth[side] = keys;
                keys = Some(keys * rest.alphabets[cell][side].len().max(1))
                    .filter(|&keys| keys <= most_keys)?;
            }
        }
        let keyed = |at: usize| -> Vec<(usize, Way)> {
            let digit =
                |way, side| rest.digit(cells[at], side, model.edges(way)[side]).unwrap_or(0);
            let key = |way| {
                (0..model.sides)
                    .filter(|&side| worth[at][side] > 0)
                    .map(|side| worth[at][side] * digit(way, side))
                    .sum()
            };
            rest.ways[cells[at]].iter().map(|&way| (key(way), way)).collect()
        };
        let mut fillings = Vec::new();
        if let [first, second] = *cells {
            let seam = (0..model.sides).find_map(|side| {
                model
                    .neighbour(first, side)
                    .filter(|other| other.0 == second)
                    .map(|other| (side, other.1))
            });
            let seconds = keyed(1);
            for (key, a) in keyed(0) {
                let agrees = |b| {
                    seam.is_none_or(|(side, facing)| {
                        model.wanted(a, side) == model.edges(b)[facing]
                    })
                };
                fillings.extend(
                    seconds
                        .iter()
                        .filter(|second| agrees(second.1))
                        .map(|&(more, b)| (key + more, [a, b])),
                );
            }
            let entries: usize = fillings.iter().map(|(_, ways)| entries_of(rest, ways)).sum();
            if entries > MOST_PAIR_ENTRIES.min(keys * (2 * LANES - 1)) {
                return None;
            }
        } else {
            fillings.extend(keyed(0).into_iter().map(|(key, way)| (key, [way; 2])));
        }
        Some(Self { cells: cells.to_vec(), keys, worth, fillings })
    }

    fn bits(&self) -> u32 {
        self.keys.next_power_of_two().ilog2()
    }
}

/// A side of a cell that faces a later stage.
struct Outlet {
    side: usize,
    stage: usize,
    /// Which cell of that stage it touches.
    at: usize,
    facing: usize,
}

struct Compiler<'a> {
    rest: &'a Remainder<'a>,
    layouts: Vec<StageLayout>,
    /// For each open cell, its stage and its place there.
    homes: Per<CellId, Option<(usize, usize)>>,
    shifts: Vec<u32>,
    first_bits: Per<KindId, u32>,
}

/// The stages for `order`, and the pieces in play at first, if they fit the word.
///
/// Bit 0 is a piece that is never laid. It alone fits an extra last stage, which so collects the
/// solutions.
pub(crate) fn compile<W: Word>(
    rest: &Remainder,
    order: &[CellId],
    staging: Staging,
) -> Option<(Vec<Stage<W>>, W)> {
    if u32::from(rest.stock.iter().sum::<u16>()) >= W::BITS {
        return None;
    }
    let mut first_bits = Per::default();
    let mut free = W::from(1);
    let mut bit = 1;
    for &stock in rest.stock.iter() {
        first_bits.push(bit);
        if stock > 0 {
            free = free ^ W::from(1) << bit;
        }
        bit += u32::from(stock);
    }
    let cells = rest.model.cells;
    let mut compiler = Compiler {
        rest,
        layouts: Vec::new(),
        homes: Per::filled(cells, None),
        shifts: Vec::new(),
        first_bits,
    };
    compiler.lay_out(order, staging)?;
    compiler.allot_fields(W::BITS)?;
    let mut stages: Vec<Stage<W>> =
        (0..compiler.layouts.len()).map(|index| compiler.stage(index)).collect();
    let mut last = Stage::blank(1, 1);
    last.require(0, 0, [0; 2]);
    stages.push(last);
    Some((stages, free))
}

impl Compiler<'_> {
    fn lay_out(&mut self, mut order: &[CellId], staging: Staging) -> Option<()> {
        let mut is_filled = Per::filled(self.homes.len(), false);
        let mut keys_left = self.rest.model.tuning.most_keys;
        while !order.is_empty() {
            let pair = order.get(..2).filter(|_| staging == Staging::Paired);
            let pair = pair.and_then(|pair| {
                StageLayout::new(
                    self.rest,
                    pair,
                    &is_filled,
                    self.rest.model.tuning.most_pair_keys.min(keys_left),
                )
            });
            let layout =
                pair.or_else(|| StageLayout::new(self.rest, &order[..1], &is_filled, keys_left))?;
            for (at, &cell) in layout.cells.iter().enumerate() {
                is_filled[cell] = true;
                self.homes[cell] = Some((self.layouts.len(), at));
            }
            order = &order[layout.cells.len()..];
            keys_left = keys_left.checked_sub(layout.keys)?;
            self.layouts.push(layout);
        }
        Some(())
    }

    fn outlets(&self, cell: CellId) -> impl Iterator<Item = Outlet> {
        (0..self.rest.model.sides).filter_map(move |side| {
            let (other, facing) = self.rest.model.neighbour(cell, side)?;
            let (stage, at) = self.homes[other]?;
            (stage > self.homes[cell]?.0).then_some(Outlet { side, stage, at, facing })
        })
    }

    /// Gives each stage its bits from its first neighbour's stage until its own.
    fn allot_fields(&mut self, word_bits: u32) -> Option<()> {
        let span = |layout: &StageLayout, shift: u32| ((1u128 << layout.bits()) - 1) << shift;
        let mut busy = 0;
        let mut shifts = vec![None; self.layouts.len()];
        for (index, layout) in self.layouts.iter().enumerate() {
            busy &= !span(layout, shifts[index].unwrap_or(0));
            for Outlet { stage: later, .. } in
                layout.cells.iter().flat_map(|&cell| self.outlets(cell))
            {
                if shifts[later].is_none() {
                    let layout = &self.layouts[later];
                    let shift = (0..=word_bits - layout.bits())
                        .find(|&shift| busy & span(layout, shift) == 0)?;
                    busy |= span(layout, shift);
                    shifts[later] = Some(shift);
                }
            }
        }
        self.shifts = shifts.into_iter().map(Option::unwrap_or_default).collect();
        Some(())
    }

    /// What `way` in `cell` adds to later keys, or `None` if a neighbour can never fit it.
    fn addend<W: Word>(&self, cell: CellId, way: Way) -> Option<W> {
        let model = self.rest.model;
        self.outlets(cell).try_fold(W::default(), |sum, Outlet { side, stage, at, facing }| {
            let layout = &self.layouts[stage];
            let digit = self.rest.digit(layout.cells[at], facing, model.wanted(way, side))?;
            Some(sum.plus(W::from((digit * layout.worth[at][facing]) as u64) << self.shifts[stage]))
        })
    }

    /// Each choice of twins for `ways`: the bits that must be set, and the toggle.
    fn choose_twins<W: Word>(&self, ways: &[Way], mut choose: impl FnMut([u32; 2], W)) {
        let twins = |way: Way| {
            self.first_bits[way.kind()]
                ..self.first_bits[way.kind()] + u32::from(self.rest.stock[way.kind()])
        };
        let toggle = |way, bit: u32| W::from(if bit + 1 < twins(way).end { 3 } else { 1 }) << bit;
        for bit in twins(ways[0]) {
            match *ways {
                [a, b] if a.kind() != b.kind() => twins(b)
                    .for_each(|other| choose([bit, other], toggle(a, bit) ^ toggle(b, other))),
                [a, _] if bit + 1 < twins(a).end => {
                    choose([bit; 2], toggle(a, bit) ^ toggle(a, bit + 1))
                }
                [a] => choose([bit; 2], toggle(a, bit)),
                _ => {}
            }
        }
    }

    fn stage<W: Word>(&self, index: usize) -> Stage<W> {
        let layout = &self.layouts[index];
        let shift = self.shifts[index];
        let addends_in = |&cell: &CellId| {
            let mut addends = Per::filled(self.rest.model.way_limit(), None);
            for &way in &self.rest.ways[cell] {
                addends[way] = self.addend::<W>(cell, way);
            }
            addends
        };
        let addends: Vec<_> = layout.cells.iter().map(addends_in).collect();
        let mut fillings = layout.fillings.clone();
        fillings.sort_by_key(|filling| filling.0);

        let entries =
            |(_, ways): &(usize, [Way; 2])| entries_of(self.rest, &ways[..layout.cells.len()]);
        let overflowing = fillings
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|same_key| same_key.iter().map(entries).sum::<usize>() >= LANES);
        let tuning = self.rest.model.tuning;
        let is_wide = tuning.wide_buckets
            && overflowing.count() as f64 > tuning.most_overflowing * layout.keys as f64;
        let blank = Stage::blank(layout.keys, 1 + usize::from(is_wide));
        let mut stage =
            Stage { cells: layout.cells.clone(), shift, mask: (1 << layout.bits()) - 1, ..blank };
        let room = stage.entries_per_bucket();
        for same_key in fillings.chunk_by(|a, b| a.0 == b.0) {
            let key = same_key[0].0;
            let start = stage.entries.len();
            debug_assert!(key < layout.keys && shift + layout.bits() <= W::BITS);
            let mut bucket = key;
            let cleared = W::default().minus(W::from(key as u64) << shift);
            stage.links[bucket].first = start as u32;
            for &(_, ways) in same_key {
                let add = |sum: W, (addends, way): (&Per<Way, Option<W>>, Way)| {
                    Some(sum.plus(addends[way]?))
                };
                let Some(addend) = addends.iter().zip(ways).try_fold(cleared, add) else {
                    continue;
                };
                self.choose_twins(&ways[..layout.cells.len()], |pieces, toggle| {
                    let lane = (stage.entries.len() - start) % room;
                    if lane == 0 && stage.entries.len() > start {
                        bucket = stage.continue_after(bucket);
                    }
                    stage.require(bucket, lane, pieces);
                    stage.entries.push(Entry { toggle, addend });
                    stage.ways.push(ways);
                });
            }
            stage.most_buckets =
                stage.most_buckets.max((stage.entries.len() - start).div_ceil(room));
        }
        stage
    }
}

impl<W: Word> Stage<W> {
    fn blank(buckets: usize, leaves_per_bucket: usize) -> Self {
        let leaves = vec![Leaf::default(); buckets * leaves_per_bucket];
        let links = vec![Link::default(); buckets];
        Self { leaves, leaves_per_bucket, links, most_buckets: 1, ..Self::default() }
    }

    fn entries_per_bucket(&self) -> usize {
        self.leaves_per_bucket * LANES - 1
    }

    fn require(&mut self, bucket: usize, lane: usize, pieces: [u32; 2]) {
        let leaf = &mut self.leaves[bucket * self.leaves_per_bucket + lane / LANES];
        for (at, piece) in [lane % LANES, LANES + lane % LANES].into_iter().zip(pieces) {
            debug_assert!(leaf.bits[at] == 0 && piece < W::BITS);
            leaf.bytes[at] = (piece / 8) as u8;
            leaf.bits[at] = 1 << (piece % 8);
        }
    }

    /// Opens the bucket that follows the full `bucket`.
    fn continue_after(&mut self, bucket: usize) -> usize {
        self.require(bucket, self.entries_per_bucket(), [0; 2]);
        self.links[bucket].next = self.links.len() as u32;
        self.leaves.extend(std::iter::repeat_n(Leaf::default(), self.leaves_per_bucket));
        self.links.push(Link { first: self.entries.len() as u32, next: 0 });
        self.links.len() - 1
    }
}
