//! The most matched edges: every piece is laid, and as few seams as can be disagree.
//!
//! Each thread runs rounds of growing size. In a round a beam fills most of the board, and a fast
//! search tries the ends of all its nodes. The first thread also gives a share of its steps to the
//! two searches that can prove a board the best: the one for a solution, and on a small board the
//! exact one.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::engine::slip::beam::Beam;
use super::engine::slip::course::Course;
use super::engine::slip::deal::Deal;
use super::engine::slip::finish::{Finish, NODE_STEPS};
use super::engine::slip::odds::{Allowance, Forecaster, best_course};
use super::model::index::Way;
use super::model::merged::Model;
use super::model::obstacle::{Obstacle, obstacles};
use super::puzzle::checked::Puzzle;
use super::puzzle::rules::Placement;
use super::solve::{Outcome, solve};
use crate::control::Control;
use crate::parallel::{lock, run_workers};
use crate::random::Random;

/// All beams together stay within this many bytes.
const BEAM_BYTES: usize = 96 << 20;
const MOST_THREADS: usize = 256;

/// The first round has one node, and cannot be stopped. Each is this many times wider than the last.
const WIDENING: usize = 4;

/// The ends of a beam's nodes get up to this many times its own steps. It hands over at the depth
/// where they need about that, which the first guess of an end's nodes is corrected to find.
const ENDS_SHARE: u64 = 8;
const FIRST_END_NODES: f64 = 100_000.0;

/// The ends are searched only if a round of them has this much chance of a better board.
const LEAST_CHANCE: f64 = 1e-4;

/// For each step of a round, the search for a solution gets this share, and the exact search that.
const SOLVING_SHARE: f64 = 0.1;
const EXACT_SHARE: f64 = 4.0;
const FEWEST_PROVING_STEPS: u64 = 2_000_000;

/// Beyond this many cells the exact search is hopeless unless nearly all seams agree.
const EXACT_CELLS: usize = 49;
const FEW_SLIPS: usize = 4;

/// A full board, and how good it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best {
    /// A placement for each cell, in order. The hints hold, and as much of the rim shows the border
    /// as the pieces allow.
    pub placements: Vec<Placement>,
    /// The seams that agree.
    pub matched: usize,
    /// All seams: the places where two cells touch.
    pub seams: usize,
    /// Whether it is proven that no such board has more that agree.
    pub optimal: bool,
    /// Whether the puzzle has a solution, if that is known. If it has, this is one.
    pub solvable: Option<bool>,
}

/// What the threads share.
struct Record<'a> {
    model: &'a Model<'a>,
    /// The search ends when this is stopped, without stopping its caller.
    control: Control,
    slips: AtomicUsize,
    seams: usize,
    holds_border: bool,
    state: Mutex<State<'a>>,
}

struct State<'a> {
    placements: Vec<Placement>,
    /// No board has fewer slips.
    floor: usize,
    improved: &'a mut (dyn FnMut(&Best) + Send),
}

/// The best board that is found before `control` stops the search, or before one is proven best.
///
/// `improved` is shown each better board; the first comes within milliseconds, even after a stop.
/// A proof takes exponential time, so give a board of more than some 16 cells a limit. With one
/// thread and a step limit, the result depends only on `seed`. Memory stays under 200 MB.
pub fn best(
    puzzle: &Puzzle,
    seed: u64,
    control: &Control,
    mut improved: impl FnMut(&Best) + Send,
) -> Best {
    let model = &Model::with_border(puzzle, false);
    let deal = Deal::new(model, &mut Random::new(seed));
    let (course, holds_border) = (best_course(&deal), deal.bare_edges == 0);
    let seams = course.stops.iter().map(|stop| stop.closes.len()).sum();
    let floor = if holds_border { fewest_slips_by_counting(puzzle) } else { 0 };
    let state = Mutex::new(State { placements: Vec::new(), floor, improved: &mut improved });
    let record = Record {
        model,
        control: control.errand(),
        slips: AtomicUsize::new(seams + 1),
        seams,
        holds_border,
        state,
    };

    let (threads, seats) = (control.threads().min(MOST_THREADS), AtomicUsize::new(0));
    let _ = record.round(&deal, &course, &mut Size::of(1), &mut Random::new(seed), &Control::new());
    run_workers(threads, || {
        let seat = seats.fetch_add(1, Relaxed);
        let _ = record.work(&course, seat, threads, Random::new(seed ^ (seat as u64 + 1) << 40));
    });
    record.best(&lock(&record.state))
}

