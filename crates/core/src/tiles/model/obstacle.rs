//! Reasons, found by counting alone, why a puzzle can have no solution.

use std::collections::BTreeMap;

use super::index::{CellId, Id, KindId, LabelId, Per};
use super::merged::Model;
use crate::tiles::puzzle::checked::Puzzle;
use crate::tiles::puzzle::rules::Label;
use crate::tiles::tuning::Tuning;

/// A proof that there is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The border or the frame needs a label more often than the pieces have it. For a uniform
    /// border, that is the commonest one.
    ShortBorder {
        /// The label.
        label: Label,
        /// Its copies on the pieces.
        found: usize,
        /// The edges on the rim that need it.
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
        /// Each label in excess with its count, then its mate with its count. The counts
        /// leave out what the rim needs. A label that is its own mate has an odd count.
        labels: Vec<[(Label, usize); 2]>,
        /// Edges that may go without a partner: those of a free rim.
        spare: usize,
    },
    /// A piece suits the rim only in cells that hints have given to others.
    Displaced {
        /// The number of the piece.
        piece: usize,
    },
    /// A hint turns the border label inwards, though the rim needs every copy of it.
    BorderInside {
        /// The number of the hinted piece.
        piece: usize,
    },
    /// Round the rim, each label just clockwise of the border must meet one just anticlockwise
    /// of it, and they do not pair off.
    UnclosedBorder {
        /// Each label in excess with its count clockwise of the border, then its mate with its
        /// count anticlockwise of it.
        labels: Vec<[(Label, usize); 2]>,
        /// The pieces that would each even the count if they were listed the other way round.
        suspects: Vec<usize>,
    },
}

/// What rules out a solution without any search. There may be none for all that.
/// Takes about linear time, and with hints quadratic.
pub fn obstacles(puzzle: &Puzzle) -> Vec<Obstacle> {
    if is_plainly_unrefuted(puzzle) {
        return Vec::new();
    }
    obstacles_in(&Model::new(puzzle, Tuning::DEFAULT))
}

/// Whether the rim is free, and can take all the edges that lack a partner. This spares most small
/// puzzles a model, which would take longer than their search.
fn is_plainly_unrefuted(puzzle: &Puzzle) -> bool {
    if puzzle.has_fixed_rim() || puzzle.has_open_border() || !puzzle.hints().is_empty() {
        return false;
    }
    let mut supply = [0_usize; 64];
    for &label in puzzle.pieces().iter().flatten() {
        let Some(supply) = supply.get_mut(label as usize) else { return false };
        *supply += 1;
    }
    let shown = (0..).zip(supply).filter(|&(_, count)| count > 0);
    let excess = shown.map(|(label, count)| match puzzle.mate(label) {
        mate if mate == label => count % 2,
        mate => count.saturating_sub(supply.get(mate as usize).copied().unwrap_or(0)),
    });
    excess.sum::<usize>() <= puzzle.board().rim_length()
}

