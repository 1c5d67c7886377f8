//! Any number of cubes: branch and bound over the target cube.
//!
//! Poses multiply with every cube, but once the target is known each cube can be turned on its own.
//! A target scores, for each cube, the faces that *match* under that cube's best rotation:
//!
//! ```text
//! paint(target so far):
//!     if it has 6 colours: keep it if it has the most matches
//!     for each colour from the last one used on, commonest first:
//!         for each free position that differs under the rotations that keep the painted ones:
//!             if matches with that assignment + the bound for the rest can beat the best: paint(...)
//! answer = 6 * cubes - the most matches
//! ```
//!
//! The bound is sound because a target's `j`-th face of one colour can match only in cubes that have
//! that colour `j` times. So the faces still to paint add at most the largest such counts among the
//! colours still allowed, which the [`ColourCounts`] has ready. [`standings`] finds the matches of an assignment for
//! 256 cubes at once.
//!
//! Every thread walks the same tree and claims the subtrees that no other has reached. Of equally
//! good targets the one earliest in the tree wins, so the result does not depend on timing.

use std::ops::ControlFlow::{self, Continue};
use std::sync::Mutex;

use fearless_simd::{Level, Simd, dispatch};

use super::colour_counts::{ColourCounts, FaceSets};
use super::cube::Cube;
use super::progress::Progress;
use super::rotation_table::ROTATIONS;
use super::standings::{self, Standings};
use crate::control::Control;
use crate::parallel::{lock, run_workers};

/// Threads claim subtrees below this many painted faces.
const CLAIM_DEPTH: usize = 3;

/// All threads' working sets together stay within this many bytes.
const WORKING_BYTES: usize = 320 << 20;

/// A painted face, as (rank of the colour, position).
type Assignment = (usize, usize);

/// The first assignments of a branch, which order branches as the search meets them.
type Prefix = [Option<Assignment>; CLAIM_DEPTH];

/// What the assignments so far are worth.
#[derive(Clone, Copy, Default)]
struct Score {
    matches: u32,
    /// The matches if the latest colour had matched wherever it could. Another assignment of that
    /// colour can make up what it missed, so its bound starts here.
    ceiling: u32,
}

/// What the threads share.
struct Incumbent {
    matches: u32,
    assignments: [Assignment; 6],
    found_at: Prefix,
    claimed: Prefix,
    /// For each thread, the most matches in the part of the tree that it has not left behind.
    open: Vec<u32>,
}

/// The best target found, and a lower bound on the repaints of any target.
pub(super) fn best_target(level: Level, cubes: &[Cube], control: &Control) -> (Cube, usize) {
    search(level, &ColourCounts::new(cubes), cubes.len(), control)
}

pub(super) fn search(
    level: Level,
    counts: &ColourCounts,
    cubes: usize,
    control: &Control,
) -> (Cube, usize) {
    let incumbent = Mutex::new(Incumbent {
        matches: 0,
        assignments: [(0, 0); 6],
        found_at: Prefix::default(),
        claimed: Prefix::default(),
        open: Vec::new(),
    });
    let run = |favourites| {
        let mut worker = Worker::new(counts, cubes, &incumbent, control, favourites);
        if dispatch!(level, simd => worker.branch(simd, 0, Score::default())).is_continue() {
            worker.leave_open(0);
        }
    };
    run(Some(counts.favourites()));
    if counts.bound(0, 0, 6) > lock(&incumbent).matches {
        let per_thread = counts.weights.len() * 6 * size_of::<StageBlock>();
        run_workers(control.threads().min(WORKING_BYTES / per_thread), || run(None));
    }

    let incumbent = lock(&incumbent);
    let mut target = Cube::default();
    for (rank, position) in incumbent.assignments {
        target[position] = counts.colours[rank];
    }
    (target, incumbent.lower_bound(cubes))
}

impl Incumbent {
    fn lower_bound(&self, cubes: usize) -> usize {
        let most = self.open.iter().copied().fold(self.matches, u32::max);
        (6 * cubes).saturating_sub(most as usize)
    }
}

/// What a [`Stage`] holds for one block of cubes.
type StageBlock = (Standings, [FaceSets; 4]);

