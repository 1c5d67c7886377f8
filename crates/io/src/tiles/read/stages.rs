//! The stages in a row: rule lines, the form of the file, pieces, what is left over, and the puzzle.

use rotamatch_core::tiles::MOST_PIECES;

use super::settings::{self, Settings};
use super::{editor, fields, header, reading};
use crate::cubes::face_order::FACES;
use crate::diagnostic::{Cure, Diagnostic};
use crate::lists::{self, Listing, Source, Table, Unread};
use crate::tiles::document::Document;
use crate::tiles::document::rules::Options;

pub(super) fn run(
    source: &Source,
    overrides: &Options,
    unread: Unread,
) -> Result<Document, Diagnostic> {
    let (mut listing, rule_lines) = Listing::read(source, &settings::keys())?;
    let mut settings = Settings::new(source, rule_lines, overrides)?;
    settings.is_design = listing.is_design();
    let mut table = match editor::read(&listing, &mut settings) {
        Some(table) => table,
        None => lists::forms::cut(&mut listing, &settings)?,
    };
    fields::take(&mut table, &mut settings)?;
    header::refuse_judge_file(&table, source)?;
    lists::rows::keep_pieces(&mut table, source, &settings)?;
    refuse_cubes(&table, source)?;
    header::interpret(&mut table, &mut settings)?;
    if let Some(extra) = table.rows.get(MOST_PIECES) {
        let fault = source.fault(&extra.cells[0].span, "there are too many pieces");
        return Err(fault.expected("at most 1,024"));
    }
    settings.read_frame_lines(&table.rows)?;
    let pieces = lists::close(table, &listing, &settings, unread)?;
    reading::read(pieces, &settings)
}

fn refuse_cubes(table: &Table, source: &Source) -> Result<(), Diagnostic> {
    let heads: Vec<&str> = table.heads.iter().map(String::as_str).collect();
    if (FACES.places)(&heads).is_none() {
        return Ok(());
    }
    let message = "this has a front and a back, so it is a cube and no flat piece";
    Err(source.fault(&table.rows[0].cells[0].span, message).cure(Cure::Tower))
}
