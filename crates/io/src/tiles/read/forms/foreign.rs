//! Forms that are recognised only to be refused by name.

use super::grid::is_stroke;
use super::page::{Claim, Page};
use crate::tiles::read::source::Line;

fn refuse(page: &Page, line: &Line, form: &str) -> Claim {
    let fault =
        page.source.fault(&line.words[0].span, format!("this is {form}, which is not read"));
    Some(Err(
        fault.help("type each piece on a line, its labels clockwise from the top: `RH GT BH YT`")
    ))
}

pub(super) fn markup(page: &Page) -> Claim {
    let first = page.lines.first()?;
    let text = &page.source.text[first.words[0].span.start..];
    let has_tags = text.starts_with('<') && (text.contains("</") || text.contains("/>"));
    (text.starts_with("<?xml") || has_tags && page.plain_pieces.is_none()).then_some(())?;
    refuse(page, first, "XML or HTML")
}

/// Tiles as squares of dots and hashes, or of 0s and 1s.
pub(super) fn pixels(page: &Page) -> Claim {
    let is_pixels = |line: &&str| {
        let is_made_of = |marks: &str| line.chars().all(|c| marks.contains(c));
        line.len() >= 3 && is_made_of(".#")
            || line.len() >= 7 && (is_made_of("01") || is_made_of(".Xx*"))
    };
    page.plain_pieces.is_none().then_some(())?;
    let lines = || page.source.text.lines().map(str::trim).filter(|line| !line.is_empty());
    let rows = lines().filter(is_pixels).filter(|line| line.contains(|c| c != '#')).count();
    (rows >= 3 && 2 * rows > lines().count()).then_some(())?;
    refuse(page, page.lines.first()?, "a picture of tiles in pixels")
}

/// Cards with their labels on three lines: one on top, two or three across, one below.
pub(super) fn drawn_cards(page: &Page) -> Claim {
    page.plain_pieces.is_none().then_some(())?;
    let is_ink = |c: char| is_stroke(c) || matches!(c, '/' | '\\');
    let labels_on = |line: &Line| {
        let text = &page.source.text[line.whole.clone()];
        let parts = text.split(|c: char| c.is_whitespace() || is_ink(c) && c != '-' && c != '_');
        parts.filter(|part| !part.chars().all(is_ink) && !part.starts_with('#')).count()
    };
    let counts: Vec<usize> = page.lines.iter().map(labels_on).filter(|&count| count > 0).collect();
    let is_card_row = |&[top, middle, bottom]: &[usize; 3]| {
        top == bottom && (middle == 2 * top || middle == 3 * top)
    };
    let is_stacked = (0..counts.len().min(3)).any(|titles| match counts[titles..].as_chunks() {
        (rows, []) => rows.len() > titles && rows.iter().all(is_card_row),
        _ => false,
    });
    // Triangles and hexagons have slanted sides.
    let is_slanted = |line: &&Line| {
        let has = |stroke: char| {
            line.words
                .iter()
                .any(|word| word.text.chars().all(is_ink) && word.text.contains(stroke))
        };
        has('/') && has('\\')
    };
    (is_stacked || 2 * page.lines.iter().filter(is_slanted).count() > page.lines.len())
        .then_some(())?;
    refuse(page, &page.lines[0], "a drawing of the pieces")
}
