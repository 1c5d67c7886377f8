//! A plan: its subproblems, their tasks, and the engines that a thread runs them on.

use std::sync::Arc;

use super::context::Context;
use super::prefixes::Prefix;
use crate::control::Control;
use crate::tiles::engine::fewest::Fewest;
use crate::tiles::engine::orders::Order;
use crate::tiles::engine::position::Position;
use crate::tiles::engine::scan::remainder::Remainder;
use crate::tiles::engine::scan::search as scan;
use crate::tiles::engine::scan::tables::Staging;
use crate::tiles::engine::tree::{Engine, Tables, WorkEstimate};
use crate::tiles::engine::walk::route::Start;
use crate::tiles::engine::walk::search::Walk;
use crate::tiles::model::index::Move;
use crate::tiles::stats::Rated;

/// Tasks grow longer where there would be more of them than this.
const MOST_TASKS: f64 = 50_000.0;

/// Tasks grow longer where their paths would hold more cells than this.
const MOST_PATH_CELLS: f64 = 5e6;

/// How to search below a prefix: an engine, and its variable order.
#[derive(Clone)]
pub(crate) enum Method {
    /// Branching on the fewest choices.
    Fewest,
    /// The scan. Unless it has `tables`, each thread compiles them when it comes to it.
    Scan { order: Order, staging: Staging, tables: Option<Arc<dyn Tables>> },
    /// The walk, in a fixed order.
    Walk(Order),
    /// The walk, round an anchor.
    Floating(Arc<Start>),
}

impl Method {
    /// The walk's route, if this is a walk.
    fn start(&self, prefix: &[Move]) -> Option<Arc<Start>> {
        match self {
            Self::Fewest | Self::Scan { .. } => None,
            Self::Walk(order) => Some(Arc::new(Start::Pinned {
                prefix: prefix.to_vec(),
                order: order.cells.clone(),
            })),
            Self::Floating(start) => Some(start.clone()),
        }
    }

    /// The method for one prefix, as statistics show it.
    pub(crate) fn rated(&self, work: WorkEstimate) -> Rated {
        let (engine, description) = match self {
            Self::Fewest => ("fewest", "the cell or piece with the fewest choices".to_owned()),
            Self::Scan { order, staging: Staging::Paired, .. } => {
                ("scan", format!("{order}, in pairs"))
            }
            Self::Scan { order, .. } => ("scan", order.to_string()),
            Self::Walk(order) => ("walk", order.to_string()),
            Self::Floating(_) => ("walk", "a floating block".to_owned()),
        };
        Rated { engine: Some(engine), description, prefixes: 1, steps: Some(work.steps) }
    }
}

/// A prefix, with the method below it. The subproblems of a plan hold each solution once.
#[derive(Clone)]
pub(crate) struct Subproblem<'a> {
    pub(crate) prefix: Prefix<'a>,
    pub(crate) method: Method,
    pub(crate) work: WorkEstimate,
}

/// A subtree of a subproblem.
pub(crate) struct Task {
    pub(crate) subproblem: usize,
    pub(crate) path: Vec<u32>,
}

/// One thread's engines.
pub(crate) struct Engines<'a> {
    pub(super) context: &'a Context<'a>,
    position: Option<Position<'a>>,
    /// The engine that was used last, and the index of its subproblem.
    latest: Option<(usize, Box<dyn Engine + 'a>)>,
}

impl<'a> Engines<'a> {
    pub(crate) fn new(context: &'a Context<'a>) -> Self {
        Self { context, position: None, latest: None }
    }

    pub(crate) fn position(&mut self) -> &mut Position<'a> {
        self.position.get_or_insert_with(|| self.context.position())
    }

    /// Empties the board, so that the steps of the next job do not depend on which this thread had before.
    pub(super) fn rewind(&mut self) {
        if let Some(position) = &mut self.position {
            position.seek(&[]);
            position.take_steps();
        }
    }

    /// The tables of a scan. `None` for another method, or if the scan does not fit its words.
    pub(crate) fn compile(&mut self, prefix: &Prefix, method: &Method) -> Option<Arc<dyn Tables>> {
        let Method::Scan { order, staging, tables } = method else { return None };
        tables.clone().or_else(|| {
            self.position().seek(&prefix.moves);
            scan::tables(
                self.context.level,
                &Remainder::of(self.position())?,
                &order.cells,
                *staging,
            )
        })
    }

    /// The engine of any method but [`Method::Fewest`], which works on [`position`](Self::position).
    pub(crate) fn build(
        &mut self,
        prefix: &Prefix,
        method: &Method,
    ) -> Option<Box<dyn Engine + 'a>> {
        match method.start(&prefix.moves) {
            Some(start) => Some(Box::new(Walk::new(self.context.model, &start))),
            None => self.compile(prefix, method).map(|tables| tables.engine() as Box<dyn Engine>),
        }
    }

    /// Calls `job` with the engine of the subproblem at `index`.
    pub(crate) fn with_engine<T>(
        &mut self,
        subproblems: &[Subproblem],
        index: usize,
        job: impl FnOnce(&mut dyn Engine) -> T,
    ) -> T {
        let Subproblem { prefix, method, .. } = &subproblems[index];
        if self.latest.as_ref().is_none_or(|latest| latest.0 != index) {
            self.latest = self.build(prefix, method).map(|engine| (index, engine));
        }
        debug_assert_eq!(
            self.latest.is_none(),
            matches!(method, Method::Fewest),
            "a chosen scan compiles"
        );
        match &mut self.latest {
            Some((_, engine)) => job(&mut **engine),
            None => job(&mut Fewest::new(self.position(), &prefix.moves)),
        }
    }
}

/// Cuts the subproblems into tasks, which threads and shards share out. A search that will be abandoned
/// after the steps that are `allowed` needs only few. `None` after a stop.
pub(crate) fn tasks<'a>(
    context: &'a Context<'a>,
    subproblems: &[Subproblem],
    allowed: Option<f64>,
    control: &Control,
) -> Option<Vec<Task>> {
    let tuning = context.model.tuning;
    let mut engines = Engines::new(context);
    let steps: f64 = subproblems.iter().map(|subproblem| subproblem.work.steps).sum();
    let most = MOST_TASKS.min(MOST_PATH_CELLS / context.model.cells as f64);
    let most = allowed.map_or(most, |allowed| most.min(allowed / tuning.task_steps));
    let task_steps = tuning.task_steps.max(steps / most);
    let mut tasks = Vec::new();
    for (subproblem, Subproblem { work, .. }) in subproblems.iter().enumerate() {
        let paths = match (work.steps / task_steps) as usize {
            0 | 1 => vec![Vec::new()],
            wanted => engines
                .with_engine(subproblems, subproblem, |engine| engine.split(wanted, control))?,
        };
        tasks.extend(paths.into_iter().map(|path| Task { subproblem, path }));
    }
    Some(tasks)
}
