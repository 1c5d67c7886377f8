//! Breaking symmetry: prefixes such that each family of solutions is searched once.
//!
//! A *pivot* is a cell, or a piece without a twin, that every board symmetry keeps in place. The
//! symmetries that keep it sort its moves into orbits, and one move of each is searched. This repeats
//! under the symmetries that also keep that move.

use std::collections::BTreeSet;

use crate::control::Control;
use crate::tiles::engine::position::{Item, Position};
use crate::tiles::engine::walk::route::Start;
use crate::tiles::engine::walk::starts::{Starts, starts};
use crate::tiles::model::index::{Move, Picture};
use crate::tiles::model::merged::Model;
use crate::tiles::model::symmetry::Symmetry;

/// How many of the pivots that were looked at are sampled.
const MOST_PIVOTS: usize = 6;

/// The steps that it takes to put a move into its orbit, for each symmetry.
const ORBIT_STEPS: u64 = 40;

/// The moves from which a search starts, and how its solutions stand for others.
#[derive(Clone)]
pub(crate) struct Prefix<'a> {
    pub(crate) moves: Vec<Move>,
    /// How many pictures each picture under this prefix stands for.
    pub(crate) weight: u64,
    /// For each pivot, the symmetries that turn a solution under this prefix into the other distinct
    /// solutions of its family. Board symmetries are left out, since they give the same solution.
    spreads: Vec<Vec<&'a Symmetry>>,
    /// The board symmetries, other than the identity, that keep all the moves.
    pub(crate) unbroken: Vec<&'a Symmetry>,
}

impl<'a> Prefix<'a> {
    /// How many distinct solutions each one under this prefix stands for.
    pub(crate) fn copies(&self) -> u64 {
        self.spreads.iter().map(|spread| spread.len() as u64).product()
    }

    /// About how many distinct solutions this many pictures under the prefix stand for.
    pub(crate) fn distinct_among(&self, pictures: f64) -> f64 {
        pictures * self.copies() as f64 / (self.unbroken.len() + 1) as f64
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

    /// How many pictures the unbroken symmetries make of `picture`, if it is the least of them.
    pub(crate) fn symmetric_copies(&self, picture: &Picture) -> Option<u64> {
        let mut keeping = 1;
        for symmetry in &self.unbroken {
            match symmetry.image(picture).cmp(picture.iter().copied()) {
                std::cmp::Ordering::Less => return None,
                order => keeping += usize::from(order.is_eq()),
            }
        }
        Some(((self.unbroken.len() + 1) / keeping) as u64)
    }
}

/// The starts of a walk that grows a block round one piece, and the prefix that they share.
pub(crate) fn floating<'a>(model: &Model, group: &'a [Symmetry]) -> (Prefix<'a>, Vec<Start>) {
    let symmetries: Vec<&Symmetry> = group.iter().filter(|symmetry| symmetry.is_of_board).collect();
    let Starts { starts, breaks_symmetry } = starts(model, &symmetries);
    let weight = if breaks_symmetry { symmetries.len() as u64 } else { 1 };
    let unbroken = if breaks_symmetry { Vec::new() } else { of_board(&symmetries) };
    (Prefix { moves: Vec::new(), weight, spreads: Vec::new(), unbroken }, starts)
}

struct Orbit<'a> {
    first: Move,
    size: usize,
    spread: Vec<&'a Symmetry>,
}

struct Pivot<'a> {
    keepers: Vec<&'a Symmetry>,
    orbits: Vec<Orbit<'a>>,
    moves: usize,
}

/// The prefix that breaks no symmetry.
pub(crate) fn whole(group: &[Symmetry]) -> Prefix<'_> {
    Prefix {
        moves: Vec::new(),
        weight: 1,
        spreads: Vec::new(),
        unbroken: of_board(&group.iter().collect::<Vec<_>>()),
    }
}

/// Sets of prefixes, each of which covers all solutions; the likeliest best first. `None` after a stop.
pub(crate) fn alternatives<'a>(
    position: &mut Position,
    group: &'a [Symmetry],
    control: &Control,
) -> Option<Vec<Vec<Prefix<'a>>>> {
    let whole = whole(group);
    position.seek(&[]);
    let (pivots, fewest_moves) = pivots(position, &group.iter().collect::<Vec<_>>(), control)?;
    let mut sets = Vec::new();
    for pivot in pivots.iter().take(MOST_PIVOTS) {
        let mut prefixes = Vec::new();
        branch(position, &whole, pivot, &mut prefixes, control)?;
        sets.push(prefixes);
    }
    // A loose pivot can cost more than the symmetry saves.
    if pivots.first().is_none_or(|best| best.orbits.len() > fewest_moves) {
        sets.insert(0, vec![whole]);
    }
    Some(sets)
}

