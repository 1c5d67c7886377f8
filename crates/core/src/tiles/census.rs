//! The counts that the literature gives beside pictures and distinct solutions, kept task by task.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

use num_bigint::BigUint;

use super::model::index::{Id, Per, Picture, StackId};
use super::model::merged::Model;
use super::model::symmetry::{Symmetry, whole_group};
use super::puzzle::checked::Puzzle;
use super::schedule::collect::{Count, Journal, TaskId};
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

/// How far a count has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checkpoint {
    /// The tasks that are done, in order. Their numbers depend on the puzzle, the shard and this crate's version.
    pub done: Vec<Range<u64>>,
    /// The solutions in those.
    pub census: Census,
}

impl Checkpoint {
    /// Where `task` is among those that are done, or would be.
    fn place(&self, task: u64) -> usize {
        self.done.partition_point(|tasks| tasks.end <= task)
    }

    fn mark(&mut self, task: u64) {
        self.done.insert(self.place(task), task..task + 1);
        self.done
            .dedup_by(|next, last| (last.end == next.start).then(|| last.end = next.end).is_some());
    }
}

/// The solutions of a task that is not finished.
#[derive(Default)]
struct Tally {
    pictures: u64,
    distinct: u64,
    families: u64,
    /// If the pictures differ in that.
    arrangements: BigUint,
}

struct Book<'a> {
    model: &'a Model<'a>,
    /// If families are wanted.
    group: Option<Vec<Symmetry>>,
    /// The arrangements of each picture, unless those differ.
    each: Option<BigUint>,
    state: Mutex<State<'a>>,
}

struct State<'a> {
    checkpoint: Checkpoint,
    open: BTreeMap<TaskId, Tally>,
    reached: &'a mut (dyn FnMut(&Checkpoint) + Send),
}

impl Book<'_> {
    fn enter(&self, census: &mut Census, tally: Tally) {
        census.count.pictures += tally.pictures;
        census.count.distinct += tally.distinct;
        census.arrangements +=
            self.each.as_ref().map_or(tally.arrangements, |each| each * tally.pictures);
        census.families.iter_mut().for_each(|families| *families += tally.families);
    }
}

impl Journal for Book<'_> {
    fn wants_pictures(&self) -> bool {
        self.each.is_none() || self.group.is_some()
    }

    fn is_done(&self, task: u64) -> bool {
        let checkpoint = &lock(&self.state).checkpoint;
        checkpoint.done.get(checkpoint.place(task)).is_some_and(|tasks| tasks.contains(&task))
    }

    fn add(&self, task: TaskId, pictures: u64, distinct: u64, solution: Option<&Picture>) {
        let open = &mut lock(&self.state).open;
        let tally = open.entry(task).or_default();
        (tally.pictures, tally.distinct) = (tally.pictures + pictures, tally.distinct + distinct);
        if let Some(picture) = solution.filter(|_| self.each.is_none()) {
            let mut used = Per::filled(self.model.stacks.len(), 0);
            picture.iter().for_each(|way| used[way.stack()] += 1);
            tally.arrangements += arrangements(self.model, &used) * pictures;
        }
        let leads = solution
            .zip(self.group.as_ref())
            .is_some_and(|(picture, group)| leads_its_family(picture, group));
        tally.families += u64::from(leads);
    }

    fn finish(&self, task: u64) {
        let State { checkpoint, open, reached } = &mut *lock(&self.state);
        self.enter(&mut checkpoint.census, open.remove(&Some(task)).unwrap_or_default());
        checkpoint.mark(task);
        reached(checkpoint);
    }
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
    let mut start = Checkpoint::default();
    start.census.families = wants_families.then_some(0);
    counted(puzzle, scope, start, control, &mut |_| {}).map(|(census, _)| census)
}

/// Goes on with the [`census`] that has come to `start`, and counts families if that does. `scope` must have
/// no limit. `reached` is shown each further checkpoint. Returns the count, and the last checkpoint.
///
/// # Errors
/// As [`census`].
pub fn resume(
    puzzle: &Puzzle,
    scope: Scope,
    start: Checkpoint,
    control: &Control,
    mut reached: impl FnMut(&Checkpoint) + Send,
) -> Result<(Census, Checkpoint), TooSymmetric> {
    if start.census.count.complete {
        return Ok((start.census.clone(), start));
    }
    control.report(|progress| progress.earlier_solutions = start.census.count.distinct);
    counted(puzzle, scope, start, control, &mut reached)
}

fn counted(
    puzzle: &Puzzle,
    scope: Scope,
    start: Checkpoint,
    control: &Control,
    reached: &mut (dyn FnMut(&Checkpoint) + Send),
) -> Result<(Census, Checkpoint), TooSymmetric> {
    let model = &Model::new(puzzle, control.tuning);
    let group = start.census.families.map(|_| {
        let motions = model.board.motions();
        let most = MOST_RELABELLINGS.min(MOST_WAYS / motions.len() / model.way_limit());
        whole_group(model, &motions, [most, MOST_TRIES]).ok_or(TooSymmetric)
    });
    let poses = puzzle.poses().count();
    let are_all_alone =
        model.stacks.iter().all(|stack| stack.pieces.len() == 1 && stack.ways == poses);
    let book = Book {
        model,
        group: group.transpose()?,
        each: (!model.has_spare() || are_all_alone).then(|| arrangements(model, &model.stock())),
        state: Mutex::new(State { checkpoint: start, open: BTreeMap::new(), reached }),
    };
    let complete =
        run(puzzle, scope, control, Setup { journal: Some(&book), ..Setup::usual() }, None)
            .complete;
    let State { checkpoint, open, .. } = &mut *lock(&book.state);
    checkpoint.census.count.complete = complete;
    let mut census = checkpoint.census.clone();
    std::mem::take(open).into_values().for_each(|tally| book.enter(&mut census, tally));
    Ok((census, std::mem::take(checkpoint)))
}
