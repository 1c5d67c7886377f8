//! The puzzle as every search sees it: kinds of piece, the ways each can lie, and where.
//!
//! Equal pieces are one *kind*, and poses that look alike are one *way*, so that a search meets
//! each picture once.

use std::collections::{BTreeMap, HashMap};

use super::board::Board;
use super::puzzle::{Label, Placement, Puzzle, source_side};

/// Labels renumbered from 0, by side; sides that the shape lacks hold 0.
pub(super) type Edges = [u16; 6];

/// A kind, and in the low four bits one of its ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Way(pub(super) u16);

impl Way {
    #[inline]
    pub(super) fn new(kind: usize, index: usize) -> Self {
        Self((kind << 4 | index) as u16)
    }

    #[inline]
    pub(super) fn kind(self) -> usize {
        usize::from(self.0 >> 4)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        usize::from(self.0 & 15)
    }
}

/// A way laid in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Move {
    pub(super) cell: u16,
    pub(super) way: Way,
}

pub(super) struct Kind {
    pub(super) pieces: Vec<usize>,
    pub(super) ways: usize,
}

pub(super) struct Model<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) board: &'a Board,
    pub(super) cells: usize,
    pub(super) sides: usize,
    pub(super) kinds: Vec<Kind>,
    pub(super) labels: Vec<Label>,
    pub(super) mates: Vec<u16>,
    pub(super) border: Option<u16>,
    /// Whether the rim needs every copy of the border label, which so cannot appear inside.
    pub(super) border_is_rim_only: bool,
    pub(super) way_showing: HashMap<Edges, Way>,
    /// For each set of rim sides that a cell has, and each kind: the ways that suit it, as bits.
    pub(super) ways_by_rim: BTreeMap<u8, Vec<u16>>,
    edges: Vec<Edges>,
    pieces: Vec<Edges>,
    /// `allowed[cell * kinds + kind]` has a bit for each way that suits the rim and the hints.
    allowed: Vec<u16>,
}

