//! The most matched edges: every piece is laid, and as few seams as can be disagree.
//!
//! Each thread runs rounds of growing size, in each of which a beam fills the board. The first thread
//! also gives a share of its steps to the two searches that can prove a board the best: the one for a
//! solution, and on a small board the exact one.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::engine::slip::beam::Beam;
use super::engine::slip::course::Course;
use super::engine::slip::deal::Deal;
use super::engine::slip::exact::Exact;
use super::engine::slip::odds::best_course;
use super::engine::slip::pace::Pace;
use super::model::index::Way;
use super::model::merged::Model;
use super::model::obstacle::{Obstacle, obstacles};
use super::puzzle::checked::Puzzle;
use super::puzzle::rules::Placement;
use super::solve::{Outcome, solve};
use super::stats::Rated;
use crate::control::Control;
use crate::parallel::{lock, run_workers};
use crate::random::Random;

/// All beams together stay within this many bytes. Threads and the allocator take up to half as much again.
const BEAM_BYTES: usize = 100 << 20;
const MOST_THREADS: usize = 256;

/// The steps that it takes to set a beam up, for each cell.
const SETTING_UP_STEPS: u64 = 10_000;

/// The first turn of each label that could be a uniform border.
const FIRST_TURN_STEPS: u64 = 20_000_000;

/// For each step of a round, the search for a solution gets this share.
const SOLVING_SHARE: f64 = 0.03;
const FEWEST_PROVING_STEPS: u64 = 2_000_000;

/// The exact search gets the first share on a board so small that it is likely to end. It gets the
/// second where it might: on a board of middle size, or where nearly all seams agree.
const EXACT_SHARES: [f64; 2] = [4.0, 0.25];
const SMALL_CELLS: usize = 30;
const MIDDLE_CELLS: usize = 49;
const FEW_MISMATCHES: usize = 4;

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
    mismatches: AtomicUsize,
    seams: usize,
    holds_border: bool,
    state: Mutex<State<'a>>,
}

struct State<'a> {
    placements: Vec<Placement>,
    /// No board has fewer mismatches.
    floor: usize,
    improved: &'a mut (dyn FnMut(&Best) + Send),
}

/// The best board that is found before `control` stops the search, or before one is proven best.
///
/// `improved` is shown each better board; the first comes within milliseconds, even after a stop.
/// A proof takes exponential time, so give a board of more than some 16 cells a limit. With one
/// thread and a step limit, the result depends only on `seed`. Memory stays under 200 MB.
///
/// The boards are better if the search knows when it will be stopped: from a step limit, or from a
/// [work](Control::with_forecast).
pub fn best(
    puzzle: &Puzzle,
    seed: u64,
    control: &Control,
    mut improved: impl FnMut(&Best) + Send,
) -> Best {
    if puzzle.has_open_border() {
        over_borders(puzzle, seed, control, &mut improved)
    } else {
        with_border(puzzle, seed, control, &mut improved)
    }
}