pub(crate) fn obstacles_in(model: &Model) -> Vec<Obstacle> {
    let mut supply = model.supply();
    let mut demand = model.demand();
    let mut obstacles = Vec::new();
    let rim = model.board.rim_length();
    let mut spare = model.board.rim_length();
    let commonest = supply.ids().max_by_key(|&label| supply[label]).unwrap_or_default();
    if model.puzzle.has_open_border() && supply[commonest] < rim {
        demand = supply.ids().map(|label| if label == commonest { rim } else { 0 }).collect();
    }
    for (label, &needed) in demand.entries() {
        if supply[label] < needed {
            obstacles.push(Obstacle::ShortBorder {
                label: model.labels[label],
                found: supply[label],
                needed,
            });
        }
        supply[label] = supply[label].saturating_sub(needed);
        spare -= needed;
    }
    obstacles.extend(model.border.into_iter().flat_map(|border| border_obstacles(model, border)));
    // The counts below hold only if every piece is laid.
    if model.has_spare() || model.puzzle.has_open_border() && !obstacles.is_empty() {
        return obstacles;
    }

    let mut labels = Vec::new();
    let mut excess = 0;
    for (label, &mate) in model.mates.entries() {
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
    // A mistyped label upsets the border too, but is the better reason.
    if obstacles.is_empty() {
        obstacles.extend(unclosed_border(model.puzzle));
    }
    obstacles
}

fn border_obstacles(model: &Model, border: LabelId) -> Vec<Obstacle> {
    let mut cells = [0; 7];
    // For each kind, the numbers of rim edges of the cells that it suits, as bits.
    let mut suits: Per<KindId, u8> = Per::filled(model.kinds.len(), 0);
    for cell in 0..model.cells {
        cells[model.board.rim_sides(cell).count()] += 1;
    }
    for (rim, ways) in model.rims.iter().zip(&model.classes) {
        for (suits, &ways) in suits.iter_mut().zip(ways.iter()) {
            *suits |= u8::from(ways != 0) << rim.iter().flatten().count();
        }
    }
    let mut obstacles = hint_obstacles(model, &suits);
    let lays_all = !model.has_spare();
    for (kind, stock) in model.kinds.entries().filter(|&(kind, _)| suits[kind] == 0 && lays_all) {
        let edges = model.labels_of(kind);
        let half = model.sides / 2;
        let opposite = model.sides != 3
            && (0..half).any(|side| edges[side] == border && edges[side + half] == border);
        obstacles.push(Obstacle::Homeless { piece: stock.pieces[0].get(), opposite });
    }
    for rim_sides in (1..=model.sides).rev() {
        let pieces = |wanted: &dyn Fn(u8) -> bool| -> usize {
            model
                .kinds
                .iter()
                .zip(suits.iter())
                .filter(|&(_, &suits)| wanted(suits))
                .map(|(kind, _)| kind.pieces.len())
                .sum()
        };
        let found = pieces(&|suits| suits >> rim_sides & 1 == 1);
        let needed = cells[rim_sides];
        if found < needed || lays_all && pieces(&|suits| suits == 1 << rim_sides) > needed {
            obstacles.push(Obstacle::RimPieces { rim_sides, found, needed });
        }
    }
    obstacles
}

/// What only the hints are to blame for. `suits` is 0 for the kinds that the border rules out.
fn hint_obstacles(model: &Model, suits: &Per<KindId, u8>) -> Vec<Obstacle> {
    let hints = model.puzzle.hints();
    let inwards = hints.iter().filter(|hint| model.is_barred(CellId::new(hint.cell)));
    let mut obstacles: Vec<_> =
        inwards.map(|hint| Obstacle::BorderInside { piece: hint.piece }).collect();
    for (kind, stock) in model.kinds.entries().filter(|&(kind, _)| suits[kind] != 0) {
        let is_loose = |piece: &usize| hints.iter().all(|hint| hint.piece != *piece);
        if !hints.is_empty()
            && !model.has_spare()
            && CellId::all(model.cells).all(|cell| model.allowed(cell)[kind] == 0)
        {
            obstacles.extend(
                stock
                    .pieces
                    .iter()
                    .map(|piece| piece.get())
                    .find(is_loose)
                    .map(|piece| Obstacle::Displaced { piece }),
            );
        }
    }
    obstacles
}

/// Counts round the rim. That is sound if every border label lies on the rim, no piece is turned
/// over, and each seam that starts at the rim has a rim side next to it in both of its cells.
fn unclosed_border(puzzle: &Puzzle) -> Option<Obstacle> {
    let board = puzzle.board();
    let sides = puzzle.board().shape().sides();
    let border = puzzle.rules().border.filter(|_| !puzzle.rules().flip)?;
    let is_rim = |cell: usize, side: usize| board.neighbour(cell, side % sides).is_none();
    let is_even =
        (0..board.cells().len() * sides).map(|at| (at / sides, at % sides)).all(|(cell, side)| {
            (board.neighbour(cell, side)).is_none_or(|(other, facing)| {
                is_rim(cell, side + sides - 1) == is_rim(other, facing + 1)
            })
        });
    let borders = puzzle.pieces().iter().flatten().filter(|&&label| label == border).count();
    if !is_even || borders != board.rim_length() {
        return None;
    }

    // The labels `step` sides clockwise of a border label.
    let beside = |piece: &[Label], step: usize| -> Vec<Label> {
        let labels = (0..sides)
            .filter(|&side| piece[side] == border)
            .map(|side| piece[(side + step) % sides]);
        labels.filter(|&label| label != border).collect()
    };
    // For each label: how often it is clockwise of the border, and how often its mate anticlockwise.
    let mut tally: BTreeMap<Label, [isize; 2]> = BTreeMap::new();
    let add = |tally: &mut BTreeMap<Label, [isize; 2]>,
               piece: &[Label],
               [after, before]: [usize; 2],
               times: isize| {
        for label in beside(piece, after) {
            tally.entry(label).or_default()[0] += times;
        }
        for label in beside(piece, before) {
            tally.entry(puzzle.mate(label)).or_default()[1] += times;
        }
    };
    let clockwise = [1, sides - 1];
    let mirrored = [sides - 1, 1];
    for piece in puzzle.pieces() {
        add(&mut tally, piece, clockwise, 1);
    }
    tally.retain(|_, [after, before]| after != before);
    let is_suspect = |&piece: &usize| {
        let mut tally = tally.clone();
        add(&mut tally, &puzzle.pieces()[piece], clockwise, -1);
        add(&mut tally, &puzzle.pieces()[piece], mirrored, 1);
        tally.values().all(|[after, before]| after == before)
    };
    let excess = tally.iter().filter(|(_, [after, before])| after > before);
    let labels: Vec<_> = excess
        .map(|(&label, &[after, before])| {
            [(label, after as usize), (puzzle.mate(label), before as usize)]
        })
        .collect();
    (!labels.is_empty()).then(|| Obstacle::UnclosedBorder {
        labels,
        suspects: (0..puzzle.pieces().len()).filter(is_suspect).collect(),
    })
}
