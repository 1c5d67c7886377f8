//! For a puzzle without a solution: laying as many pieces as possible, which points at a card
//! that was mistyped.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::Level;

use super::engine::fits::Fits;
use super::engine::position::{Item, Position};
use super::model::index::{CellId, Id, Move, PieceId};
use super::model::merged::Model;
use super::model::obstacle::obstacles;
use super::progress::Progress;
use super::puzzle::checked::Puzzle;
use super::puzzle::rules::{Hint, Label, Placement};
use super::solve::Outcome;
use super::tuning::Tuning;
use crate::control::Control;
use crate::random::Random;

/// Pieces that agree with each other and with the rim, but leave holes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Partial {
    /// The pieces laid, in the order of their cells.
    pub placements: Vec<Placement>,
    /// Whether it is proven that no more can be laid.
    pub most_possible: bool,
    /// With exactly one hole, how a piece that is left comes nearest to filling it.
    pub misfit: Option<Misfit>,
}

/// A piece in a hole that it does not fit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Misfit {
    /// How it lies.
    pub placement: Placement,
    /// Each label that is wrong there, with the label that would be right.
    pub faults: Vec<(Label, Label)>,
}

/// The fullest board found before `control` stops the search. Without a limit this can take far
/// longer than proving that there is no solution. Unless solving came to the `outcome` that there is none,
/// no board with a hole is claimed to be the fullest.
pub fn fullest(puzzle: &Puzzle, outcome: &Outcome, control: &Control) -> Partial {
    // Of the labels that could be a uniform border, the likeliest is tried.
    let likeliest = puzzle.feasible_variants().min_by_key(|variant| obstacles(variant).len());
    let variant = likeliest.or_else(|| puzzle.variants().next());
    let is_one_of_many = puzzle.has_open_border();
    let puzzle = variant.as_deref().unwrap_or(puzzle);
    let mut model = Model::new(puzzle, Tuning::of(control));
    // A hinted piece stays in its cell, even if it turns the border label inwards there.
    if puzzle.hints().iter().any(|hint| model.is_barred(CellId::new(hint.cell))) {
        model = Model::with_any_label_inside(puzzle, Tuning::of(control));
    }
    let fits = Fits::new(&model, Level::new());
    let best = Partial { placements: Vec::new(), most_possible: false, misfit: None };
    let mut search = HoleSearch {
        position: Position::new(&fits),
        model: &model,
        control,
        random: Random::new(0),
        best,
        goal: Goal::FirstDive,
        hinted: settled_hints(&mut Position::new(&fits), puzzle),
    };
    // With a hole to spare for every cell, the first dive never turns back.
    let _ = search.extend(model.cells);

    // No layout has fewer holes than this.
    let mut fewest = 1;
    let mut allowance = 100_000;
    while !search.is_finished(fewest) && !control.is_stopped() {
        // A mistyped card leaves one hole, so the boldest aim is tried beside the most modest.
        for holes in [fewest, search.holes().saturating_sub(1).max(fewest)] {
            search.goal = Goal::Improve { allowance };
            if !search.is_finished(fewest) && search.extend(holes).is_continue() {
                fewest = holes + 1;
            }
        }
        allowance += allowance / 4;
    }
    // Keeping the border label off the inside is only sound for a full board.
    let proven = if !model.rim_only.is_empty() || is_one_of_many { 1 } else { fewest };
    let most_possible = search.holes() <= if *outcome == Outcome::NoSolution { proven } else { 0 };
    Partial { most_possible, ..search.best }
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    /// Any board will do, and nothing stops the search for it.
    FirstDive,
    /// A better board is wanted, within this many steps.
    Improve { allowance: u64 },
}

struct HoleSearch<'a> {
    position: Position<'a>,
    model: &'a Model<'a>,
    control: &'a Control,
    random: Random,
    best: Partial,
    goal: Goal,
    /// The cells that are filled first and are never holes, each with a move that suits the others.
    hinted: Vec<Move>,
}

/// Moves for as many hints as agree with each other: all, unless three or more clash.
fn settled_hints(position: &mut Position, puzzle: &Puzzle) -> Vec<Move> {
    fn lay(position: &mut Position, hints: &[Hint], tries: &mut u32, best: &mut Vec<Move>) -> bool {
        if position.path().len() > best.len() {
            *best = position.path().to_vec();
        }
        let Some((hint, rest)) = hints.split_first() else { return true };
        position.moves_of(Item::Cell(CellId::new(hint.cell))).into_iter().any(|mv| {
            *tries = tries.saturating_sub(1);
            position.make(mv);
            let is_done = *tries == 0 || lay(position, rest, tries, best);
            position.take_back();
            is_done
        })
    }
    let mut best = Vec::new();
    lay(position, puzzle.hints(), &mut 100_000, &mut best);
    best
}

