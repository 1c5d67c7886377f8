//! What looks like a typo, whether or not the puzzle has a solution.

use std::collections::{HashMap, HashSet};

use rotamatch_core::tiles::{Label, Puzzle};

use crate::diagnostic::Diagnostic;
use crate::text::{LetterCase, is_near, token};
use crate::tiles::read::settings::Settings;
use crate::tiles::read::source::{Source, Word};
use crate::tiles::read::table::Table;
use crate::tiles::rules::Outline;
use crate::words::{listed, quoted};

const MOST_OF_A_KIND: usize = 5;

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
        _ => width.checked_mul(height) == Some(puzzle.pieces().len()),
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

/// A word and each word that is one letter shorter. Two near words share one of these.
fn shortenings(word: &str) -> impl Iterator<Item = String> {
    let without =
        move |(at, c): (usize, char)| format!("{}{}", &word[..at], &word[at + c.len_utf8()..]);
    word.char_indices().map(without).chain([word.to_owned()])
}

/// Labels that stand once and fit nothing, but are nearly another label or a number.
pub(super) fn misspelt(uses: &Uses, source: &Source, puzzle: &Puzzle) -> Vec<Diagnostic> {
    let is_stray = |label: usize| {
        let mate = puzzle.mate(label as Label) as usize;
        uses[label].1 == 1
            && (mate == label || mate >= uses.len())
            && !token::looks_numeric(&uses[label].0.text)
    };
    let (strays, usual): (Vec<usize>, Vec<usize>) =
        (0..uses.len()).partition(|&label| is_stray(label));
    let spelling = |label: usize| {
        Some(LetterCase::Ignored.key(&uses[label].0.text).into_owned())
            .filter(|text| text.len() <= LONGEST_COMPARED)
    };
    let mut by_shortening = HashMap::new();
    for (label, text) in usual
        .iter()
        .filter(|_| !strays.is_empty())
        .filter_map(|&label| Some((label, spelling(label)?)))
    {
        shortenings(&text)
            .for_each(|short| _ = by_shortening.entry(short).or_insert((label, text.clone())));
    }
    let among_numbers = strays.len() <= 2
        && uses.len() > 3
        && usual.iter().all(|&label| token::looks_numeric(&uses[label].0.text));
    let letters = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    let advice = |&label: &usize| {
        let (word, text) = (uses[label].0, spelling(label)?);
        // Most short labels are near each other, and so are numbered ones.
        let is_alike = |other: &str| match text.chars().count() {
            1 => false,
            2 => text.chars().rev().eq(other.chars()),
            _ => is_near(&text, other) && letters(&text) != letters(other),
        };
        let near = shortenings(&text)
            .filter_map(|short| by_shortening.get(&short))
            .find(|other| is_alike(&other.1));
        let guess = near.map(|other| format!("is it {}?", quoted(&uses[other.0].0.text)));
        let guess = guess.or(among_numbers.then(|| "the other labels are numbers".to_owned()))?;
        Some(source.fault(
            &word.span,
            format!("{} stands once and fits nothing; {guess}", quoted(&word.text)),
        ))
    };
    strays.iter().filter_map(advice).take(MOST_OF_A_KIND).collect()
}

/// The labels that are in no `pair` line, where most are or where they end like those that are.
pub(super) fn unpaired(
    uses: &Uses,
    source: &Source,
    puzzle: &Puzzle,
    named: &[(Label, Label)],
) -> Option<Diagnostic> {
    let named: HashSet<Label> = named.iter().flat_map(|&(a, b)| [a, b]).collect();
    let is_left_out = |&label: &Label| {
        !named.contains(&label)
            && puzzle.mate(label) == label
            && puzzle.rules().border != Some(label)
    };
    let left_out: Vec<&Word> =
        (0..uses.len() as Label).filter(is_left_out).map(|label| uses[label as usize].0).collect();
    let ending = |word: &Word| word.text.chars().next_back();
    let shown = named.iter().filter_map(|&label| uses.get(label as usize));
    let endings: HashSet<_> = shown.map(|(word, _)| ending(word)).collect();
    let end_alike =
        endings.len() == 2 && left_out.iter().all(|word| endings.contains(&ending(word)));
    let first = left_out.first().filter(|_| left_out.len() <= named.len() || end_alike)?;
    let names = listed(left_out.iter().take(2 * MOST_OF_A_KIND).map(|word| quoted(&word.text)));
    let each = if left_out.len() == 1 { "it" } else { "each" };
    let fault = source
        .fault(&first.span, format!("no `pair` line names {names}, so {each} fits only itself"));
    Some(fault.help("add the missing pairs, or `match: same` if that is meant"))
}
