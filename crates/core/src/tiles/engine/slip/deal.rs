//! Dealing the pieces to groups of cells, so that as much of the rim as can be shows the border.
//!
//! A *group* is cells that ask the same of a piece: the corners, the edges and the inside of a
//! frame, or one hinted cell. Each group gets at least as many pieces as it has cells, so a search that keeps
//! to the deal never runs out.

use crate::random::Random;
use crate::tiles::model::index::{CellId, Id, Per, StackId, Way};
use crate::tiles::model::merged::{Model, Rim};

/// The pieces of one stack in one group.
#[derive(Clone, Copy)]
pub(crate) struct Lot {
    pub(crate) stack: StackId,
    pub(crate) group: usize,
    pub(crate) count: u16,
}

pub(crate) struct Deal<'a> {
    pub(crate) model: &'a Model<'a>,
    pub(crate) lots: Vec<Lot>,
    pub(crate) group_of: Per<CellId, usize>,
    /// The rim edges that cannot show the border. No board has fewer.
    pub(crate) bare_edges: usize,
    /// Whether every board with that few keeps to this deal.
    pub(crate) is_forced: bool,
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

impl<'a> Deal<'a> {
    /// `model` must allow the border label inside. `random` picks among equally good deals.
    pub(crate) fn new(model: &'a Model, random: &mut Random) -> Self {
        let least_bare = |rim: &Rim, stack| {
            model.ways_of(stack).map(|way| bare(model, rim, way)).min().unwrap_or(0) as isize
        };
        let (mut costs, mut room): (Vec<Per<StackId, isize>>, Vec<usize>) = Default::default();
        let mut group_of_class = Vec::new();
        for rim in &model.rims {
            let own: Per<StackId, isize> =
                model.stacks.ids().map(|stack| least_bare(rim, stack)).collect();
            group_of_class
                .push(costs.iter().position(|other| *other == own).unwrap_or(costs.len()));
            if !costs.contains(&own) {
                costs.push(own);
                room.push(0);
            }
        }
        // The spare pieces are a group without cells, which takes any piece.
        let spare = costs.len();
        costs.push(Per::filled(model.stacks.len(), 0));
        room.push(model.puzzle.pieces().len() - model.cells);
        let (mut stock, mut hinted) = (model.stock(), Vec::new());
        let group_of =
            CellId::all(model.cells).map(|cell| match group_of_class.get(model.class_of[cell]) {
                Some(&group) => {
                    room[group] += 1;
                    group
                }
                None => {
                    let stack = StackId::new(
                        model.allowed(cell).iter().position(|&ways| ways != 0).unwrap_or(0),
                    );
                    stock[stack] -= 1;
                    hinted.push(Lot { stack, group: costs.len() + hinted.len(), count: 1 });
                    costs.len() + hinted.len() - 1
                }
            });
        let group_of = group_of.collect();
        let mut pieces = Vec::from_iter(
            stock.entries().flat_map(|(stack, &count)| std::iter::repeat_n(stack, count.into())),
        );
        random.shuffle(&mut pieces);
        let (mut lots, mut bare_edges) = (hinted, 0);
        let mut hands = cheapest_hands(&pieces, &costs, &room);
        // A spare piece may stand in wherever it leaves nothing bare, and is of most use where few do.
        let takers = Vec::from_iter(
            costs.iter().map(|costs| costs.iter().filter(|&&cost| cost == 0).count()),
        );
        for stack in std::mem::take(&mut hands[spare]) {
            let groups = (0..spare).filter(|&group| room[group] > 0 && costs[group][stack] == 0);
            hands[groups.min_by_key(|&group| takers[group]).unwrap_or(spare)].push(stack);
        }
        for (group, mut hand) in hands.into_iter().enumerate() {
            bare_edges += hand.iter().map(|&stack| costs[group][stack] as usize).sum::<usize>();
            hand.sort_unstable();
            lots.extend(hand.chunk_by(|a, b| a == b).map(|twins| Lot {
                stack: twins[0],
                group,
                count: twins.len() as u16,
            }));
        }
        let is_exact =
            |border| bare_edges == 0 && model.supply()[border] == model.board.rim_length();
        Self {
            model,
            lots,
            group_of,
            bare_edges,
            is_forced: !model.is_framed()
                || model.border.is_some_and(is_exact) && !model.has_spare(),
        }
    }

