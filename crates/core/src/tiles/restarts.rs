//! Short searches in random orders. The time to a first solution is heavy-tailed: one early
//! mistake can cost a fixed order for ever, and starting again escapes it.

use std::ops::ControlFlow::{self, Break, Continue};

use super::collect::Collector;
use super::fewest::Fewest;
use super::fits::Tables;
use super::model::{Model, Way};
use super::tree::Sink;
use crate::Random;

pub(super) struct Restarts<'a> {
    board: Fewest<'a>,
    random: Random,
    attempts: u64,
    /// For each kind, how readily it finds a place. Awkward pieces are best laid early.
    ease: Vec<f64>,
}

/// One attempt's allowance.
struct Attempt<'a, 'c, 'v> {
    collector: &'a Collector<'c, 'v>,
    spent: u64,
    allowed: u64,
}

impl Sink for Attempt<'_, '_, '_> {
    fn wants_pictures(&self) -> bool {
        true
    }

    fn picture(&mut self, picture: &[Way]) -> ControlFlow<()> {
        self.collector.offer(picture)
    }

    fn tally(&mut self, _: u64) {}

    fn spend(&mut self, steps: u64) -> ControlFlow<()> {
        self.spent += steps;
        self.collector.spend(steps)?;
        if self.spent < self.allowed { Continue(()) } else { Break(()) }
    }
}

/// 1, 1, 2, 1, 1, 2, 4, ...: within a logarithm of the best schedule, whatever the tail (Luby,
/// Sinclair and Zuckerman).
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

fn ease(model: &Model) -> Vec<f64> {
    let labels = |kind| {
        model.edges(Way::new(kind, 0))[..model.sides].iter().map(|&label| usize::from(label))
    };
    let mut supply = vec![0.0; model.labels.len()];
    for (kind, stock) in model.kinds.iter().enumerate() {
        labels(kind).for_each(|label| supply[label] += stock.pieces.len() as f64);
    }
    let partners = |kind| {
        labels(kind).map(|label| supply[usize::from(model.mates[label])].max(1.0)).product::<f64>()
    };
    (0..model.kinds.len()).map(|kind| partners(kind) * model.kinds[kind].ways as f64).collect()
}

impl<'a> Restarts<'a> {
    pub(super) fn new(tables: &'a Tables, seed: u64) -> Self {
        Self {
            board: Fewest::new(tables),
            random: Random::new(seed),
            attempts: 0,
            ease: ease(tables.model),
        }
    }

    /// Makes one attempt. Returns its steps, and whether it searched the whole tree.
    pub(super) fn attempt(&mut self, collector: &Collector) -> (u64, bool) {
        self.attempts += 1;
        let cells = self.board.model().cells as u64;
        let unit = cells * (cells * cells.div_ceil(32) + 100) * 8;
        let mut attempt = Attempt { collector, spent: 0, allowed: unit * luby(self.attempts) };
        let Self { board, random, ease, .. } = self;

        let priority: Vec<f64> =
            ease.iter().map(|ease| ease * random.between(1024, 2048) as f64).collect();
        board.seek(&[]);
        let outcome = board.search_on(&mut attempt, unit.min(super::tree::REPORT_STEPS), |moves| {
            if moves.len() > 1 {
                random.shuffle(moves);
                moves.sort_by(|a, b| priority[b.1.way.kind()].total_cmp(&priority[a.1.way.kind()]));
            }
        });
        (attempt.spent, outcome.is_continue())
    }
}
