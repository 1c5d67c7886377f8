//! What a search did, as text and as JSON.

use std::fmt::Write;

use rotamatch_core::tiles::{Rated, Stats};
use serde::Serialize;

use super::estimate::roughly;
use crate::words::{counted, grouped};

/// The text lists this many of each kind of estimate.
const MOST_LISTED: usize = 6;

#[derive(Clone, Debug, Serialize)]
pub(in crate::tiles) struct Statistics {
    refuted_by_counting: bool,
    symmetries: usize,
    board_symmetries: usize,
    splits: Vec<Estimated>,
    candidates: Vec<Estimated>,
    chosen: Vec<Estimated>,
    small_steps: u64,
    planning_steps: u64,
    search_steps: u64,
    restarts: u64,
    restart_steps: u64,
    annealing_steps: u64,
    nodes: Vec<u64>,
}

#[derive(Clone, Debug, Serialize)]
struct Estimated {
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<&'static str>,
    description: String,
    prefixes: usize,
    estimated_steps: Option<f64>,
}

impl Statistics {
    pub(in crate::tiles) fn new(stats: Stats) -> Self {
        let estimated = |Rated { engine, description, prefixes, steps, .. }| Estimated {
            engine,
            description,
            prefixes,
            estimated_steps: steps,
        };
        let [splits, candidates, chosen] = [stats.splits, stats.candidates, stats.chosen]
            .map(|all| all.into_iter().map(estimated).collect());
        Self {
            refuted_by_counting: stats.refuted_by_counting,
            symmetries: stats.symmetries,
            board_symmetries: stats.board_symmetries,
            splits,
            candidates,
            chosen,
            small_steps: stats.small_steps,
            planning_steps: stats.planning_steps,
            search_steps: stats.search_steps,
            restarts: stats.restarts,
            restart_steps: stats.restart_steps,
            annealing_steps: stats.annealing_steps,
            nodes: stats.nodes,
        }
    }

    pub(in crate::tiles) fn to_text(&self) -> String {
        if self.refuted_by_counting {
            return "counting the labels rules out a solution, so nothing was searched".to_owned();
        }
        if self.symmetries == 0 && self.small_steps > 0 {
            return format!(
                "{} on a small puzzle, which needs no plan",
                counted(self.small_steps, "step")
            );
        }
        let mut text = format!(
            "{} on planning, {} on the search, and {} on {}",
            counted(self.planning_steps, "step"),
            grouped(self.search_steps),
            grouped(self.restart_steps),
            counted(self.restarts, "restart")
        );
        if self.small_steps > 0 {
            let _ = write!(
                text,
                "\n  first tried without a plan: {}",
                counted(self.small_steps, "step")
            );
        }
        if self.annealing_steps > 0 {
            let _ = write!(text, "\n  local search: {}", counted(self.annealing_steps, "step"));
        }
        if self.symmetries > 0 {
            let _ = write!(
                text,
                "\n  symmetries: {}, of which {} only move the board",
                self.symmetries, self.board_symmetries
            );
        }
        let lists = [
            ("splits, with their work estimates", &self.splits),
            ("candidates for the costliest prefix", &self.candidates),
            ("chosen", &self.chosen),
        ];
        for (heading, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
            let _ = write!(text, "\n  {heading}:");
            for entry in list.iter().take(MOST_LISTED) {
                entry.write(&mut text);
            }
            if list.len() > MOST_LISTED {
                let _ = write!(text, "\n    and {} more", list.len() - MOST_LISTED);
            }
        }
        if self.chosen.is_empty() {
            text += "\n  no plan was made; restarts branch on the cell or piece with the fewest choices";
        }
        let depths: Vec<_> =
            self.nodes.iter().enumerate().filter(|(_, nodes)| **nodes > 0).collect();
        if !depths.is_empty() {
            text += "\n  nodes, by the pieces laid:";
        }
        for line in depths.chunks(5) {
            text += "\n  ";
            for (depth, nodes) in line {
                text += &format!("{depth:>4}: {:<13}", grouped(nodes));
            }
            text.truncate(text.trim_end().len());
        }
        text
    }
}

impl Estimated {
    fn write(&self, text: &mut String) {
        let steps = self.estimated_steps.map(|steps| format!("{} steps", roughly(steps)));
        let engine = self.engine.map(|engine| format!("{engine}: ")).unwrap_or_default();
        let _ =
            write!(text, "\n    {:>22}  {engine}{}", steps.unwrap_or_default(), self.description);
        if self.prefixes > 1 {
            let _ = write!(text, " ({} prefixes)", grouped(self.prefixes));
        }
    }
}