    /// The same pieces, but with any that is not hinted free to lie in any cell that is not.
    pub(crate) fn loosened(&self) -> Self {
        let is_hinted = |cell: CellId| self.model.class_of[cell] >= self.model.rims.len();
        let first_hinted = self
            .group_of
            .entries()
            .filter(|&(cell, _)| is_hinted(cell))
            .map(|(_, &group)| group)
            .min();
        let merged =
            |group: usize| if first_hinted.is_some_and(|first| group >= first) { group } else { 0 };
        let lots = self.lots.iter().map(|lot| Lot { group: merged(lot.group), ..*lot }).collect();
        Self { lots, group_of: self.group_of.iter().map(|&group| merged(group)).collect(), ..*self }
    }

    /// How many rim edges `way` leaves bare in `cell`, or `None` if a hint forbids it there.
    pub(crate) fn bare_edges_of(&self, cell: CellId, way: Way) -> Option<usize> {
        match self.model.rims.get(self.model.class_of[cell]) {
            Some(rim) => Some(bare(self.model, rim, way)),
            None => self.model.allows(cell, way).then_some(0),
        }
    }

    /// The lots that may lie in `cell`, each in its ways that leave the least of the rim bare.
    pub(crate) fn offers(&self, cell: CellId) -> impl Iterator<Item = (usize, Way)> {
        let lots =
            self.lots.iter().enumerate().filter(move |(_, lot)| lot.group == self.group_of[cell]);
        lots.flat_map(move |(index, lot)| {
            let ways = self.model.ways_of(lot.stack);
            let least = ways.clone().filter_map(|way| self.bare_edges_of(cell, way)).min();
            ways.filter(move |&way| self.bare_edges_of(cell, way) == least)
                .map(move |way| (index, way))
        })
    }
}

/// The pieces of each group at the least total cost. Each new piece takes the cheapest chain of
/// pieces that make room for one another, which keeps the deal so far a cheapest one.
fn cheapest_hands(
    pieces: &[StackId],
    costs: &[Per<StackId, isize>],
    room: &[usize],
) -> Vec<Vec<StackId>> {
    let mut hands = vec![Vec::new(); costs.len()];
    for &piece in pieces {
        // For each group: the cost of adding one piece to it, and which piece of which group that is.
        let mut chains: Vec<(isize, Option<(usize, usize)>)> =
            costs.iter().map(|costs| (costs[piece], None)).collect();
        let cheapest_open = |chains: &[(isize, _)], hands: &[Vec<_>]| {
            (0..room.len())
                .filter(|&group| hands[group].len() < room[group])
                .min_by_key(|&group| chains[group].0)
        };
        let mut may_improve = cheapest_open(&chains, &hands).map(|group| chains[group].0)
            > chains.iter().map(|chain| chain.0).min();
        while std::mem::take(&mut may_improve) {
            for (from, hand) in hands.iter().enumerate() {
                for ((at, &moved), to) in hand
                    .iter()
                    .enumerate()
                    .flat_map(|held| (0..costs.len()).map(move |to| (held, to)))
                {
                    let cost = chains[from].0 + costs[to][moved] - costs[from][moved];
                    if cost < chains[to].0 {
                        (chains[to], may_improve) = ((cost, Some((from, at))), true);
                    }
                }
            }
        }
        let Some(mut group) = cheapest_open(&chains, &hands) else { break };
        while let Some((from, at)) = chains[group].1 {
            let moved = hands[from].swap_remove(at);
            hands[group].push(moved);
            group = from;
        }
        hands[group].push(piece);
    }
    hands
}
