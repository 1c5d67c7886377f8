//! Labels that the `pair` lines leave out, in a file without a rule for the others.

use std::collections::HashSet;

use rotamatch_core::tiles::{Label, Puzzle};

use super::warnings::Uses;
use crate::diagnostic::{Cure, Diagnostic};
use crate::text::token::spelled;
use crate::tiles::read::source::{Source, Word};
use crate::words::{listed, quoted};

/// Fails if a line was plainly forgotten, and warns if most labels have one.
pub(super) fn left_out(
    uses: &Uses,
    source: &Source,
    puzzle: &Puzzle,
    pairs: &[(Label, Label)],
) -> Result<Option<Diagnostic>, Diagnostic> {
    let named: HashSet<Label> = pairs.iter().flat_map(|&(a, b)| [a, b]).collect();
    let is_left_out = |&label: &Label| {
        !named.contains(&label)
            && puzzle.mate(label) == label
            && puzzle.rules().border != Some(label)
    };
    let left_out = Vec::from_iter(
        (0..uses.len() as Label).filter(is_left_out).map(|label| uses[label as usize].0),
    );
    let [first, others @ ..] = &left_out[..] else { return Ok(None) };
    // The named labels have two marks at one end, and these have them too.
    let are_alike = |mark: fn(&Word) -> Option<char>| {
        let marks: HashSet<_> = named
            .iter()
            .filter_map(|&label| uses.get(label as usize))
            .map(|(word, _)| mark(word))
            .collect();
        marks.len() == 2
            && left_out
                .iter()
                .filter(|word| marks.contains(&mark(word)) && word.text.len() > 1)
                .count()
                > 1
    };
    let is_plain = are_alike(|word| word.text.chars().next_back())
        || are_alike(|word| word.text.chars().next())
        || pairs.len() > 1 && others.len() == 1;
    let (names, each) = (
        listed(left_out.iter().take(10).map(|word| quoted(&word.text))),
        if others.is_empty() { "it" } else { "each" },
    );
    let line = format!(
        "pair: {} {}",
        spelled(&first.text),
        others.first().map_or("LABEL".to_owned(), |word| spelled(&word.text))
    );
    let fault = || {
        let fault = source.fault(&first.span, format!("no `pair` line names {names}"));
        fault.help(format!(
            "add a line such as {}, or `match: same` if {each} fits itself",
            quoted(&line)
        ))
    };
    if is_plain {
        Err(fault().cure(Cure::Rule("match", "same".to_owned())))
    } else {
        Ok((left_out.len() <= named.len()).then(fault))
    }
}
