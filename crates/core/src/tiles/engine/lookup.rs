//! The ways that can lie in a cell, by the labels on two of its sides.

use std::ops::Range;

use crate::tiles::model::index::{Id, LabelId, Way};
use crate::tiles::model::merged::Model;

pub(crate) struct Lookup {
    /// The key of the labels `a` and `b` is `(a * stride + b) & mask`.
    stride: usize,
    mask: usize,
    /// Whether a key has only the ways that show its two labels.
    pub(crate) is_exact: bool,
    /// The ways of key `k` are `ways[starts[k]..starts[k + 1]]`.
    starts: Vec<u16>,
    pub(crate) ways: Vec<Way>,
}

impl Lookup {
    /// A side that is `None` counts as showing label 0.
    pub(crate) fn new(model: &Model, ways: Vec<Way>, sides: [Option<usize>; 2]) -> Self {
        Self::with_room(model, ways, sides, 1)
    }

    /// As [`new`](Self::new), but with room for `keys` keys however few the ways are.
    pub(crate) fn with_room(
        model: &Model,
        mut ways: Vec<Way>,
        sides: [Option<usize>; 2],
        keys: usize,
    ) -> Self {
        let room = keys.max(model.tuning.keys_per_way * ways.len().max(1));
        let [first, second] = sides.map(|side| side.map_or(1, |_| model.labels.len()));
        let is_exact = first * second <= room;
        let keys = (first * second).min(room).next_power_of_two();
        let stride = if is_exact { second } else { 40_503 };
        let mut lookup =
            Self { stride, mask: keys - 1, is_exact, starts: vec![0; keys + 1], ways: Vec::new() };
        let key_of = |way: Way| {
            let [a, b] = sides.map(|side| side.map_or(0, |side| model.edges(way)[side].get()));
            (a * stride + b) & (keys - 1)
        };
        for &way in &ways {
            lookup.starts[key_of(way)] += 1;
        }
        for key in 0..keys {
            lookup.starts[key + 1] += lookup.starts[key];
        }
        lookup.ways = ways.clone();
        while let Some(way) = ways.pop() {
            let start = &mut lookup.starts[key_of(way)];
            *start -= 1;
            lookup.ways[usize::from(*start)] = way;
        }
        lookup
    }

    /// Where in `ways` those with these labels are; in a table that is not exact, perhaps others too.
    #[inline(always)]
    pub(crate) fn find(&self, [a, b]: [LabelId; 2]) -> Range<usize> {
        let key = (a.get() * self.stride + b.get()) & self.mask;
        self.starts[key].into()..self.starts[key + 1].into()
    }
}