/// The best board for any of the labels that could be a uniform border. They take ever longer turns.
fn over_borders(
    puzzle: &Puzzle,
    seed: u64,
    control: &Control,
    improved: &mut (dyn FnMut(&Best) + Send),
) -> Best {
    let bare_edges = |variant: &Puzzle| {
        Deal::new(&Model::with_rim_only(variant, control.tuning, false), &mut Random::new(0))
            .bare_edges
    };
    let rim = puzzle.board().rim_length();
    let (mut open, mut fewest) = (Vec::new(), rim);
    for variant in puzzle.variants() {
        let supply = variant
            .pieces()
            .iter()
            .flatten()
            .filter(|&&label| Some(label) == variant.rules().border)
            .count();
        if supply + fewest < rim
            || !open.is_empty() && control.spend(SETTING_UP_STEPS * rim as u64).is_break()
        {
            break;
        }
        open.push((bare_edges(&variant), variant));
        fewest = fewest.min(open[open.len() - 1].0);
    }
    open.retain(|variant| variant.0 == fewest);
    if open.is_empty() {
        // The hints or the frame allow no one label, so the rim is left to them.
        let found = with_border(puzzle, seed, control, &mut |best| {
            improved(&Best { optimal: false, solvable: Some(false), ..best.clone() })
        });
        return Best { solvable: Some(false), ..found };
    }
    let (mut record, mut refuted, all) = (None::<Best>, 0, open.len());
    for round in 0.. {
        let (is_last, mut is_refuted) = (open.len() == 1, 0);
        open.retain(|(_, variant)| {
            if record
                .as_ref()
                .is_some_and(|record| record.solvable == Some(true) || control.is_stopped())
            {
                return true;
            }
            let turn = if is_last {
                control.clone()
            } else {
                control.part().with_step_limit(FIRST_TURN_STEPS << round.min(30))
            };
            let found = with_border(variant, seed.wrapping_add(round), &turn, &mut |best| {
                if record.as_ref().is_none_or(|record| record.matched < best.matched) {
                    let solvable = best.solvable.filter(|&is_solved| is_solved || fewest > 0);
                    improved(record.insert(Best {
                        optimal: solvable == Some(true),
                        solvable,
                        ..best.clone()
                    }));
                }
            });
            refuted += usize::from(found.optimal && found.solvable == Some(false));
            is_refuted += usize::from(!found.optimal && found.solvable == Some(false));
            !found.optimal
        });
        match record.take() {
            Some(best) if best.optimal => return best,
            Some(best) if open.is_empty() || control.is_stopped() => {
                return Best {
                    optimal: open.is_empty(),
                    solvable: best.solvable.or((refuted + is_refuted == all).then_some(false)),
                    ..best
                };
            }
            best => record = best,
        }
    }
    unreachable!("the rounds go on until the search is stopped")
}

fn with_border(
    puzzle: &Puzzle,
    seed: u64,
    control: &Control,
    improved: &mut (dyn FnMut(&Best) + Send),
) -> Best {
    let model = &Model::with_rim_only(puzzle, control.tuning, false);
    let deal = Deal::new(model, &mut Random::new(seed));
    let (course, holds_border) = (best_course(&deal), deal.bare_edges == 0);
    let seams = course.stops.iter().map(|stop| stop.closes.len()).sum();
    let floor = if holds_border { fewest_mismatches_by_counting(puzzle) } else { 0 };
    let state = Mutex::new(State { placements: Vec::new(), floor, improved });
    let record = Record {
        model,
        control: control.stoppable_part(),
        mismatches: AtomicUsize::new(seams + 1),
        seams,
        holds_border,
        state,
    };

    let description = "the order in which the fewest mismatches are expected".to_owned();
    let beam = Rated { engine: Some("beam"), description, prefixes: 1, steps: None };
    control.record(|stats| stats.chosen = vec![beam]);

    let random = &mut Random::new(seed);
    let _ = record.round(
        Beam::new(&deal, &course, 1, 0, random),
        &course,
        &mut Pace::new(model.cells),
        1,
    );
    let threads =
        control.threads().min(MOST_THREADS).min(BEAM_BYTES / 2 / Beam::fixed_bytes(model)).max(1);
    let threads_begun = AtomicUsize::new(0);
    run_workers(threads, || {
        let thread = threads_begun.fetch_add(1, Relaxed);
        let _ =
            record.work(&course, thread, threads, Random::new(seed ^ (thread as u64 + 1) << 40));
    });
    record.best(&lock(&record.state))
}

/// A mismatch excuses two edges that lack a partner.
fn fewest_mismatches_by_counting(puzzle: &Puzzle) -> usize {
    let mismatches = |obstacle: Obstacle| match obstacle {
        Obstacle::Unmatched { labels, spare } => {
            let excess =
                labels.iter().map(|[own, mate]| if own == mate { 1 } else { own.1 - mate.1 });
            (excess.sum::<usize>() - spare).div_ceil(2)
        }
        _ => 1,
    };
    obstacles(puzzle).into_iter().map(mismatches).max().unwrap_or(0)
}

