//! Choosing how to search: which anchors, and for each root which engine and order.
//!
//! It is a tournament. Every way to search is sampled narrowly; each round drops the worse ones and
//! samples the rest more widely, for as long as that is cheap beside the search itself.
//!
//! Every choice rests on seeded samples of the real trees and on counted steps, never on a clock
//! or on the threads, so a schedule and its tasks are the same on every machine.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::cost::Costs;
use super::ground::Ground;
use super::parts::{Method, Part, Workshop};
use super::roots::{self, Root};
use crate::control::Control;
use crate::parallel::parallel_map;
use crate::random::Random;
use crate::tiles::engine::fewest::Fewest;
use crate::tiles::engine::scan::remainder::Remainder;
use crate::tiles::engine::scan::search as scan;
use crate::tiles::engine::tree::{Engine, Forecast};
use crate::tiles::engine::walk::route::{self, Start};
use crate::tiles::engine::walk::search::Walk;
use crate::tiles::engine::{compact, orders};
use crate::tiles::model::index::CellId;

/// What choosing may take: this share of the search's steps, and at most so many.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub(crate) share: f64,
    pub(crate) most_steps: u64,
}

impl Budget {
    pub(crate) fn new(costs: &Costs, shards: usize, is_hurried: bool) -> Self {
        Self {
            share: costs.choosing_share / shards.min(costs.most_sharing_shards) as f64,
            most_steps: if is_hurried { costs.most_hurried_choosing } else { costs.most_choosing },
        }
    }
}

#[derive(Clone)]
struct Runner {
    method: Method,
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

/// The parts of a search, or `None` if `control` stops the choosing.
pub(crate) fn choose<'a>(
    ground: &'a Ground<'a>,
    control: &Control,
    budget: Budget,
) -> Option<Vec<Part<'a>>> {
    let is_large_and_fixed =
        ground.model.cells >= ground.costs.compact_cells && !route::can_float(ground.model);
    Chooser {
        ground,
        costs: &ground.costs,
        control,
        budget,
        is_large_and_fixed,
        spent: AtomicU64::new(0),
    }
    .choose()
}

/// Its methods return `None` once `control` is stopped.
struct Chooser<'a, 'c> {
    ground: &'a Ground<'a>,
    costs: &'a Costs,
    control: &'c Control,
    budget: Budget,
    /// Whether the board is large, and its blocks cannot float. Narrow samples miss the rare deep paths
    /// of such a search, so it always gets the compact order, which has the fewest of those.
    is_large_and_fixed: bool,
    spent: AtomicU64,
}

