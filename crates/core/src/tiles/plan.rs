//! Choosing how to search: which anchors, and for each root which engine and order.
//!
//! Every choice rests on seeded samples of the real trees and on counted steps, never on a clock,
//! so a plan and its tasks are the same on every machine.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::Level;

use super::fewest::{Fewest, Tables};
use super::model::Model;
use super::remainder::Remainder;
use super::roots::{self, Root};
use super::symmetry::Symmetry;
use super::tree::{Engine, Forecast};
use super::{orders, scan};
use crate::{Control, Random};

/// Planning takes about this share of the steps that the search is expected to.
const PLANNING_SHARE: f64 = 0.025;
const MOST_PLANNING_STEPS: u64 = 600_000_000;

const FIRST_WIDTH: usize = 64;
const MOST_WIDTH: usize = 20_000;
const MOST_ANCHORS: usize = 6;

/// A scan of this many steps repays the compiling of its cells in pairs.
const PAIRING_STEPS: f64 = 4e6;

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
    order: Option<Vec<usize>>,
    in_pairs: bool,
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
            let Part { root, order, in_pairs, .. } = &parts[index];
            self.board.open_with(&root.moves);
            self.scan = order.as_ref().and_then(|order| {
                scan::engine(self.level, &Remainder::of(&self.board)?, order, *in_pairs)
            });
        }
        match &mut self.scan {
            Some(scan) => &mut **scan,
            None => &mut self.board,
        }
    }
}

/// One way to search below one root.
struct Runner {
    order: Option<Vec<usize>>,
    forecast: Forecast,
}

/// A root, with the ways to search it that are still in the race, the best first.
struct Race<'a> {
    root: Root<'a>,
    runners: Vec<Runner>,
}

struct Planner<'a> {
    board: Fewest<'a>,
    tuning: Tuning,
    control: &'a Control,
    random: Random,
    spent: u64,
    most_steps: u64,
}

/// A sample holds up to 16 paths for each node of its width, so large boards get narrow ones.
pub(super) fn widest_sample(model: &Model) -> usize {
    MOST_WIDTH.min(600_000 / model.cells / model.cells.div_ceil(32)).max(FIRST_WIDTH)
}

fn total(races: &[Race]) -> f64 {
    races.iter().map(|race| race.runners[0].forecast.steps).sum()
}

/// The parts of a search, or a break if `control` stopped the planning.
pub(super) fn plan<'a>(
    tables: &'a Tables,
    group: &'a [Symmetry],
    tuning: Tuning,
    control: &'a Control,
    most_steps: u64,
) -> ControlFlow<(), Vec<Part<'a>>> {
    let most_steps = most_steps.min(MOST_PLANNING_STEPS);
    let mut planner = Planner {
        board: Fewest::new(tables),
        tuning,
        control,
        random: Random::new(0),
        spent: 0,
        most_steps,
    };
    let mut field: Vec<Vec<Race>> = Vec::new();
    let least =
        |field: &[Vec<Race>]| field.iter().map(|races| total(races)).fold(f64::INFINITY, f64::min);
    for roots in roots::alternatives(&mut planner.board, group, MOST_ANCHORS) {
        if !field.is_empty() && !planner.can_afford(least(&field) / 4.0) {
            break;
        }
        let mut races = Vec::new();
        for root in roots {
            races.push(planner.enter(root)?);
        }
        field.push(races);
    }

    // Each round drops the worse part of the field, and samples the rest more widely.
    let mut width = FIRST_WIDTH;
    let widest = widest_sample(tables.model);
    field.sort_by(|a, b| total(a).total_cmp(&total(b)));
    while 3 * width <= widest && planner.can_afford(least(&field)) && tuning.forced_order.is_none()
    {
        width *= 3;
        for race in field.iter_mut().flatten() {
            planner.rerun(race, width)?;
        }
        field.sort_by(|a, b| total(a).total_cmp(&total(b)));
        field.truncate(field.len().div_ceil(2));
        if field.len() == 1 && width > 500 && field[0].iter().all(|race| race.runners.len() == 1) {
            break;
        }
    }

    Continue(field.swap_remove(0).into_iter().map(|race| planner.finish(race, width)).collect())
}

impl<'a> Planner<'a> {
    fn can_afford(&self, search_steps: f64) -> bool {
        self.spent < self.most_steps && (self.spent as f64) < search_steps * PLANNING_SHARE
    }