impl Record<'_> {
    fn mismatches(&self) -> usize {
        self.mismatches.load(Relaxed)
    }

    fn best(&self, state: &State) -> Best {
        let solvable = match self.mismatches() {
            _ if !self.holds_border || state.floor > 0 => Some(false),
            mismatches => (mismatches == 0).then_some(true),
        };
        let (placements, seams) = (state.placements.clone(), self.seams);
        Best {
            placements,
            matched: seams - self.mismatches(),
            seams,
            optimal: self.mismatches() <= state.floor,
            solvable,
        }
    }

    /// Changes the record, and breaks once it is proven.
    fn update(&self, change: impl FnOnce(&mut State)) -> ControlFlow<()> {
        let state = &mut *lock(&self.state);
        change(state);
        if self.mismatches() > state.floor {
            return Continue(());
        }
        self.control.stop();
        Break(())
    }

    fn offer(
        &self,
        mismatches: usize,
        placements: impl FnOnce() -> Vec<Placement>,
    ) -> ControlFlow<()> {
        self.update(|state| {
            if mismatches < self.mismatches() {
                self.mismatches.store(mismatches, Relaxed);
                state.placements = placements();
                let best = self.best(state);
                self.control.report_to_whole(|progress| {
                    progress.matched = Some((best.matched, best.seams))
                });
                (state.improved)(&best);
            }
        })
    }

    fn offer_ways(&self, course: &Course, mismatches: usize, ways: &[Way]) -> ControlFlow<()> {
        self.offer(mismatches, || {
            self.model.placements(course.picture(ways.iter().copied()).moves())
        })
    }

    /// What the exact search gets for each step of a round.
    fn exact_share(&self) -> f64 {
        match self.model.cells {
            ..=SMALL_CELLS => EXACT_SHARES[0],
            cells if cells <= MIDDLE_CELLS || self.mismatches() <= FEW_MISMATCHES => {
                EXACT_SHARES[1]
            }
            _ => 0.0,
        }
    }

    /// The share of the beams of one of the `threads`.
    fn steps_left(&self, threads: usize) -> Option<f64> {
        let shares = threads as f64
            * if self.model.cells <= SMALL_CELLS { 1.0 + self.exact_share() } else { 1.0 };
        self.control.steps_left().map(|steps| steps as f64 / shares)
    }

    fn work(
        &self,
        course: &Course,
        thread: usize,
        threads: usize,
        mut random: Random,
    ) -> ControlFlow<()> {
        let (mut pace, mut spent, mut due) = (Pace::new(self.model.cells), 0.0, 0.0);
        let bytes = (BEAM_BYTES / threads).saturating_sub(Beam::fixed_bytes(self.model));
        loop {
            let setting_up = SETTING_UP_STEPS * self.model.cells as u64;
            self.control.spend(setting_up)?;
            let (deal, width) =
                (Deal::new(self.model, &mut random), pace.start_round(self.steps_left(threads)));
            let beam = Beam::new(&deal, course, width, bytes, &mut random);
            // A proof starts afresh each time, so it is tried only when its steps have doubled. It goes
            // before the round that earns them, as that may be the last.
            let earned = spent + pace.expected_steps(beam.widest(), self.steps_left(threads));
            if thread == 0 && earned >= due {
                due = 2.0 * earned;
                self.prove(&deal, course, earned)?;
            }
            spent += (setting_up + self.round(beam, course, &mut pace, threads)?) as f64;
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
        let (pieces, mismatches) = (self.model.puzzle.pieces().len(), self.mismatches());
        if pieces <= Exact::capacity(deal) && self.exact_share() > 0.0 && mismatches > 0 {
            let (loosened, control) = (deal.loosened(), allowed(self.exact_share()));
            let deal = if deal.is_forced { deal } else { &loosened };
            let finds = |ways: &[Way], mismatches| self.offer_ways(course, mismatches, ways);
            if Exact::new(deal, course, &control).search(mismatches, finds).is_continue() {
                self.update(|state| state.floor = self.mismatches())?;
            }
        }
        self.control.spend(0)
    }

    /// Takes `beam` to a full board, and returns its steps. A stop in the last quarter only narrows
    /// it, so that the work so far is not lost.
    fn round(
        &self,
        mut beam: Beam,
        course: &Course,
        pace: &mut Pace,
        threads: usize,
    ) -> ControlFlow<(), u64> {
        let mut spent = 0;
        for depth in 0..course.stops.len() {
            let steps = pace
                .step(depth, beam.widest(), self.steps_left(threads), |width| beam.advance(width));
            let has_board = self.mismatches() <= self.seams;
            if self.control.spend(steps).is_break()
                && has_board
                && depth < course.stops.len() * 3 / 4
            {
                return Break(());
            }
            spent += steps;
        }
        let (mismatches, ways) = beam.best();
        self.offer_ways(course, mismatches, &ways)?;
        self.control.spend(0).map_continue(|()| spent)
    }
}
