//! The counts that the literature gives beside pictures and distinct solutions, kept task by task.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;

use num_bigint::BigUint;

use super::model::index::{Id, KindId, Per, Picture};
use super::model::merged::Model;
use super::model::relabelling::{Effort, Excess};
use super::model::symmetry::{Symmetry, whole_group};
use super::progress::Progress;
use super::puzzle::checked::Puzzle;
use super::schedule::collect::{Count, Journal, TaskId, VARIANT_TASKS};
use super::schedule::run::{Setup, run};
use super::schedule::scope::Scope;
use super::small::{self, Found, Kept};
use super::tuning::Tuning;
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

/// Whether a [`census`] counts the families too, which takes longer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Families {
    /// They are not counted.
    #[default]
    Skipped,
    /// They are counted.
    Counted,
}

/// Why there is no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The set has too many symmetries for its families to be counted.
    #[error("the labels can be renamed in too many ways for families to be counted")]
    TooSymmetric,
    /// The search for the set's symmetries was given up.
    #[error("families cannot be counted: finding the symmetries of this set takes too long")]
    SymmetriesUnknown,
    /// The puzzle has [synonyms](Puzzle::first_synonym).
    #[error("families cannot be counted where several labels are paired with one")]
    Synonyms,
    /// The checkpoint has a task that the plan does not.
    #[error("the saved count is damaged: it lists work that this count does not have; delete it")]
    UnknownTask,
}

/// In how many ways the real pieces make a picture that has `used[kind]` of each kind.
fn arrangements(model: &Model, used: &Per<KindId, u16>) -> BigUint {
    let mut product = BigUint::from(1_u8);
    let poses = model.puzzle.poses().count();
    for (id, kind) in model.kinds.entries() {
        let hints = model
            .puzzle
            .hints()
            .iter()
            .filter(|hint| kind.pieces.iter().any(|piece| piece.get() == hint.piece));
        let hinted = hints.clone().count();
        let posed = hints.filter(|hint| hint.pose.is_some()).count();
        for laid in hinted..used[id].into() {
            product *= kind.pieces.len() - laid;
        }
        for _ in posed..used[id].into() {
            product *= poses / kind.ways;
        }
    }
    product
}

/// The arrangements of each picture, unless those differ.
fn arrangements_of_each(model: &Model) -> Option<BigUint> {
    let poses = model.puzzle.poses().count();
    let are_all_alone = model.kinds.iter().all(|kind| kind.pieces.len() == 1 && kind.ways == poses);
    (!model.has_spare() || are_all_alone).then(|| arrangements(model, &model.stock()))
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
    /// The tasks that are done, in order. Their numbers depend on the puzzle, the shard and the
    /// [`PLAN_EDITION`](super::PLAN_EDITION).
    pub done: Vec<Range<u64>>,
    /// The solutions in those.
    pub census: Census,
}

impl Checkpoint {
    /// The start of a count.
    pub fn new(families: Families) -> Self {
        let families = (families == Families::Counted).then_some(0);
        Self { done: Vec::new(), census: Census { families, ..Census::default() } }
    }

    /// Whether a count of `puzzle` could have come here, as far as that shows without a plan.
    pub fn is_possible_for(&self, puzzle: &Puzzle) -> bool {
        let Census { count, arrangements, .. } = &self.census;
        let ends: Vec<u64> = self.done.iter().flat_map(|tasks| [tasks.start, tasks.end]).collect();
        let variants = puzzle.feasible_variants().count() as u64;
        let is_in_a_variant = |tasks: &Range<u64>| {
            let variant = tasks.start / VARIANT_TASKS;
            variant < variants && variant == tasks.end / VARIANT_TASKS
        };
        let has_gap = self.done.iter().any(|tasks| !tasks.start.is_multiple_of(VARIANT_TASKS));
        let each = arrangements_of_each(&Model::new(puzzle, Tuning::DEFAULT));
        ends.is_sorted_by(|a, b| a < b)
            && self.done.iter().all(is_in_a_variant)
            && !(count.complete && has_gap)
            && (count.pictures == 0 || !self.done.is_empty())
            && each.is_none_or(|each| each * count.pictures == *arrangements)
    }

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
    has_unknown_task: bool,
    reached: &'a mut (dyn FnMut(&Checkpoint) + Send),
}

impl Book<'_> {
    fn enter(&self, census: &mut Census, tally: Tally) {
        census.count.pictures += tally.pictures;
        census.count.distinct += tally.distinct;
        census.arrangements +=
            self.each.as_ref().map_or(tally.arrangements, |each| each * tally.pictures);
        if let Some(families) = &mut census.families {
            *families += tally.families;
        }
    }
}

