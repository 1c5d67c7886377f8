//! The puzzle as every search sees it: kinds of pieces, the ways each can lie, and where.
//!
//! Equal pieces are of one *kind*, and poses that look alike are one *way*, so that a search meets
//! each picture once.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashMapExt};

use super::index::{CellId, Id, KindId, LabelId, Move, Per, Picture, PieceId, Way};
use crate::tiles::puzzle::board::Board;
use crate::tiles::puzzle::checked::Puzzle;
use crate::tiles::puzzle::rules::{Label, Placement, Pose};
use crate::tiles::tuning::Tuning;

/// Labels by side; sides that the shape lacks hold label 0.
pub(crate) type Edges = [LabelId; 6];

/// For each kind, a bit for each of its ways.
pub(crate) type WaySet = Per<KindId, u16>;

/// What each side of a cell must show, because of the border or the frame.
pub(crate) type Rim = [Option<LabelId>; 6];

pub(crate) struct Kind {
    pub(crate) pieces: Vec<PieceId>,
    pub(crate) ways: usize,
}

/// Which labels may lie off the rim.
#[derive(Clone, Copy, PartialEq)]
enum Inside {
    AnyLabel,
    /// No label of which the rim needs every copy.
    NoRimLabel,
}

pub(crate) struct Model<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) tuning: &'static Tuning,
    pub(crate) board: &'a Board,
    pub(crate) cells: usize,
    pub(crate) sides: usize,
    pub(crate) kinds: Per<KindId, Kind>,
    pub(crate) labels: Per<LabelId, Label>,
    pub(crate) mates: Per<LabelId, LabelId>,
    pub(crate) border: Option<LabelId>,
    /// The labels of which the border or the frame needs every copy, and which so can lie nowhere else.
    pub(crate) rim_only: Vec<LabelId>,
    /// The way that has each [look](Self::look).
    pub(crate) way_showing: HashMap<Edges, Way>,
    /// Cells of one *class* allow the same ways. The first classes stand for what the rim asks
    /// of them, and each hinted cell has one of its own after those.
    pub(crate) rims: Vec<Rim>,
    pub(crate) classes: Vec<WaySet>,
    pub(crate) class_of: Per<CellId, usize>,
    edges: Per<Way, Edges>,
    looks: Per<Way, Edges>,
    /// The labels of the pieces and the frame that are later synonyms, in order.
    synonyms: Vec<Label>,
    pieces: Per<PieceId, Edges>,
    shown_pieces: Per<PieceId, Edges>,
}

