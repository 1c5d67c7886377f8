//! A plain counter: it tries every piece in every pose in every cell, and finds the board's
//! symmetries from its coordinates.

use std::collections::BTreeSet;

use crate::tiles::Pose;
use crate::tiles::{Label, Placement, Puzzle};

/// The labels of all cells, side by side.
pub(super) type Picture = Vec<Label>;

/// Whether two edges may touch, by the pairs as they were given.
fn agree(puzzle: &Puzzle, a: Label, b: Label) -> bool {
    let pairs = &puzzle.rules().pairs;
    let is_paired = pairs.iter().any(|pair| pair.0 == a || pair.1 == a);
    if is_paired { pairs.contains(&(a, b)) || pairs.contains(&(b, a)) } else { a == b }
}

/// Whether `placement` breaks no rule, given what the cells before it show.
fn fits(puzzle: &Puzzle, shown: &[Option<Vec<Label>>], placement: &Placement) -> bool {
    let hinted = puzzle.hints().iter().all(|hint| {
        (hint.piece == placement.piece) == (hint.cell == placement.cell)
            && (hint.cell != placement.cell
                || hint.pose.is_none_or(|pose| pose == placement.pose()))
    });
    let agrees = |(side, label): (usize, Label)| match puzzle
        .board()
        .neighbour(placement.cell, side)
    {
        Some((cell, facing)) => {
            shown[cell].as_ref().is_none_or(|edges| agree(puzzle, edges[facing], label))
        }
        None => {
            let first = shown.iter().enumerate().find_map(|(cell, edges)| {
                Some(edges.as_ref()?[puzzle.board().rim_sides(cell).next()?])
            });
            let own = puzzle
                .board()
                .rim_sides(placement.cell)
                .next()
                .map(|side| puzzle.shown(placement)[side]);
            let border =
                puzzle.rules().border.or(first.or(own).filter(|_| puzzle.rules().uniform_border));
            border.is_none_or(|border| border == label)
                && puzzle
                    .frame_at(placement.cell, side)
                    .is_none_or(|printed| agree(puzzle, printed, label))
        }
    };
    hinted && puzzle.shown(placement).into_iter().enumerate().all(agrees)
}

/// Checks every rule, and returns the picture of what is laid.
pub(super) fn checked(puzzle: &Puzzle, placements: &[Placement]) -> Picture {
    let mut shown = vec![None; puzzle.board().cells().len()];
    for placement in placements {
        assert!(puzzle.poses().any(|pose| pose == placement.pose()));
        assert!(
            shown[placement.cell].is_none() && fits(puzzle, &shown, placement),
            "{placement:?} in {puzzle:?}"
        );
        shown[placement.cell] = Some(puzzle.shown(placement));
    }
    assert_eq!(
        placements.iter().map(|placement| placement.piece).collect::<BTreeSet<_>>().len(),
        placements.len()
    );
    shown.into_iter().flatten().flatten().collect()
}

struct Filler<'a> {
    puzzle: &'a Puzzle,
    shown: Vec<Option<Vec<Label>>>,
    used: Vec<bool>,
    pictures: BTreeSet<Picture>,
    nodes_left: usize,
}

impl Filler<'_> {
    fn fill(&mut self, cell: usize, holes: usize) -> Option<()> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        if cell == self.shown.len() {
            self.pictures.insert(self.shown.iter().flatten().flatten().copied().collect());
            return Some(());
        }
        let mut tried = BTreeSet::new();
        for piece in 0..self.used.len() {
            for Pose { turn, flipped } in self.puzzle.poses() {
                let placement = Placement { piece, cell, turn, flipped };
                if !self.used[piece]
                    && fits(self.puzzle, &self.shown, &placement)
                    && tried.insert(self.puzzle.shown(&placement))
                {
                    self.used[piece] = true;
                    self.shown[cell] = Some(self.puzzle.shown(&placement));
                    self.fill(cell + 1, holes)?;
                    self.used[piece] = false;
                    self.shown[cell] = None;
                }
            }
        }
        if holes > 0 { self.fill(cell + 1, holes - 1) } else { Some(()) }
    }
}

const MOST_NODES: usize = 15_000;

/// A finished search, unless that takes too long.
fn filled(puzzle: &Puzzle, holes: usize) -> Option<Filler<'_>> {
    let cells = puzzle.board().cells().len();
    let mut filler = Filler {
        puzzle,
        shown: vec![None; cells],
        used: vec![false; puzzle.pieces().len()],
        pictures: BTreeSet::new(),
        nodes_left: MOST_NODES,
    };
    filler.fill(0, holes).map(|()| filler)
}