fn of_board<'a>(group: &[&'a Symmetry]) -> Vec<&'a Symmetry> {
    group[1..].iter().copied().filter(|symmetry| symmetry.is_of_board).collect()
}

fn branch<'a>(
    position: &mut Position,
    from: &Prefix<'a>,
    pivot: &Pivot<'a>,
    prefixes: &mut Vec<Prefix<'a>>,
    control: &Control,
) -> Option<()> {
    for orbit in &pivot.orbits {
        let keeps_move = |symmetry: &&Symmetry| symmetry.moved(orbit.first) == orbit.first;
        let group: Vec<&Symmetry> = pivot.keepers.iter().copied().filter(keeps_move).collect();
        let prefix = Prefix {
            moves: [&from.moves[..], &[orbit.first]].concat(),
            weight: from.weight * orbit.size as u64,
            spreads: [&from.spreads[..], std::slice::from_ref(&orbit.spread)].concat(),
            unbroken: of_board(&group),
        };
        position.seek(&prefix.moves);
        let (pivots, fewest_moves) = pivots(position, &group, control)?;
        let tuning = position.model().tuning;
        let may_nest = tuning.nested_pivots && prefixes.len() < tuning.most_prefixes;
        match pivots.first().filter(|next| next.orbits.len() <= 2 * fewest_moves.max(4) && may_nest)
        {
            Some(next) => branch(position, &prefix, next, prefixes, control)?,
            None => prefixes.push(prefix),
        }
    }
    Some(())
}

/// The pivots that save work, best first, and the fewest moves of any cell or piece.
fn pivots<'a>(
    position: &mut Position,
    group: &[&'a Symmetry],
    control: &Control,
) -> Option<(Vec<Pivot<'a>>, usize)> {
    control.spend(position.take_steps() + ORBIT_STEPS).continue_value()?;
    let tuning = position.model().tuning;
    if group.len() == 1 || !tuning.symmetry_breaking {
        return Some((Vec::new(), 0));
    }
    let keeps = |symmetry: &Symmetry, item| match item {
        Item::Cell(cell) => symmetry.cell(cell) == cell,
        Item::Kind(kind) => symmetry.kind(kind) == kind,
    };
    let mut items = position.items();
    items.sort_by_key(|&(_, moves)| moves);
    let fewest_moves = items.first().map_or(0, |&(_, moves)| moves);
    items.retain(|&(item, _)| {
        group.iter().all(|symmetry| !symmetry.is_of_board || keeps(symmetry, item))
    });

    let examine = |&(item, moves): &(Item, usize)| {
        let keepers: Vec<&Symmetry> =
            group.iter().copied().filter(|symmetry| keeps(symmetry, item)).collect();
        control.spend(ORBIT_STEPS * (moves * keepers.len()) as u64).continue_value()?;
        Some(Pivot { orbits: orbits(&position.moves_of(item), &keepers), keepers, moves })
    };
    let mut pivots: Vec<Pivot> =
        items.iter().take(tuning.pivots_examined).map(examine).collect::<Option<_>>()?;
    pivots.retain(|pivot| pivot.orbits.len() < pivot.moves);
    pivots.sort_by_key(|pivot| (group.len() / pivot.keepers.len(), pivot.orbits.len()));
    Some((pivots, fewest_moves))
}

fn orbits<'a>(moves: &[Move], group: &[&'a Symmetry]) -> Vec<Orbit<'a>> {
    let mut seen = BTreeSet::new();
    let mut orbits = Vec::new();
    for &first in moves {
        let before = seen.len();
        let mut spread = Vec::new();
        for &symmetry in group {
            let image = symmetry.moved(first);
            if !seen.contains(&image) {
                spread.push(symmetry);
                seen.extend(
                    group.iter().filter(|other| other.is_of_board).map(|other| other.moved(image)),
                );
            }
        }
        if !spread.is_empty() {
            orbits.push(Orbit { first, size: seen.len() - before, spread });
        }
    }
    orbits
}