impl<'a> Chooser<'a, '_> {
    fn choose(&self) -> Option<Vec<Part<'a>>> {
        let (Ground { model, group, .. }, costs) = (self.ground, self.costs);
        let mut field: Vec<Vec<Race>> = Vec::new();
        let mut is_sampled_whole = true;
        let mut may_pin = true;
        if model.cells >= costs.floating_cells && route::can_float(model) {
            field.push(self.enter_floating()?);
            let looking = costs.first_look(model).min(self.budget.most_steps);
            may_pin = (looking as f64) < total(&field[0]) * costs.pinning_gain * self.budget.share;
        }
        let pinned = may_pin
            .then(|| roots::alternatives(&mut self.ground.position(), group, costs.most_anchors));
        for roots in pinned.unwrap_or_default() {
            if field.first().is_some_and(|best| !self.can_afford(total(best) * costs.anchor_gain)) {
                break;
            }
            let (width, stride) =
                costs.affordable_samples(model, roots.len(), self.budget.most_steps);
            is_sampled_whole &= stride == 1;
            field.push(self.enter_all(roots, width, stride)?);
            field.sort_by(|a, b| total(a).total_cmp(&total(b)));
        }

        let mut width = costs.first_width;
        while may_pin
            && is_sampled_whole
            && costs.widening * width <= costs.widest_sample(model)
            && self.can_afford(total(&field[0]))
        {
            width *= costs.widening;
            self.rerun(&mut field, width)?;
            field.sort_by(|a, b| total(a).total_cmp(&total(b)));
            field.truncate(field.len().div_ceil(2));
            let is_settled =
                field.len() == 1 && field[0].iter().all(|race| race.runners.len() == 1);
            if is_settled && width > costs.settled_width {
                break;
            }
        }
        let keeps_tables = field[0].len() <= costs.most_kept_scans;
        self.each(&field[0], |workshop, race, random| {
            Some(self.finish(workshop, race, keeps_tables, width, random))
        })
    }

    fn can_afford(&self, search_steps: f64) -> bool {
        let spent = self.spent.load(Relaxed);
        spent < self.budget.most_steps && (spent as f64) < search_steps * self.budget.share
    }

    /// Does `work` for each job, with a seed that does not depend on the thread.
    fn each<J: Sync, T: Send>(
        &self,
        jobs: &[J],
        work: impl Fn(&mut Workshop<'a>, &J, &mut Random) -> Option<T> + Sync,
    ) -> Option<Vec<T>> {
        let is_small = self.ground.model.cells < self.costs.threaded_cells;
        let threads =
            if is_small { 1 } else { self.control.threads().min(self.costs.most_choosing_threads) };
        let seed = self.spent.load(Relaxed);
        let job = |workshop: &mut _, index: usize| {
            (!self.control.is_stopped()).then_some(())?;
            work(workshop, &jobs[index], &mut Random::new(seed + index as u64))
        };
        parallel_map(threads, jobs.len(), || Workshop::new(self.ground), job).into_iter().collect()
    }

    fn charge(&self, forecast: Forecast) -> Forecast {
        self.spent.fetch_add(forecast.effort, Relaxed);
        // A stop is heard before the next job.
        let _ = self.control.spend(forecast.effort);
        forecast
    }

    /// `None` if the scan does not compile in this order.
    fn sample_scan(
        &self,
        rest: &Remainder,
        order: &[CellId],
        width: usize,
        random: &mut Random,
    ) -> Option<Forecast> {
        let forecast =
            scan::blueprint(self.ground.level, rest, order, false)?.engine().sample(width, random);
        let compiling =
            self.costs.compiling_per_way * rest.ways.iter().map(Vec::len).sum::<usize>() as u64;
        Some(self.charge(Forecast { effort: forecast.effort + compiling, ..forecast }))
    }

    fn sample(
        &self,
        workshop: &mut Workshop,
        root: &Root,
        method: &Method,
        width: usize,
        random: &mut Random,
    ) -> Option<Forecast> {
        let forecast = match method {
            Method::Fewest => {
                let forecast = Fewest { position: workshop.position(), opening: &root.moves }
                    .sample(width, random);
                // A sample that dies early has not seen the way to any solution.
                let open = self.ground.model.cells - root.moves.len();
                let least = if self.is_large_and_fixed { self.costs.descent(open) } else { 0 };
                Forecast { steps: forecast.steps.max(least as f64), ..forecast }
            }
            Method::Walk(start) => Walk::new(self.ground.model, start).sample(width, random),
            Method::Compiled(blueprint) => blueprint.engine().sample(width, random),
            Method::Scan { order, .. } => {
                workshop.position().seek(&root.moves);
                return self.sample_scan(
                    &Remainder::of(workshop.position())?,
                    order,
                    width,
                    random,
                );
            }
        };
        Some(self.charge(forecast))
    }

    /// A walk's samples hold whole paths, so they are no wider than the board allows.
    fn enter_walk(
        &self,
        workshop: &mut Workshop,
        root: &Root,
        start: Start,
        random: &mut Random,
    ) -> Option<Runner> {
        let width = self.costs.first_width.min(self.costs.widest_sample(self.ground.model));
        let method = Method::Walk(Arc::new(start));
        Some(Runner { forecast: self.sample(workshop, root, &method, width, random)?, method })
    }

    fn enter_floating(&self) -> Option<Vec<Race<'a>>> {
        let (root, starts) = roots::floating(self.ground.model, &self.ground.group);
        self.each(&starts, |workshop, start, random| {
            Some(Race {
                root: root.clone(),
                runners: vec![self.enter_walk(workshop, &root, start.clone(), random)?],
            })
        })
    }

    /// The roots between the sampled ones are taken to be like them.
    fn enter_all(
        &self,
        roots: Vec<Root<'a>>,
        width: usize,
        stride: usize,
    ) -> Option<Vec<Race<'a>>> {
        let sampled: Vec<&Root> = roots.iter().step_by(stride).collect();
        let allowance = self.budget.most_steps / sampled.len().max(1) as u64;
        let sampled = self.each(&sampled, |workshop, root, random| {
            self.enter(workshop, (*root).clone(), width, allowance, random)
        })?;
        let mut races = Vec::new();
        for (race, like_it) in sampled.into_iter().zip(roots.chunks(stride)) {
            let Runner { method, forecast } = race.runners[0].clone();
            races.push(race);
            for root in &like_it[1..] {
                self.control.spend(0).continue_value()?;
                let method = if self.is_large_and_fixed && !matches!(method, Method::Fewest) {
                    let (opening, order) =
                        (root.moves.clone(), compact::order(self.ground.model, &root.moves));
                    Method::Walk(Arc::new(Start::Pinned { opening, order }))
                } else {
                    Method::Fewest
                };
                races.push(Race { root: root.clone(), runners: vec![Runner { method, forecast }] });
            }
        }
        Some(races)
    }

    /// Makes the moves that are forced, then takes a first look at each way to go on.
    fn enter(
        &self,
        workshop: &mut Workshop<'a>,
        mut root: Root<'a>,
        width: usize,
        allowance: u64,
        random: &mut Random,
    ) -> Option<Race<'a>> {
        let position = workshop.position();
        position.seek(&root.moves);
        position.take_steps();
        while !position.open_cells().is_empty()
            && let [forced] = position.next_moves()[..]
        {
            root.moves.push(forced);
            position.make(forced);
        }
        self.control.spend(position.take_steps()).continue_value()?;
        let forecast = self.sample(workshop, &root, &Method::Fewest, width, random)?;
        let (mut runners, mut spent) =
            (vec![Runner { method: Method::Fewest, forecast }], forecast.effort);

        let can_afford = |spent: u64, gain: f64| {
            spent < allowance
                && (spent as f64) < gain * self.budget.share
                && !self.control.is_stopped()
        };
        workshop.position().seek(&root.moves);
        let is_worth_orders =
            self.is_large_and_fixed || can_afford(spent, self.costs.sweep_gain * forecast.steps);
        if workshop.position().open_cells().is_empty() || !is_worth_orders {
            return Some(Race { root, runners });
        }
        let mut open = workshop.position().open_cells().to_vec();
        open.sort_unstable();
        let (model, rest) = (self.ground.model, Remainder::of(workshop.position()));
        // Returns whether another order, which may gain so much, is worth a look.
        let mut enter_order = |order: Vec<CellId>, gain: f64| {
            let scanned = rest
                .as_ref()
                .and_then(|rest| self.sample_scan(rest, &order, self.costs.first_width, random));
            // The walk is slower than the scan, but takes any board in any order.
            let runner = match scanned {
                Some(forecast) => {
                    Runner { method: Method::Scan { order, in_pairs: false }, forecast }
                }
                None => self.enter_walk(
                    workshop,
                    &root,
                    Start::Pinned { opening: root.moves.clone(), order },
                    random,
                )?,
            };
            spent += runner.forecast.effort;
            runners.insert(
                runners.partition_point(|other| other.forecast.steps <= runner.forecast.steps),
                runner,
            );
            Some(can_afford(spent, runners[0].forecast.steps * gain))
        };
        if !self.is_large_and_fixed
            || enter_order(compact::order(model, &root.moves), self.costs.sweep_gain)?
        {
            let (orders, sweeps) = orders::candidates(model, &open);
            for (tried, order) in (1..).zip(orders) {
                let gain =
                    if tried < sweeps { self.costs.sweep_gain } else { self.costs.order_gain };
                if !enter_order(order, gain)? {
                    break;
                }
            }
        }
        Some(Race { root, runners })
    }

    fn rerun(&self, field: &mut [Vec<Race<'a>>], width: usize) -> Option<()> {
        for Race { runners, .. } in field.iter_mut().flatten() {
            let hopeless = self.costs.hopeless * runners[0].forecast.steps;
            runners.retain(|runner| runner.forecast.steps <= hopeless);
            runners.truncate(runners.len().div_ceil(if runners.len() > self.costs.crowd {
                3
            } else {
                2
            }));
        }
        let races = field.iter().flatten();
        let jobs: Vec<_> = races
            .flat_map(|race| race.runners.iter().map(move |runner| (&race.root, &runner.method)))
            .collect();
        let wider = self.each(&jobs, |workshop, (root, method), random| {
            self.sample(workshop, root, method, width, random)
        })?;
        let weight = self.costs.new_sample_weight;
        for (runner, wider) in
            field.iter_mut().flatten().flat_map(|race| &mut race.runners).zip(wider)
        {
            runner.forecast = Forecast {
                steps: weight * wider.steps + (1.0 - weight) * runner.forecast.steps,
                ..wider
            };
        }
        for race in field.iter_mut().flatten() {
            race.runners.sort_by(|a, b| a.forecast.steps.total_cmp(&b.forecast.steps));
        }
        Some(())
    }

    /// Takes the winner, and lays the cells of a long scan in pairs.
    fn finish(
        &self,
        workshop: &mut Workshop,
        race: &Race<'a>,
        keeps_tables: bool,
        width: usize,
        random: &mut Random,
    ) -> Part<'a> {
        let (root, Runner { method, forecast }) = (race.root.clone(), race.runners[0].clone());
        if let Method::Scan { order, .. } = &method
            && forecast.steps > self.costs.pairing
            && let paired = (Method::Scan { order: order.clone(), in_pairs: true })
            && let Some(blueprint) = workshop.compile(&root, &paired)
        {
            let forecast = blueprint.engine().sample(width, random);
            return Part {
                root,
                method: if keeps_tables { Method::Compiled(blueprint) } else { paired },
                forecast,
            };
        }
        Part { root, method, forecast }
    }
}
