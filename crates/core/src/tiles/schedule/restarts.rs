//! Short searches in random orders. The time to a first solution is heavy-tailed: one early
//! mistake can cost a fixed order for ever, and starting again escapes it.

use std::ops::ControlFlow::{self, Break, Continue};

use super::collect::Collector;
use super::context::Context;
use crate::random::Random;
use crate::tiles::engine::fewest;
use crate::tiles::engine::position::Position;
use crate::tiles::engine::tree::{REPORT_STEPS, Sink};
use crate::tiles::model::index::{KindId, Per, Picture};
use crate::tiles::model::merged::Model;
use crate::tiles::stats::Stats;

pub(crate) struct Restarts<'a> {
    position: Position<'a>,
    /// The allowance of the shortest restart.
    unit: u64,
    random: Random,
    begun: u64,
    /// For each kind, how readily it finds a place. Pieces with rare labels are best laid early.
    ease: Per<KindId, f64>,
}

/// What one restart came to.
pub(crate) struct Restart {
    pub(crate) steps: u64,
    /// Whether it searched the whole tree.
    pub(crate) is_exhaustive: bool,
}

/// The steps that one restart may take.
struct Allowance<'a, 'c, 'v> {
    collector: &'a Collector<'c, 'v>,
    spent: u64,
    allowed: u64,
}

impl Sink for Allowance<'_, '_, '_> {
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

fn ease(model: &Model) -> Per<KindId, f64> {
    if !model.tuning.rare_pieces_first {
        return Per::filled(model.kinds.len(), 1.0);
    }
    let supply = model.supply();
    let partners = |kind| {
        model
            .labels_of(kind)
            .iter()
            .map(|&label| supply[model.mates[label]].max(1) as f64)
            .product::<f64>()
    };
    model.kinds.entries().map(|(id, kind)| partners(id) * kind.ways as f64).collect()
}

impl<'a> Restarts<'a> {
    pub(crate) fn new(context: &'a Context<'a>, seed: u64) -> Self {
        Self {
            position: context.position(),
            unit: context.model.tuning.restart_descents
                * fewest::descent_steps(context.model.cells),
            random: Random::new(seed),
            begun: 0,
            ease: ease(context.model),
        }
    }

    pub(crate) fn next_allowance(&self) -> u64 {
        self.unit * luby(self.begun + 1)
    }

    pub(crate) fn restart(&mut self, collector: &Collector) -> Restart {
        let unit = self.unit;
        let mut allowance = Allowance { collector, spent: 0, allowed: self.next_allowance() };
        self.begun += 1;
        let Self { position, random, ease, .. } = self;

        let priority: Per<KindId, f64> =
            ease.iter().map(|ease| ease * random.between(1024, 2048) as f64).collect();
        position.seek(&[]);
        let nodes = &mut vec![0; position.model().cells + 1];
        let outcome =
            fewest::search_on(position, nodes, &mut allowance, unit.min(REPORT_STEPS), |moves| {
                if moves.len() > 1 {
                    random.shuffle(moves);
                    moves.sort_by(|a, b| {
                        priority[b.1.way.kind()].total_cmp(&priority[a.1.way.kind()])
                    });
                }
            });
        // A solution ends the search before it has reported its last steps.
        let _ = allowance.spend(position.take_steps());
        collector.control.post(|stats: &mut Stats| {
            stats.add_nodes(nodes);
            stats.restarts += 1;
            stats.restart_steps += allowance.spent;
        });
        Restart { steps: allowance.spent, is_exhaustive: outcome.is_continue() }
    }
}
