//! A schedule: its parts, their tasks, and the engines that a thread runs them on.

use std::sync::Arc;

use super::ground::Ground;
use super::roots::Root;
use crate::tiles::engine::fewest::Fewest;
use crate::tiles::engine::position::Position;
use crate::tiles::engine::scan::remainder::Remainder;
use crate::tiles::engine::scan::search as scan;
use crate::tiles::engine::tree::{Blueprint, Engine, Forecast};
use crate::tiles::engine::walk::route::Start;
use crate::tiles::engine::walk::search::Walk;
use crate::tiles::model::index::CellId;

/// How to search below a root.
#[derive(Clone)]
pub(crate) enum Method {
    /// Branching on the fewest choices.
    Fewest,
    /// The scan, which each thread compiles when it comes to it.
    Scan { order: Vec<CellId>, in_pairs: bool },
    /// The walk.
    Walk(Arc<Start>),
    /// An engine whose tables are ready, and shared.
    Compiled(Arc<dyn Blueprint>),
}

/// A root, with the way to search below it. The parts of a schedule hold each solution once.
#[derive(Clone)]
pub(crate) struct Part<'a> {
    pub(crate) root: Root<'a>,
    pub(crate) method: Method,
    pub(crate) forecast: Forecast,
}

/// A subtree of a part.
pub(crate) struct Task {
    pub(crate) part: usize,
    pub(crate) path: Vec<u32>,
}

/// One thread's engines.
pub(crate) struct Workshop<'a> {
    ground: &'a Ground<'a>,
    position: Option<Position<'a>>,
    /// The compiled engine that was used last, and the index of its part.
    latest: Option<(usize, Box<dyn Engine + 'a>)>,
}

impl<'a> Workshop<'a> {
    pub(crate) fn new(ground: &'a Ground<'a>) -> Self {
        Self { ground, position: None, latest: None }
    }

    pub(crate) fn position(&mut self) -> &mut Position<'a> {
        self.position.get_or_insert_with(|| self.ground.position())
    }

    /// The tables of a method that has any to share. A scan may not fit its words.
    pub(crate) fn compile(&mut self, root: &Root, method: &Method) -> Option<Arc<dyn Blueprint>> {
        match method {
            Method::Fewest | Method::Walk(_) => None,
            Method::Compiled(blueprint) => Some(blueprint.clone()),
            Method::Scan { order, in_pairs } => {
                self.position().seek(&root.moves);
                scan::blueprint(
                    self.ground.level,
                    &Remainder::of(self.position())?,
                    order,
                    *in_pairs,
                )
            }
        }
    }

    /// Does `work` with the engine of the part at `index`.
    pub(crate) fn with_engine<T>(
        &mut self,
        parts: &[Part],
        index: usize,
        work: impl FnOnce(&mut dyn Engine) -> T,
    ) -> T {
        let Part { root, method, .. } = &parts[index];
        if self.latest.as_ref().is_none_or(|latest| latest.0 != index) {
            self.latest = match method {
                Method::Walk(start) => Some((index, Box::new(Walk::new(self.ground.model, start)))),
                _ => self.compile(root, method).map(|blueprint| (index, blueprint.engine())),
            };
        }
        debug_assert_eq!(
            self.latest.is_none(),
            matches!(method, Method::Fewest),
            "a chosen scan compiles"
        );
        match &mut self.latest {
            Some((_, engine)) => work(&mut **engine),
            None => work(&mut Fewest { position: self.position(), opening: &root.moves }),
        }
    }
}

/// Cuts the parts into tasks, which threads and shards share out.
pub(crate) fn tasks<'a>(ground: &'a Ground<'a>, parts: &[Part]) -> Vec<Task> {
    let (costs, mut workshop) = (&ground.costs, Workshop::new(ground));
    let steps: f64 = parts.iter().map(|part| part.forecast.steps).sum();
    let most = costs.most_tasks.min(costs.most_path_cells / ground.model.cells as f64);
    let task_steps = costs.task.max(steps / most);
    let mut tasks = Vec::new();
    for (part, Part { forecast, .. }) in parts.iter().enumerate() {
        let paths = match (forecast.steps / task_steps) as usize {
            0 | 1 => vec![Vec::new()],
            wanted => workshop.with_engine(parts, part, |engine| engine.split(wanted)),
        };
        tasks.extend(paths.into_iter().map(|path| Task { part, path }));
    }
    tasks
}