/// Every picture with at most `holes` empty cells.
pub(super) fn pictures(puzzle: &Puzzle, holes: usize) -> Option<BTreeSet<Picture>> {
    Some(filled(puzzle, holes)?.pictures)
}

/// The nodes of the search, without the empty board.
pub(super) fn partial_layouts(puzzle: &Puzzle) -> Option<usize> {
    Some(MOST_NODES - filled(puzzle, 0)?.nodes_left - 1)
}

/// Every way to lay the real pieces, unless that takes too long.
pub(super) fn arrangements(puzzle: &Puzzle) -> Option<u64> {
    fn fill(
        puzzle: &Puzzle,
        shown: &mut [Option<Vec<Label>>],
        used: &mut Vec<usize>,
        nodes: &mut usize,
    ) -> Option<u64> {
        let cell = used.len();
        let mut count = 0;
        *nodes = nodes.checked_sub(1)?;
        if cell == shown.len() {
            return Some(1);
        }
        for (piece, Pose { turn, flipped }) in (0..puzzle.pieces().len())
            .flat_map(|piece| puzzle.poses().map(move |pose| (piece, pose)))
        {
            let placement = Placement { piece, cell, turn, flipped };
            if !used.contains(&piece) && fits(puzzle, shown, &placement) {
                shown[cell] = Some(puzzle.shown(&placement));
                used.push(piece);
                count += fill(puzzle, shown, used, nodes)?;
                shown[cell] = None;
                used.pop();
            }
        }
        Some(count)
    }
    fill(puzzle, &mut vec![None; puzzle.board().cells().len()], &mut Vec::new(), &mut 5000)
}

/// The allowed motions of the board, as permutations of a picture.
pub(super) struct Turns(pub(super) Vec<Vec<usize>>);

impl Turns {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let board = puzzle.board();
        let rules = puzzle.rules();
        let sides = puzzle.board().shape().sides();
        let point = |at: usize| {
            [0, 1].map(|axis| {
                board.centre(at / sides)[axis] + board.normal(at / sides, at % sides)[axis] / 10.0
            })
        };
        let points: Vec<[f64; 2]> = (0..board.cells().len() * sides).map(point).collect();
        let middle = [0, 1]
            .map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64);
        let mut turns = Vec::new();
        for (hours, mirror) in (0..12).flat_map(|hours| [(hours, 1.0), (hours, -1.0)]) {
            let (sin, cos) = (f64::from(hours) * 30.0).to_radians().sin_cos();
            let source = |&[x, y]: &[f64; 2]| {
                let x = (x - middle[0]) * mirror;
                let y = y - middle[1];
                let (x, y) = (middle[0] + x * cos - y * sin, middle[1] + x * sin + y * cos);
                points.iter().position(|other| (other[0] - x).hypot(other[1] - y) < 1e-6)
            };
            if (hours, mirror) == (0, 1.0) || rules.turn && (rules.flip || mirror > 0.0) {
                turns.extend(points.iter().map(source).collect::<Option<Vec<usize>>>());
            }
        }
        // What the hints allow, as the labels that each hinted cell may show at each place.
        let hinted = |turn: &[usize]| -> BTreeSet<BTreeSet<BTreeSet<(usize, Label)>>> {
            let spots = |cell: usize, edges: Vec<Label>| {
                edges
                    .into_iter()
                    .enumerate()
                    .map(|(side, label)| (turn[cell * sides + side], label))
                    .collect()
            };
            let poses = |hint: &crate::tiles::Hint| {
                puzzle
                    .hinted_placements(hint)
                    .filter(|placement| puzzle.suits_rim(hint.cell, &puzzle.edges(placement)))
                    .map(|placement| spots(hint.cell, puzzle.shown(&placement)))
                    .collect()
            };
            puzzle.hints().iter().map(poses).collect()
        };
        let printed = |at: usize| puzzle.frame_at(at / sides, at % sides);
        turns.retain(|turn| {
            turn.iter().enumerate().all(|(at, &source)| printed(at) == printed(source))
        });
        let unmoved = hinted(&turns[0]);
        turns.retain(|turn| hinted(turn) == unmoved);
        Self(turns)
    }

    pub(super) fn least(&self, picture: &Picture) -> Picture {
        self.0.iter().map(|turn| turn.iter().map(|&at| picture[at]).collect()).min().unwrap()
    }
}
