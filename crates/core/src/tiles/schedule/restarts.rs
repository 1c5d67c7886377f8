//! Short searches in random orders. The time to a first solution is heavy-tailed: one early
//! mistake can cost a fixed order for ever, and starting again escapes it.

use std::ops::ControlFlow::{self, Break, Continue};

use super::collect::Collector;
use super::context::Context;
use crate::random::Random;
use crate::tiles::engine::fewest;
use crate::tiles::engine::position::Position;
use crate::tiles::engine::tree::{REPORT_STEPS, Sink};
use crate::tiles::model::index::{Per, Picture, StackId};
use crate::tiles::model::merged::Model;

pub(crate) struct Restarts<'a> {
    position: Position<'a>,
    /// The allowance of the shortest attempt.
    unit: u64,
    random: Random,
    attempts: u64,
    /// For each stack, how readily it finds a place. Pieces with rare labels are best laid early.
    ease: Per<StackId, f64>,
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

    fn picture(&mut self, picture: &Picture) -> ControlFlow<()> {
        self.collector.offer_by_luck(picture)
    }

    fn tally(&mut self, _: u64) {}

    fn spend(&mut self, steps: u64) -> ControlFlow<()> {
        self.spent += steps;
        self.collector.spend(steps)?;
        if self.spent < self.allowed { Continue(()) } else { Break(()) }
    }
}

/// Luby's sequence, 1, 1, 2, 1, 1, 2, 4, ...: within a logarithm of the best lengths for restarts,
/// whatever the tail (Luby, Sinclair and Zuckerman, 1993).
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

fn ease(model: &Model) -> Per<StackId, f64> {
    if !model.tuning.rare_pieces_first {
        return Per::filled(model.stacks.len(), 1.0);
    }
    let supply = model.supply();
    let partners = |stack| {
        model
            .labels_of(stack)
            .iter()
            .map(|&label| supply[model.mates[label]].max(1) as f64)
            .product::<f64>()
    };
    model.stacks.entries().map(|(id, stack)| partners(id) * stack.ways as f64).collect()
}

impl<'a> Restarts<'a> {
    pub(crate) fn new(context: &'a Context<'a>, seed: u64) -> Self {
        Self {
            position: context.position(),
            unit: context.model.tuning.restart_descents
                * fewest::descent_steps(context.model.cells),
            random: Random::new(seed),
            attempts: 0,
            ease: ease(context.model),
        }
    }

    pub(crate) fn next_allowance(&self) -> u64 {
        self.unit * luby(self.attempts + 1)
    }

    /// Makes one attempt. Returns its steps, and whether it searched the whole tree.
    pub(crate) fn attempt(&mut self, collector: &Collector) -> (u64, bool) {
        let unit = self.unit;
        let mut attempt = Attempt { collector, spent: 0, allowed: self.next_allowance() };
        self.attempts += 1;
        let Self { position, random, ease, .. } = self;

        let priority: Per<StackId, f64> =
            ease.iter().map(|ease| ease * random.between(1024, 2048) as f64).collect();
        position.seek(&[]);
        let nodes = &mut vec![0; position.model().cells + 1];
        let outcome =
            fewest::search_on(position, nodes, &mut attempt, unit.min(REPORT_STEPS), |moves| {
                if moves.len() > 1 {
                    random.shuffle(moves);
                    moves.sort_by(|a, b| {
                        priority[b.1.way.stack()].total_cmp(&priority[a.1.way.stack()])
                    });
                }
            });
        // A solution ends the search before it has reported its last steps.
        let _ = attempt.spend(position.take_steps());
        collector.control.record(|stats| {
            stats.add_nodes(nodes);
            (stats.restarts, stats.restart_steps) =
                (stats.restarts + 1, stats.restart_steps + attempt.spent)
        });
        (attempt.spent, outcome.is_continue())
    }
}
