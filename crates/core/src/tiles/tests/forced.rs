//! Schedules that force an engine, whatever a sample would say.

use std::cell::Cell;
use std::sync::Arc;

use fearless_simd::Level;

use crate::testing::levels;
use crate::tiles::engine::walk::route::{Start, can_float};
use crate::tiles::engine::{compact, orders};
use crate::tiles::schedule::choose::Budget;
use crate::tiles::schedule::collect::Visitor;
use crate::tiles::schedule::cost::{COSTS, Costs};
use crate::tiles::schedule::ground::Ground;
use crate::tiles::schedule::parts::{Method, Part, Workshop};
use crate::tiles::schedule::roots;
use crate::tiles::schedule::run::{Setup, run};
use crate::tiles::{Count, Puzzle, Scope};
use crate::{Control, Random};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Force {
    /// Whatever the product chooses.
    Nothing,
    Fewest,
    Scan {
        in_pairs: bool,
    },
    PinnedWalk,
    FloatingWalk,
}

/// An engine, a kind of vector code, and the size of tasks.
pub(super) struct Forced {
    pub(super) force: Force,
    /// Picks among the anchors and the orders.
    pub(super) choice: usize,
    pub(super) level: Level,
    pub(super) task: f64,
    /// Whether the forced engine could take any part of a search, and so did.
    pub(super) has_run: Cell<bool>,
}

impl Forced {
    pub(super) fn new(force: Force, task: f64) -> Self {
        Self { force, choice: 0, level: Level::new(), task, has_run: Cell::new(false) }
    }

    pub(super) fn usual() -> Self {
        Self::new(Force::Nothing, COSTS.task)
    }

    pub(super) fn drawn(seed: u64) -> Self {
        let random = &mut Random::new(seed);
        let force = random.pick(&[
            Force::Nothing,
            Force::Fewest,
            Force::Scan { in_pairs: false },
            Force::Scan { in_pairs: true },
            Force::PinnedWalk,
            Force::FloatingWalk,
        ]);
        Self {
            choice: random.below(1000),
            level: random.pick(&levels()),
            ..Self::new(force, random.pick(&[20.0, 500.0, 1e9]))
        }
    }

    pub(super) fn run(
        &self,
        puzzle: &Puzzle,
        scope: Scope,
        control: &Control,
        visitor: Option<Visitor>,
    ) -> Count {
        // Every other choice has the planner treat a small board as a large one.
        let compact_cells = if self.choice % 2 == 1 { 1 } else { COSTS.compact_cells };
        let usual = Setup {
            level: self.level,
            costs: Costs { task: self.task, compact_cells, ..COSTS },
            ..Setup::usual()
        };
        if self.force == Force::Nothing {
            return run(puzzle, scope, control, usual, visitor);
        }
        fn typed<F: for<'a> Fn(&'a Ground<'a>, &Control, Budget) -> Option<Vec<Part<'a>>>>(
            choose: F,
        ) -> F {
            choose
        }
        let choose = typed(|ground, _, _| Some(self.parts(ground)));
        let costs = Costs { opening: 0, ..usual.costs };
        run(puzzle, scope, control, Setup { costs, choose: &choose, ..usual }, visitor)
    }

    fn parts<'a>(&self, ground: &'a Ground<'a>) -> Vec<Part<'a>> {
        let mut workshop = Workshop::new(ground);
        let mut sets = roots::alternatives(workshop.position(), &ground.group, COSTS.most_anchors);
        let mut parts = Vec::new();
        let mut pinned = sets.swap_remove(self.choice % sets.len());
        if self.force == Force::FloatingWalk && can_float(ground.model) {
            let (root, starts) = roots::floating(ground.model, &ground.group);
            let part = |start| Part {
                root: root.clone(),
                method: Method::Walk(Arc::new(start)),
                forecast: Default::default(),
            };
            parts.extend(starts.into_iter().map(part));
            pinned.clear();
            self.has_run.set(true);
        }
        for root in pinned {
            workshop.position().seek(&root.moves);
            let mut open = workshop.position().open_cells().to_vec();
            open.sort_unstable();
            let mut orders = orders::candidates(ground.model, &open).0;
            let order = match self.choice % 3 {
                0 => compact::order(ground.model, &root.moves),
                _ => orders.swap_remove(self.choice % orders.len()),
            };
            let method = match self.force {
                Force::Scan { in_pairs } => Some(Method::Scan { order, in_pairs })
                    .filter(|scan| workshop.compile(&root, scan).is_some()),
                Force::PinnedWalk => Some(Method::Walk(Arc::new(Start::Pinned {
                    opening: root.moves.clone(),
                    order,
                }))),
                Force::FloatingWalk => None,
                _ => Some(Method::Fewest),
            };
            self.has_run.update(|has_run| has_run || method.is_some());
            parts.push(Part {
                root,
                method: method.unwrap_or(Method::Fewest),
                forecast: Default::default(),
            });
        }
        for index in 0..parts.len() {
            parts[index].forecast =
                workshop.with_engine(&parts, index, |engine| engine.sample(4, &mut Random::new(1)));
        }
        parts
    }
}
