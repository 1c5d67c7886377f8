//! Where the solutions of all threads end up: counted, limited and shown, each distinct one once.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::context::Context;
use crate::control::Control;
use crate::parallel::lock;
use crate::tiles::model::index::Picture;
use crate::tiles::puzzle::rules::Placement;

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

pub(crate) struct Collector<'a, 'v> {
    context: &'a Context<'a>,
    pub(super) control: &'a Control,
    limit: Option<u64>,
    wants_pictures: bool,
    satisfied: AtomicBool,
    state: Mutex<State<'v>>,
}

struct State<'v> {
    count: Count,
    visitor: Option<Visitor<'v>>,
    /// The solutions so far, if they can arrive twice.
    seen: Option<HashSet<Picture>>,
}

impl<'a, 'v> Collector<'a, 'v> {
    pub(crate) fn new(
        context: &'a Context<'a>,
        control: &'a Control,
        limit: Option<u64>,
        expects_repeats: bool,
        visitor: Option<Visitor<'v>>,
    ) -> Self {
        let wants_pictures = limit.is_some() || visitor.is_some();
        let state = Mutex::new(State {
            count: Count::default(),
            visitor,
            seen: expects_repeats.then(HashSet::new),
        });
        Self {
            context,
            control,
            limit,
            wants_pictures,
            satisfied: AtomicBool::new(limit == Some(0)),
            state,
        }
    }

    /// Whether solutions must come through [`offer`](Self::offer), and not as mere numbers.
    pub(crate) fn wants_pictures(&self) -> bool {
        self.wants_pictures
    }

    /// Records work done, and breaks if the search is to end.
    pub(crate) fn spend(&self, steps: u64) -> ControlFlow<()> {
        self.control.spend(steps)?;
        if self.satisfied.load(Relaxed) { Break(()) } else { Continue(()) }
    }

    pub(crate) fn add(&self, pictures: u64, distinct: u64) {
        self.add_to(&mut lock(&self.state).count, pictures, distinct);
    }

    fn add_to(&self, count: &mut Count, pictures: u64, distinct: u64) {
        count.pictures += pictures;
        count.distinct += distinct;
        self.control.report(|progress| progress.solutions = count.distinct);
    }

    /// Takes one solution, which stands for its images under the board's symmetries.
    pub(crate) fn offer(&self, picture: &Picture) -> ControlFlow<()> {
        let symmetries = || self.context.board_symmetries();
        let keeping = symmetries()
            .filter(|symmetry| symmetry.image(picture).eq(picture.iter().copied()))
            .count();
        let State { count, visitor, seen } = &mut *lock(&self.state);
        if self.satisfied.load(Relaxed) {
            return Break(());
        }
        let least_image = || {
            symmetries().map(|symmetry| symmetry.image(picture).collect()).min().unwrap_or_default()
        };
        if seen.as_mut().is_some_and(|seen| !seen.insert(least_image())) {
            return Continue(());
        }
        self.add_to(count, (symmetries().count() / keeping) as u64, 1);
        let declined = visitor
            .as_mut()
            .is_some_and(|visit| visit(&self.context.model.placements(picture.moves())).is_break());
        self.satisfied.store(declined || self.limit == Some(count.distinct), Relaxed);
        self.spend(0)
    }

    pub(crate) fn finish(&self, complete: bool) -> Count {
        Count { complete, ..lock(&self.state).count }
    }
}
