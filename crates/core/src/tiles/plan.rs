//! Choosing how to search: which anchors, and for each root which engine and order.
//!
//! Every choice rests on seeded samples of the real trees and on counted steps, never on a clock
//! or on the threads, so a plan and its tasks are the same on every machine.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::fewest::Fewest;
use super::fits::Tables;
use super::model::Model;
use super::parts::{Part, Tuning};
use super::remainder::Remainder;
use super::roots::{self, Root};
use super::symmetry::Symmetry;
use super::tree::{Engine, Forecast};
use super::{orders, scan};
use crate::parallel::parallel_map;
use crate::{Control, Random};

/// Planning takes about this share of the steps that the search is expected to.
const SHARE: f64 = 0.02;
const MOST_STEPS: u64 = 400_000_000;

const FIRST_WIDTH: usize = 64;
const MOST_WIDTH: usize = 20_000;
const MOST_ANCHORS: usize = 6;

/// A scan of this many steps repays the compiling of its cells in pairs.
const PAIRING_STEPS: f64 = 4e6;

/// Compiled scans take up to some megabytes each.
const MOST_KEPT_SCANS: usize = 8;

/// One way to search below a root: a scan in this order, or else by the fewest choices.
#[derive(Clone, Default)]
struct Runner {
    order: Option<Vec<usize>>,
    forecast: Forecast,
}

/// A root, with the ways to search it that are still in the race, the best first.
struct Race<'a> {
    root: Root<'a>,
    runners: Vec<Runner>,
}

fn total(races: &[Race]) -> f64 {
    races.iter().map(|race| race.runners[0].forecast.steps).sum()
}

/// A sample holds up to 16 paths for each node of its width, so large boards get narrow ones.
pub(super) fn widest_sample(model: &Model) -> usize {
    MOST_WIDTH.min(600_000 / model.cells / model.cells.div_ceil(32))
}

/// With `steps` to spend on `roots` roots: how wide a first sample can be, and of every how many
/// roots one can be sampled.
pub(super) fn affordable_samples(model: &Model, roots: usize, steps: u64) -> (usize, usize) {
    let dive = (model.cells * (model.cells * model.cells.div_ceil(32) + 400)) as u64;
    let width = (steps / 8 / dive).clamp(1, 16);
    (width as usize, roots.div_ceil((steps / (dive * width)).max(1) as usize).max(1))
}

/// Chooses the parts of a search. Its methods return `None` once `control` is stopped.
pub(super) struct Planner<'a> {
    tables: &'a Tables<'a>,
    tuning: Tuning,
    control: &'a Control,
    /// The share of the whole search's steps that planning may take, and its limit.
    share: f64,
    most_steps: u64,
    spent: AtomicU64,
}

impl<'a> Planner<'a> {
    /// Each of the `shards` makes the same plan, so each spends that much less on it.
    pub(super) fn new(
        tables: &'a Tables,
        tuning: Tuning,
        control: &'a Control,
        shards: usize,
    ) -> Self {
        Self {
            tables,
            tuning,
            control,
            share: SHARE / shards.min(100) as f64,
            most_steps: MOST_STEPS,
            spent: AtomicU64::new(0),
        }
    }

    pub(super) fn within(self, most_steps: u64) -> Self {
        Self { most_steps, ..self }
    }

