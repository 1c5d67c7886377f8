//! A puzzle as a formula for a SAT solver. This shares nothing with the searches.
//!
//! The encoding is that of Ansótegui and others, and of Heule (2008). A variable says that a piece lies
//! in a cell in some pose, and another that a seam shows a label. Each cell has exactly one piece, each
//! piece one cell, and each seam one label. A placement implies its seams' labels, and a label implies
//! that a placement on each side shows it. "At most one" is Sinz's sequential counter.

use std::collections::BTreeMap;

use super::puzzle::checked::Puzzle;
use super::puzzle::rules::{Label, Placement};
use crate::control::Control;

/// Up to this many variables, forbidding each pair is shorter than a counter.
const MOST_PAIRED: usize = 5;

/// What a variable of a [`Formula`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variable {
    /// The piece lies like this.
    Placement(Placement),
    /// The cell shows the label on this side, towards a later cell.
    Seam {
        /// The earlier cell.
        cell: usize,
        /// Its side.
        side: usize,
        /// What it shows.
        label: Label,
    },
    /// The whole rim shows this label.
    Border(Label),
}

/// A formula in conjunctive normal form that can be satisfied just if its puzzle has a solution.
#[derive(Clone, Debug)]
pub struct Formula {
    variables: Vec<Variable>,
    /// Sets of which at most one holds, and whether one must.
    choices: Vec<(Vec<i32>, bool)>,
    /// A label's variable, and the placements of one cell that show it on one side.
    supports: Vec<(i32, Vec<i32>)>,
}

impl Formula {
    /// The most pieces times poses times cells that a puzzle may have.
    pub const MOST_PLACEMENTS: usize = 2_000_000;

    /// Whether `puzzle` is small enough for a formula.
    pub fn can_hold(puzzle: &Puzzle) -> bool {
        let placements =
            puzzle.pieces().len() * puzzle.poses().count() * puzzle.board().cells().len();
        placements <= Self::MOST_PLACEMENTS
    }

    /// `None` if the puzzle is too large, or if `control` stops the work.
    pub fn new(puzzle: &Puzzle, control: &Control) -> Option<Self> {
        if !Self::can_hold(puzzle) {
            return None;
        }
        let board = puzzle.board();
        let pieces = puzzle.pieces().len();
        let mut formula = Self { variables: Vec::new(), choices: Vec::new(), supports: Vec::new() };
        let mut of_piece = vec![Vec::new(); pieces];
        let mut showing = Vec::new();
        for cell in 0..board.cells().len() {
            control.spend(0).continue_value()?;
            let mut of_cell = Vec::new();
            let mut sides = vec![BTreeMap::<Label, Vec<i32>>::new(); board.shape().sides()];
            for (placement, edges) in placements(puzzle, cell) {
                let variable = formula.add(Variable::Placement(placement));
                of_cell.push(variable);
                of_piece[placement.piece].push(variable);
                for (side, label) in sides.iter_mut().zip(edges) {
                    side.entry(label).or_default().push(variable);
                }
            }
            formula.choices.push((of_cell, true));
            showing.push(sides);
        }
        formula
            .choices
            .extend(of_piece.into_iter().map(|places| (places, pieces == showing.len())));

        for (cell, side) in (0..showing.len())
            .flat_map(|cell| (0..board.shape().sides()).map(move |side| (cell, side)))
        {
            control.spend(0).continue_value()?;
            if let Some((other, facing)) =
                board.neighbour(cell, side).filter(|other| other.0 > cell)
            {
                let theirs = std::mem::take(&mut showing[other][facing])
                    .into_iter()
                    .map(|(label, shown)| (puzzle.mate(label), shown));
                let ends = vec![theirs.collect(), std::mem::take(&mut showing[cell][side])];
                formula.agree(ends, |label| Variable::Seam { cell, side, label });
            }
        }
        if puzzle.has_open_border() {
            let rim = board
                .rim()
                .into_iter()
                .map(|(cell, side)| std::mem::take(&mut showing[cell][side]));
            formula.agree(rim.collect(), Variable::Border);
        }
        Some(formula)
    }

    fn add(&mut self, variable: Variable) -> i32 {
        self.variables.push(variable);
        self.variables.len() as i32
    }

    /// Makes some `edges`, each given as its placements by label, show one label.
    fn agree(
        &mut self,
        mut edges: Vec<BTreeMap<Label, Vec<i32>>>,
        meaning: impl Fn(Label) -> Variable,
    ) {
        let mut labels: Vec<_> = edges.iter().flat_map(|edge| edge.keys().copied()).collect();
        labels.sort_unstable();
        labels.dedup();
        let variables: Vec<_> = labels.iter().map(|&label| self.add(meaning(label))).collect();
        for (label, &variable) in labels.iter().zip(&variables) {
            self.supports.extend(
                edges.iter_mut().map(|edge| (variable, edge.remove(label).unwrap_or_default())),
            );
        }
        self.choices.push((variables, true));
    }

    /// What the first variables mean, from 1 on. The others are the counters' own.
    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    /// Shows `visit` each clause, with the literals as DIMACS numbers them. Returns the number of all variables.
    ///
    /// # Errors
    /// If `visit` fails.
    pub fn for_each_clause<E>(
        &self,
        mut visit: impl FnMut(&[i32]) -> Result<(), E>,
    ) -> Result<usize, E> {
        let mut last = self.variables.len() as i32;
        for (choice, is_needed) in &self.choices {
            if *is_needed {
                visit(choice)?;
            }
            for (at, &own) in choice.iter().enumerate().skip(1) {
                if choice.len() <= MOST_PAIRED {
                    choice[..at].iter().try_for_each(|other| visit(&[-other, -own]))?;
                    continue;
                }
                // The new variable says that an earlier one holds.
                last += 1;
                visit(&[-choice[at - 1], last])?;
                visit(&[-last, -own])?;
                if at > 1 {
                    visit(&[1 - last, last])?;
                }
            }
        }
        for (label, placements) in &self.supports {
            placements.iter().try_for_each(|placement| visit(&[-placement, *label]))?;
            visit(&[&[-label], &placements[..]].concat())?;
        }
        Ok(last as usize)
    }
}

/// What the rim and the hints allow in `cell`, with poses that look alike once.
fn placements(puzzle: &Puzzle, cell: usize) -> Vec<(Placement, Vec<Label>)> {
    let mut all: Vec<(Placement, Vec<Label>)> = Vec::new();
    for piece in 0..puzzle.pieces().len() {
        let hint = puzzle.hints().iter().find(|hint| hint.piece == piece || hint.cell == cell);
        let first = all.len();
        for pose in puzzle.poses() {
            let placement = Placement::posed(piece, cell, pose);
            let edges = puzzle.edges(&placement);
            let is_posed = |hinted| hinted == pose;
            if hint.is_none_or(|hint| {
                (hint.piece, hint.cell) == (piece, cell) && hint.pose.is_none_or(is_posed)
            }) && puzzle.suits_rim(cell, &edges)
                && all[first..]
                    .iter()
                    .all(|(other, _)| puzzle.shown(other) != puzzle.shown(&placement))
            {
                all.push((placement, edges));
            }
        }
    }
    all
}
