//! Where the solutions of all threads end up: counted, limited and shown, each distinct one once.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::context::Context;
use crate::control::Control;
use crate::parallel::lock;
use crate::tiles::model::index::Picture;
use crate::tiles::progress::Progress;
use crate::tiles::puzzle::rules::Placement;

/// The steps that it takes to compare a solution with its images and show it, for each cell.
const COMPARING: u64 = 20;

/// How many solutions were found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// Solved boards that look different.
    pub pictures: u64,
    /// Pictures, up to the motions of the board that the rules allow and that keep the hints.
    pub distinct: u64,
    /// Whether the search reached its end. If not, there may be more.
    pub complete: bool,
}

pub(crate) type Visitor<'a> = &'a mut (dyn FnMut(&[Placement]) -> ControlFlow<()> + Send);

/// A task's number, which is the same in every run of one count. Luck has none.
pub(crate) type TaskId = Option<u64>;

/// The tasks of each variant of a puzzle are numbered from a multiple of this.
pub(crate) const VARIANT_TASKS: u64 = 1 << 32;

/// Keeps a count task by task, so that it can be resumed.
pub(crate) trait Journal: Sync {
    /// Whether it must see each solution.
    fn wants_pictures(&self) -> bool;
    /// Whether all that an earlier run has done of a variant is among the tasks of its `plan`.
    fn agrees_with(&self, plan: Range<u64>) -> bool;
    /// Whether an earlier run has counted this task.
    fn is_done(&self, task: u64) -> bool;
    /// Takes a number of `distinct` solutions and of their `pictures`, and the solution itself if it wants pictures.
    fn add(&self, task: TaskId, pictures: u64, distinct: u64, solution: Option<&Picture>);
    fn finish(&self, task: u64);
}

pub(crate) struct Collector<'a, 'v> {
    context: &'a Context<'a>,
    pub(super) control: &'a Control,
    pub(super) limit: Option<u64>,
    wants_pictures: bool,
    pub(super) journal: Option<&'a dyn Journal>,
    satisfied: AtomicBool,
    /// Whether the full search is being broken off, to start again.
    is_abandoned: AtomicBool,
    is_full: AtomicBool,
    state: Mutex<State<'v>>,
}

struct State<'v> {
    count: Count,
    visitor: Option<Visitor<'v>>,
    /// The first solutions, if they can arrive twice. When there is no room for more, only one run of
    /// the full search may go on, and that meets each once.
    seen: Option<HashSet<Picture>>,
    room: usize,
}

impl<'a, 'v> Collector<'a, 'v> {
    pub(crate) fn new(
        context: &'a Context<'a>,
        control: &'a Control,
        limit: Option<u64>,
        visitor: Option<Visitor<'v>>,
    ) -> Self {
        let wants_pictures = limit.is_some() || visitor.is_some();
        let state = Mutex::new(State {
            count: Count::default(),
            visitor,
            seen: None,
            room: context.model.tuning.remembered_bytes / (2 * context.model.cells + 64),
        });
        Self {
            context,
            control,
            limit,
            wants_pictures,
            journal: None,
            satisfied: AtomicBool::new(limit == Some(0)),
            is_abandoned: AtomicBool::new(false),
            is_full: AtomicBool::new(true),
            state,
        }
    }

    /// Lets the same solution arrive twice, by luck or on a second plan.
    pub(crate) fn expect_repeats(&self) {
        lock(&self.state).seen = Some(HashSet::new());
        self.is_full.store(false, Relaxed);
    }

    pub(crate) fn with_journal(self, journal: Option<&'a dyn Journal>) -> Self {
        Self {
            journal,
            wants_pictures: self.wants_pictures || journal.is_some_and(Journal::wants_pictures),
            ..self
        }
    }

    /// Whether solutions must come through [`offer`](Self::offer), and not as mere numbers.
    pub(crate) fn wants_pictures(&self) -> bool {
        self.wants_pictures
    }

    /// Records work done, and breaks if the search is to end.
    pub(crate) fn spend(&self, steps: u64) -> ControlFlow<()> {
        self.control.spend(steps)?;
        if self.is_satisfied() || self.is_abandoned.load(Relaxed) {
            Break(())
        } else {
            Continue(())
        }
    }

    pub(super) fn is_satisfied(&self) -> bool {
        self.satisfied.load(Relaxed)
    }

    pub(super) fn distinct(&self) -> u64 {
        lock(&self.state).count.distinct
    }

    /// Whether a solution that arrives twice would still be noticed.
    pub(super) fn remembers_all(&self) -> bool {
        !self.is_full.load(Relaxed)
    }

    /// Breaks the full search off, unless a new one would repeat solutions.
    pub(super) fn abandon(&self) {
        let _state = lock(&self.state);
        self.is_abandoned.fetch_or(self.remembers_all(), Relaxed);
    }

    /// Whether the full search was abandoned. A new one may then start.
    pub(super) fn resume(&self) -> bool {
        self.is_abandoned.swap(false, Relaxed)
    }

    pub(crate) fn add(&self, task: TaskId, pictures: u64, distinct: u64) {
        self.journal.inspect(|journal| journal.add(task, pictures, distinct, None));
        self.add_to(&mut lock(&self.state).count, pictures, distinct);
    }

    fn add_to(&self, count: &mut Count, pictures: u64, distinct: u64) {
        count.pictures += pictures;
        count.distinct += distinct;
        self.control.post(|progress: &mut Progress| progress.solutions = count.distinct);
    }

    /// Takes one solution of the full search.
    pub(crate) fn offer(&self, task: u64, picture: &Picture) -> ControlFlow<()> {
        self.take(Some(task), picture)
    }

    /// Takes one that the full search may meet too.
    pub(super) fn offer_by_luck(&self, picture: &Picture) -> ControlFlow<()> {
        self.take(None, picture)
    }

    /// A solution stands for its images under the board's symmetries.
    fn take(&self, task: TaskId, picture: &Picture) -> ControlFlow<()> {
        let symmetries = || self.context.board_symmetries();
        let keeping = symmetries()
            .filter(|symmetry| symmetry.image(picture).eq(picture.iter().copied()))
            .count();
        let State { count, visitor, seen, room } = &mut *lock(&self.state);
        if self.is_satisfied() || task.is_none() && !self.remembers_all() {
            return Break(());
        }
        let least_image = || {
            symmetries().map(|symmetry| symmetry.image(picture).collect()).min().unwrap_or_default()
        };
        if let Some(seen) = seen {
            let is_new = if self.remembers_all() {
                seen.insert(least_image())
            } else {
                !seen.contains(&least_image())
            };
            if !is_new {
                return self.spend(COMPARING * picture.len() as u64);
            }
            self.is_full.fetch_or(seen.len() >= *room && !self.is_abandoned.load(Relaxed), Relaxed);
        }
        let pictures = (symmetries().count() / keeping) as u64;
        self.add_to(count, pictures, 1);
        self.journal.inspect(|journal| journal.add(task, pictures, 1, Some(picture)));
        let declined = visitor
            .as_mut()
            .is_some_and(|visit| visit(&self.context.model.placements(picture.moves())).is_break());
        self.satisfied.store(declined || self.limit == Some(count.distinct), Relaxed);
        self.spend(COMPARING * picture.len() as u64)
    }

    /// The solutions so far, which are not known to be all.
    pub(crate) fn count(&self) -> Count {
        lock(&self.state).count
    }
}
