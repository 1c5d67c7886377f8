//! A planned search: its parts, their tasks, and the engines that a thread runs them on.

use fearless_simd::Level;

use super::fewest::Fewest;
use super::fits::Tables;
use super::remainder::Remainder;
use super::roots::Root;
use super::scan::{self, Blueprint};
use super::tree::{Engine, Forecast};

/// Tasks are of about this many steps, until there would be too many.
const TASK_STEPS: f64 = 600_000.0;
const MOST_TASKS: f64 = 50_000.0;

/// Which engines a plan may use, and how finely it cuts. Only tests differ from the default.
#[derive(Clone, Copy)]
pub(super) struct Tuning {
    pub(super) level: Level,
    /// Use the scan wherever it compiles, in this order among the candidates.
    pub(super) forced_order: Option<usize>,
    pub(super) task_steps: f64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { level: Level::new(), forced_order: None, task_steps: TASK_STEPS }
    }
}

/// A root, with the way to search below it.
pub(super) struct Part<'a> {
    pub(super) root: Root<'a>,
    /// The scan's order; without one, the search branches on the fewest choices.
    pub(super) order: Option<Vec<usize>>,
    pub(super) in_pairs: bool,
    /// The scan, if it is kept from planning; otherwise each thread compiles it when it needs it.
    pub(super) blueprint: Option<Box<dyn Blueprint>>,
    pub(super) forecast: Forecast,
}

pub(super) struct Task {
    pub(super) part: usize,
    pub(super) path: Vec<u32>,
}

/// One thread's engines.
pub(super) struct Workshop<'a> {
    level: Level,
    board: Fewest<'a>,
    scan: Option<Box<dyn Engine>>,
    part: Option<usize>,
}

impl<'a> Workshop<'a> {
    pub(super) fn new(tables: &'a Tables, tuning: Tuning) -> Self {
        Self { level: tuning.level, board: Fewest::new(tables), scan: None, part: None }
    }

    pub(super) fn engine(&mut self, parts: &[Part], index: usize) -> &mut dyn Engine {
        if self.part.replace(index) != Some(index) {
            let Part { root, order, in_pairs, blueprint, .. } = &parts[index];
            self.board.open_with(&root.moves);
            let compile =
                |order| scan::blueprint(self.level, &Remainder::of(&self.board)?, order, *in_pairs);
            self.scan = match blueprint {
                Some(kept) => Some(kept.engine()),
                None => order.as_deref().and_then(compile).map(|fresh| fresh.engine()),
            };
        }
        match &mut self.scan {
            Some(scan) => &mut **scan,
            None => &mut self.board,
        }
    }
}

/// Cuts the parts into tasks, which threads and shards share out.
pub(super) fn tasks(workshop: &mut Workshop, parts: &[Part], tuning: Tuning) -> Vec<Task> {
    let steps: f64 = parts.iter().map(|part| part.forecast.steps).sum();
    // Paths grow with the board, and all of them are held at once.
    let most = MOST_TASKS.min(5e6 / workshop.board.model().cells as f64);
    let task_steps = tuning.task_steps.max(steps / most);
    let mut tasks = Vec::new();
    for (part, Part { forecast, .. }) in parts.iter().enumerate() {
        let wanted = (forecast.steps / task_steps) as usize;
        let paths =
            if wanted < 2 { vec![Vec::new()] } else { workshop.engine(parts, part).split(wanted) };
        tasks.extend(paths.into_iter().map(|path| Task { part, path }));
    }
    tasks
}