impl HoleSearch<'_> {
    fn holes(&self) -> usize {
        self.model.cells - self.best.placements.len()
    }

    /// With one hole, the search goes on for a piece that is wrong on one edge only.
    fn is_finished(&self, fewest: usize) -> bool {
        match &self.best.misfit {
            Some(misfit) => misfit.faults.len() <= 1 || fewest > 1,
            None => self.holes() <= fewest,
        }
    }

    /// Breaks at an improvement, or when out of steps.
    fn extend(&mut self, holes_left: usize) -> ControlFlow<()> {
        if self.position.open_cells().is_empty() {
            return self.offer();
        }
        let hinted = self.hinted.get(self.model.cells - self.position.open_cells().len()).copied();
        let tightest = self.position.most_constrained_cell();
        let cell = hinted.map_or(tightest, |mv| mv.cell);
        let steps = self.position.take_steps();
        if let Goal::Improve { allowance } = &mut self.goal {
            *allowance = allowance.checked_sub(steps).map_or(Break(()), Continue)?;
            self.control.spend(steps)?;
        }
        let mut moves = self.position.moves_of(Item::Cell(cell));
        moves.retain(|mv| !self.takes_hinted_piece(*mv));
        self.random.shuffle(&mut moves);
        moves.sort_by_key(|&mv| Some(mv) != hinted);
        for mv in moves {
            self.position.make(mv);
            let outcome = self.extend(holes_left);
            self.position.take_back();
            outcome?;
        }
        let Some(holes_left) = holes_left.checked_sub(1).filter(|_| hinted.is_none()) else {
            return Continue(());
        };
        self.position.close(cell);
        let outcome = self.extend(holes_left);
        self.position.reopen();
        outcome
    }

    /// Whether all pieces left of the move's kind are hinted into other cells.
    fn takes_hinted_piece(&self, Move { cell, way }: Move) -> bool {
        let twins = &self.model.kinds[way.kind()].pieces;
        let is_empty = |cell: usize| self.position.path().iter().all(|mv| mv.cell.get() != cell);
        let elsewhere =
            self.model.puzzle.hints().iter().filter(|hint| {
                hint.cell != cell.get() && twins.contains(&PieceId::new(hint.piece))
            });
        elsewhere.filter(|hint| is_empty(hint.cell)).count()
            >= self.position.stock()[way.kind()].into()
    }

    fn offer(&mut self) -> ControlFlow<()> {
        let mut moves = self.position.path().to_vec();
        moves.sort_unstable();
        let placements = self.model.placements(moves.into_iter());
        let misfit = misfit(self.model.puzzle, &placements);
        let rank = |laid: &[Placement], misfit: &Option<Misfit>| {
            (
                laid.len(),
                std::cmp::Reverse(misfit.as_ref().map_or(usize::MAX, |misfit| misfit.faults.len())),
            )
        };
        if self.goal != Goal::FirstDive
            && rank(&placements, &misfit) <= rank(&self.best.placements, &self.best.misfit)
        {
            return Continue(());
        }
        self.control.whole().post(|progress: &mut Progress| progress.laid = Some(placements.len()));
        self.best = Partial { placements, most_possible: false, misfit };
        Break(())
    }
}

fn misfit(puzzle: &Puzzle, laid: &[Placement]) -> Option<Misfit> {
    let cells = puzzle.board().cells().len();
    if laid.len() + 1 != cells {
        return None;
    }
    let cell = cells * (cells - 1) / 2 - laid.iter().map(|placement| placement.cell).sum::<usize>();
    let wanted = |side| match puzzle.board().neighbour(cell, side) {
        Some((other, facing)) => {
            Some(puzzle.mate(puzzle.edges(&laid[other - usize::from(other > cell)])[facing]))
        }
        None => puzzle.rim_label(cell, side),
    };
    let mut is_left = vec![true; puzzle.pieces().len()];
    for placement in laid {
        is_left[placement.piece] = false;
    }
    let placements = (0..is_left.len()).filter(|&piece| is_left[piece]).flat_map(|piece| {
        let hint =
            puzzle.hints().iter().find(|hint| hint.piece == piece).and_then(|hint| hint.pose);
        let poses = puzzle.poses().filter(move |&pose| hint.is_none_or(|hinted| hinted == pose));
        poses.map(move |pose| Placement::posed(piece, cell, pose))
    });
    let misfits = placements.map(|placement| {
        let edges = puzzle.edges(&placement).into_iter().enumerate();
        let faults = edges
            .filter_map(|(side, shown)| Some((shown, wanted(side)?)))
            .filter(|(shown, wanted)| shown != wanted);
        Misfit { placement, faults: faults.collect() }
    });
    misfits.min_by_key(|misfit| misfit.faults.len())
}
