//! Meeting each distinct solution once.
//!
//! A picture is read cell by cell in the order of the search, as the [first ways](Ways::first_alike) that
//! look like its own. Of the pictures that the board's motions make of each other, only the least counts.
//! Most of the others show in the first cell: on nine cards, that leaves the centre one pose of four.

use std::cmp::Ordering;

use super::ways::{WaySet, Ways, members};
use crate::tiles::puzzle::board::Motion;

/// The motions of the board that the rules allow, and that keep the frame and the hints.
pub(super) struct Symmetries<'a> {
    ways: &'a Ways<'a>,
    motions: &'a [Motion],
    /// A bit for each of the `motions` that is a symmetry, but for the identity.
    kept: u64,
}

impl<'a> Symmetries<'a> {
    pub(super) fn of(ways: &'a Ways<'a>) -> Self {
        let rules = ways.puzzle.rules();
        let mut symmetries = Self { ways, motions: ways.puzzle.board().motions(), kept: 0 };
        for (number, motion) in symmetries.motions.iter().enumerate().skip(1) {
            let is_allowed = rules.turn && (rules.flip || !motion.mirrors);
            if is_allowed && symmetries.keeps_frame(motion) && symmetries.keeps_hints(motion) {
                symmetries.kept |= 1 << number;
            }
        }
        symmetries
    }

    fn each(&self) -> impl Iterator<Item = &'a Motion> + use<'a> {
        let motions = self.motions;
        members(self.kept).map(move |number| &motions[number])
    }

    fn keeps_frame(&self, motion: &Motion) -> bool {
        let puzzle = self.ways.puzzle;
        let is_kept = |(cell, &image): (usize, &u16)| {
            let printed = |side: usize| puzzle.frame_at(image.into(), motion.sides[side]);
            puzzle.board().rim_sides(cell).all(|side| puzzle.frame_at(cell, side) == printed(side))
        };
        puzzle.rules().frame.is_empty() || motion.cells.iter().enumerate().all(is_kept)
    }

    fn keeps_hints(&self, motion: &Motion) -> bool {
        let Ways { puzzle, allowed, .. } = self.ways;
        puzzle.hints().iter().all(|hint| {
            let image = usize::from(motion.cells[hint.cell]);
            let moved =
                members(allowed[hint.cell]).map(|way| self.ways.alike(self.moved(way, motion)));
            puzzle.hints().iter().any(|other| other.cell == image)
                && moved.fold(0, |ways, alike| ways | alike) == allowed[image]
        })
    }

    /// The first way that looks as `way` does after `motion`.
    fn moved(&self, way: usize, motion: &Motion) -> usize {
        let pose = usize::from(way as u8 % self.ways.poses as u8);
        self.ways.first_alike[way - pose + usize::from(motion.poses[pose])].into()
    }

    /// Whether a least picture can have `way` in `cell`, the first of the order.
    pub(super) fn may_lead(&self, cell: usize, way: usize) -> bool {
        let mut staying = self.each().filter(|motion| usize::from(motion.cells[cell]) == cell);
        staying.all(|motion| self.moved(way, motion) >= self.ways.first_alike[way].into())
    }

    /// The other cells that a symmetry takes `cell` to, as bits. If `cell` is the first of the order, a
    /// least picture has no lesser kind in those.
    pub(super) fn orbit(&self, cell: usize) -> u64 {
        self.each().fold(0, |cells, motion| cells | 1 << motion.cells[cell]) & !(1 << cell)
    }

    /// The ways whose kind is not less than that of `way`.
    pub(super) fn not_before(&self, way: usize) -> WaySet {
        let kinds = 0..self.ways.kind(way);
        kinds.fold(WaySet::MAX, |ways, kind| {
            let is_first = self.ways.kind(kind * self.ways.poses) == kind;
            if is_first { ways & !self.ways.of_kind(kind) } else { ways }
        })
    }

    /// How many pictures the motions make of `picture`, or `None` if one of them is less.
    pub(super) fn images(&self, picture: &[u8], order: &[u16]) -> Option<u64> {
        let mut all = 1;
        let mut same = 1;
        for motion in self.each() {
            let compared = |&cell: &u16| {
                let source = usize::from(motion.sources[usize::from(cell)]);
                self.moved(picture[source].into(), motion).cmp(&picture[usize::from(cell)].into())
            };
            match order.iter().map(compared).find(|order| order.is_ne()) {
                Some(Ordering::Less) => return None,
                Some(_) => {}
                None => same += 1,
            }
            all += 1;
        }
        Some(all / same)
    }
}
