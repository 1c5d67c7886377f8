//! Every number that steers the searches for solutions and for the best board, and a switch for each of
//! its heuristics.
//!
//! None of them changes a count or a verdict. They change the time, the shards, which solution comes
//! first, how good a board is found, and the puzzle that a seed designs. Work is in
//! [steps](crate::Control). Limits, facts of the data layout and what an operation costs in steps stay
//! where they are used.
//!
//! `cargo xtask bench ablation` measures what each heuristic is worth.

/// Declares [`Tuning`]. A value is `name: type = default, in lowest..=highest`.
macro_rules! tuning {
    (
        values { $($(#[doc = $meaning:literal])+ $value:ident: $type:ty = $default:expr, in $range:expr;)* }
        heuristics { $(#[doc = $about:literal] $heuristic:ident,)* }
    ) => {
        #[derive(Clone, Debug)]
        pub(crate) struct Tuning {
            $($(#[doc = $meaning])+ pub(crate) $value: $type,)*
            $(#[doc = $about] pub(crate) $heuristic: bool,)*
        }

        impl Tuning {
            pub(crate) const DEFAULT: &Self = &Self { $($value: $default,)* $($heuristic: true,)* };

            /// Each heuristic's name, and what it does.
            #[cfg(feature = "ablation")]
            pub(crate) const HEURISTICS: &[[&str; 2]] = &[$([stringify!($heuristic), $about],)*];

            /// The default, but for `changes`: names of heuristics to switch off, or `name=value`, with commas between.
            /// `none` changes nothing. The error is the change that is not understood.
            #[cfg(feature = "ablation")]
            pub(crate) fn without(changes: &str) -> Result<Self, &str> {
                let mut tuning = Self::DEFAULT.clone();
                for change in changes.split(',').filter(|&change| change != "none") {
                    match change.split_once('=') {
                        $(Some((stringify!($value), text)) => tuning.$value = text.parse().map_err(|_| change)?,)*
                        $(None if change == stringify!($heuristic) => tuning.$heuristic = false,)*
                        _ => return Err(change),
                    }
                }
                Ok(tuning)
            }

            /// Each value at its default or at an end of its range, and each heuristic on or off.
            #[cfg(test)]
            pub(crate) fn drawn(random: &mut crate::Random) -> Self {
                $(assert!($range.contains(&Self::DEFAULT.$value), stringify!($value));)*
                Self {
                    $($value: random.pick(&[*$range.start(), $default, *$range.end()]),)*
                    $($heuristic: random.below(4) > 0,)*
                }
            }
        }
    };
}

tuning! {
    values {
        /// The share of a search's estimated steps that planning may take.
        planning_share: f64 = 0.02, in 0.005..=0.5;
        /// The most steps for planning.
        most_planning: u64 = 400_000_000, in 1_000_000..=2_000_000_000;
        /// The most steps for the hasty plan of a search that may end at any solution.
        most_hasty_planning: u64 = 20_000_000, in 100_000..=100_000_000;
        /// The steps after which a hasty plan is abandoned for a thorough one.
        hasty_steps: f64 = 6e7, in 1.0..=1e9;
        /// A hasty plan that was made in full also gets this multiple of its estimated steps.
        overrun: f64 = 4.0, in 0.0..=100.0;
        /// Each shard makes the same plan, so each spends less on it, down to one part in this many.
        most_sharing_shards: usize = 100, in 1..=1000;
        /// Planning starts threads from this many cells on. A smaller board is planned sooner.
        threaded_cells: usize = 20, in 1..=100;
        /// The most threads for planning.
        most_planning_threads: usize = 4, in 1..=16;

        /// What trying a line order in another direction may save, as a multiple of the search.
        /// Directions differ severalfold.
        direction_gain: f64 = 8.0, in 1.0..=1000.0;
        /// The same for a mixed order. These gain some tenths, which only wide samples see.
        mixed_order_gain: f64 = 0.05, in 0.01..=100.0;
        /// The same for another pivot.
        pivot_gain: f64 = 0.25, in 0.05..=100.0;
        /// The same for fixing a piece in a cell, where a block could float.
        pinning_gain: f64 = 2.0, in 0.1..=100.0;
        /// A floating block is a candidate from this many cells on.
        floating_cells: usize = 12, in 1..=64;
        /// The compact order is a candidate from this many cells on, where no block can float.
        compact_cells: usize = 64, in 1..=128;
        /// The most hinted cells that the compact order is tried from.
        most_seeds: usize = 4, in 1..=16;

        /// The nodes at each depth of a first sample.
        first_width: usize = 64, in 1..=256;
        /// The same for the widest sample.
        most_width: usize = 20_000, in 256..=50_000;
        /// Each round's samples are this many times wider than the last one's.
        widening: usize = 3, in 2..=8;
        /// The last candidate is still sampled up to this width, to size its tasks.
        settled_width: usize = 500, in 1..=5000;
        /// The weight of a round's estimate beside all earlier ones.
        new_sample_weight: f64 = 0.75, in 0.5..=1.0;
        /// A candidate is dropped if its estimate is this many times the best one's.
        hopeless_ratio: f64 = 4.0, in 1.5..=16.0;
        /// More candidates than this lose two thirds in a round, and fewer lose half.
        many_candidates: usize = 8, in 2..=32;

        /// How many of the most constrained cells and pieces are looked at as pivots.
        pivots_examined: usize = 48, in 1..=256;
        /// How many of those are sampled.
        most_pivots: usize = 6, in 1..=12;
        /// Symmetry is broken again under a prefix only while there are fewer prefixes than this.
        most_prefixes: usize = 1024, in 1..=4096;
        /// A set with more relabellings than this is searched as if it had none.
        most_relabellings: usize = 128, in 1..=512;
        /// So is one whose relabellings take more tries than this to find.
        most_relabelling_tries: usize = 20_000, in 10..=100_000;
        /// So is one of more labels: it hardly ever has any, and is quick to search without.
        most_relabelled_labels: usize = 48, in 2..=128;

        /// The steps of a task.
        task_steps: f64 = 600_000.0, in 1e3..=1e8;
        /// Tasks grow longer where there would be more of them than this.
        most_tasks: f64 = 50_000.0, in 16.0..=1e6;

        /// Up to this many solutions are few.
        few_solutions: u64 = 1000, in 1..=100_000;
        /// The bytes for remembering solutions, which may arrive twice: by luck, or on a second plan.
        remembered_bytes: usize = 64 << 20, in 200..=1 << 28;
        /// A long list gives luck a smaller share whenever luck takes this many steps without a solution.
        barren_steps: u64 = 10_000_000, in 1000..=1_000_000_000;
        /// Local search runs if, on average, at least this many poses of the pieces fit a hole by chance.
        annealing_fillings: f64 = 0.5, in 0.0..=100.0;
        /// Local search takes one in this many moves that make one more edge wrong: a temperature of 0.15.
        annealing_odds: usize = 800, in 10..=100_000;
        /// The steps that restarts have to themselves, before any planning.
        first_restart_steps: u64 = 2_000_000, in 0..=20_000_000;
        /// The steps of the full search that earn the restarts one further step.
        steps_per_restart_step: i64 = 2, in 1..=16;
        /// The shortest restart may take this many descents from the empty board to a full one.
        restart_descents: u64 = 8, in 1..=64;
        /// A board that can float, and has few solutions, gets no restarts from this many cells on.
        no_restart_cells: usize = 36, in 4..=128;

        /// On a board of more vectors than this, only the cells beside a piece are compared.
        whole_board_vectors: usize = 512, in 4..=4096;

        /// A stage of the scan is worked on when it holds this many nodes.
        batch_nodes: usize = 1024, in 1..=4096;
        /// An order whose stages have more keys than this, together, is not compiled.
        most_keys: usize = 1 << 15, in 1 << 6..=1 << 17;
        /// A scan of this many steps repays compiling its cells in pairs.
        pairing_steps: f64 = 4e6, in 0.0..=1e8;
        /// Two cells share a stage only with at most this many keys, so that it stays in the cache.
        most_pair_keys: usize = 512, in 16..=4096;
        /// The same for its entries.
        most_pair_entries: usize = 4096, in 64..=32_768;
        /// A stage gets wide pages if over this share of its keys would overflow a narrow one.
        most_overflowing: f64 = 0.05, in 0.0..=0.5;
        /// Threads share the tables of up to this many scans, of some megabytes each.
        most_shared_scans: usize = 8, in 0..=32;
        /// Solutions closer together than this many steps are cheaper to walk to than to probe for.
        dense_steps: u64 = 200_000, in 0..=10_000_000;

        /// A look-up table has at most this many keys for each way; beyond that, keys are hashed.
        keys_per_way: usize = 8, in 1..=32;
        /// An anchor's homes with this many cells of room towards one corner share a start. False
        /// blocks that are still many at this width would be too many for any search.
        anchor_room: f64 = 7.0, in 1.0..=16.0;
        /// A fork doubles the work below it, so a spot that needs one must be this much nearer, squared.
        fork_penalty: f64 = 2.25, in 1.0..=9.0;

        /// What a mismatch costs a beam, as a natural logarithm. It is high, so few are made while pieces fit.
        mismatch_cost: f32 = 6.0, in 2.0..=16.0;
        /// The power of the pieces' factor in a node's worth, which a half would make exact.
        supply_power: f32 = 0.55, in 0.0..=1.5;
        /// The same for the seams' factor. It is less, as a beam has children to spare.
        demand_power: f32 = 0.3, in 0.0..=1.0;
        /// Added to each count there, as mismatches can still pair off what is left of a label.
        count_smoothing: f32 = 0.5, in 0.05..=4.0;
        /// The bonus for laying a label that should become scarce, on an edge that closes a seam.
        closing_urgency: f32 = 0.25, in 0.0..=2.0;
        /// The bonus for such a label on an edge that opens a seam, which all but ensures that another follows.
        opening_urgency: f32 = 0.675, in 0.0..=2.0;
        /// The share of the cells at which the bonuses for scarce labels have faded away.
        bonus_depth: f32 = 0.7, in 0.2..=4.0;
        /// Scarce labels are chosen to suit the pieces for this share of the cells, the last ones.
        last_share: f64 = 0.48, in 0.1..=0.9;
        /// The swaps that the choice of scarce labels tries, for each cell.
        scarce_swaps: usize = 100, in 1..=1000;
        /// The most that an early swap of scarce labels may lose, and still be made.
        scarce_tolerance: f32 = 0.3, in 0.0..=4.0;
        /// The choice of scarce labels adds this to each count of a label.
        scarce_smoothing: f32 = 6.0, in 0.5..=16.0;
        /// The power of the number of pieces that are left for a hint's neighbour, in a node's worth.
        hint_power: f32 = 0.6, in 0.0..=2.0;
        /// This is added to the number of pieces that are left for a hint's neighbour.
        hint_smoothing: f32 = 0.2, in 0.01..=2.0;
        /// The most noise on the cost of a way. It makes rounds differ.
        beam_noise: f32 = 0.15, in 0.0..=1.0;
        /// The power of how well two labels at a vertex go together, in a node's worth.
        vertex_power: f32 = 1.0, in 0.0..=2.0;
        /// This is added to how well two labels go together, as a mismatch can still part them.
        vertex_smoothing: f32 = 0.2, in 0.01..=1.0;
        /// The most steps that the table for a vertex may take, for each node of the beam.
        vertex_steps: usize = 50, in 1..=10_000;
        /// A beam starts at this share of its width, since early nodes cost more and matter less.
        first_width_share: f64 = 0.1, in 0.01..=1.0;
        /// It has all of its width at this share of the cells.
        full_width_depth: f64 = 0.65, in 0.1..=1.0;
        /// Seams agree at this share of the rate that the stock suggests, since common labels go first.
        flattening: f64 = 0.96, in 0.5..=1.0;
        /// One more mismatch multiplies the boards that a search meets by e to this power.
        mismatch_worth: f64 = 4.5, in 1.0..=10.0;
        /// Orders are compared for a beam of this width.
        usual_width: f64 = 1e5, in 1e2..=1e7;
        /// The mismatches that an order is charged if its last seams stay open e times as long.
        delay_cost: f64 = 3.0, in 0.0..=10.0;
        /// The number of the best orders that are tried.
        tried_orders: usize = 24, in 1..=200;
        /// The share of the steps that goes to trials of orders.
        trial_share: f64 = 0.1, in 0.01..=0.5;
        /// The least width of the beam that tries an order.
        trial_width: f64 = 1000.0, in 16.0..=1e4;
        /// A tournament that would have more trials than this makes them wider instead.
        most_trials: f64 = 600.0, in 24.0..=1e4;
        /// The number of the best orders that the rounds take in turn.
        finalists: usize = 4, in 1..=12;
        /// The width of the first round.
        first_beam_width: usize = 16, in 1..=64;
        /// The factor by which each round is wider than the one before.
        beam_widening: usize = 4, in 2..=8;
        /// Rounds keep widening while the steps left would pay for this many of the next one.
        rounds_in_hand: f64 = 16.0, in 8.0..=64.0;
        /// The number of rounds that share the last steps. The best of a few is as good as one wide one.
        last_rounds: u32 = 3, in 1..=16;
        /// No round or tournament takes more steps, which bounds what a kill can lose.
        most_round_steps: f64 = 2.5e10, in 1e8..=1e12;
        /// The steps of the search for a solution, for each step of the rounds.
        solving_share: f64 = 0.25, in 0.0..=1.0;
        /// The share of the search for a solution where that is hopeless.
        hopeless_share: f64 = 0.03, in 0.0..=1.0;
        /// Solving is hopeless if it is expected to take this multiple of the steps of the rounds.
        hopeless_solving: f64 = 1e4, in 1e2..=1e8;
        /// The steps for the regions round the mismatches, for each step of the rounds.
        finishing_share: f64 = 0.02, in 0.0..=1.0;
        /// The steps of the exact search where it is likely to end, for each step of the rounds.
        likely_proof_share: f64 = 4.0, in 0.5..=16.0;
        /// The exact search is likely to end on a board of up to this many cells.
        likely_proof_cells: usize = 30, in 9..=64;
        /// The steps of the exact search where it may end, for each step of the rounds.
        possible_proof_share: f64 = 0.25, in 0.01..=1.0;
        /// The exact search may end on a board of up to this many cells.
        possible_proof_cells: usize = 49, in 9..=128;
        /// The exact search may also end if the best board has at most this many mismatches.
        possible_proof_mismatches: usize = 4, in 0..=16;
        /// The fewest steps that a try at a proof gets.
        fewest_proving_steps: u64 = 2_000_000, in 10_000..=20_000_000;
        /// The first turn of each label that could be a uniform border.
        border_turn_steps: u64 = 20_000_000, in 1_000_000..=200_000_000;

        /// An estimate first runs the real search for this many steps, to learn its speed.
        trial_steps: u64 = 50_000_000, in 1_000_000..=500_000_000;
        /// It then samples for this many.
        sampling_steps: u64 = 400_000_000, in 10_000_000..=4_000_000_000;

        /// The designer compares drafts by up to this many of their solutions.
        draft_solutions: u64 = 48, in 2..=1000;
        /// It draws a new board after this many relabellings in a row that do not help.
        design_patience: usize = 150, in 10..=1000;
        /// It gives up after this many boards.
        design_boards: usize = 12, in 1..=100;
        /// On the way to a difficulty, a number of labels is too small if it takes more steps.
        rung_steps: u64 = 400_000_000, in 10_000_000..=4_000_000_000;
        /// The most relabellings that the designer tries to come nearer to a difficulty.
        relabellings: usize = 1000, in 10..=10_000;
        /// The most steps for all of those relabellings.
        relabelling_steps: u64 = 1_000_000_000, in 10_000_000..=8_000_000_000;
        /// The layouts in the sample from which each of those relabellings is rated.
        rough_sample: usize = 1000, in 100..=10_000;
    }
    heuristics {
        /// Refutes a puzzle by counting labels
        counting,
        /// Keeps the border off the inside if the rim needs all of it
        border_on_rim_only,
        /// Searches one of each family of symmetric solutions
        symmetry_breaking,
        /// Also uses the mirror images and relabellings of the set
        set_symmetries,
        /// Breaks the symmetry that a prefix leaves
        nested_pivots,
        /// Samples the better candidates again, more widely
        resampling,
        /// Charges a sample that dies early for a whole descent
        least_estimate,
        /// Branches on a piece that has fewer places than any cell has pieces
        piece_branching,
        /// Compares only the cells beside a piece, on a large board
        local_branching,
        /// Has the scan as an engine
        scan,
        /// Tries orders that change direction
        mixed_orders,
        /// Scans two cells at a time
        paired_cells,
        /// Gives crowded stages of the scan pages of 32 entries
        wide_pages,
        /// Probes in batches for the way to a solution that must be shown
        probing,
        /// Grows a compact block in a large frame
        compact_order,
        /// Grows a block that floats, on a free rim
        floating,
        /// Starts that block from a piece with rare labels
        rare_anchor,
        /// Puts off the spots at which a route forks
        late_forks,
        /// Carries a route's line on without ranking all spots
        straight_routes,
        /// Skips a way that leaves the walk's next cell no candidate
        look_ahead,
        /// Swaps pieces on a full board, where labels are very few
        annealing,
        /// Runs short random searches when solutions are wanted
        restarts,
        /// Lays pieces with rare labels first in those
        rare_pieces_first,
        /// Spares large boards with few solutions the restarts
        selective_restarts,
        /// Uses some labels up early
        scarce_labels,
        /// Charges early for a hint that will be hard to meet
        hint_look_ahead,
        /// Charges early for two labels at a vertex that few pieces can meet
        vertex_look_ahead,
        /// Compares orders by narrow beams
        trials,
        /// Lets a piece that suits a printed frame lie anywhere
        relaxed_assignment,
        /// Solves regions round the mismatches exactly
        finishing,
    }
}
