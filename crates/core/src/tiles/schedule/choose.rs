//! Choosing the plan: these candidates, this work estimate for each, and the cheapest wins.
//!
//! First estimates are rough, so the choice is made by successive halving: each round drops the dearer
//! candidates and samples the rest more widely, for as long as that is cheap beside the search.
//!
//! Every estimate rests on seeded samples and counted steps, never on a clock or on the threads, so a
//! plan and its tasks are the same on every machine.

use super::candidates::{Candidate, Candidates, Choice, Split, candidates};
use super::context::Context;
use super::sampler::{Budget, Sampler, widest_sample};
use super::subproblems::{Engines, Method, Subproblem};
use crate::control::Control;
use crate::random::Random;
use crate::tiles::engine::orders::Order;
use crate::tiles::engine::scan::tables::Staging;
use crate::tiles::stats::{Rated, Stats};

/// The weight of a round's estimate beside all earlier ones.
const NEW_SAMPLE_WEIGHT: f64 = 0.75;

/// More candidates than this lose two thirds in a round, and fewer lose half.
const MANY_CANDIDATES: usize = 8;

/// A candidate is dropped if its estimate is this many times the best one's.
const HOPELESS_RATIO: f64 = 4.0;

/// The last candidate is still sampled up to this width, to size its tasks.
const SETTLED_WIDTH: usize = 500;

/// Each round's samples are this many times wider than the last one's.
const WIDENING: usize = 3;

/// The subproblems of a search, or `None` if `control` stops the planning.
pub(crate) fn choose<'a>(
    context: &'a Context<'a>,
    control: &Control,
    budget: Budget,
) -> Option<Vec<Subproblem<'a>>> {
    let sampler = &Sampler::new(context, control, budget);
    let tuning = context.model.tuning;
    let Candidates { mut splits, is_open } = candidates(sampler)?;
    let mut width = tuning.first_width;
    let mut dropped = Vec::new();
    while is_open
        && tuning.resampling
        && WIDENING * width <= widest_sample(context.model)
        && sampler.can_afford(splits[0].steps())
    {
        width *= WIDENING;
        splits.iter_mut().flat_map(|split| &mut split.choices).for_each(drop_dearer);
        estimate_again(sampler, &mut splits, width)?;
        dropped.splice(..0, splits.split_off(splits.len().div_ceil(2)));
        let is_settled = splits.len() == 1
            && splits[0].choices.iter().all(|choice| choice.candidates.len() == 1);
        if is_settled && width > SETTLED_WIDTH {
            break;
        }
    }
    let cheapest = &splits[0].choices;
    let shares_tables = cheapest.len() <= tuning.most_shared_scans;
    let plan = sampler.each(cheapest, |engines, choice, random| {
        winner(engines, choice, shares_tables, width, random, control)
    })?;
    control
        .post(|stats: &mut Stats| describe(stats, splits.iter().chain(&dropped), cheapest, &plan));
    Some(plan)
}

fn drop_dearer(choice: &mut Choice) {
    let hopeless = HOPELESS_RATIO * choice.steps();
    let hopeful = choice.candidates.partition_point(|candidate| candidate.work.steps <= hopeless);
    let kept = hopeful.div_ceil(if hopeful > MANY_CANDIDATES { 3 } else { 2 });
    choice.dropped.splice(..0, choice.candidates.split_off(kept));
}

/// Mixes a sample of this `width` into every estimate, and sorts by the new ones.
fn estimate_again<'a>(
    sampler: &Sampler<'a, '_>,
    splits: &mut [Split<'a>],
    width: usize,
) -> Option<()> {
    let choices = splits.iter().flat_map(|split| &split.choices);
    let jobs = choices.flat_map(|choice| {
        choice.candidates.iter().map(move |candidate| (&choice.prefix, &candidate.method))
    });
    let wider = sampler.each(
        &jobs.into_iter().collect::<Vec<_>>(),
        |engines, (prefix, method), random| {
            sampler.estimate(engines, prefix, method, width, random)
        },
    )?;
    let mut wider = wider.into_iter();
    let weight = NEW_SAMPLE_WEIGHT;
    for Choice { candidates, .. } in splits.iter_mut().flat_map(|split| &mut split.choices) {
        for (Candidate { work, .. }, mut new) in candidates.iter_mut().zip(&mut wider) {
            new.steps = weight * new.steps + (1.0 - weight) * work.steps;
            *work = new;
        }
        candidates.sort_by(|a, b| a.work.steps.total_cmp(&b.work.steps));
    }
    splits.sort_by(|a, b| a.steps().total_cmp(&b.steps()));
    Some(())
}

/// The cheapest candidate. A long scan gets its cells in pairs, and is sampled again in that form.
fn winner<'a>(
    engines: &mut Engines,
    choice: &Choice<'a>,
    shares_tables: bool,
    width: usize,
    random: &mut Random,
    control: &Control,
) -> Option<Subproblem<'a>> {
    let prefix = choice.prefix.clone();
    let Candidate { method, work } = choice.candidates[0].clone();
    let tuning = engines.context.model.tuning;
    let paired = |order: &Order, tables| Method::Scan {
        order: order.clone(),
        staging: Staging::Paired,
        tables,
    };
    if let Method::Scan { order, .. } = &method
        && tuning.paired_cells
        && work.steps > tuning.pairing_steps
        && let Some(tables) = engines.compile(&prefix, &paired(order, None))
    {
        let work = tables.engine().sample(width, random, control)?;
        return Some(Subproblem {
            prefix,
            method: paired(order, shares_tables.then_some(tables)),
            work,
        });
    }
    Some(Subproblem { prefix, method, work })
}

fn describe<'s>(
    stats: &mut Stats,
    splits: impl Iterator<Item = &'s Split<'s>>,
    choices: &[Choice],
    plan: &[Subproblem],
) {
    stats.splits = splits
        .map(|split| Rated {
            engine: None,
            description: split.description.to_owned(),
            prefixes: split.choices.len(),
            steps: Some(split.steps()),
        })
        .collect::<Vec<_>>();
    let costliest = choices.iter().max_by(|a, b| a.steps().total_cmp(&b.steps()));
    let candidates =
        costliest.iter().flat_map(|choice| choice.candidates.iter().chain(&choice.dropped));
    stats.candidates = candidates.map(|candidate| candidate.method.rated(candidate.work)).collect();
    stats.chosen.clear();
    for Subproblem { method, work, .. } in plan {
        let rated = method.rated(*work);
        let is_same = |known: &&mut Rated| {
            (known.engine, &known.description) == (rated.engine, &rated.description)
        };
        match stats.chosen.iter_mut().find(is_same) {
            Some(known) => {
                known.prefixes += 1;
                known.steps = known.steps.map(|steps| steps + work.steps);
            }
            None => stats.chosen.push(rated),
        }
    }
}
