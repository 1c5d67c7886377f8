//! The floating starts of a puzzle: which piece is the anchor, and which of its homes go together.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::route::Start;
use crate::tiles::model::index::{CellId, Id, KindId, Move, Per, Way};
use crate::tiles::model::merged::Model;
use crate::tiles::model::symmetry::Symmetry;
use crate::tiles::puzzle::grid::Shape;

#[derive(Default)]
pub(crate) struct Starts {
    /// The likeliest first.
    pub(crate) starts: Vec<Start>,
    /// Whether they find each solution under just one of the board's symmetries. If not, they find
    /// every picture.
    pub(crate) breaks_symmetry: bool,
}

pub(crate) fn starts(model: &Model, symmetries: &[&Symmetry]) -> Starts {
    let supply = model.supply();
    let is_rare = model.tuning.rare_anchor;
    let partners = |way: Way, side: usize| supply[model.wanted(way, side)] as u64;
    // Every block starts with a neighbour on two sides of the anchor, so rare labels are best.
    let blocks = |kind: KindId| {
        let way = Way::of(kind, 0);
        let sides = model.sides;
        (0..sides).map(|side| partners(way, side) * partners(way, (side + 1) % sides)).sum::<u64>()
    };
    let rank = |&kind: &KindId| {
        (
            model.kinds[kind].pieces.len(),
            Reverse(model.kinds[kind].ways),
            is_rare.then(|| blocks(kind)),
        )
    };
    let Some(kind) = model.kinds.ids().min_by_key(rank) else { return Starts::default() };
    let mut ways: Vec<Way> = model.ways_of(kind).collect();
    ways.sort_by_key(|&way| {
        is_rare.then(|| partners(way, model.sides / 2 - 1) * partners(way, model.sides / 2))
    });
    let moves = || {
        ways.iter().flat_map(|&way| CellId::all(model.cells).map(move |cell| Move { cell, way }))
    };

    let is_moved_by_all =
        |mv: Move| symmetries[1..].iter().all(|symmetry| symmetry.moved(mv) != mv);
    let breaks_symmetry = model.tuning.symmetry_breaking
        && model.kinds[kind].pieces.len() == 1
        && moves().all(is_moved_by_all);
    let sectors = sectors(model);
    let mut is_covered: Per<CellId, u16> = Per::filled(model.cells, 0);
    let mut groups: BTreeMap<_, Vec<CellId>> = BTreeMap::new();
    for mv @ Move { cell, way } in moves() {
        if is_covered[cell] >> way.pose() & 1 == 0 {
            let place = ways.iter().position(|&other| other == way);
            groups
                .entry((place, way, model.board.cells()[cell.get()].points_up, sectors[cell]))
                .or_default()
                .push(cell);
            for image in
                symmetries.iter().filter(|_| breaks_symmetry).map(|symmetry| symmetry.moved(mv))
            {
                is_covered[image.cell] |= 1 << image.way.pose();
            }
        }
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|(_, homes)| Reverse(homes.len()));
    let starts =
        groups.into_iter().map(|((_, anchor, ..), homes)| Start::Floating { anchor, homes });
    Starts { starts: starts.collect(), breaks_symmetry }
}

/// For each cell, the direction in which it has room: one of four for squares, and else of six.
fn sectors(model: &Model) -> Per<CellId, u8> {
    let centres: Vec<[f64; 2]> = (0..model.cells).map(|cell| model.board.centre(cell)).collect();
    let is_square = model.board.shape() == Shape::Square;
    let hub = [0, 1].map(|axis| {
        let along = || centres.iter().map(|centre| centre[axis]);
        let mean = along().sum::<f64>() / model.cells as f64;
        if is_square {
            mean.max(along().fold(0.0, f64::max) - model.tuning.anchor_room)
        } else {
            mean
        }
    });
    let sector = |&[x, y]: &[f64; 2]| {
        // The nudge keeps a cell on a middle line from depending on rounding.
        let x = x - hub[0] - 0.01;
        let y = y - hub[1] - 0.003;
        let axes = if is_square { [x, y, 0.0] } else { [y, 1.732 * x + y, 1.732 * x - y] };
        axes.iter().fold(0, |sector, &side| sector << 1 | u8::from(side > 0.0))
    };
    centres.iter().map(sector).collect()
}
