//! The counts that the literature gives beside pictures and distinct solutions.

use std::collections::BTreeMap;
use std::sync::Mutex;

use num_bigint::BigUint;

use super::model::index::{Id, Per, Picture, StackId};
use super::model::merged::Model;
use super::model::symmetry::{Symmetry, whole_group};
use super::puzzle::checked::Puzzle;
use super::schedule::collect::Count;
use super::schedule::run::{Setup, run};
use super::schedule::scope::Scope;
use crate::control::Control;
use crate::parallel::lock;

/// The most relabellings of a set whose families are counted, and the most tries to find them.
const MOST_RELABELLINGS: usize = 5040;
const MOST_TRIES: usize = 5_000_000;

/// All the symmetries of a set together hold at most this many ways.
const MOST_WAYS: usize = 100_000_000;

/// Four ways to count the same solutions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Pictures and distinct solutions.
    pub count: Count,
    /// As pictures, but equal pieces and poses that look alike are told apart.
    pub arrangements: BigUint,
    /// Distinct solutions, up to the renamings of labels and the mirror images that map the puzzle onto
    /// itself; if they were asked for.
    pub families: Option<u64>,
}

/// The set has too many symmetries for its families to be counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the labels can be renamed in too many ways for families to be counted")]
pub struct TooSymmetric;

/// In how many ways the real pieces make a picture that has so many of each stack.
fn arrangements(model: &Model, used: &Per<StackId, u16>) -> BigUint {
    let (mut product, poses) = (BigUint::from(1_u8), model.puzzle.poses().count());
    for (id, stack) in model.stacks.entries() {
        let hints = model
            .puzzle
            .hints()
            .iter()
            .filter(|hint| stack.pieces.iter().any(|piece| piece.get() == hint.piece));
        let (hinted, posed) =
            (hints.clone().count(), hints.filter(|hint| hint.pose.is_some()).count());
        (hinted..used[id].into()).for_each(|laid| product *= stack.pieces.len() - laid);
        (posed..used[id].into()).for_each(|_| product *= poses / stack.ways);
    }
    product
}

/// Each family has one solution with its least picture.
fn leads_its_family(picture: &Picture, group: &[Symmetry]) -> bool {
    let of_board = group.iter().filter(|symmetry| symmetry.is_of_board);
    let least: Picture =
        of_board.map(|symmetry| symmetry.image(picture).collect()).min().unwrap_or_default();
    group.iter().all(|symmetry| symmetry.image(picture).ge(least.iter().copied()))
}

/// As [`count`](super::count()), with the arrangements, and the families if they are wanted. Those of
/// all shards add up too. Families, and spare pieces of which some are alike, make it look at every
/// solution, which is slower where there are millions.
///
/// # Errors
/// At once, if families are wanted of a set with thousands of symmetries.
pub fn census(
    puzzle: &Puzzle,
    scope: Scope,
    wants_families: bool,
    control: &Control,
) -> Result<Census, TooSymmetric> {
    let model = &Model::new(puzzle, control.tuning);
    let group = wants_families.then(|| {
        let motions = model.board.motions();
        let most = MOST_RELABELLINGS.min(MOST_WAYS / motions.len() / model.way_limit());
        whole_group(model, &motions, [most, MOST_TRIES]).ok_or(TooSymmetric)
    });
    let group = group.transpose()?;
    let poses = puzzle.poses().count();
    let are_all_alone =
        model.stacks.iter().all(|stack| stack.pieces.len() == 1 && stack.ways == poses);
    let varies = model.has_spare() && !are_all_alone;

    // The pictures by the ways in which real pieces make them, and the families.
    let tallies = Mutex::new((BTreeMap::<BigUint, u64>::new(), 0));
    let inspect = |picture: &Picture, pictures: u64| {
        let (by_ways, families) = &mut *lock(&tallies);
        if varies {
            let mut used = Per::filled(model.stacks.len(), 0);
            picture.iter().for_each(|way| used[way.stack()] += 1);
            *by_ways.entry(arrangements(model, &used)).or_default() += pictures;
        }
        *families +=
            u64::from(group.as_ref().is_some_and(|group| leads_its_family(picture, group)));
    };
    let setup =
        Setup { inspector: (varies || wants_families).then_some(&inspect), ..Setup::usual() };
    let count = run(puzzle, scope, control, setup, None);
    let (by_ways, families) = &*lock(&tallies);
    let arrangements = match varies {
        true => by_ways.iter().map(|(ways, pictures)| ways * pictures).sum(),
        false => arrangements(model, &model.stock()) * count.pictures,
    };
    Ok(Census { count, arrangements, families: wants_families.then_some(*families) })
}