/// The state after some number of assignments.
struct Stage {
    standings: Vec<Standings>,
    /// The openings of each position worth trying, one after another.
    openings: Vec<FaceSets>,
}

struct Worker<'a> {
    counts: &'a ColourCounts,
    cubes: usize,
    incumbent: &'a Mutex<Incumbent>,
    control: &'a Control,
    /// The opening round tries only these colours, and cannot be stopped: it yields the first plan.
    favourites: Option<[usize; 6]>,
    thread: usize,
    stages: Vec<Stage>,
    spare: Vec<FaceSets>,
    assignments: [Assignment; 6],
    /// The matches that a target in the current branch needs to become the best.
    needed: u32,
    steps: u64,
}

impl<'a> Worker<'a> {
    fn new(
        counts: &'a ColourCounts,
        cubes: usize,
        incumbent: &'a Mutex<Incumbent>,
        control: &'a Control,
        favourites: Option<[usize; 6]>,
    ) -> Self {
        let blocks = counts.weights.len();
        let stage = |_| Stage {
            standings: vec![standings::LEVEL; blocks],
            openings: vec![FaceSets::default(); 4 * blocks],
        };
        let thread = {
            let open = &mut lock(incumbent).open;
            open.push(counts.bound(0, 0, 6));
            open.len() - 1
        };
        let stages = (0..6).map(stage).collect();
        let assignments = [(0, 0); 6];
        Self {
            counts,
            cubes,
            incumbent,
            control,
            favourites,
            thread,
            stages,
            spare: Vec::new(),
            assignments,
            needed: 0,
            steps: 0,
        }
    }

    /// Tries each assignment after the first `depth`.
    fn branch<S: Simd>(&mut self, simd: S, depth: usize, score: Score) -> ControlFlow<()> {
        simd.vectorize(
            #[inline(always)]
            || self.try_assignments(simd, depth, score),
        )
    }

    #[inline(always)]
    fn try_assignments<S: Simd>(&mut self, simd: S, depth: usize, score: Score) -> ControlFlow<()> {
        let counts = self.counts;
        let blocks = counts.weights.len();
        let (positions, choices) = positions_to_try(&self.assignments[..depth]);
        let Stage { standings, openings } = &mut self.stages[depth];
        for (&position, openings) in
            positions[..choices].iter().zip(openings.chunks_exact_mut(blocks))
        {
            standings::find_openings(simd, standings, position, openings);
        }

        let previous = depth.checked_sub(1).map(|last| self.assignments[last]);
        let ranks = match self.favourites {
            Some(favourites) => favourites[depth]..favourites[depth] + 1,
            None => previous.map_or(0, |assignment| assignment.0)..counts.colours.len(),
        };
        for rank in ranks {
            let used =
                self.assignments[..depth].iter().filter(|assignment| assignment.0 == rank).count();
            let ceiling =
                counts.copy(rank, used) + if used == 0 { score.matches } else { score.ceiling };
            let at_most = ceiling + counts.bound(rank, used + 1, 5 - depth);
            if depth < CLAIM_DEPTH {
                self.assignments[depth] = (rank, 0);
                self.needed = self.needed_from(&lock(self.incumbent), depth + 1);
            }
            if at_most < self.needed {
                // A new colour's bound covers all later ranks.
                if used == 0 {
                    break;
                }
                continue;
            }
            if depth == 0 && self.favourites.is_none() {
                self.leave_open(at_most);
            }
            let with_later_colours = counts.later(rank, 5 - depth);
            let with_this_again = match depth {
                5 => 0,
                _ => {
                    ceiling + counts.copy(rank, used + 1) + counts.bound(rank, used + 2, 4 - depth)
                }
            };
            for (choice, &position) in positions[..choices].iter().enumerate() {
                // Assignments of one colour go in the order of their positions.
                if previous >= Some((rank, position)) {
                    continue;
                }
                self.assignments[depth] = (rank, position);
                if depth + 1 == CLAIM_DEPTH && !self.claim() {
                    continue;
                }
                self.spend(4 * blocks + 4)?;
                let (done, next) = self.stages.split_at_mut(depth + 1);
                let openings = &done[depth].openings[choice * blocks..][..blocks];
                let colour = counts.showing(rank, &mut self.spare);
                let matches =
                    score.matches + standings::gain(simd, openings, colour, &counts.weights);
                debug_assert!(matches <= ceiling, "the bound is sound");
                if with_this_again.max(matches + with_later_colours) < self.needed {
                    continue;
                }
                let Some(next) = next.first_mut() else {
                    self.offer(matches);
                    continue;
                };
                let standings = (&done[depth].standings[..], &mut next.standings[..]);
                match depth {
                    4 => standings::advance::<S, 1>(simd, standings, openings, colour, position),
                    3 => standings::advance::<S, 2>(simd, standings, openings, colour, position),
                    _ => standings::advance::<S, 3>(simd, standings, openings, colour, position),
                }
                self.spend(40 * blocks + 20)?;
                self.branch(simd, depth + 1, Score { matches, ceiling })?;
            }
        }
        Continue(())
    }

