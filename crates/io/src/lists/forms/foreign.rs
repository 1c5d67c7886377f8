//! Forms that are recognised only to be refused by name.

use super::grid::is_stroke;
use crate::diagnostic::Diagnostic;
use crate::lists::listing::Listing;
use crate::lists::schema::Schema;
use crate::lists::source::Line;
use crate::lists::table::Table;

/// Refuses the file if `is_in_form` holds, and otherwise declines it.
fn refuse_if(
    is_in_form: bool,
    form: &str,
    listing: &Listing,
    schema: &dyn Schema,
) -> Result<Option<Table>, Diagnostic> {
    let Some(first) = listing.lines.first().filter(|_| is_in_form) else { return Ok(None) };
    let message = format!("this is {form}, which is not read");
    let fault = listing.source.fault(&first.words[0].span, message);
    Err(fault.help(format!("type each piece on a line of its own: `{}`", schema.example())))
}

pub(super) fn markup(listing: &Listing, schema: &dyn Schema) -> Result<Option<Table>, Diagnostic> {
    let start = listing.lines.first().map_or(0, |first| first.words[0].span.start);
    let text = &listing.source.text[start..];
    let has_tags = text.starts_with('<') && (text.contains("</") || text.contains("/>"));
    let is_markup = text.starts_with("<?xml") || has_tags && listing.plain_pieces.is_none();
    refuse_if(is_markup, "XML or HTML", listing, schema)
}

/// Tiles may be drawn as squares of dots and hashes, or of 0s and 1s.
pub(super) fn pixels(listing: &Listing, schema: &dyn Schema) -> Result<Option<Table>, Diagnostic> {
    if listing.plain_pieces.is_some() {
        return Ok(None);
    }
    let is_pixels = |line: &&str| {
        let is_made_of = |marks: &str| line.chars().all(|c| marks.contains(c));
        line.len() >= 3 && is_made_of(".#") && !is_made_of("#")
            || line.len() >= 7 && (is_made_of("01") || is_made_of(".Xx*"))
    };
    let lines = listing.source.text.lines().map(str::trim).filter(|line| !line.is_empty());
    let rows = lines.clone().filter(is_pixels).count();
    let is_picture = rows >= 3 && 2 * rows > lines.count();
    refuse_if(is_picture, "a picture of tiles in pixels", listing, schema)
}

fn is_ink(c: char) -> bool {
    is_stroke(c) || matches!(c, '/' | '\\')
}

pub(super) fn drawn_cards(
    listing: &Listing,
    schema: &dyn Schema,
) -> Result<Option<Table>, Diagnostic> {
    if listing.plain_pieces.is_some() {
        return Ok(None);
    }
    let slanted = listing.lines.iter().filter(|line| is_slanted(line)).count();
    let is_drawing = has_three_lines_to_a_card(listing) || 2 * slanted > listing.lines.len();
    refuse_if(is_drawing, "a drawing of the pieces", listing, schema)
}

/// A drawn square has one label on top, two or three across, and one below.
fn has_three_lines_to_a_card(listing: &Listing) -> bool {
    let labels_on = |line: &Line| {
        let text = &listing.source.text[line.whole.clone()];
        let parts = text.split(|c: char| c.is_whitespace() || is_ink(c) && c != '-' && c != '_');
        parts.filter(|part| !part.chars().all(is_ink) && !part.starts_with('#')).count()
    };
    let counts: Vec<usize> =
        listing.lines.iter().map(labels_on).filter(|&count| count > 0).collect();
    let is_row_of_cards = |&[top, middle, bottom]: &[usize; 3]| {
        top == bottom && (middle == 2 * top || middle == 3 * top)
    };
    (0..counts.len().min(3)).any(|titles| match counts[titles..].as_chunks() {
        (rows, []) => rows.len() > titles && rows.iter().all(is_row_of_cards),
        _ => false,
    })
}

/// Drawn triangles and hexagons have slanted sides.
fn is_slanted(line: &Line) -> bool {
    let strokes = line.words.iter().filter(|word| word.text.chars().all(is_ink));
    ['/', '\\'].iter().all(|&slant| strokes.clone().any(|word| word.text.contains(slant)))
}
