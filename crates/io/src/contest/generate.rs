//! Judge input from a seed.

use std::io::{self, Write};

use rotamatch_core::Random;

use super::problem::{Problem, with_statement};
use super::statement::{Recipe, Statement, write_file};
use crate::diagnostic::Diagnostic;
use crate::words::{listed, quoted};

type Writer = Box<dyn FnMut(&mut dyn Write, usize) -> io::Result<()>>;

/// A stream of cases that is the same for the same seed on every machine.
pub struct Generator(Writer);

impl Generator {
    /// The cases of `recipe` that `seed` names.
    ///
    /// # Errors
    /// If the problem has no such kind, or none of the recipe's size.
    pub fn new(problem: Problem, recipe: &Recipe, seed: u64) -> Result<Self, Diagnostic> {
        with_statement!(problem, S => writer::<S>(recipe.clone(), Random::new(seed)).map(Self))
    }

    /// Writes the next `cases` cases as one input file.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write(&mut self, out: &mut impl Write, cases: usize) -> io::Result<()> {
        self.0(out, cases)
    }
}

fn writer<S: Statement>(recipe: Recipe, random: Random) -> Result<Writer, Diagnostic> {
    let mut cases = mix::<S>(recipe, random)?;
    Ok(Box::new(move |out, count| write_file::<S>(out, count, cases.by_ref().take(count))))
}

/// The recipe's cases, without end.
pub(super) fn mix<S: Statement>(
    recipe: Recipe,
    mut random: Random,
) -> Result<impl Iterator<Item = S::Data>, Diagnostic> {
    let mut kinds: Vec<_> = S::KINDS
        .iter()
        .filter(|kind| recipe.kind.as_ref().is_none_or(|name| name == kind.name))
        .collect();
    if kinds.is_empty() {
        let (asked, known) = (
            quoted(recipe.kind.as_deref().unwrap_or_default()),
            listed(S::KINDS.iter().map(|kind| kind.name)),
        );
        return Err(Diagnostic::new(format!("there is no kind {asked}; the kinds are {known}")));
    }
    kinds.retain(|kind| (kind.suits)(&recipe));
    if kinds.is_empty() {
        return Err(Diagnostic::new("no case of this kind can have that many cubes and colours"));
    }
    // The kinds take turns, so that even a short file has them all.
    let most_share = kinds.iter().map(|kind| kind.share).max().unwrap_or(1);
    let round: Vec<usize> = (0..most_share)
        .flat_map(|lap| Vec::from_iter((0..kinds.len()).filter(|&at| lap < kinds[at].share)))
        .collect();
    let mut made = vec![0; kinds.len()];
    Ok(round.into_iter().cycle().map(move |at| {
        made[at] += 1;
        (kinds[at].make)(made[at] - 1, &recipe, &mut random)
    }))
}