    fn prefix(&self, depth: usize) -> Prefix {
        std::array::from_fn(|at| {
            (at < depth && self.favourites.is_none()).then_some(self.assignments[at])
        })
    }

    /// A tie is enough for a branch that comes before the best target's.
    fn needed_from(&self, incumbent: &Incumbent, depth: usize) -> u32 {
        incumbent.matches + u32::from(incumbent.found_at <= self.prefix(depth))
    }

    fn claim(&mut self) -> bool {
        let mut incumbent = lock(self.incumbent);
        let prefix = self.prefix(CLAIM_DEPTH);
        let unclaimed = self.favourites.is_some() || incumbent.claimed < prefix;
        incumbent.claimed = incumbent.claimed.max(prefix);
        self.needed = self.needed_from(&incumbent, CLAIM_DEPTH);
        unclaimed
    }

    fn offer(&mut self, matches: u32) {
        let mut incumbent = lock(self.incumbent);
        if matches >= self.needed_from(&incumbent, CLAIM_DEPTH) {
            incumbent.matches = matches;
            incumbent.assignments = self.assignments;
            incumbent.found_at = self.prefix(CLAIM_DEPTH);
            self.control.post(|progress: &mut Progress| {
                progress.best_cost = Some(6 * self.cubes - matches as usize)
            });
        }
        self.needed = self.needed_from(&incumbent, CLAIM_DEPTH);
    }

    fn leave_open(&self, matches: u32) {
        let mut incumbent = lock(self.incumbent);
        incumbent.open[self.thread] = matches;
        if self.favourites.is_none() {
            self.control.post(|progress: &mut Progress| {
                progress.lower_bound = incumbent.lower_bound(self.cubes)
            });
        }
    }

    #[inline]
    fn spend(&mut self, steps: usize) -> ControlFlow<()> {
        self.steps += steps as u64;
        if self.steps < 4096 || self.favourites.is_some() {
            return Continue(());
        }
        self.control.spend(std::mem::take(&mut self.steps))
    }
}

/// The free positions that differ under the rotations which keep the painted ones in place, and
/// their number. There are never more than four.
#[inline]
fn positions_to_try(painted: &[Assignment]) -> ([usize; 6], usize) {
    let mut positions = [0; 6];
    let mut count = 0;
    let mut free =
        FIRST_OF_THEIR_KIND[painted.iter().fold(0, |mask, assignment| mask | 1 << assignment.1)];
    while free != 0 {
        positions[count] = free.trailing_zeros() as usize;
        count += 1;
        free &= free - 1;
    }
    (positions, count)
}

/// [`positions_to_try`] as a mask, for each mask of painted positions.
static FIRST_OF_THEIR_KIND: [u8; 64] = {
    let mut table = [0; 64];
    let mut painted = 0;
    while painted < 64 {
        let mut wanted = !painted & 63;
        let mut turn = 0;
        while turn < 24 {
            let mut moved = 0;
            let mut lowered = 0;
            let mut position = 0;
            while position < 6 {
                let to = ROTATIONS[turn][position] as usize;
                moved |= ((to != position) as usize) << position;
                lowered |= ((to < position) as usize) << position;
                position += 1;
            }
            if moved & painted == 0 {
                wanted &= !lowered;
            }
            turn += 1;
        }
        table[painted] = wanted as u8;
        painted += 1;
    }
    table
};