impl<'a> Model<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        let border = puzzle.rules().border;
        let borders = puzzle.pieces().iter().flatten().filter(|&&label| Some(label) == border);
        Self::with_border(
            puzzle,
            border.is_some() && borders.count() <= puzzle.board().rim_length(),
        )
    }

    pub(super) fn with_border(puzzle: &'a Puzzle, border_is_rim_only: bool) -> Self {
        let (board, border) = (puzzle.board(), puzzle.rules().border);
        let shown = puzzle.pieces().iter().flatten().copied();
        let mut labels: Vec<Label> =
            shown.chain(border).flat_map(|label| [label, puzzle.mate(label)]).collect();
        labels.sort_unstable();
        labels.dedup();
        let mut model = Self {
            puzzle,
            board,
            cells: board.cells().len(),
            sides: board.shape().sides(),
            kinds: Vec::new(),
            mates: labels.iter().map(|&label| number(&labels, puzzle.mate(label))).collect(),
            border: border.map(|border| number(&labels, border)),
            border_is_rim_only,
            ways_by_rim: BTreeMap::new(),
            way_showing: HashMap::new(),
            edges: Vec::new(),
            pieces: puzzle.pieces().iter().map(|piece| numbered(&labels, piece)).collect(),
            labels,
            allowed: Vec::new(),
        };
        (0..model.cells).for_each(|piece| model.add_piece(piece));
        model.apply_rim();
        model.apply_hints();
        model
    }

    fn posed(&self, piece: usize, (turn, flipped): (usize, bool)) -> Edges {
        let label = |side| self.pieces[piece][source_side(self.sides, side, turn, flipped)];
        std::array::from_fn(|side| if side < self.sides { label(side) } else { 0 })
    }

    fn add_piece(&mut self, piece: usize) {
        if let Some(way) = self.way_showing.get(&self.pieces[piece]) {
            return self.kinds[way.kind()].pieces.push(piece);
        }
        let (kind, mut ways) = (self.kinds.len(), 0);
        for pose in self.puzzle.poses() {
            let edges = self.posed(piece, pose);
            self.way_showing.entry(edges).or_insert_with(|| {
                self.edges.push(edges);
                ways += 1;
                Way::new(kind, ways - 1)
            });
        }
        self.edges.resize(usize::from(Way::new(kind + 1, 0).0), Edges::default());
        self.kinds.push(Kind { pieces: vec![piece], ways });
    }

    fn apply_rim(&mut self) {
        let mut by_rim = BTreeMap::new();
        let mut allowed = Vec::new();
        for cell in 0..self.cells {
            let rim = self.board.rim_sides(cell).fold(0u8, |rim, side| rim | 1 << side);
            let suits = |way: &Way| {
                self.border.is_none_or(|border| {
                    (0..self.sides).all(|side| {
                        match (rim >> side & 1 == 1, self.edges(*way)[side] == border) {
                            (true, is_border) => is_border,
                            (false, is_border) => !(is_border && self.border_is_rim_only),
                        }
                    })
                })
            };
            let mask = |kind| {
                self.ways_of(kind).filter(suits).fold(0, |mask, way| mask | 1 << way.index())
            };
            let masks: &Vec<u16> =
                by_rim.entry(rim).or_insert_with(|| (0..self.kinds.len()).map(mask).collect());
            allowed.extend_from_slice(masks);
        }
        (self.allowed, self.ways_by_rim) = (allowed, by_rim);
    }

    fn apply_hints(&mut self) {
        let kinds = self.kinds.len();
        for hint in self.puzzle.hints() {
            let mut wanted = vec![0; kinds];
            for edges in self.puzzle.hinted_edges(hint) {
                let way = self.way_showing[&numbered(&self.labels, &edges)];
                wanted[way.kind()] |= 1 << way.index();
            }
            for (allowed, wanted) in self.allowed[hint.cell * kinds..].iter_mut().zip(wanted) {
                *allowed &= wanted;
            }
        }
    }

    #[inline]
    pub(super) fn edges(&self, way: Way) -> &Edges {
        &self.edges[usize::from(way.0)]
    }

    pub(super) fn ways_of(&self, kind: usize) -> impl Iterator<Item = Way> + use<> {
        (0..self.kinds[kind].ways).map(move |index| Way::new(kind, index))
    }

    pub(super) fn ways(&self) -> impl Iterator<Item = Way> {
        (0..self.kinds.len()).flat_map(|kind| self.ways_of(kind))
    }

    /// One more than the largest [`Way`].
    pub(super) fn way_limit(&self) -> usize {
        self.edges.len()
    }

    /// For each kind, the ways in which it may lie in `cell`.
    pub(super) fn allowed(&self, cell: usize) -> &[u16] {
        &self.allowed[cell * self.kinds.len()..][..self.kinds.len()]
    }

    pub(super) fn allows(&self, cell: usize, way: Way) -> bool {
        self.allowed(cell)[way.kind()] >> way.index() & 1 == 1
    }

    /// Gives each move a piece of its kind, hinted cells their own.
    pub(super) fn placements(&self, moves: impl Iterator<Item = Move>) -> Vec<Placement> {
        let (mut hint_in, mut is_hinted) = (vec![None; self.cells], vec![false; self.cells]);
        for hint in self.puzzle.hints() {
            (hint_in[hint.cell], is_hinted[hint.piece]) = (Some(hint), true);
        }
        let mut loose: Vec<_> = self
            .kinds
            .iter()
            .map(|kind| kind.pieces.iter().filter(|&&piece| !is_hinted[piece]))
            .collect();
        let place = |Move { cell, way }| {
            let (cell, hint) = (usize::from(cell), hint_in[usize::from(cell)]);
            let piece =
                hint.map(|hint| hint.piece).or_else(|| loose[way.kind()].next().copied())?;
            let shown = |&pose: &_| self.posed(piece, pose) == *self.edges(way);
            let (turn, flipped) =
                hint.and_then(|hint| hint.pose).or_else(|| self.puzzle.poses().find(shown))?;
            Some(Placement { piece, cell, turn, flipped })
        };
        moves.filter_map(place).collect()
    }
}

fn number(labels: &[Label], label: Label) -> u16 {
    labels.partition_point(|&other| other < label) as u16
}

fn numbered(labels: &[Label], edges: &[Label]) -> Edges {
    std::array::from_fn(|side| edges.get(side).map_or(0, |&label| number(labels, label)))
}

/// The moves that make a picture, which is a way for each cell.
pub(super) fn moves_of(picture: &[Way]) -> impl Iterator<Item = Move> {
    (0..).zip(picture).map(|(cell, &way)| Move { cell, way })
}
