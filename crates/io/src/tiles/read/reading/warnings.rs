//! What looks like a typo, whether or not the puzzle has a solution.

use std::collections::HashSet;

use rotamatch_core::tiles::{Label, Puzzle};

use crate::diagnostic::Diagnostic;
use crate::text::LetterCase;
use crate::tiles::read::settings::Settings;
use crate::tiles::read::source::{Source, Word};
use crate::tiles::read::table::Table;
use crate::tiles::rules::Outline;
use crate::words::quoted;

const MOST_OF_A_KIND: usize = 5;

/// With more strays than this, they are the rule and no typos.
const MOST_COMPARED: usize = 20;

/// Longer labels are not compared letter by letter.
const LONGEST_COMPARED: usize = 40;

/// A label's first use on a piece, and the number of its uses.
pub(super) type Uses<'a> = Vec<(&'a Word, usize)>;

pub(super) fn contradicted_size(
    table: &Table,
    source: &Source,
    settings: &Settings,
    puzzle: &Puzzle,
) -> Option<Diagnostic> {
    let Outline::Rectangle(width, height) = table.header.board? else { return None };
    let agrees = match settings.options.board {
        Some(Outline::Rectangle(across, down)) => {
            [(across, down), (down, across)].contains(&(width, height))
        }
        _ => width.checked_mul(height) == Some(puzzle.board().cells().len()),
    };
    let board = settings.options.board.map_or("drawn".to_owned(), |outline| outline.to_string());
    let message =
        format!("this line says {width}x{height}, but the board is {board}; the line is ignored");
    (!agrees).then_some(())?;
    Some(source.fault(table.size_span.as_ref()?, message))
}

pub(super) fn repeated_name(table: &Table, source: &Source) -> Option<Diagnostic> {
    let mut seen = HashSet::new();
    let name = table.rows.iter().flat_map(|row| &row.name).find(|name| !seen.insert(&name.text))?;
    Some(source.fault(&name.span, format!("two pieces are named {}", quoted(&name.text))))
}

/// Labels that stand once and fit nothing. Where there are many, or the file `is_checked`, only those
/// count that are nearly another label.
pub(super) fn strays(
    uses: &Uses,
    source: &Source,
    puzzle: &Puzzle,
    is_checked: bool,
) -> Vec<Diagnostic> {
    // A free rim or a spare piece can take any label, and a design puts words there that no other edge shows.
    if is_checked && (puzzle.rules().border.is_none() || puzzle.rules().spare) {
        return Vec::new();
    }
    let is_stray = |&label: &usize| {
        let mate = puzzle.mate(label as Label) as usize;
        uses[label].1 == 1
            && (mate == label || mate >= uses.len())
            && !puzzle.rules().frame.contains(&Some(mate as Label))
    };
    let (strays, usual): (Vec<usize>, Vec<usize>) = (0..uses.len()).partition(is_stray);
    let are_few = !is_checked
        && strays.len() <= 2
        && strays.len() < usual.len()
        && puzzle.pieces().len() >= 4;
    let spelling = |label: usize| LetterCase::Ignored.key(&uses[label].0.text);
    let advice = |&label: &usize| {
        let (word, text) = (uses[label].0, spelling(label));
        // Most short labels are near each other, and so are numbered ones.
        let most = (text.chars().count() / 3).min(if are_few { 2 } else { 1 });
        let letters = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
        let compared = usual
            .iter()
            .filter(|&&other| spelling(other).len().max(text.len()) <= LONGEST_COMPARED);
        let distances =
            compared.map(|&other| (strsim::osa_distance(&text, &spelling(other)), other));
        let near = distances.min().filter(|&(distance, other)| {
            distance <= most && letters(&text) != letters(&spelling(other))
        });
        let guess = near.map(|(_, other)| format!("; is it {}?", quoted(&uses[other].0.text)));
        let guess = guess.or(are_few.then(String::new))?;
        Some(source.fault(
            &word.span,
            format!("{} stands once and fits nothing{guess}", quoted(&word.text)),
        ))
    };
    strays.iter().take(MOST_COMPARED).filter_map(advice).take(MOST_OF_A_KIND).collect()
}