    pub(super) fn plan(&self, group: &'a [Symmetry]) -> Option<Vec<Part<'a>>> {
        let mut field: Vec<Vec<Race>> = Vec::new();
        let mut is_sampled_whole = true;
        for roots in roots::alternatives(&mut Fewest::new(self.tables), group, MOST_ANCHORS) {
            if field.first().is_some_and(|best| !self.can_afford(total(best) / 4.0)) {
                break;
            }
            let (width, stride) =
                affordable_samples(self.tables.model, roots.len(), self.most_steps);
            is_sampled_whole &= stride == 1;
            field.push(self.enter_all(roots, width, stride)?);
            field.sort_by(|a, b| total(a).total_cmp(&total(b)));
        }

        // Each round drops the worse part of the field, and samples the rest more widely.
        let mut width = FIRST_WIDTH;
        let is_open = is_sampled_whole && self.tuning.forced_order.is_none();
        while is_open
            && 3 * width <= widest_sample(self.tables.model)
            && self.can_afford(total(&field[0]))
        {
            width *= 3;
            self.rerun(&mut field, width)?;
            field.sort_by(|a, b| total(a).total_cmp(&total(b)));
            field.truncate(field.len().div_ceil(2));
            if field.len() == 1
                && width > 500
                && field[0].iter().all(|race| race.runners.len() == 1)
            {
                break;
            }
        }
        self.each(&field[0], |board, race, random| {
            let part = self.finish(board, race, width, random);
            Some(Part {
                blueprint: part.blueprint.filter(|_| field[0].len() <= MOST_KEPT_SCANS),
                ..part
            })
        })
    }

    fn can_afford(&self, search_steps: f64) -> bool {
        let spent = self.spent.load(Relaxed);
        spent < self.most_steps && (spent as f64) < search_steps * self.share
    }

    /// Does `work` for each job, with a board and a seed that do not depend on the thread.
    fn each<J: Sync, T: Send>(
        &self,
        jobs: &[J],
        work: impl Fn(&mut Fewest<'a>, &J, &mut Random) -> Option<T> + Sync,
    ) -> Option<Vec<T>> {
        // A household puzzle is planned sooner than a thread starts.
        let threads = if self.tables.model.cells < 20 { 1 } else { self.control.threads().min(4) };
        let seed = self.spent.load(Relaxed);
        let job = |board: &mut _, index: usize| {
            work(board, &jobs[index], &mut Random::new(seed + index as u64))
        };
        parallel_map(threads, jobs.len(), || Fewest::new(self.tables), job).into_iter().collect()
    }

    /// Samples the board's tree, or the scan of the rest in an order; that may not compile.
    fn sample(
        &self,
        board: &mut Fewest,
        scan: Option<(&Remainder, &[usize])>,
        width: usize,
        random: &mut Random,
    ) -> Option<Forecast> {
        let forecast = match scan {
            None => board.sample(width, random),
            Some((rest, order)) => {
                let forecast = scan::blueprint(self.tuning.level, rest, order, false)?
                    .engine()
                    .sample(width, random);
                let compiling = 60 * rest.ways.iter().map(Vec::len).sum::<usize>() as u64;
                Forecast { effort: forecast.effort + compiling, ..forecast }
            }
        };
        self.spent.fetch_add(forecast.effort, Relaxed);
        // A stop is heard before the next sample.
        let _ = self.control.spend(forecast.effort);
        Some(forecast)
    }

    /// The roots between the sampled ones are taken to be like them.
    fn enter_all(
        &self,
        roots: Vec<Root<'a>>,
        width: usize,
        stride: usize,
    ) -> Option<Vec<Race<'a>>> {
        let sampled: Vec<&Root> = roots.iter().step_by(stride).collect();
        let allowance = self.most_steps / sampled.len().max(1) as u64;
        let sampled = self.each(&sampled, |board, root, random| {
            self.enter(board, (*root).clone(), width, allowance, random)
        })?;
        let mut races = Vec::new();
        for (race, like_it) in sampled.into_iter().zip(roots.chunks(stride)) {
            let runner = Runner { order: None, forecast: race.runners[0].forecast };
            races.push(race);
            races.extend(
                like_it[1..]
                    .iter()
                    .map(|root| Race { root: root.clone(), runners: vec![runner.clone()] }),
            );
        }
        Some(races)
    }

    /// Makes the moves that are forced, then takes a first look at each way to go on.
    fn enter(
        &self,
        board: &mut Fewest<'a>,
        mut root: Root<'a>,
        width: usize,
        allowance: u64,
        random: &mut Random,
    ) -> Option<Race<'a>> {
        (!self.control.is_stopped()).then_some(())?;
        board.seek(&root.moves);
        board.take_steps();
        while !board.open_cells().is_empty()
            && let [forced] = board.next_moves()[..]
        {
            root.moves.push(forced);
            board.make(forced);
        }
        self.control.spend(board.take_steps()).continue_value()?;
        board.open_with(&root.moves);
        let forecast = self.sample(board, None, width, random)?;
        let (mut runners, mut spent) = (vec![Runner { order: None, forecast }], forecast.effort);

        let forced = self.tuning.forced_order;
        let can_afford = |spent: u64, steps: f64| {
            forced.is_some() || spent < allowance && (spent as f64) < steps * self.share
        };
        board.seek(&root.moves);
        if can_afford(spent, 8.0 * forecast.steps)
            && let Some(rest) = Remainder::of(board)
        {
            let (mut orders, sweeps) = orders::candidates(&rest);
            if let Some(forced) = forced {
                orders = vec![orders.swap_remove(forced % orders.len())];
            }
            for (tried, order) in (1..).zip(orders) {
                if let Some(forecast) =
                    self.sample(board, Some((&rest, &order)), FIRST_WIDTH, random)
                {
                    let at = runners.partition_point(|other| {
                        forced.is_none() && other.forecast.steps <= forecast.steps
                    });
                    runners.insert(at, Runner { order: Some(order), forecast });
                    spent += forecast.effort;
                }
                // Sweeps differ severalfold; other orders gain some tenths, which only wide samples see.
                if self.control.is_stopped()
                    || !can_afford(
                        spent,
                        runners[0].forecast.steps * if tried < sweeps { 8.0 } else { 0.05 },
                    )
                {
                    break;
                }
            }
        }
        Some(Race { root, runners })
    }

