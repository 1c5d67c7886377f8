//! The children that a beam's nodes can have in one class of cell.

use super::assignment::Assignment;
use super::costs::{Candidate, Costs, Field};
use super::order::Visit;
use crate::tiles::engine::lookup::Lookup;
use crate::tiles::model::index::{LabelId, Per, Way};

/// A table may always have this many keys, which spares it hashing up to 32 labels.
const KEYS: usize = 1024;

/// Which of a cell's first two closing seams are to agree.
#[derive(Clone, Copy)]
pub(super) enum Agreeing {
    Both,
    First,
    Second,
    Any,
}

/// The ways for cells of one class that close the same sides.
pub(super) struct Candidates {
    pub(super) all: Vec<Candidate>,
    /// For each [`Agreeing`], a table and where its ways start in `entries`.
    lookups: [(Lookup, usize); 4],
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    field: Field,
    candidate: u16,
}

impl Candidates {
    /// About the bytes that each candidate takes, with its share of the tables.
    pub(super) const BYTES_PER_CANDIDATE: usize = 96;

    /// Only for the pieces that the row `stock` has.
    pub(super) fn new(
        assignment: &Assignment,
        costs: &Costs,
        visit: &Visit,
        stock: &[u16],
    ) -> Self {
        let candidates: Vec<_> = assignment
            .candidates(visit.cell)
            .map(|(pile, way)| costs.candidate(assignment, visit, pile, way))
            .filter(|candidate| candidate.field.is_in_stock(stock, 0))
            .collect();
        let mut places = Per::filled(assignment.model.way_limit(), 0);
        let mut entries = Vec::new();
        for (place, candidate) in (0..).zip(&candidates) {
            places[candidate.way] = place;
        }
        let [first, second] = [0, 1].map(|at| visit.closes.get(at).map(|seam| seam.side));
        let lookups = [[first, second], [first, None], [None, second], [None, None]].map(|sides| {
            let lookup = Lookup::with_room(
                assignment.model,
                candidates.iter().map(|candidate| candidate.way).collect(),
                sides,
                KEYS,
            );
            let start = entries.len();
            let entry = |&way: &Way| Entry {
                field: candidates[usize::from(places[way])].field,
                candidate: places[way],
            };
            entries.extend(lookup.ways.iter().map(entry));
            (lookup, start)
        });
        Self { all: candidates, lookups, entries }
    }

    /// Whether [`Agreeing::Both`] lists only ways in which both agree.
    pub(super) fn is_exact(&self) -> bool {
        self.lookups[Agreeing::Both as usize].0.is_exact
    }
}

/// Possible children of a few parents.
///
/// How many ways show two labels, and which of them are in stock, cannot be predicted. So the list is
/// written a fixed stretch at a time, and thinned out afterwards, and no branch asks either question.
#[derive(Default)]
pub(super) struct Listing {
    /// The first `count` are in use. Each has a parent in its high half, and an entry or a candidate in the low.
    items: Vec<u64>,
    count: usize,
    in_stock: Vec<u64>,
}

impl Listing {
    const STRETCH: usize = 8;

    pub(super) fn len(&self) -> usize {
        self.count
    }

    /// Lists the ways that show what the `agreeing` seams want, and perhaps some others.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        candidates: &Candidates,
        parent: usize,
        agreeing: Agreeing,
        [first, second]: [LabelId; 2],
    ) {
        let (lookup, start) = &candidates.lookups[agreeing as usize];
        let none = LabelId::default();
        let found = lookup.find(match agreeing {
            Agreeing::Both => [first, second],
            Agreeing::First => [first, none],
            Agreeing::Second => [none, second],
            Agreeing::Any => [none, none],
        });
        let end = self.count + found.len();
        let mut item = (parent as u64) << 32 | (start + found.start) as u64;
        if self.items.len() < end + Self::STRETCH {
            self.items.resize(2 * end + Self::STRETCH, 0);
        }
        loop {
            for (item, place) in (item..).zip(&mut self.items[self.count..][..Self::STRETCH]) {
                *place = item;
            }
            item += Self::STRETCH as u64;
            self.count += Self::STRETCH;
            if self.count >= end {
                break;
            }
        }
        self.count = end;
    }

    /// Empties the list, and gives each parent and place of a candidate in it whose piece is in stock.
    #[inline(always)]
    pub(super) fn take<'a>(
        &'a mut self,
        candidates: &Candidates,
        rows: &[u16],
        row_length: usize,
    ) -> impl ExactSizeIterator<Item = (usize, u16)> + use<'a> {
        let items = &self.items[..std::mem::take(&mut self.count)];
        let mut count = 0;
        self.in_stock.resize(self.items.len(), 0);
        let kept = &mut self.in_stock[..];
        let entries = &candidates.entries[..];
        for &item in items {
            let parent = item >> 32;
            let entry = entries[item as u32 as usize];
            kept[count] = parent << 32 | u64::from(entry.candidate);
            count += usize::from(entry.field.is_in_stock(rows, parent as usize * row_length));
        }
        kept[..count].iter().map(|&item| ((item >> 32) as usize, item as u16))
    }
}
