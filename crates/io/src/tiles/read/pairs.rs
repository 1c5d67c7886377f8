//! Labels that the `pair` lines leave out, in a file without a rule for the others.

use std::collections::HashSet;

use rotamatch_core::tiles::{Label, Puzzle};

use super::warnings::Use;
use crate::diagnostic::{Cure, Diagnostic};
use crate::lists::{Source, Word};
use crate::text::token::spelled;
use crate::words::{listed, quoted};

/// Fails if a line was plainly forgotten, and gives a warning if most labels have one.
pub(super) fn left_out(
    uses: &[Use],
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
    let left_out: Vec<&Word> = (0..uses.len() as Label)
        .filter(is_left_out)
        .map(|label| uses[label as usize].first)
        .collect();
    let [first, others @ ..] = &left_out[..] else { return Ok(None) };

    // The named labels have two marks at one end, and several of those left out have them too.
    let have_same_marks = |mark: fn(&Word) -> Option<char>| {
        let shown = named.iter().filter_map(|&label| uses.get(label as usize));
        let marks: HashSet<Option<char>> = shown.map(|known| mark(known.first)).collect();
        let is_marked = |word: &&&Word| marks.contains(&mark(word)) && word.text.len() > 1;
        marks.len() == 2 && left_out.iter().filter(is_marked).count() > 1
    };
    let is_forgotten = have_same_marks(|word| word.text.chars().next_back())
        || have_same_marks(|word| word.text.chars().next())
        || pairs.len() > 1 && others.len() == 1;
    if !is_forgotten && left_out.len() > named.len() {
        return Ok(None);
    }

    let names = listed(left_out.iter().take(10).map(|word| quoted(&word.text)));
    let mate = others.first().map_or("LABEL".to_owned(), |word| spelled(&word.text));
    let line = quoted(&format!("pair: {} {mate}", spelled(&first.text)));
    let each = if others.is_empty() { "it" } else { "each" };
    let fault = source
        .fault(&first.span, format!("no `pair` line names {names}"))
        .help(format!("add a line such as {line}, or `match: same` if {each} fits itself"));
    if is_forgotten {
        Err(fault.cure(Cure::Rule("match", "same".to_owned())))
    } else {
        Ok(Some(fault))
    }
}
