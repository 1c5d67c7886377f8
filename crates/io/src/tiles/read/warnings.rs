//! What looks like a typo, whether or not the puzzle has a solution.

use std::collections::HashSet;

use rotamatch_core::tiles::{Label, Puzzle};

use super::settings::Settings;
use crate::diagnostic::{Cure, Diagnostic};
use crate::lists::{Schema, Source, Table, Word};
use crate::text::LetterCase;
use crate::tiles::document::rules::Outline;
use crate::words::quoted;

const MOST_STRAYS_NAMED: usize = 5;

/// With more strays than this, they are the rule and no typos.
const MOST_STRAYS_COMPARED: usize = 20;

/// Longer labels are not compared letter by letter.
const LONGEST_COMPARED: usize = 40;

/// How the pieces use one label.
pub(super) struct Use<'a> {
    pub(super) first: &'a Word,
    pub(super) count: usize,
}

pub(super) fn contradicted_size(settings: &Settings, puzzle: &Puzzle) -> Option<Diagnostic> {
    let Outline::Rectangle(width, height) = settings.header.options.board? else { return None };
    let agrees = match settings.options.board {
        Some(Outline::Rectangle(across, down)) => {
            [(across, down), (down, across)].contains(&(width, height))
        }
        _ => width.checked_mul(height) == Some(puzzle.board().cells().len()),
    };
    if agrees {
        return None;
    }
    let board = settings.options.board.map_or("drawn".to_owned(), |outline| outline.to_string());
    let message =
        format!("this line says {width}x{height}, but the board is {board}; the line is ignored");
    Some(settings.source.fault(settings.header.size_span.as_ref()?, message))
}

pub(super) fn repeated_name(table: &Table, source: &Source) -> Option<Diagnostic> {
    let mut seen = HashSet::new();
    let name = table.rows.iter().flat_map(|row| &row.name).find(|name| !seen.insert(&name.text))?;
    Some(source.fault(&name.span, format!("two pieces are named {}", quoted(&name.text))))
}

/// A warning for each *stray*, a label that stands once and fits nothing. Where there are many, or the
/// file states every rule, only those count that are nearly another label.
pub(super) fn strays(uses: &[Use], settings: &Settings, puzzle: &Puzzle) -> Vec<Diagnostic> {
    let rules = puzzle.rules();
    // A free rim or a spare piece can take any label, and a design puts words there that no other
    // edge shows.
    if settings.states_all() && (rules.border.is_none() || rules.spare) {
        return Vec::new();
    }
    let is_stray = |&label: &usize| {
        let mate = puzzle.mate(label as Label);
        let has_no_mate = mate as usize == label || mate as usize >= uses.len();
        uses[label].count == 1
            && has_no_mate
            && !puzzle.has_synonyms()
            && !rules.frame.contains(&Some(mate))
    };
    let (strays, usual): (Vec<usize>, Vec<usize>) = (0..uses.len()).partition(is_stray);
    let usual: Vec<&Word> = usual.into_iter().map(|label| uses[label].first).collect();
    let are_few = !settings.states_all()
        && strays.len() <= 2
        && strays.len() < usual.len()
        && puzzle.pieces().len() >= 4;
    let warning = |&label: &usize| {
        let stray = uses[label].first;
        let meant = nearest(stray, &usual, if are_few { 2 } else { 1 });
        let question = match meant {
            Some(meant) => format!("; is it {}?", quoted(&meant.text)),
            None if are_few => String::new(),
            None => return None,
        };
        let message = format!("{} stands once and fits nothing{question}", quoted(&stray.text));
        let spelling =
            meant.map(|meant| Cure::Spelling(settings.source.text[meant.span.clone()].to_owned()));
        Some(
            spelling
                .into_iter()
                .fold(settings.source.fault(&stray.span, message), Diagnostic::cure),
        )
    };
    strays.iter().take(MOST_STRAYS_COMPARED).filter_map(warning).take(MOST_STRAYS_NAMED).collect()
}

/// The one of `others` that `stray` is likeliest to be a misspelling of.
fn nearest<'a>(stray: &Word, others: &[&'a Word], most_typos: usize) -> Option<&'a Word> {
    let spelling = |word: &Word| LetterCase::Ignored.key(&word.text).into_owned();
    let text = spelling(stray);
    let compared =
        others.iter().filter(|other| other.text.len().max(text.len()) <= LONGEST_COMPARED);
    let with_typos = compared.map(|&other| (strsim::osa_distance(&text, &spelling(other)), other));
    let (typos, nearest) = with_typos.min_by_key(|&(typos, _)| typos)?;
    // Most short labels are near each other, and so are numbered ones.
    let letters = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    let is_near = typos <= most_typos.min(text.chars().count() / 3);
    (is_near && letters(&text) != letters(&spelling(nearest))).then_some(nearest)
}