    fn rerun(&self, field: &mut [Vec<Race<'a>>], width: usize) -> Option<()> {
        for Race { runners, .. } in field.iter_mut().flatten() {
            let hopeless = 4.0 * runners[0].forecast.steps;
            runners.retain(|runner| runner.forecast.steps <= hopeless);
            runners.truncate(runners.len().div_ceil(if runners.len() > 8 { 3 } else { 2 }));
        }
        let jobs: Vec<_> = field
            .iter()
            .flatten()
            .flat_map(|race| race.runners.iter().map(move |runner| (&race.root, runner)))
            .collect();
        let wider = self.each(&jobs, |board, (root, runner), random| {
            (!self.control.is_stopped()).then_some(())?;
            board.open_with(&root.moves);
            let rest = runner.order.as_ref().and_then(|_| Remainder::of(board));
            self.sample(board, rest.as_ref().zip(runner.order.as_deref()), width, random)
        })?;
        for (runner, wider) in
            field.iter_mut().flatten().flat_map(|race| &mut race.runners).zip(wider)
        {
            runner.forecast =
                Forecast { steps: 0.75 * wider.steps + 0.25 * runner.forecast.steps, ..wider };
        }
        for race in field.iter_mut().flatten() {
            race.runners.sort_by(|a, b| a.forecast.steps.total_cmp(&b.forecast.steps));
        }
        Some(())
    }

    /// Takes the winner, and lays the cells of a long scan in pairs.
    fn finish(
        &self,
        board: &mut Fewest,
        race: &Race<'a>,
        width: usize,
        random: &mut Random,
    ) -> Part<'a> {
        let Runner { order, forecast } = race.runners[0].clone();
        let is_long =
            self.tuning.forced_order.map_or(forecast.steps > PAIRING_STEPS, |order| order % 3 > 0);
        let paired = order.as_ref().filter(|_| is_long).and_then(|order| {
            board.open_with(&race.root.moves);
            scan::blueprint(self.tuning.level, &Remainder::of(board)?, order, true)
        });
        let forecast = paired.as_ref().map_or(forecast, |scan| scan.engine().sample(width, random));
        Part {
            root: race.root.clone(),
            order,
            in_pairs: paired.is_some(),
            blueprint: paired,
            forecast,
        }
    }
}