impl Journal for Book<'_> {
    fn wants_pictures(&self) -> bool {
        self.each.is_none() || self.group.is_some()
    }

    fn agrees_with(&self, plan: Range<u64>) -> bool {
        let state = &mut *lock(&self.state);
        let of_variant = plan.start..plan.start + VARIANT_TASKS;
        let is_unknown =
            |tasks: &Range<u64>| of_variant.contains(&tasks.start) && tasks.end > plan.end;
        state.has_unknown_task = state.checkpoint.done.iter().any(is_unknown);
        !state.has_unknown_task
    }

    fn is_done(&self, task: u64) -> bool {
        let checkpoint = &lock(&self.state).checkpoint;
        checkpoint.done.get(checkpoint.place(task)).is_some_and(|tasks| tasks.contains(&task))
    }

    fn add(&self, task: TaskId, pictures: u64, distinct: u64, solution: Option<&Picture>) {
        let open = &mut lock(&self.state).open;
        let tally = open.entry(task).or_default();
        tally.pictures += pictures;
        tally.distinct += distinct;
        if let Some(picture) = solution.filter(|_| self.each.is_none()) {
            let mut used = Per::filled(self.model.kinds.len(), 0);
            for way in picture.iter() {
                used[way.kind()] += 1;
            }
            tally.arrangements += arrangements(self.model, &used) * pictures;
        }
        let leads = solution
            .zip(self.group.as_ref())
            .is_some_and(|(picture, group)| leads_its_family(picture, group));
        tally.families += u64::from(leads);
    }

    fn finish(&self, task: u64) {
        let State { checkpoint, open, reached, .. } = &mut *lock(&self.state);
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
    families: Families,
    control: &Control,
) -> Result<Census, CensusError> {
    let kept = if families == Families::Counted { Kept::Solutions } else { Kept::Numbers };
    if let Some(found) = small::search(puzzle, scope, kept, control) {
        let families = (families == Families::Counted).then(|| families_among(&found, puzzle));
        let families = families.transpose()?;
        return Ok(Census {
            count: found.count,
            arrangements: found.arrangements.into(),
            families,
        });
    }
    counted(puzzle, scope, Checkpoint::new(families), control, &mut |_| {})
        .map(|(census, _)| census)
}

fn families_among(found: &Found, puzzle: &Puzzle) -> Result<u64, CensusError> {
    if found.solutions.is_empty() {
        return Ok(0);
    }
    let model = &Model::new(puzzle, Tuning::DEFAULT);
    let group = family_group(model)?;
    let pictures = found.solutions.iter().map(|(placements, _)| model.picture(placements));
    Ok(pictures.filter(|picture| leads_its_family(picture, &group)).count() as u64)
}

/// The symmetries that make solutions one family.
fn family_group(model: &Model) -> Result<Vec<Symmetry>, CensusError> {
    if model.puzzle.has_synonyms() {
        return Err(CensusError::Synonyms);
    }
    let motions = model.board.motions();
    let most = MOST_RELABELLINGS.min(MOST_WAYS / motions.len() / model.way_limit());
    let effort = Effort { relabellings: most, tries: MOST_TRIES, is_thorough: true };
    whole_group(model, motions, effort).map_err(|excess| match excess {
        Excess::Relabellings => CensusError::TooSymmetric,
        Excess::Tries => CensusError::SymmetriesUnknown,
    })
}

/// Goes on with the [`census`] that has come to `start`, and counts families if that does. `scope` must have
/// no limit. `reached` is shown each further checkpoint. Returns the count, and the last checkpoint.
///
/// # Errors
/// As [`census`], or if `start` has a task that the count has not.
pub fn resume(
    puzzle: &Puzzle,
    scope: Scope,
    start: Checkpoint,
    control: &Control,
    mut reached: impl FnMut(&Checkpoint) + Send,
) -> Result<(Census, Checkpoint), CensusError> {
    if start.census.count.complete {
        return Ok((start.census.clone(), start));
    }
    control
        .post(|progress: &mut Progress| progress.earlier_solutions = start.census.count.distinct);
    counted(puzzle, scope, start, control, &mut reached)
}

fn counted(
    puzzle: &Puzzle,
    scope: Scope,
    start: Checkpoint,
    control: &Control,
    reached: &mut (dyn FnMut(&Checkpoint) + Send),
) -> Result<(Census, Checkpoint), CensusError> {
    let model = &Model::new(puzzle, Tuning::of(control));
    let group = start.census.families.map(|_| family_group(model));
    let book = Book {
        model,
        group: group.transpose()?,
        each: arrangements_of_each(model),
        state: Mutex::new(State {
            checkpoint: start,
            open: BTreeMap::new(),
            has_unknown_task: false,
            reached,
        }),
    };
    let complete =
        run(puzzle, scope, control, Setup { journal: Some(&book), ..Setup::usual() }, None)
            .complete;
    let State { checkpoint, open, has_unknown_task, .. } = &mut *lock(&book.state);
    if *has_unknown_task {
        return Err(CensusError::UnknownTask);
    }
    checkpoint.census.count.complete = complete;
    let mut census = checkpoint.census.clone();
    for tally in std::mem::take(open).into_values() {
        book.enter(&mut census, tally);
    }
    Ok((census, std::mem::take(checkpoint)))
}
