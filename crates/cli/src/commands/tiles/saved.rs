//! `--save`: a file that holds the best board or the count so far, of this run and of those before it.

use std::fs::File;
use std::io::{Read, Take};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use rotamatch_io::tiles::{Document, Finding, Layout, Question, Report};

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
    written_at: Instant,
    /// The score of the board that was last written.
    written_score: Option<usize>,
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
        let saved = Self {
            path,
            file,
            document,
            written_at: Instant::now(),
            written_score: None,
            pause: PAUSES[0],
        };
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
        let is_due = self.file.is_file() && self.written_at.elapsed() >= self.pause;
        let score = match &report.finding {
            Finding::Best(best) => Some(best.matched),
            _ => None,
        };
        if is_due || score > self.written_score {
            self.written_at = Instant::now();
            self.written_score = score;
            self.pause = PAUSES[1].min(self.pause * 5 / 4);
            self.keep(report)?;
        }
        Ok(())
    }

    /// Saves `report`, and returns false if the file has a better board, as another run may have put there.
    pub(super) fn keep(&self, report: &Report) -> Result<bool> {
        if let Finding::Best(best) = &report.finding
            && let Some(saved) = self.board()
            && Layout::new(self.document, &best.placements).is_worse_than(&saved)
        {
            return Ok(false);
        }
        let mut line = Vec::new();
        report.write_saved(&mut line)?;
        self.file.write(&line)?;
        Ok(true)
    }

    fn board(&self) -> Option<Layout> {
        Layout::read(self.open()?, self.document).ok()?.pop()
    }
}
