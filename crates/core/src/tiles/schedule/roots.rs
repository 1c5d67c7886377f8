//! Breaking symmetry: opening moves such that each family of solutions is searched once.
//!
//! An *anchor* is a cell, or a piece without a twin, that every turn keeps in place. The symmetries
//! that keep it sort its moves into orbits, and one move of each is searched. This repeats under
//! the symmetries that also keep that move.

use std::collections::BTreeSet;

use crate::tiles::engine::position::{Item, Position};
use crate::tiles::engine::walk::anchor;
use crate::tiles::engine::walk::route::Start;
use crate::tiles::model::index::{Move, Picture};
use crate::tiles::model::merged::Model;
use crate::tiles::model::symmetry::Symmetry;

/// Only this many of the most constrained cells and pieces are weighed as anchors.
const WEIGHED: usize = 48;

/// A start for a search, and how its solutions stand for others.
#[derive(Clone)]
pub(crate) struct Root<'a> {
    pub(crate) moves: Vec<Move>,
    /// How many pictures each picture under this root stands for.
    pub(crate) weight: u64,
    /// For each anchor, the symmetries that lead to its other moves that no turn leads to.
    spreads: Vec<Vec<&'a Symmetry>>,
    /// The turns, other than the identity, that keep all the moves.
    pub(crate) turns_left: Vec<&'a Symmetry>,
}

impl<'a> Root<'a> {
    /// How many distinct solutions each one under this root stands for.
    pub(crate) fn copies(&self) -> u64 {
        self.spreads.iter().map(|spread| spread.len() as u64).product()
    }

    /// About how many distinct solutions this many pictures under the root stand for.
    pub(crate) fn distinct_among(&self, pictures: f64) -> f64 {
        pictures * self.copies() as f64 / (self.turns_left.len() + 1) as f64
    }

    /// The distinct solutions that `picture` stands for.
    pub(crate) fn spread(&self, picture: &Picture) -> Vec<Picture> {
        self.spreads.iter().rev().fold(vec![picture.clone()], |pictures, spread| {
            spread
                .iter()
                .flat_map(|symmetry| {
                    pictures.iter().map(|picture| symmetry.image(picture).collect())
                })
                .collect()
        })
    }

    /// How many pictures the turns left make of `picture`, if it is the least of them.
    pub(crate) fn turned_copies(&self, picture: &Picture) -> Option<u64> {
        let mut keeping = 1;
        for turn in &self.turns_left {
            match turn.image(picture).cmp(picture.iter().copied()) {
                std::cmp::Ordering::Less => return None,
                order => keeping += usize::from(order.is_eq()),
            }
        }
        Some(((self.turns_left.len() + 1) / keeping) as u64)
    }
}

/// The starts of a walk that grows a block round one piece, and the root that they share.
pub(crate) fn floating<'a>(model: &Model, group: &'a [Symmetry]) -> (Root<'a>, Vec<Start>) {
    let turns: Vec<&Symmetry> = group.iter().filter(|symmetry| symmetry.is_turn).collect();
    let (starts, breaks_symmetry) = anchor::starts(model, &turns);
    let (weight, turns_left) =
        if breaks_symmetry { (turns.len() as u64, Vec::new()) } else { (1, turns_among(&turns)) };
    (Root { moves: Vec::new(), weight, spreads: Vec::new(), turns_left }, starts)
}

struct Orbit<'a> {
    first: Move,
    size: usize,
    spread: Vec<&'a Symmetry>,
}

struct Anchor<'a> {
    keepers: Vec<&'a Symmetry>,
    orbits: Vec<Orbit<'a>>,
    moves: usize,
}

