//! The candidates for a plan, each with a first work estimate.
//!
//! A *split* cuts the search into prefixes, and each prefix has its candidate methods. Candidates are
//! made in the order of their promise, for as long as the budget for planning lasts. The functions
//! here give `None` once the search is stopped.

use std::sync::Arc;

use super::context::Context;
use super::prefixes::{self, Prefix};
use super::sampler::{FEWEST_WIDTH, Sampler, affordable_samples, widest_sample};
use super::subproblems::{Engines, Method};
use crate::random::Random;
use crate::tiles::engine::orders::{self, Order, Pattern};
use crate::tiles::engine::scan::remainder::Remainder;
use crate::tiles::engine::scan::tables::Staging;
use crate::tiles::engine::tree::WorkEstimate;
use crate::tiles::engine::walk::route;
use crate::tiles::engine::{compact, fewest};
use crate::tiles::model::index::CellId;

/// What trying a mixed order may save, as a multiple of the search. Only wide samples see such a gain.
const MIXED_ORDER_GAIN: f64 = 0.05;

#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) method: Method,
    pub(super) work: WorkEstimate,
}

/// A prefix, and the methods among which one is to be chosen for it.
pub(super) struct Choice<'a> {
    pub(super) prefix: Prefix<'a>,
    /// The cheapest first. There is at least one.
    pub(super) candidates: Vec<Candidate>,
    /// Those that have lost.
    pub(super) dropped: Vec<Candidate>,
}

/// Prefixes that together hold each solution once.
pub(super) struct Split<'a> {
    pub(super) description: &'static str,
    pub(super) choices: Vec<Choice<'a>>,
}

impl<'a> Choice<'a> {
    fn new(prefix: Prefix<'a>, candidates: Vec<Candidate>) -> Self {
        Self { prefix, candidates, dropped: Vec::new() }
    }

    pub(super) fn steps(&self) -> f64 {
        self.candidates[0].work.steps
    }
}

impl Split<'_> {
    pub(super) fn steps(&self) -> f64 {
        self.choices.iter().map(Choice::steps).sum()
    }
}

pub(super) struct Candidates<'a> {
    /// The cheapest first.
    pub(super) splits: Vec<Split<'a>>,
    /// Whether wider samples could still change the plan.
    pub(super) is_open: bool,
}

pub(super) fn candidates<'a>(sampler: &Sampler<'a, '_>) -> Option<Candidates<'a>> {
    let Context { model, group, .. } = sampler.context;
    let budget = sampler.budget;
    let tuning = model.tuning;
    let mut splits = Vec::new();
    if model.cells >= tuning.floating_cells && route::can_float(model) {
        splits.push(floating(sampler)?);
        // A hint is a better anchor than most, and a block that floats is slow to leave a narrow part.
        if !model.puzzle.hints().is_empty()
            || sampler.can_afford(splits[0].steps() * tuning.pivot_gain)
        {
            splits.push(seeded(sampler)?);
            splits.sort_by(|a, b| a.steps().total_cmp(&b.steps()));
        }
        // Any other split has a prefix for about every cell.
        let sampling =
            FEWEST_WIDTH * model.cells as u64 * fewest::sampled_descent_steps(model.cells);
        let saving = splits[0].steps() * tuning.pinning_gain;
        if sampling.min(budget.most_steps) as f64 >= saving * budget.share {
            return Some(Candidates { splits, is_open: false });
        }
    }
    let mut are_all_sampled = true;
    for prefixes in prefixes::alternatives(&mut sampler.context.position(), group, sampler.control)?
    {
        if splits.first().is_some_and(|best| !sampler.can_afford(best.steps() * tuning.pivot_gain))
        {
            break;
        }
        let (width, stride) = affordable_samples(model, prefixes.len(), budget.most_steps);
        are_all_sampled &= stride == 1;
        splits.push(pinned(sampler, prefixes, width, stride)?);
        splits.sort_by(|a, b| a.steps().total_cmp(&b.steps()));
    }
    Some(Candidates { splits, is_open: are_all_sampled })
}

/// A walk's samples hold whole paths, so they are no wider than the board allows.
fn walk<'a>(
    sampler: &Sampler<'a, '_>,
    engines: &mut Engines<'a>,
    prefix: &Prefix,
    method: Method,
    random: &mut Random,
) -> Option<Candidate> {
    let model = sampler.context.model;
    let width = model.tuning.first_width.min(widest_sample(model));
    Some(Candidate { work: sampler.estimate(engines, prefix, &method, width, random)?, method })
}

fn floating<'a>(sampler: &Sampler<'a, '_>) -> Option<Split<'a>> {
    let (prefix, starts) = prefixes::floating(sampler.context.model, &sampler.context.group);
    let choices = sampler.each(&starts, |engines, start, random| {
        let method = Method::Floating(Arc::new(start.clone()));
        Some(Choice::new(prefix.clone(), vec![walk(sampler, engines, &prefix, method, random)?]))
    })?;
    Some(Split { description: "by the pose and the region of an anchor", choices })
}

fn compact_order(sampler: &Sampler, prefix: &Prefix, seed: CellId) -> Option<Order> {
    let model = sampler.context.model;
    sampler.charge(compact::CELL_STEPS * model.cells as u64)?;
    Some(compact::order(model, &prefix.moves, seed))
}

