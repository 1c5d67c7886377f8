//! Reasons, found by counting alone, why a puzzle can have no solution.

use super::model::{Model, Way};
use super::puzzle::{Label, Puzzle};

/// A proof that there is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The rim has more edges than there are border labels.
    ShortBorder {
        /// Border labels on the pieces.
        found: usize,
        /// Edges on the rim.
        needed: usize,
    },
    /// A piece can lie nowhere, because of where it has the border label.
    Homeless {
        /// The number of the piece.
        piece: usize,
        /// Whether it has that label on two opposite sides.
        opposite: bool,
    },
    /// Too few or too many pieces suit the cells with this many edges on the rim.
    RimPieces {
        /// Edges on the rim: 2 for the corners of a rectangle.
        rim_sides: usize,
        /// Pieces that suit such a cell.
        found: usize,
        /// Such cells.
        needed: usize,
    },
    /// More edges lack a partner than the rim can take.
    Unmatched {
        /// Each label in excess with its count, then its mate with its count. The border's count
        /// leaves out the rim. A label that is its own mate has an odd count.
        labels: Vec<[(Label, usize); 2]>,
        /// Edges that may go without a partner: those of a free rim.
        spare: usize,
    },
}

/// What rules out a solution without any search. There may be none for all that.
pub fn obstacles(puzzle: &Puzzle) -> Vec<Obstacle> {
    obstacles_in(&Model::new(puzzle))
}

pub(super) fn obstacles_in(model: &Model) -> Vec<Obstacle> {
    let mut supply = vec![0usize; model.labels.len()];
    for (kind, stock) in model.kinds.iter().enumerate() {
        for &label in &model.edges(Way::new(kind, 0))[..model.sides] {
            supply[usize::from(label)] += stock.pieces.len();
        }
    }
    let (mut obstacles, mut spare) = (Vec::new(), model.board.rim_length());
    if let Some(border) = model.border {
        let (found, needed) = (supply[usize::from(border)], std::mem::take(&mut spare));
        if found < needed {
            obstacles.push(Obstacle::ShortBorder { found, needed });
        }
        supply[usize::from(border)] = found.saturating_sub(needed);
        obstacles.extend(frame_obstacles(model, border));
    }

    let (mut labels, mut excess) = (Vec::new(), 0);
    for (label, &mate) in model.mates.iter().enumerate() {
        let mate = usize::from(mate);
        let unmatched = if label == mate {
            supply[label] % 2
        } else {
            supply[label].saturating_sub(supply[mate])
        };
        if unmatched > 0 {
            labels.push([label, mate].map(|label| (model.labels[label], supply[label])));
            excess += unmatched;
        }
    }
    if excess > spare {
        obstacles.push(Obstacle::Unmatched { labels, spare });
    }
    obstacles
}

fn frame_obstacles(model: &Model, border: u16) -> Vec<Obstacle> {
    let mut cells = [0; 7];
    // For each kind, the numbers of rim edges of the cells that it suits, as bits.
    let mut suits = vec![0u8; model.kinds.len()];
    for cell in 0..model.cells {
        let rim_sides = model.board.rim_sides(cell).count();
        cells[rim_sides] += 1;
        for (suits, &allowed) in suits.iter_mut().zip(model.allowed(cell)) {
            *suits |= u8::from(allowed != 0) << rim_sides;
        }
    }
    let mut obstacles = Vec::new();
    for (kind, stock) in model.kinds.iter().enumerate().filter(|&(kind, _)| suits[kind] == 0) {
        let (edges, half) = (model.edges(Way::new(kind, 0)), model.sides / 2);
        let opposite = model.sides != 3
            && (0..half).any(|side| edges[side] == border && edges[side + half] == border);
        obstacles.push(Obstacle::Homeless { piece: stock.pieces[0], opposite });
    }
    for rim_sides in (1..=model.sides).rev() {
        let pieces = |wanted: &dyn Fn(u8) -> bool| -> usize {
            model
                .kinds
                .iter()
                .zip(&suits)
                .filter(|&(_, &suits)| wanted(suits))
                .map(|(kind, _)| kind.pieces.len())
                .sum()
        };
        let (found, needed) = (pieces(&|suits| suits >> rim_sides & 1 == 1), cells[rim_sides]);
        if found < needed || pieces(&|suits| suits == 1 << rim_sides) > needed {
            obstacles.push(Obstacle::RimPieces { rim_sides, found, needed });
        }
    }
    obstacles
}
