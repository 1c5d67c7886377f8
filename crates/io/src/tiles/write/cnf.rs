//! A puzzle as a formula in DIMACS, the format that every SAT solver reads.

use std::io::{self, Write};

use rotamatch_core::Control;
use rotamatch_core::tiles::{Formula, Variable};

use super::explain::cell_name;
use crate::text::token::spelled;
use crate::tiles::document::Document;
use crate::words::{grouped, printable};

const INTRODUCTION: &str = "\
c An edge-matching puzzle. This formula can be satisfied just if the puzzle has a solution.
c Pieces, rows, columns and sides count from 0. A piece is first flipped left to right, if it says so,
c and then turned by that number of sides clockwise. Variables past those listed count for `at most one`.";

/// Writes the formula, with a comment on what each variable means. Returns whether it is whole, which it
/// is not if `control` stops the work.
///
/// # Errors
/// If `out` fails, or at once if the puzzle is too large.
pub fn write_cnf(out: &mut impl Write, document: &Document, control: &Control) -> io::Result<bool> {
    if !Formula::can_hold(&document.puzzle) {
        let most = grouped(Formula::MOST_PLACEMENTS);
        return Err(io::Error::other(format!(
            "the formula would be too large: pieces times poses times cells may be at most {most}"
        )));
    }
    if let Some(formula) = Formula::new(&document.puzzle, control) {
        let written = write_formula(out, document, &formula, control);
        if written.is_ok() || !control.is_stopped() {
            return written.map(|()| true);
        }
    }
    // Some solvers take a formula with too few clauses, and would give a false solution.
    writeln!(out, "stopped: this formula is not complete")?;
    Ok(false)
}

fn write_formula(
    out: &mut impl Write,
    document: &Document,
    formula: &Formula,
    control: &Control,
) -> io::Result<()> {
    let heed_stop = || -> io::Result<()> {
        if control.is_stopped() { Err(io::Error::other("stopped")) } else { Ok(()) }
    };
    let name = |label| printable(&spelled(document.name(label))).into_owned();
    writeln!(out, "{INTRODUCTION}")?;
    for (number, variable) in (1..).zip(formula.variables()) {
        heed_stop()?;
        match *variable {
            Variable::Placement(laid) => {
                let cell = cell_name(document, laid.cell);
                let flipped = if laid.flipped { ", flipped" } else { "" };
                writeln!(
                    out,
                    "c {number}: {cell} has piece {}{flipped}, turn {}",
                    laid.piece, laid.turn
                )
            }
            Variable::Seam { cell, side, label } => {
                writeln!(
                    out,
                    "c {number}: {} shows {} on side {side}",
                    cell_name(document, cell),
                    name(label)
                )
            }
            Variable::Border(label) => writeln!(out, "c {number}: the rim shows {}", name(label)),
            _ => Ok(()),
        }?;
    }
    let mut clauses = 0_u64;
    let variables = formula.for_each_clause(|_| {
        clauses += 1;
        heed_stop()
    })?;
    writeln!(out, "p cnf {variables} {clauses}")?;
    let written = formula.for_each_clause(|clause| {
        heed_stop()?;
        clause.iter().try_for_each(|literal| write!(out, "{literal} "))?;
        writeln!(out, "0")
    });
    written.map(drop)
}
