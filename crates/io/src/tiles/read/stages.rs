//! The stages in a row: the form of the file, rows of labels, a reading of the rules.

use super::forms::{self, Page};
use super::reading::{self, Reading};
use super::rows;
use super::settings::Settings;
use super::source::Source;
use crate::diagnostic::Diagnostic;
use crate::tiles::rules::Options;

pub(super) fn run(source: &Source, overrides: &Options) -> Result<Reading, Diagnostic> {
    let mut lines = source.lines()?;
    let settings = Settings::take(source, &mut lines, overrides)?;
    let mut table = forms::table(&Page::new(source, &settings, &lines))?;
    let shape = rows::pieces(&mut table, source, &settings)?;
    reading::read(table, source, &settings, shape)
}