    fn sample(
        &mut self,
        rest: Option<(&Remainder, &[usize])>,
        width: usize,
    ) -> ControlFlow<(), Option<Forecast>> {
        if self.control.is_stopped() {
            return Break(());
        }
        let forecast = match rest {
            None => Some(self.board.sample(width, &mut self.random)),
            Some((rest, order)) => {
                self.spent += 30 * rest.ways.iter().map(Vec::len).sum::<usize>() as u64;
                scan::engine(self.tuning.level, rest, order, false)
                    .map(|mut scan| scan.sample(width, &mut self.random))
            }
        };
        self.spent += forecast.map_or(0, |forecast| forecast.effort);
        Continue(forecast)
    }

    /// Makes the moves that are forced, then takes a first look at each way to go on.
    fn enter(&mut self, mut root: Root<'a>) -> ControlFlow<(), Race<'a>> {
        self.board.seek(&root.moves);
        while !self.board.open_cells().is_empty()
            && let [forced] = self.board.next_moves()[..]
        {
            root.moves.push(forced);
            self.board.make(forced);
        }
        self.board.open_with(&root.moves);
        let (start, forced) = (self.spent, self.tuning.forced_order);
        let width = if self.spent < self.most_steps { FIRST_WIDTH / 4 } else { 1 };
        let forecast = self.sample(None, width)?.unwrap_or_default();
        let mut runners = vec![Runner { order: None, forecast }];
        self.board.seek(&root.moves);

        let worth_more = |planner: &Self, best: f64, share: f64| {
            forced.is_some()
                || planner.spent < 2 * planner.most_steps
                    && ((planner.spent - start) as f64) < best * share
        };
        if worth_more(self, forecast.steps, 4.0 * PLANNING_SHARE)
            && let Some(rest) = Remainder::of(&self.board)
        {
            let (mut orders, sweeps) = orders::candidates(&rest);
            if let Some(forced) = forced {
                orders = vec![orders.swap_remove(forced % orders.len())];
            }
            for (tried, order) in (1..).zip(orders) {
                if let Some(forecast) = self.sample(Some((&rest, &order)), FIRST_WIDTH)? {
                    let at = runners.partition_point(|other| {
                        forced.is_none() && other.forecast.steps <= forecast.steps
                    });
                    runners.insert(at, Runner { order: Some(order), forecast });
                }
                // Sweeps differ severalfold; other orders gain some tenths, which only wide samples see.
                if !worth_more(
                    self,
                    runners[0].forecast.steps,
                    PLANNING_SHARE * if tried < sweeps { 2.0 } else { 0.05 },
                ) {
                    break;
                }
            }
        }
        Continue(Race { root, runners })
    }

    /// Takes the winner, and lays the cells of a long scan in pairs.
    fn finish(&mut self, mut race: Race<'a>, width: usize) -> Part<'a> {
        let Runner { order, forecast } = race.runners.swap_remove(0);
        let is_long =
            self.tuning.forced_order.map_or(forecast.steps > PAIRING_STEPS, |order| order % 3 > 0);
        let paired = order.as_ref().filter(|_| is_long).and_then(|order| {
            self.board.open_with(&race.root.moves);
            scan::engine(self.tuning.level, &Remainder::of(&self.board)?, order, true)
        });
        let paired = paired.map(|mut scan| scan.sample(width, &mut self.random));
        Part {
            root: race.root,
            order,
            in_pairs: paired.is_some(),
            forecast: paired.unwrap_or(forecast),
        }
    }

    fn rerun(&mut self, race: &mut Race, width: usize) -> ControlFlow<()> {
        self.board.open_with(&race.root.moves);
        let rest = Remainder::of(&self.board);
        let hopeless = 4.0 * race.runners[0].forecast.steps;
        race.runners.retain(|runner| runner.forecast.steps <= hopeless);
        race.runners.truncate(race.runners.len().div_ceil(if race.runners.len() > 8 {
            3
        } else {
            2
        }));
        for runner in &mut race.runners {
            if let Some(wider) = self.sample(rest.as_ref().zip(runner.order.as_deref()), width)? {
                runner.forecast =
                    Forecast { steps: 0.75 * wider.steps + 0.25 * runner.forecast.steps, ..wider };
            }
        }
        race.runners.sort_by(|a, b| a.forecast.steps.total_cmp(&b.forecast.steps));
        Continue(())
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