/// A slip excuses two edges that lack a partner.
fn fewest_slips_by_counting(puzzle: &Puzzle) -> usize {
    let slips = |obstacle: Obstacle| match obstacle {
        Obstacle::Unmatched { labels, spare } => {
            let excess =
                labels.iter().map(|[own, mate]| if own == mate { 1 } else { own.1 - mate.1 });
            (excess.sum::<usize>() - spare).div_ceil(2)
        }
        _ => 1,
    };
    obstacles(puzzle).into_iter().map(slips).max().unwrap_or(0)
}

impl Record<'_> {
    fn slips(&self) -> usize {
        self.slips.load(Relaxed)
    }

    fn best(&self, state: &State) -> Best {
        let solvable = match self.slips() {
            _ if !self.holds_border || state.floor > 0 => Some(false),
            slips => (slips == 0).then_some(true),
        };
        let (placements, seams) = (state.placements.clone(), self.seams);
        Best {
            placements,
            matched: seams - self.slips(),
            seams,
            optimal: self.slips() <= state.floor,
            solvable,
        }
    }

    /// Changes the record, and breaks once it is proven.
    fn update(&self, change: impl FnOnce(&mut State)) -> ControlFlow<()> {
        let state = &mut *lock(&self.state);
        change(state);
        if self.slips() > state.floor {
            return Continue(());
        }
        self.control.stop();
        Break(())
    }

    fn offer(&self, slips: usize, placements: impl FnOnce() -> Vec<Placement>) -> ControlFlow<()> {
        self.update(|state| {
            if slips < self.slips() {
                self.slips.store(slips, Relaxed);
                state.placements = placements();
                let best = self.best(state);
                self.control.report_to_whole(|progress| {
                    progress.matched = Some((best.matched, best.seams))
                });
                (state.improved)(&best);
            }
        })
    }

    fn offer_ways(
        &self,
        course: &Course,
        slips: usize,
        ways: impl FnOnce() -> Vec<Way>,
    ) -> ControlFlow<()> {
        self.offer(slips, || self.model.placements(course.picture(ways()).moves()))
    }

    fn work(
        &self,
        course: &Course,
        seat: usize,
        threads: usize,
        mut random: Random,
    ) -> ControlFlow<()> {
        let (mut size, mut spent, mut due) = (Size::of(WIDENING * WIDENING), 0.0, 0.0);
        loop {
            let (deal, round) = (Deal::new(self.model, &mut random), self.control.part());
            round.spend(self.model.way_limit() as u64)?;
            self.round(&deal, course, &mut size, &mut random, &round)?;
            spent += round.progress().steps as f64;
            let wider = size.width * if size.width < 1000 { WIDENING } else { 2 };
            size.width = wider.min(Beam::widest(&deal, course, BEAM_BYTES / threads));
            // A proof starts afresh each time, so it is tried only when its steps have doubled.
            if seat == 0 && spent >= due {
                due = 2.0 * spent;
                self.prove(&deal, course, spent)?;
            }
        }
    }

    fn prove(&self, deal: &Deal, course: &Course, spent: f64) -> ControlFlow<()> {
        let allowed = |share: f64| {
            self.control
                .part()
                .with_threads(1)
                .with_step_limit(((share * spent) as u64).max(FEWEST_PROVING_STEPS))
        };
        if self.holds_border && lock(&self.state).floor == 0 {
            match solve(self.model.puzzle, &allowed(SOLVING_SHARE)) {
                Outcome::Solved(placements) => self.offer(0, || placements)?,
                Outcome::NoSolution => self.update(|state| state.floor = 1)?,
                Outcome::Unknown => {}
            }
        }
        let (cells, slips) = (self.model.cells, self.slips());
        if cells <= Finish::capacity(deal)
            && (cells <= EXACT_CELLS || slips <= FEW_SLIPS)
            && slips > 0
        {
            let (loosened, control) = (deal.loosened(), allowed(EXACT_SHARE));
            let deal = if deal.is_forced { deal } else { &loosened };
            let empty = Beam::new(deal, course, &mut Random::new(0));
            let finds = |ways: &[Way], slips| self.offer_ways(course, slips, || ways.to_vec());
            let mut search = Finish::new(deal, &course.stops, course.slots, &control, true);
            if search.search(&empty.prefix(0), &vec![slips - 1; cells], finds).is_continue() {
                self.update(|state| state.floor = self.slips())?;
            }
        }
        self.control.spend(0)
    }

    /// One beam to the end, and on the way a search through the ends of its nodes.
    fn round(
        &self,
        deal: &Deal,
        course: &Course,
        size: &mut Size,
        random: &mut Random,
        control: &Control,
    ) -> ControlFlow<()> {
        let (mut beam, mut width, mut has_searched) =
            (Beam::new(deal, course, random), size.width, size.width == 1);
        for left in (1..=course.stops.len()).rev() {
            let may_hand_over =
                !has_searched && left <= Finish::capacity(deal) && left.is_multiple_of(4);
            if may_hand_over
                && beam.width() * WIDENING > width
                && let Some(allowance) = self.allowance(deal, course, &beam, 0)
                && allowance.nodes <= size.end_nodes
            {
                has_searched = true;
                let steps = ENDS_SHARE * control.progress().steps;
                if allowance.boards_per_node * (steps / NODE_STEPS) as f64 >= LEAST_CHANCE {
                    let ends = control.part().with_step_limit(steps);
                    let reached = self.search_ends(deal, course, &beam, &ends);
                    let needed = ends.progress().steps.max(1) as f64 / reached;
                    size.end_nodes =
                        (size.end_nodes * (steps as f64 / needed).clamp(0.25, 4.0)).clamp(1e3, 1e9);
                    width = width.div_ceil(WIDENING * WIDENING);
                }
            }
            control.spend(beam.advance(width))?;
        }
        let node = (0..beam.width()).min_by_key(|&node| beam.prefix(node).slips).unwrap_or(0);
        self.offer_ways(course, beam.prefix(node).slips, || beam.ways(node))
    }

    /// When the end of `node` may slip to beat the record; `None` if it cannot beat it.
    fn allowance(
        &self,
        deal: &Deal,
        course: &Course,
        beam: &Beam,
        node: usize,
    ) -> Option<Allowance> {
        let (prefix, stops) = (beam.prefix(node), &course.stops[beam.depth()..]);
        let target = self.slips().checked_sub(prefix.slips + 1)?.min(stops.len());
        Some(Allowance::best(&Forecaster::new(deal, prefix.stock).odds(stops), target))
    }

    /// Returns the share of the nodes that were reached before `control` stopped the search.
    fn search_ends(&self, deal: &Deal, course: &Course, beam: &Beam, control: &Control) -> f64 {
        let mut search =
            Finish::new(deal, &course.stops[beam.depth()..], course.slots, control, false);
        let (mut known, mut node) = (BTreeMap::new(), 0);
        while node < beam.width() && !control.is_stopped() {
            let prefix = beam.prefix(node);
            let allowance = known
                .entry((self.slips(), prefix.slips))
                .or_insert_with(|| self.allowance(deal, course, beam, node));
            // A node that gives a record may give another, under the allowance for that.
            let finds = |end: &[Way], slips| {
                self.offer_ways(course, prefix.slips + slips, || {
                    [&beam.ways(node)[..], end].concat()
                })?;
                Break(())
            };
            let is_done = allowance.as_ref().is_none_or(|allowance| {
                search.search(&prefix, &allowance.slips, finds).is_continue()
            });
            node += usize::from(is_done);
        }
        node.max(1) as f64 / beam.width() as f64
    }
}

/// How large a round is.
struct Size {
    width: usize,
    /// The beam hands over where the end of its best node is predicted to take this many nodes.
    end_nodes: f64,
}

impl Size {
    fn of(width: usize) -> Self {
        Self { width, end_nodes: FIRST_END_NODES }
    }
}
