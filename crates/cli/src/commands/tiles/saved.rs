//! `--save`: a file that holds the best board or the count so far, of this run and of those before it.

use std::fs::File;
use std::io::{Read, Take};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use rotamatch_io::tiles::{Document, Layout, Question, Report};

use crate::runtime::files::Destination;

/// No saved file is longer.
const MOST_BYTES: u64 = 16 << 20;

/// The time between writes starts at the first, and grows by a quarter to the second. So a short run
/// loses little, and a long one spares the disk.
const PAUSES: [Duration; 2] = [Duration::from_millis(20), Duration::from_secs(10)];

pub(super) struct Saved<'a> {
    path: &'a Path,
    file: Destination,
    document: &'a Document,
    /// When it was last written, and with which score.
    written: (Instant, Option<usize>),
    pause: Duration,
}

impl<'a> Saved<'a> {
    /// Makes `question` go on from the file. Fails if that holds something else, which would be lost.
    pub(super) fn new(
        path: &'a Path,
        file: Destination,
        document: &'a Document,
        question: &mut Question,
    ) -> Result<Self> {
        let saved =
            Self { path, file, document, written: (Instant::now(), None), pause: PAUSES[0] };
        let mut bytes = Vec::new();
        if let Some(mut file) = saved.open() {
            file.read_to_end(&mut bytes)?;
        }
        if let Err(objection) = question.resume(&String::from_utf8_lossy(&bytes), document) {
            saved.file.object(&objection)?;
        }
        Ok(saved)
    }

    fn open(&self) -> Option<Take<File>> {
        Some(self.file.is_file().then(|| File::open(self.path).ok())??.take(MOST_BYTES))
    }

    /// Saves a `report` of a search that goes on, if it has a better board or a pause has passed.
    pub(super) fn offer(&mut self, report: &Report) -> Result<()> {
        let is_due = self.file.is_file() && self.written.0.elapsed() >= self.pause;
        if is_due || report.matched() > self.written.1 {
            self.written = (Instant::now(), report.matched());
            self.pause = PAUSES[1].min(self.pause * 5 / 4);
            self.keep(report)?;
        }
        Ok(())
    }

    /// Saves `report`, and returns false if the file has a better board, as another run may have put there.
    pub(super) fn keep(&self, report: &Report) -> Result<bool> {
        let board =
            report.matched().and_then(|_| Layout::read(self.open()?, self.document).ok()?.pop());
        let is_worse = board.is_some_and(|board| report.is_worse_than(&board));
        if !is_worse {
            let mut line = Vec::new();
            report.write_saved(&mut line)?;
            self.file.write(&line)?;
        }
        Ok(!is_worse)
    }
}