impl<'a> Model<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, tuning: &'static Tuning) -> Self {
        let inside = if tuning.border_on_rim_only { Inside::NoRimLabel } else { Inside::AnyLabel };
        Self::build(puzzle, tuning, inside)
    }

    /// The model of a board with mismatches or holes, on which even the border may lie inside.
    pub(crate) fn with_any_label_inside(puzzle: &'a Puzzle, tuning: &'static Tuning) -> Self {
        Self::build(puzzle, tuning, Inside::AnyLabel)
    }

    fn build(puzzle: &'a Puzzle, tuning: &'static Tuning, inside: Inside) -> Self {
        let board = puzzle.board();
        let border = puzzle.rules().border;
        let frame = puzzle.rules().frame.iter().flatten();
        let on_rim = frame.clone().map(|&label| puzzle.first_synonym(label)).chain(border);
        let mut labels: Per<LabelId, Label> =
            puzzle.pieces().iter().flatten().copied().chain(on_rim).collect();
        labels.sort_unstable();
        labels.dedup();
        let mates: Vec<Label> = labels.iter().map(|&label| puzzle.mate(label)).collect();
        labels.extend(mates);
        labels.sort_unstable();
        labels.dedup();
        let mut synonyms = Vec::new();
        if puzzle.has_synonyms() {
            synonyms.extend(puzzle.shown_pieces().iter().flatten().chain(frame));
            synonyms.retain(|&label| puzzle.first_synonym(label) != label);
            synonyms.sort_unstable();
            synonyms.dedup();
        }
        let mut model = Self {
            puzzle,
            tuning,
            board,
            cells: board.cells().len(),
            sides: board.shape().sides(),
            kinds: Vec::new().into(),
            mates: labels.iter().map(|&label| number(&labels, puzzle.mate(label))).collect(),
            border: border.map(|border| number(&labels, border)),
            rim_only: Vec::new(),
            way_showing: HashMap::with_capacity(puzzle.pieces().len() * puzzle.poses().count()),
            rims: Vec::new(),
            classes: Vec::new(),
            class_of: Per::default(),
            edges: Per::default(),
            looks: Per::default(),
            synonyms,
            shown_pieces: Per::default(),
            pieces: puzzle.pieces().iter().map(|piece| numbered(&labels, piece)).collect(),
            labels,
        };
        let shown = |piece: &Vec<Label>| {
            let number = |side: usize| piece.get(side).map(|&label| model.shown_number(label));
            std::array::from_fn(|side| number(side).unwrap_or_default())
        };
        model.shown_pieces = puzzle.shown_pieces().iter().map(shown).collect();
        for piece in model.pieces.ids() {
            model.add_piece(piece);
        }
        model.apply_rim(inside);
        model.apply_hints();
        model
    }

    fn posed(&self, edges: &Edges, pose: Pose) -> Edges {
        let label = |side| edges[pose.own_side(self.sides, side)];
        std::array::from_fn(|side| if side < self.sides { label(side) } else { LabelId::default() })
    }

    fn add_piece(&mut self, piece: PieceId) {
        if let Some(way) = self.way_showing.get(&self.shown_pieces[piece]) {
            return self.kinds[way.kind()].pieces.push(piece);
        }
        let kind = KindId::new(self.kinds.len());
        let mut ways = 0;
        for pose in self.puzzle.poses() {
            let edges = self.posed(&self.pieces[piece], pose);
            let look = self.posed(&self.shown_pieces[piece], pose);
            self.way_showing.entry(look).or_insert_with(|| {
                self.edges.push(edges);
                self.looks.push(look);
                ways += 1;
                Way::of(kind, ways - 1)
            });
        }
        self.edges.resize(Way::of(kind, 15).get() + 1, Edges::default());
        self.looks.resize(self.edges.len(), Edges::default());
        self.kinds.push(Kind { pieces: vec![piece], ways });
    }

    fn way_of(&self, piece: usize, pose: Pose) -> Way {
        self.way_showing[&self.posed(&self.shown_pieces[PieceId::new(piece)], pose)]
    }

    pub(crate) fn number(&self, label: Label) -> LabelId {
        number(&self.labels, label)
    }

    /// Synonyms come after all other labels. No search sees their numbers.
    pub(crate) fn shown_number(&self, label: Label) -> LabelId {
        match self.synonyms.binary_search(&label) {
            Ok(at) => LabelId::new(self.labels.len() + at),
            Err(_) => self.number(label),
        }
    }

    /// What the rim asks of `cell`.
    pub(crate) fn rim(&self, cell: usize) -> Rim {
        let wanted = |side| self.puzzle.rim_label(cell, side).map(|label| self.number(label));
        std::array::from_fn(|side| (side < self.sides).then(|| wanted(side)).flatten())
    }

    /// How many edges of the rim need each label.
    pub(crate) fn demand(&self) -> Per<LabelId, usize> {
        let mut demand = Per::filled(self.labels.len(), 0);
        for label in (0..self.cells).flat_map(|cell| self.rim(cell)).flatten() {
            demand[label] += 1;
        }
        demand
    }

    pub(crate) fn has_spare(&self) -> bool {
        self.pieces.len() > self.cells
    }

    fn apply_rim(&mut self, inside: Inside) {
        let supply = self.supply();
        let demand = self.demand();
        let is_rim_only = |&label: &LabelId| {
            inside == Inside::NoRimLabel && demand[label] >= supply[label].max(1)
        };
        self.rim_only = self.labels.ids().filter(is_rim_only).collect();
        let mut class_of_rim = BTreeMap::new();
        for rim in (0..self.cells).map(|cell| self.rim(cell)).collect::<Vec<_>>() {
            let class = *class_of_rim.entry(rim).or_insert(self.rims.len());
            if class == self.rims.len() {
                self.rims.push(rim);
                self.classes
                    .push(self.kinds.ids().map(|kind| self.ways_on_rim(kind, &rim)).collect());
            }
            self.class_of.push(class);
        }
    }

    fn ways_on_rim(&self, kind: KindId, rim: &Rim) -> u16 {
        let suits = |&way: &Way| {
            let mut sides = self.edges(way).iter().zip(rim).take(self.sides);
            sides.all(|(label, wanted)| {
                wanted
                    .map_or(self.rim_only.binary_search(label).is_err(), |wanted| wanted == *label)
            })
        };
        self.ways_of(kind).filter(suits).fold(0, |mask, way| mask | 1 << way.pose())
    }

    fn apply_hints(&mut self) {
        for hint in self.puzzle.hints() {
            let cell = CellId::new(hint.cell);
            let mut wanted = WaySet::filled(self.kinds.len(), 0);
            let fewest_bare = self.puzzle.bare_edges_of_hint(hint);
            for placement in self.puzzle.hinted_placements(hint) {
                let way = self.way_of(hint.piece, placement.pose());
                let edges = self.puzzle.edges(&placement);
                let is_allowed = match fewest_bare {
                    0 => self.allows(cell, way),
                    _ => self.puzzle.bare_edges(hint.cell, &edges) == fewest_bare,
                };
                wanted[way.kind()] |= u16::from(is_allowed) << way.pose();
            }
            self.class_of[cell] = self.classes.len();
            self.classes.push(wanted);
        }
    }

    #[inline]
    pub(crate) fn edges(&self, way: Way) -> &Edges {
        &self.edges[way]
    }

    /// As [`edges`](Self::edges), but with synonyms told apart. Two ways may differ in this alone.
    pub(crate) fn look(&self, way: Way) -> &Edges {
        &self.looks[way]
    }

    /// The labels of a kind's pieces.
    pub(crate) fn labels_of(&self, kind: KindId) -> &[LabelId] {
        &self.edges(Way::of(kind, 0))[..self.sides]
    }

    /// What a neighbour must show to this side of `way`.
    #[inline]
    pub(crate) fn wanted(&self, way: Way, side: usize) -> LabelId {
        self.mates[self.edges(way)[side]]
    }

    /// How many edges of all the pieces show each label.
    pub(crate) fn supply(&self) -> Per<LabelId, usize> {
        let mut supply = Per::filled(self.labels.len(), 0);
        for &label in self.pieces.iter().flat_map(|edges| &edges[..self.sides]) {
            supply[label] += 1;
        }
        supply
    }

    pub(crate) fn is_hinted(&self, cell: CellId) -> bool {
        self.class_of[cell] >= self.rims.len()
    }

    pub(crate) fn hinted_cells(&self) -> impl Iterator<Item = CellId> + Clone {
        self.puzzle.hints().iter().map(|hint| CellId::new(hint.cell))
    }

    /// The chance that two edges fit, if they are drawn from all the pieces.
    pub(crate) fn agreement(&self) -> f64 {
        let supply = self.supply();
        let edges = (self.pieces.len() * self.sides) as f64;
        let partners =
            |(label, &count): (LabelId, &usize)| (count * supply[self.mates[label]]) as f64;
        supply.entries().map(partners).sum::<f64>() / (edges * edges)
    }

    /// About how many poses of all the pieces fit by chance into a hole with neighbours all round.
    pub(crate) fn chance_fillings(&self) -> f64 {
        let agreement = self.agreement();
        let poses = self.pieces.len() * self.puzzle.poses().count();
        (0..self.sides).fold(poses as f64, |fillings, _| fillings * agreement)
    }

    /// About how many pictures pieces with this supply of labels make by chance, if the rim is free.
    pub(crate) fn chance_pictures(&self) -> f64 {
        let agreement = self.agreement();
        // Logarithms would differ between machines. An overflow means very many, which is right.
        let is_earlier = |cell: CellId, side: usize| {
            self.neighbour(cell, side).is_some_and(|(other, _)| other < cell)
        };
        let poses = self.ways().count() as f64 / self.kinds.len() as f64;
        CellId::all(self.cells).fold(1.0, |pictures, cell| {
            let seams = (0..self.sides).filter(|&side| is_earlier(cell, side));
            seams.fold(pictures * poses * (self.pieces.len() - cell.get()) as f64, |pictures, _| {
                pictures * agreement
            })
        })
    }

    /// How many pieces each kind has.
    pub(crate) fn stock(&self) -> Per<KindId, u16> {
        self.kinds.iter().map(|kind| kind.pieces.len() as u16).collect()
    }

    /// The cell and the side that touch this side, or `None` on the rim.
    #[inline]
    pub(crate) fn neighbour(&self, cell: CellId, side: usize) -> Option<(CellId, usize)> {
        self.board.neighbour(cell.get(), side).map(|(other, facing)| (CellId::new(other), facing))
    }

    pub(crate) fn ways_of(&self, kind: KindId) -> impl Iterator<Item = Way> + Clone + use<> {
        (0..self.kinds[kind].ways).map(move |pose| Way::of(kind, pose))
    }

    pub(crate) fn ways(&self) -> impl Iterator<Item = Way> + Clone {
        self.kinds.ids().flat_map(|kind| self.ways_of(kind))
    }

    /// One more than the largest [`Way`].
    pub(crate) fn way_limit(&self) -> usize {
        self.edges.len()
    }

    /// The ways that suit the rim and the hints in `cell`.
    pub(crate) fn allowed(&self, cell: CellId) -> &WaySet {
        &self.classes[self.class_of[cell]]
    }

    pub(crate) fn allows(&self, cell: CellId, way: Way) -> bool {
        self.allowed(cell)[way.kind()] >> way.pose() & 1 == 1
    }

    /// Whether no way at all can lie in `cell`.
    pub(crate) fn is_barred(&self, cell: CellId) -> bool {
        self.allowed(cell).iter().all(|&ways| ways == 0)
    }

    /// The ways of a full board.
    pub(crate) fn picture(&self, placements: &[Placement]) -> Picture {
        let mut picture = Per::filled(self.cells, Way::default());
        for placement in placements {
            picture[CellId::new(placement.cell)] = self.way_of(placement.piece, placement.pose());
        }
        picture
    }

    /// Gives each move a piece of its kind, hinted cells their own.
    pub(crate) fn placements(&self, moves: impl Iterator<Item = Move>) -> Vec<Placement> {
        let mut hint_in: Per<CellId, _> = Per::filled(self.cells, None);
        let mut is_hinted: Per<PieceId, _> = Per::filled(self.pieces.len(), false);
        for hint in self.puzzle.hints() {
            hint_in[CellId::new(hint.cell)] = Some(hint);
            is_hinted[PieceId::new(hint.piece)] = true;
        }
        let loose =
            self.kinds.iter().map(|kind| kind.pieces.iter().filter(|&&piece| !is_hinted[piece]));
        let mut loose: Per<KindId, _> = loose.collect();
        let place = |Move { cell, way }| {
            let hint = hint_in[cell];
            let piece = hint
                .map(|hint| PieceId::new(hint.piece))
                .or_else(|| loose[way.kind()].next().copied())?;
            let shown = |&pose: &_| self.posed(&self.shown_pieces[piece], pose) == *self.look(way);
            let pose =
                hint.and_then(|hint| hint.pose).or_else(|| self.puzzle.poses().find(shown))?;
            Some(Placement::posed(piece.get(), cell.get(), pose))
        };
        moves.filter_map(place).collect()
    }
}

fn number(labels: &[Label], label: Label) -> LabelId {
    LabelId::new(labels.partition_point(|&other| other < label))
}

fn numbered(labels: &[Label], edges: &[Label]) -> Edges {
    std::array::from_fn(|side| {
        edges.get(side).map_or(LabelId::default(), |&label| number(labels, label))
    })
}
