//! Assigning the pieces to groups of cells, so that as much of the rim as can be is as the rules ask.
//!
//! A *group* is cells that ask the same of a piece: the corners, the edges and the inside of a
//! board with a border, or one hinted cell. Each group gets at least as many pieces as it has cells, so a search that keeps
//! to the assignment never runs out.

use std::collections::BTreeSet;

use crate::random::Random;
use crate::tiles::model::index::{CellId, Id, KindId, Per, Picture, Way};
use crate::tiles::model::merged::{Model, Rim};
use crate::tiles::tuning::BestTuning;

/// The pieces of one kind in one group.
#[derive(Clone, Copy)]
pub(crate) struct Pile {
    pub(crate) kind: KindId,
    pub(crate) group: usize,
    pub(crate) count: u16,
}

#[derive(Clone)]
pub(crate) struct Assignment<'a> {
    pub(crate) model: &'a Model<'a>,
    pub(crate) tuning: &'static BestTuning,
    pub(crate) piles: Vec<Pile>,
    pub(crate) group_of: Per<CellId, usize>,
    /// The rim edges that cannot show the border for lack of pieces. No board has fewer.
    pub(crate) bare_edges: usize,
    /// Whether every board with that few keeps to this assignment.
    pub(crate) is_forced: bool,
    /// Whether a group has pieces that do not suit some of its cells, so that a search can run out.
    is_relaxed: bool,
}

/// How many sides do not show what the `rim` asks.
fn bare(model: &Model, rim: &Rim, way: Way) -> usize {
    model
        .edges(way)
        .iter()
        .zip(rim)
        .filter(|&(&label, wanted)| wanted.is_some_and(|wanted| wanted != label))
        .count()
}

/// The piles of `pieces`, each given by its group and its kind.
fn piles(mut pieces: Vec<(usize, KindId)>) -> Vec<Pile> {
    pieces.sort_unstable();
    let pile = |twins: &[(usize, KindId)]| Pile {
        group: twins[0].0,
        kind: twins[0].1,
        count: twins.len() as u16,
    };
    pieces.chunk_by(|a, b| a == b).map(pile).collect()
}

impl<'a> Assignment<'a> {
    /// `model` must allow the border label inside. `random` picks among equally good assignments.
    pub(crate) fn new(model: &'a Model, tuning: &'static BestTuning, random: &mut Random) -> Self {
        let least_bare = |rim: &Rim, kind| {
            model.ways_of(kind).map(|way| bare(model, rim, way)).min().unwrap_or(0) as isize
        };
        let mut costs: Vec<Per<KindId, isize>> = Vec::new();
        let mut room: Vec<usize> = Vec::new();
        let mut group_of_class = Vec::new();
        for rim in &model.rims {
            let own: Per<KindId, isize> =
                model.kinds.ids().map(|kind| least_bare(rim, kind)).collect();
            group_of_class
                .push(costs.iter().position(|other| *other == own).unwrap_or(costs.len()));
            if !costs.contains(&own) {
                costs.push(own);
                room.push(0);
            }
        }
        // The spare pieces are a group without cells, which takes any piece.
        let spare = costs.len();
        costs.push(Per::filled(model.kinds.len(), 0));
        room.push(model.puzzle.pieces().len() - model.cells);
        let mut stock = model.stock();
        let mut hinted = Vec::new();
        let group_of =
            CellId::all(model.cells).map(|cell| match group_of_class.get(model.class_of[cell]) {
                Some(&group) => {
                    room[group] += 1;
                    group
                }
                None => {
                    let kind = KindId::new(
                        model.allowed(cell).iter().position(|&ways| ways != 0).unwrap_or(0),
                    );
                    stock[kind] -= 1;
                    hinted.push(Pile { kind, group: costs.len() + hinted.len(), count: 1 });
                    costs.len() + hinted.len() - 1
                }
            });
        let group_of = group_of.collect();
        let mut pieces: Vec<_> = stock
            .entries()
            .flat_map(|(kind, &count)| std::iter::repeat_n(kind, count.into()))
            .collect();
        random.shuffle(&mut pieces);
        let mut members = cheapest_groups(&pieces, &costs, &room);
        // A spare piece may stand in wherever it leaves nothing bare, and is of most use where few do.
        let takers: Vec<_> =
            costs.iter().map(|costs| costs.iter().filter(|&&cost| cost == 0).count()).collect();
        for kind in std::mem::take(&mut members[spare]) {
            let groups = (0..spare).filter(|&group| room[group] > 0 && costs[group][kind] == 0);
            members[groups.min_by_key(|&group| takers[group]).unwrap_or(spare)].push(kind);
        }
        let assigned = members
            .into_iter()
            .enumerate()
            .flat_map(|(group, kinds)| kinds.into_iter().map(move |kind| (group, kind)));
        let assigned: Vec<_> = assigned.into_iter().collect();
        let bare_edges = assigned.iter().map(|&(group, kind)| costs[group][kind] as usize).sum();
        let holds_rim = bare_edges + model.puzzle.fixed_bare_edges() == 0;
        let is_exact = |border| holds_rim && model.supply()[border] == model.board.rim_length();
        Self {
            model,
            tuning,
            piles: [hinted, piles(assigned)].concat(),
            group_of,
            bare_edges,
            is_relaxed: false,
            is_forced: !model.puzzle.has_fixed_rim()
                || model.border.is_some_and(is_exact) && !model.has_spare(),
        }
    }

