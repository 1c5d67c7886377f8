//! The tuning of the search for the best board. `best/beam/costs.rs` has the formula of a node's cost.

use super::declare::tuning;

tuning! {
    BestTuning
    values {
        /// What a mismatch costs a beam, as a natural logarithm. It is high, so few are made while pieces fit.
        mismatch_cost: f32 = 6.0, in 2.0..=16.0;
        /// The power of the pieces' factor in a node's worth, which a half would make exact.
        supply_power: f32 = 0.55, in 0.0..=1.5;
        /// The power of the seams' factor in a node's worth. It is less, as a beam has children to spare.
        demand_power: f32 = 0.3, in 0.0..=1.0;
        /// The bonus for laying a label that should become scarce, on an edge that closes a seam.
        closing_urgency: f32 = 0.25, in 0.0..=2.0;
        /// The bonus for such a label on an edge that opens a seam, which all but ensures that another follows.
        opening_urgency: f32 = 0.675, in 0.0..=2.0;
        /// The share of the cells at which the bonuses for scarce labels have faded away.
        bonus_depth: f32 = 0.7, in 0.2..=4.0;
        /// The power of the number of pieces that are left for a hint's neighbour, in a node's worth.
        hint_power: f32 = 0.6, in 0.0..=2.0;
        /// The power of how well two labels at a vertex go together, in a node's worth.
        vertex_power: f32 = 1.0, in 0.0..=2.0;
        /// The most steps that the table for a vertex may take, for each node of the beam.
        vertex_steps: usize = 50, in 1..=10_000;
        /// A beam starts at this share of its width, since early nodes cost more and matter less.
        first_width_share: f64 = 0.1, in 0.01..=1.0;
        /// The number of the best orders that the rounds take in turn.
        orders: usize = 4, in 1..=12;
        /// The number of rounds that share the last steps. The best of a few is as good as one wide one.
        last_rounds: u32 = 3, in 1..=16;
        /// The steps of the search for a solution, for each step of the rounds.
        solving_share: f64 = 0.25, in 0.0..=1.0;
        /// The share of the search for a solution where that is hopeless.
        hopeless_share: f64 = 0.03, in 0.0..=1.0;
        /// The steps for the regions round the mismatches, for each step of the rounds.
        finishing_share: f64 = 0.02, in 0.0..=1.0;
        /// The steps of the exact search where it is likely to end, for each step of the rounds.
        likely_proof_share: f64 = 4.0, in 0.5..=16.0;
        /// The exact search is likely to end on a board of up to this many cells.
        likely_proof_cells: usize = 30, in 9..=64;
        /// The fewest steps that a try at a proof gets.
        fewest_proving_steps: u64 = 2_000_000, in 10_000..=20_000_000;
    }
    heuristics {
        /// Uses some labels up early
        scarce_labels,
        /// Charges early for a hint that will be hard to meet
        hint_look_ahead,
        /// Charges early for two labels at a vertex that few pieces can meet
        vertex_look_ahead,
        /// Lets a piece that suits a printed frame lie anywhere
        relaxed_assignment,
        /// Solves regions round the mismatches exactly
        finishing,
    }
}
