//! What a search for the best board is given, and what its threads share.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::beam::assignment::Assignment;
use crate::control::Control;
use crate::parallel::lock;
use crate::tiles::model::index::Picture;
use crate::tiles::model::merged::Model;
use crate::tiles::progress::Progress;
use crate::tiles::puzzle::checked::Puzzle;
use crate::tiles::puzzle::rules::Placement;
use crate::tiles::puzzle::verify::{Flaw, verify};
use crate::tiles::tuning::BestTuning;

/// What a search for the best board starts from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// Another seed gives another search.
    pub seed: u64,
    /// The bytes that the whole process may take, from [`LEAST_MEMORY`](Self::LEAST_MEMORY) on.
    pub memory: usize,
    /// Boards to beat. One that is not full, breaks a hint, or breaks more of the rim than it must, is passed over.
    pub known: Vec<Vec<Placement>>,
    /// The [steps](Best::steps) of the search that this one goes on from, so that it repeats none of them.
    pub earlier_steps: u64,
}

impl Attempt {
    /// Enough for a narrow beam on any puzzle.
    pub const LEAST_MEMORY: usize = 64_000_000;

    /// With 1 GB, and no board to beat.
    pub fn new(seed: u64) -> Self {
        Self { seed, memory: 1_000_000_000, known: Vec::new(), earlier_steps: 0 }
    }

    /// The best of the known boards that leave exactly `bare_edges` of the rim bare, and the seams that agree on it.
    pub(super) fn start(
        &self,
        puzzle: &Puzzle,
        bare_edges: usize,
    ) -> Option<(usize, &[Placement])> {
        let scored = self.known.iter().filter_map(|placements| {
            let verification = verify(puzzle, placements);
            let others =
                verification.flaws.iter().filter(|flaw| !matches!(flaw, Flaw::Seam { .. }));
            let is_board = others.clone().all(|flaw| matches!(flaw, Flaw::Border { .. }))
                && others.count() == bare_edges;
            is_board.then_some((verification.matched, &placements[..]))
        });
        scored.max_by_key(|board| board.0)
    }
}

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
    /// The work so far, with that of earlier searches.
    pub steps: u64,
}

pub(super) type Shown<'a> = &'a mut (dyn FnMut(&Best) + Send);

pub(super) struct Record<'a> {
    pub(super) model: &'a Model<'a>,
    pub(super) tuning: &'static BestTuning,
    /// The search ends when this is stopped, without stopping its caller.
    pub(super) control: Control,
    pub(super) seams: usize,
    holds_rim: bool,
    mismatches: AtomicUsize,
    state: Mutex<State<'a>>,
}

struct State<'a> {
    picture: Picture,
    /// No board has fewer mismatches.
    floor: usize,
    shown: Shown<'a>,
}

impl<'a> Record<'a> {
    pub(super) fn new(
        assignment: &Assignment<'a>,
        floor: usize,
        control: &Control,
        shown: Shown<'a>,
    ) -> Self {
        let model = assignment.model;
        let seams = (model.cells * model.sides - model.board.rim_length()) / 2;
        Self {
            model,
            tuning: assignment.tuning,
            control: control.stoppable_part(),
            seams,
            holds_rim: assignment.all_bare_edges() == 0,
            mismatches: AtomicUsize::new(seams + 1),
            state: Mutex::new(State { picture: Picture::default(), floor, shown }),
        }
    }

    pub(super) fn mismatches(&self) -> usize {
        self.mismatches.load(Relaxed)
    }

    pub(super) fn has_board(&self) -> bool {
        self.mismatches() <= self.seams
    }

    pub(super) fn may_have_solution(&self) -> bool {
        self.holds_rim && lock(&self.state).floor == 0
    }

    /// The best board, with its mismatches.
    pub(super) fn board(&self) -> (usize, Picture) {
        let state = lock(&self.state);
        (self.mismatches(), state.picture.clone())
    }

    pub(super) fn best(&self) -> Best {
        self.describe(&lock(&self.state))
    }

    fn describe(&self, state: &State) -> Best {
        let solvable = match self.mismatches() {
            _ if !self.holds_rim || state.floor > 0 => Some(false),
            mismatches => (mismatches == 0).then_some(true),
        };
        Best {
            placements: self.model.placements(state.picture.moves()),
            matched: self.seams - self.mismatches(),
            seams: self.seams,
            optimal: self.mismatches() <= state.floor,
            solvable,
            steps: 0,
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

    /// Takes a proof that no board has fewer mismatches than `floor`.
    pub(super) fn prove(&self, floor: usize) -> ControlFlow<()> {
        self.update(|state| state.floor = state.floor.max(floor))
    }

    /// Keeps the board if it is better, and shows the best one in any case.
    pub(super) fn offer(&self, mismatches: usize, picture: &Picture) -> ControlFlow<()> {
        self.update(|state| {
            if mismatches < self.mismatches() {
                self.mismatches.store(mismatches, Relaxed);
                state.picture.clone_from(picture);
            }
            let best = self.describe(state);
            self.control.whole().post(|progress: &mut Progress| {
                progress.matched = progress.matched.max(Some(best.matched));
                progress.seams = best.seams;
            });
            (state.shown)(&best);
        })
    }
}
