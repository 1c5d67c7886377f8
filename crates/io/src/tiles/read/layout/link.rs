//! Links to Jef Bucas's Eternity II viewer, which spell each cell as four letters.

use std::collections::BTreeSet;

use super::claims::{Claims, fault_at};
use super::recognise::{LinkCell, poses, recognise};
use super::renaming;
use crate::diagnostic::Diagnostic;
use crate::text::Span;
use crate::tiles::document::Document;
use crate::tiles::document::viewer::{PLAIN_ORDER, View};
use crate::words::quoted;

/// Other orders of the letters, by name. The letters in one column are one motif.
const OTHER_ORDERS: [(&str, &str); 3] = [
    ("jef", "aiqwemhpvdlgouckfntbjsr"),
    ("marie", "abjrfncksgodlthpemuiqvw"),
    ("jblackwood", "abjrfncksgodlthpemuiqvw"),
];

/// Each value of a parameter in the `part` of `text`, and where it starts.
fn parameters<'a>(
    text: &'a str,
    part: Span,
    key: &'a str,
) -> impl Iterator<Item = (usize, &'a str)> {
    let is_start = |c: char| c.is_whitespace() || "#?&;".contains(c);
    let is_end = |c: char| c.is_whitespace() || "&#>)]\"'".contains(c);
    text[part.clone()].match_indices(key).filter_map(move |(at, _)| {
        let before = &text[..part.start + at];
        let start = part.start + at + key.len();
        let rest = text[start..part.end].strip_prefix('=')?;
        (before.is_empty() || before.ends_with(is_start))
            .then_some((start + 1, rest.split(is_end).next()?))
    })
}

pub(super) fn read(text: &str, document: &Document) -> Result<Vec<Claims>, Diagnostic> {
    let boards: Vec<_> =
        parameters(text, 0..text.len(), "board_edges").map(|found| found.0).collect();
    if boards.is_empty() {
        return Err(Diagnostic::new("this is no layout")
            .help("give an answer in JSON, or a viewer's link with `board_edges`"));
    }
    // A link's parameters come in any order, so the next link starts where its address does.
    let mut starts = vec![0];
    for pair in boards.windows(2) {
        let between = &text[pair[0]..pair[1]];
        let start = between
            .rfind("http")
            .or(between.rfind(|c: char| c.is_whitespace() || "#?".contains(c)));
        let twice = || fault_at(text, pair[1]..pair[1], "this link has two boards");
        starts.push(pair[0] + start.ok_or_else(twice)?);
    }
    starts.push(text.len());
    starts.windows(2).map(|ends| read_one(text, ends[0]..ends[1], document)).collect()
}

fn read_one(text: &str, part: Span, document: &Document) -> Result<Claims, Diagnostic> {
    let blame =
        |(at, value): (usize, &str), message: String| fault_at(text, at..at + value.len(), message);
    let parameter = |key| parameters(text, part.clone(), key).next();
    let edges = parameter("board_edges").unwrap_or_default();
    let view = View::of(document)?;
    for (key, size) in [("board_w", view.width), ("board_h", view.height)] {
        if let Some(found) = parameter(key).filter(|found| found.1.parse() != Ok(size)) {
            return Err(blame(
                found,
                format!("`{key}` is {}, but the puzzle's is {size}", quoted(found.1)),
            ));
        }
    }
    let order = match parameter("motifs_order").filter(|found| !found.1.is_empty()) {
        None => PLAIN_ORDER,
        Some(found) => {
            OTHER_ORDERS.iter().find(|order| order.0 == found.1).map(|order| order.1).ok_or_else(
                || {
                    blame(found, format!("{} is no order of motifs", quoted(found.1)))
                        .expected("`jef`, `marie` or `jblackwood`")
                },
            )?
        }
    };
    let digits = |(at, value): (usize, &str), alphabet: &str, each: usize| {
        let digit = |(index, c): (usize, char)| {
            let wrong = &value[index..index + c.len_utf8()];
            alphabet.find(c).ok_or_else(|| {
                blame((at + index, wrong), format!("{} cannot stand here", quoted(wrong)))
            })
        };
        let digits = value.char_indices().map(digit).collect::<Result<Vec<usize>, _>>()?;
        let found = digits.len();
        let needed = each * view.width * view.height;
        let message = || format!("there are {found} characters here, and the board takes {needed}");
        if found == needed { Ok(digits) } else { Err(blame((at, value), message())) }
    };
    let motifs = digits(edges, order, 4)?;
    let numbers = parameter("board_pieces").filter(|found| !found.1.is_empty());
    let numbers = numbers.map(|found| digits(found, "0123456789", 3)).transpose()?;
    let link_cell = |&spot: &usize| {
        let number = |digits: &Vec<usize>| {
            digits[3 * spot..][..3].iter().fold(0, |sum, digit| 10 * sum + digit)
        };
        let piece = numbers.as_ref().and_then(|digits| number(digits).checked_sub(1));
        let motifs = std::array::from_fn(|side| motifs[4 * spot + side]);
        (motifs != [0; 4] || piece.is_some()).then_some(LinkCell { motifs, piece })
    };
    let cells: Vec<_> = view.spots.iter().map(link_cell).collect();
    let claims = recognise(document, &view.motifs, &cells);
    let pieces = BTreeSet::from_iter(claims.placements.iter().map(|placement| placement.piece));
    let is_whole = pieces.len() == cells.len();
    Ok((!is_whole).then(|| renamed(document, &view, order, &cells)).flatten().unwrap_or(claims))
}

/// The board of a link that numbers the motifs in its own way, if it is a full one of these pieces.
fn renamed(
    document: &Document,
    view: &View,
    order: &str,
    cells: &[Option<LinkCell>],
) -> Option<Claims> {
    let puzzle = &document.puzzle;
    let shown: Vec<_> =
        cells.iter().map(|cell| Some(cell.as_ref()?.motifs)).collect::<Option<_>>()?;
    let looks = |piece: usize| {
        let look = |placement| {
            let edges = puzzle.edges(&placement);
            std::array::from_fn(|side| view.motifs[&edges[side]])
        };
        BTreeSet::from_iter(poses(puzzle, piece).map(look)).into_iter().collect::<Vec<_>>()
    };
    let names = renaming::find(
        &shown,
        &(0..puzzle.pieces().len()).map(looks).collect::<Vec<_>>(),
        puzzle.rules().border.is_some(),
    )?;
    // Its numbers of pieces are those of another list too.
    let cell = |motifs: &[usize; 4]| {
        Some(LinkCell { motifs: motifs.map(|motif| names[motif].unwrap_or(0)), piece: None })
    };
    let label = |(letter, name): (char, &Option<usize>)| {
        let (&label, _) = view.motifs.iter().find(|(_, motif)| Some(**motif) == *name)?;
        Some((letter, document.name(label).to_owned()))
    };
    let renamed = order.chars().zip(&names).filter_map(label).collect();
    Some(Claims {
        renamed,
        ..recognise(document, &view.motifs, &shown.iter().map(cell).collect::<Vec<_>>())
    })
}
