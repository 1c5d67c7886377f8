//! For a puzzle without a solution: laying as many pieces as possible, which points at a card
//! that was mistyped.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::Level;

use super::fewest::{Fewest, Item};
use super::fits::Tables;
use super::model::{Model, Move};
use super::puzzle::{Hint, Label, Placement, Puzzle};
use crate::{Control, Random};

/// Pieces that agree with each other and with the rim, but leave holes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Partial {
    /// The pieces laid, in the order of their cells.
    pub placements: Vec<Placement>,
    /// Whether it is proven that no more can be laid.
    pub most_possible: bool,
    /// With exactly one hole, how the last piece comes nearest to filling it.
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

/// The fullest board found before `control` stops the search, for a puzzle that is known to have
/// no solution. Without a limit this can take far longer than proving that.
pub fn lay_most(puzzle: &Puzzle, control: &Control) -> Partial {
    let mut model = Model::new(puzzle);
    // A hinted piece stays in its cell, even if it turns the border label inwards there.
    if puzzle.hints().iter().any(|hint| model.allowed(hint.cell).iter().all(|&ways| ways == 0)) {
        model = Model::with_border(puzzle, false);
    }
    let tables = Tables::new(&model, Level::new());
    let best = Partial { placements: Vec::new(), most_possible: false, misfit: None };
    let mut search = Holes {
        board: Fewest::new(&tables),
        model: &model,
        control,
        random: Random::new(0),
        best,
        allowance: u64::MAX,
        hinted: settled_hints(&mut Fewest::new(&tables), puzzle),
    };
    // With a hole to spare for every cell, the first dive never turns back.
    let _ = search.extend(model.cells);

    // No layout has fewer holes than this.
    let (mut fewest, mut allowance) = (1, 100_000);
    while !search.is_finished(fewest) && !control.is_stopped() {
        // A mistyped card leaves one hole, so the boldest aim is tried beside the most modest.
        for holes in [fewest, search.holes().saturating_sub(1).max(fewest)] {
            search.allowance = allowance;
            if !search.is_finished(fewest) && search.extend(holes).is_continue() {
                fewest = holes + 1;
            }
        }
        allowance += allowance / 4;
    }
    // Keeping the border label off the inside is only sound for a full board.
    let most_possible = search.holes() <= if model.border_is_rim_only { 1 } else { fewest };
    Partial { most_possible, ..search.best }
}

struct Holes<'a> {
    board: Fewest<'a>,
    model: &'a Model<'a>,
    control: &'a Control,
    random: Random,
    best: Partial,
    allowance: u64,
    /// The cells that are filled first and are never holes, each with a move that suits the others.
    hinted: Vec<Move>,
}

/// Moves for as many hints as agree with each other: all, unless three or more clash.
fn settled_hints(board: &mut Fewest, puzzle: &Puzzle) -> Vec<Move> {
    fn lay(board: &mut Fewest, hints: &[Hint], tries: &mut u32, best: &mut Vec<Move>) -> bool {
        if board.path().len() > best.len() {
            *best = board.path().to_vec();
        }
        let Some((hint, rest)) = hints.split_first() else { return true };
        board.moves_of(Item::Cell(hint.cell)).into_iter().any(|step| {
            *tries = tries.saturating_sub(1);
            board.make(step);
            let is_done = *tries == 0 || lay(board, rest, tries, best);
            board.take_back();
            is_done
        })
    }
    let mut best = Vec::new();
    lay(board, puzzle.hints(), &mut 100_000, &mut best);
    best
}

impl Holes<'_> {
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
        if self.board.open_cells().is_empty() {
            return self.offer();
        }
        let hinted = self.hinted.get(self.model.cells - self.board.open_cells().len()).copied();
        let tightest = self.board.tightest_cell();
        let cell = hinted.map_or(tightest, |step| step.cell.into());
        let steps = self.board.take_steps();
        if self.allowance != u64::MAX {
            self.allowance = self.allowance.checked_sub(steps).map_or(Break(()), Continue)?;
            self.control.spend(steps)?;
        }
        let mut moves = self.board.moves_of(Item::Cell(cell));
        moves.retain(|step| !self.takes_hinted_piece(*step));
        self.random.shuffle(&mut moves);
        moves.sort_by_key(|&step| Some(step) != hinted);
        for step in moves {
            self.board.make(step);
            let outcome = self.extend(holes_left);
            self.board.take_back();
            outcome?;
        }
        let Some(holes_left) = holes_left.checked_sub(1).filter(|_| hinted.is_none()) else {
            return Continue(());
        };
        self.board.close(cell);
        let outcome = self.extend(holes_left);
        self.board.reopen();
        outcome
    }

    /// Whether all pieces left of the move's kind are hinted into other cells.
    fn takes_hinted_piece(&self, Move { cell, way }: Move) -> bool {
        let twins = &self.model.kinds[way.kind()].pieces;
        let is_empty =
            |cell: usize| self.board.path().iter().all(|step| usize::from(step.cell) != cell);
        let elsewhere = self
            .model
            .puzzle
            .hints()
            .iter()
            .filter(|hint| hint.cell != cell.into() && twins.contains(&hint.piece));
        elsewhere.filter(|hint| is_empty(hint.cell)).count()
            >= self.board.stock()[way.kind()].into()
    }

    fn offer(&mut self) -> ControlFlow<()> {
        let mut moves = self.board.path().to_vec();
        moves.sort_unstable();
        let placements = self.model.placements(moves.into_iter());
        let misfit = misfit(self.model.puzzle, &placements);
        let rank = |laid: &[Placement], misfit: &Option<Misfit>| {
            (
                laid.len(),
                std::cmp::Reverse(misfit.as_ref().map_or(usize::MAX, |misfit| misfit.faults.len())),
            )
        };
        if self.allowance != u64::MAX
            && rank(&placements, &misfit) <= rank(&self.best.placements, &self.best.misfit)
        {
            return Continue(());
        }
        self.best = Partial { placements, most_possible: false, misfit };
        Break(())
    }
}

fn misfit(puzzle: &Puzzle, laid: &[Placement]) -> Option<Misfit> {
    let count = puzzle.pieces().len();
    (laid.len() + 1 == count).then_some(())?;
    let missing =
        |of: fn(&Placement) -> usize| count * (count - 1) / 2 - laid.iter().map(of).sum::<usize>();
    let (piece, cell) = (missing(|placement| placement.piece), missing(|placement| placement.cell));
    let wanted = |side| match puzzle.board().neighbour(cell, side) {
        Some((other, facing)) => {
            Some(puzzle.mate(puzzle.edges(&laid[other - usize::from(other > cell)])[facing]))
        }
        None => puzzle.rules().border,
    };
    let hint = puzzle.hints().iter().find(|hint| hint.piece == piece).and_then(|hint| hint.pose);
    let poses = puzzle.poses().filter(|&pose| hint.is_none_or(|hinted| hinted == pose));
    let misfits = poses.map(|(turn, flipped)| {
        let placement = Placement { piece, cell, turn, flipped };
        let edges = puzzle.edges(&placement).into_iter().enumerate();
        let faults = edges
            .filter_map(|(side, shown)| Some((shown, wanted(side)?)))
            .filter(|(shown, wanted)| shown != wanted);
        Misfit { placement, faults: faults.collect() }
    });
    misfits.min_by_key(|misfit| misfit.faults.len())
}