/// Up to `most` sets of roots, each of which covers all solutions; the likeliest best first.
pub(crate) fn alternatives<'a>(
    position: &mut Position,
    group: &'a [Symmetry],
    most: usize,
) -> Vec<Vec<Root<'a>>> {
    let group: Vec<&Symmetry> = group.iter().collect();
    let whole =
        Root { moves: Vec::new(), weight: 1, spreads: Vec::new(), turns_left: turns_among(&group) };
    position.seek(&[]);
    let (anchors, tightest) = anchors(position, &group);
    let mut sets = Vec::new();
    for anchor in anchors.iter().take(most) {
        let mut roots = Vec::new();
        branch(position, &whole, anchor, &mut roots);
        sets.push(roots);
    }
    // A loose anchor can cost more than the symmetry saves.
    if anchors.first().is_none_or(|best| best.orbits.len() > tightest) {
        sets.insert(0, vec![whole]);
    }
    sets
}

fn turns_among<'a>(group: &[&'a Symmetry]) -> Vec<&'a Symmetry> {
    group[1..].iter().copied().filter(|symmetry| symmetry.is_turn).collect()
}

fn branch<'a>(
    position: &mut Position,
    from: &Root<'a>,
    anchor: &Anchor<'a>,
    roots: &mut Vec<Root<'a>>,
) {
    for orbit in &anchor.orbits {
        let keeps_move = |symmetry: &&Symmetry| symmetry.moved(orbit.first) == orbit.first;
        let group: Vec<&Symmetry> = anchor.keepers.iter().copied().filter(keeps_move).collect();
        let root = Root {
            moves: [&from.moves[..], &[orbit.first]].concat(),
            weight: from.weight * orbit.size as u64,
            spreads: [&from.spreads[..], std::slice::from_ref(&orbit.spread)].concat(),
            turns_left: turns_among(&group),
        };
        position.seek(&root.moves);
        let (anchors, tightest) = anchors(position, &group);
        match anchors
            .first()
            .filter(|next| next.orbits.len() <= 2 * tightest.max(4) && roots.len() < 1024)
        {
            Some(next) => branch(position, &root, next, roots),
            None => roots.push(root),
        }
    }
}

/// The anchors that save work, best first, and the fewest moves of any cell or piece.
fn anchors<'a>(position: &Position, group: &[&'a Symmetry]) -> (Vec<Anchor<'a>>, usize) {
    if group.len() == 1 {
        return (Vec::new(), 0);
    }
    let keeps = |symmetry: &Symmetry, item| match item {
        Item::Cell(cell) => symmetry.cell(cell) == cell,
        Item::Stack(stack) => symmetry.stack(stack) == stack,
    };
    let mut items = position.items();
    items.sort_by_key(|&(_, moves)| moves);
    let tightest = items.first().map_or(0, |&(_, moves)| moves);
    items.retain(|&(item, _)| {
        group.iter().all(|symmetry| !symmetry.is_turn || keeps(symmetry, item))
    });

    let weigh = |&(item, moves): &(Item, usize)| {
        let keepers: Vec<&Symmetry> =
            group.iter().copied().filter(|symmetry| keeps(symmetry, item)).collect();
        Anchor { orbits: orbits(&position.moves_of(item), &keepers), keepers, moves }
    };
    let saves_work = |anchor: &Anchor| anchor.orbits.len() < anchor.moves;
    let mut anchors: Vec<Anchor> =
        items.iter().take(WEIGHED).map(weigh).filter(saves_work).collect();
    anchors.sort_by_key(|anchor| (group.len() / anchor.keepers.len(), anchor.orbits.len()));
    (anchors, tightest)
}

fn orbits<'a>(moves: &[Move], group: &[&'a Symmetry]) -> Vec<Orbit<'a>> {
    let mut seen = BTreeSet::new();
    let mut orbits = Vec::new();
    for &first in moves {
        let (before, mut spread) = (seen.len(), Vec::new());
        for &symmetry in group {
            let image = symmetry.moved(first);
            if !seen.contains(&image) {
                spread.push(symmetry);
                seen.extend(group.iter().filter(|turn| turn.is_turn).map(|turn| turn.moved(image)));
            }
        }
        if !spread.is_empty() {
            orbits.push(Orbit { first, size: seen.len() - before, spread });
        }
    }
    orbits
}