/// One block in a fixed place, which grows from the best of the seeds.
fn seeded<'a>(sampler: &Sampler<'a, '_>) -> Option<Split<'a>> {
    let model = sampler.context.model;
    let prefix = prefixes::whole(&sampler.context.group);
    let mut candidates = sampler.each(&compact::seeds(model, &[]), |engines, &seed, random| {
        walk(
            sampler,
            engines,
            &prefix,
            Method::Walk(compact_order(sampler, &prefix, seed)?),
            random,
        )
    })?;
    candidates.sort_by(|a, b| a.work.steps.total_cmp(&b.work.steps));
    Some(Split { description: "not split", choices: vec![Choice::new(prefix, candidates)] })
}

/// Only every `stride`-th prefix is sampled, and those after it are taken to be like it.
fn pinned<'a>(
    sampler: &Sampler<'a, '_>,
    prefixes: Vec<Prefix<'a>>,
    width: usize,
    stride: usize,
) -> Option<Split<'a>> {
    let model = sampler.context.model;
    let sampled: Vec<_> = prefixes.iter().step_by(stride).collect();
    let allowance = sampler.budget.most_steps / sampled.len().max(1) as u64;
    let sampled = sampler.each(&sampled, |engines, &prefix, random| {
        let candidates = methods(sampler, engines, prefix, width, allowance, random)?;
        Some(Choice::new(prefix.clone(), candidates))
    })?;
    let mut choices = Vec::new();
    for (choice, alike) in sampled.into_iter().zip(prefixes.chunks(stride)) {
        let Candidate { method, work } = choice.candidates[0].clone();
        let is_compact = wants_compact_order(sampler) && !matches!(method, Method::Fewest);
        choices.push(choice);
        for prefix in &alike[1..] {
            let method = if is_compact {
                Method::Walk(compact_order(
                    sampler,
                    prefix,
                    compact::seeds(model, &prefix.moves)[0],
                )?)
            } else {
                Method::Fewest
            };
            choices.push(Choice::new(prefix.clone(), vec![Candidate { method, work }]));
        }
    }
    let is_whole = matches!(&prefixes[..], [only] if only.moves.is_empty());
    Some(Split {
        description: if is_whole { "not split" } else { "by the moves of a pivot" },
        choices,
    })
}

/// Of all orders, the compact one has the fewest deep paths that lead nowhere.
fn wants_compact_order(sampler: &Sampler) -> bool {
    sampler.is_large_and_fixed && sampler.context.model.tuning.compact_order
}

/// Branching on the fewest choices, and then as many fixed orders as `allowance` steps pay for.
fn methods<'a>(
    sampler: &Sampler<'a, '_>,
    engines: &mut Engines<'a>,
    prefix: &Prefix,
    width: usize,
    allowance: u64,
    random: &mut Random,
) -> Option<Vec<Candidate>> {
    let model = sampler.context.model;
    let tuning = sampler.context.model.tuning;
    let work = sampler.estimate(engines, prefix, &Method::Fewest, width, random)?;
    let mut candidates = vec![Candidate { method: Method::Fewest, work }];
    let mut spent = work.sampling_steps;
    let can_afford = |spent: u64, saving: f64| {
        spent < allowance
            && (spent as f64) < saving * sampler.budget.share
            && !sampler.control.is_stopped()
    };
    engines.position().seek(&prefix.moves);
    let mut open = engines.position().open_cells().to_vec();
    if open.is_empty()
        || !wants_compact_order(sampler) && !can_afford(spent, tuning.direction_gain * work.steps)
    {
        return Some(candidates);
    }
    open.sort_unstable();
    let rest = Remainder::of(engines.position());
    // Listing the other orders is dear on a large board, so that waits until one is wanted.
    let listed = || {
        let orders = orders::candidates(model, &open);
        sampler.charge(orders::CELL_STEPS * (orders.len() * open.len()) as u64).map(|()| orders)
    };
    let others = std::iter::once_with(listed).flatten().flatten();
    let has_block = wants_compact_order(sampler)
        || tuning.compact_order && (!model.puzzle.hints().is_empty() || model.has_spare());
    let seeds = if has_block { compact::seeds(model, &prefix.moves) } else { Vec::new() };
    let mut orders =
        seeds.into_iter().map_while(|seed| compact_order(sampler, prefix, seed)).chain(others);
    let mut next: Option<Order> = orders.next();
    while let Some(order) = next {
        let scanned = rest
            .as_ref()
            .and_then(|rest| sampler.estimate_scan(rest, &order.cells, tuning.first_width, random));
        // The walk is slower than the scan, but takes any board in any order.
        let candidate = match scanned {
            Some(work) => Candidate {
                method: Method::Scan { order, staging: Staging::Single, tables: None },
                work,
            },
            None => walk(sampler, engines, prefix, Method::Walk(order), random)?,
        };
        spent += candidate.work.sampling_steps;
        let rank = candidates.partition_point(|other| other.work.steps <= candidate.work.steps);
        candidates.insert(rank, candidate);
        let is_worth = |gain: f64| can_afford(spent, gain * candidates[0].work.steps);
        next = is_worth(tuning.direction_gain).then(|| orders.next()).flatten();
        next = next.filter(|order| order.pattern == Pattern::Lines || is_worth(MIXED_ORDER_GAIN));
    }
    Some(candidates)
}
