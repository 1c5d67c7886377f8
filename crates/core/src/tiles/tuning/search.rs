//! The tuning of the searches for solutions. Saved counts rest on the plans that it gives.

use super::declare::tuning;

tuning! {
    Tuning
    values {
        /// The most steps for a small puzzle, before it is left to the planned search.
        small_steps: u64 = 32_000_000, in 0..=50_000_000;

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

        /// What trying a line order in another direction may save, as a multiple of the search.
        /// Directions differ severalfold.
        direction_gain: f64 = 8.0, in 1.0..=1000.0;
        /// What trying another pivot may save, as a multiple of the search.
        pivot_gain: f64 = 0.25, in 0.05..=100.0;
        /// What fixing a piece in a cell may save, where a block could float.
        pinning_gain: f64 = 2.0, in 0.1..=100.0;
        /// A floating block is a candidate from this many cells on.
        floating_cells: usize = 12, in 1..=64;
        /// The compact order is a candidate from this many cells on, where no block can float.
        compact_cells: usize = 64, in 1..=128;
        /// The most hinted cells that the compact order is tried from.
        most_seeds: usize = 4, in 1..=16;

        /// The nodes at each depth of a first sample.
        first_width: usize = 64, in 1..=256;

        /// How many of the most constrained cells and pieces are looked at as pivots.
        pivots_examined: usize = 48, in 1..=256;
        /// Symmetry is broken again under a prefix only while there are fewer prefixes than this.
        most_prefixes: usize = 1024, in 1..=4096;
        /// A set with more relabellings than this is searched as if it had none.
        most_relabellings: usize = 128, in 1..=512;

        /// The steps of a task.
        task_steps: f64 = 600_000.0, in 1e3..=1e8;

        /// Up to this many solutions are few.
        few_solutions: u64 = 1000, in 1..=100_000;
        /// The bytes for remembering solutions, which may arrive twice: by luck, or on a second plan.
        remembered_bytes: usize = 64 << 20, in 200..=1 << 28;
        /// Local search runs if, on average, at least this many poses of the pieces fit a hole by chance.
        annealing_fillings: f64 = 0.1, in 0.0..=100.0;
        /// Local search takes one in this many moves that make one more edge wrong: a temperature of 0.43.
        annealing_odds: usize = 10, in 2..=100_000;
        /// The steps that restarts have to themselves, before any planning.
        first_restart_steps: u64 = 2_000_000, in 0..=20_000_000;
        /// The steps of the full search that earn the restarts one further step.
        steps_per_restart_step: i64 = 2, in 1..=16;
        /// The shortest restart may take this many descents from the empty board to a full one.
        restart_descents: u64 = 8, in 1..=64;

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
        /// A stage gets wide buckets if over this share of its keys would overflow a narrow one.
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
    }
    heuristics {
        /// Searches a small puzzle without a plan
        small_search,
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
        /// Gives crowded stages of the scan buckets of 32 entries
        wide_buckets,
        /// Probes in batches for the way to a solution that must be shown
        probing,
        /// Grows a compact block inside a large border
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
    }
}
