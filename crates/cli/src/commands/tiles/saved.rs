//! `--save`: a file that holds the best board so far, of this run and of any before it.

use std::fs::File;
use std::path::Path;

use anyhow::{Result, ensure};
use rotamatch_io::tiles::{Document, Format, Layout, Report};

use crate::runtime::files::Destination;
use crate::runtime::output::name_of;

pub(super) struct Saved<'a> {
    path: &'a Path,
    file: Destination,
    document: &'a Document,
}

impl<'a> Saved<'a> {
    /// Fails if the file holds the board of another puzzle, which would be lost.
    pub(super) fn new(
        path: &'a Path,
        file: Destination,
        document: &'a Document,
        force: bool,
    ) -> Result<Self> {
        let saved = Self { path, file, document };
        ensure!(
            force || saved.board().is_none_or(|board| board.is_of_its_puzzle()),
            "cannot write {}: it holds a board of another puzzle; choose another name, or pass `--force` to replace it",
            name_of(path)
        );
        Ok(saved)
    }

    /// It is read each time, as another run may share the file.
    fn board(&self) -> Option<Layout> {
        let file = self.file.is_file().then(|| File::open(self.path).ok())??;
        Layout::read(file, self.document).ok()?.pop()
    }

    /// Saves the board of `report`, and returns false if the file's own is better.
    pub(super) fn offer(&self, report: &Report) -> Result<bool> {
        let is_worse = self.board().is_some_and(|board| report.is_worse_than(&board));
        if !is_worse {
            let mut line = Vec::new();
            report.write(&mut line, Format::Json)?;
            self.file.write(&line)?;
        }
        Ok(!is_worse)
    }
}