    /// The bare edges, with those that hints or the frame leave bare.
    pub(crate) fn all_bare_edges(&self) -> usize {
        self.bare_edges + self.model.puzzle.fixed_bare_edges()
    }

    /// With one group for all cells but those that `stay`.
    fn merged(&self, stay: impl Fn(CellId) -> bool) -> Self {
        let kept = BTreeSet::from_iter(
            self.group_of.entries().filter(|&(cell, _)| stay(cell)).map(|(_, &group)| group),
        );
        let merged = |group: usize| if kept.contains(&group) { group + 1 } else { 0 };
        let pieces = self.piles.iter().flat_map(|pile| {
            std::iter::repeat_n((merged(pile.group), pile.kind), pile.count.into())
        });
        Self {
            piles: piles(pieces.collect()),
            group_of: self.group_of.iter().map(|&group| merged(group)).collect(),
            ..*self
        }
    }

    /// For the exact search, which must meet every board: only hints stay where they are.
    pub(crate) fn complete(&self) -> Self {
        if self.is_forced { self.clone() } else { self.merged(|cell| self.model.is_hinted(cell)) }
    }

    /// For a beam, where the rim can hold in many ways, and the choice of one would tie its hands. Corners
    /// keep their pieces, since few others would do.
    pub(crate) fn relaxed(&self) -> Option<Self> {
        let model = self.model;
        let stay = |cell: CellId| {
            model.is_hinted(cell) || model.rim(cell.get()).iter().flatten().count() > 1
        };
        let is_worthwhile =
            self.tuning.relaxed_assignment && !self.is_forced && self.bare_edges == 0;
        is_worthwhile.then(|| Self { is_relaxed: true, ..self.merged(stay) })
    }

    /// For the exact search of some `cells` without a hint, with the pieces that `picture` has there.
    pub(crate) fn of_region(&self, cells: &[CellId], picture: &Picture) -> Self {
        let group_of =
            if self.is_forced { self.group_of.clone() } else { Per::filled(self.model.cells, 0) };
        let piles =
            piles(cells.iter().map(|&cell| (group_of[cell], picture[cell].kind())).collect());
        let bare_edges =
            cells.iter().filter_map(|&cell| self.bare_edges_of(cell, picture[cell])).sum();
        Self { piles, group_of, bare_edges, ..*self }
    }

    /// How many rim edges `way` leaves bare in `cell`, or `None` if a hint forbids it there.
    pub(crate) fn bare_edges_of(&self, cell: CellId, way: Way) -> Option<usize> {
        match self.model.rims.get(self.model.class_of[cell]) {
            Some(rim) => Some(bare(self.model, rim, way)),
            None => self.model.allows(cell, way).then_some(0),
        }
    }

    /// The piles that may lie in `cell`, each in its ways that leave the least of the rim bare.
    pub(crate) fn candidates(&self, cell: CellId) -> impl Iterator<Item = (usize, Way)> {
        let piles = self
            .piles
            .iter()
            .enumerate()
            .filter(move |(_, pile)| pile.group == self.group_of[cell]);
        piles.flat_map(move |(index, pile)| {
            let ways = self.model.ways_of(pile.kind);
            let least = ways
                .clone()
                .filter_map(|way| self.bare_edges_of(cell, way))
                .min()
                .map(|least| if self.is_relaxed { 0 } else { least });
            ways.filter(move |&way| self.bare_edges_of(cell, way) == least)
                .map(move |way| (index, way))
        })
    }
}

/// The pieces of each group at the least total cost. Each new piece takes the cheapest chain of
/// pieces that make room for one another, which keeps the assignment so far a cheapest one.
fn cheapest_groups(
    pieces: &[KindId],
    costs: &[Per<KindId, isize>],
    room: &[usize],
) -> Vec<Vec<KindId>> {
    let mut members = vec![Vec::new(); costs.len()];
    for &piece in pieces {
        // For each group: the cost of adding one piece to it, and which piece of which group that is.
        let mut chains: Vec<(isize, Option<(usize, usize)>)> =
            costs.iter().map(|costs| (costs[piece], None)).collect();
        let cheapest_open = |chains: &[(isize, _)], members: &[Vec<_>]| {
            (0..room.len())
                .filter(|&group| members[group].len() < room[group])
                .min_by_key(|&group| chains[group].0)
        };
        let mut may_improve = cheapest_open(&chains, &members).map(|group| chains[group].0)
            > chains.iter().map(|chain| chain.0).min();
        while std::mem::take(&mut may_improve) {
            for (from, pieces) in members.iter().enumerate() {
                for ((at, &moved), to) in pieces
                    .iter()
                    .enumerate()
                    .flat_map(|held| (0..costs.len()).map(move |to| (held, to)))
                {
                    let cost = chains[from].0 + costs[to][moved] - costs[from][moved];
                    if cost < chains[to].0 {
                        chains[to] = (cost, Some((from, at)));
                        may_improve = true;
                    }
                }
            }
        }
        let Some(mut group) = cheapest_open(&chains, &members) else { break };
        while let Some((from, at)) = chains[group].1 {
            let moved = members[from].swap_remove(at);
            members[group].push(moved);
            group = from;
        }
        members[group].push(piece);
    }
    members
}
