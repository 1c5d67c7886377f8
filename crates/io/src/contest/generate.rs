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
    let names = || S::KINDS.iter().map(|kind| kind.name);
    if let Some(unknown) = recipe.kinds.iter().find(|asked| names().all(|name| name != *asked)) {
        let asked = quoted(unknown);
        let known = listed(names());
        return Err(Diagnostic::new(format!("there is no kind {asked}; the kinds are {known}")));
    }
    let is_asked = |name| recipe.kinds.iter().any(|asked| asked == name);
    let mut kinds: Vec<_> =
        S::KINDS.iter().filter(|kind| recipe.kinds.is_empty() || is_asked(kind.name)).collect();
    if let Some(kind) = kinds.iter().find(|kind| is_asked(kind.name) && !(kind.suits)(&recipe)) {
        let message =
            format!("no case of the kind `{}` can have that many cubes and colours", kind.name);
        return Err(Diagnostic::new(message));
    }
    kinds.retain(|kind| (kind.suits)(&recipe));
    if kinds.is_empty() {
        return Err(Diagnostic::new("no case can have that many cubes and colours"));
    }
    // Each round has all the kinds, so that even a short file does, in an order that gives nothing away.
    let round: Vec<_> = (0..kinds.len()).flat_map(|at| vec![at; kinds[at].share]).collect();
    let mut made = vec![0; kinds.len()];
    let mut left = Vec::new();
    Ok(std::iter::from_fn(move || {
        if left.is_empty() {
            left.clone_from(&round);
            random.shuffle(&mut left);
        }
        let at = left.pop()?;
        made[at] += 1;
        Some((kinds[at].make)(made[at] - 1, &recipe, &mut random))
    }))
}
