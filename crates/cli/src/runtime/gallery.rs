//! `--svg` for the judge puzzles: the drawings of a file's first cases, in one file.

use std::collections::BTreeMap;
use std::sync::Mutex;

use anyhow::Result;
use rotamatch_io::Panel;

use super::files::{Destination, Files};
use super::flags::JudgeArgs;
use super::status::Status;
use super::stream::Ending;
use super::sync::lock;

pub(crate) struct Gallery {
    destination: Option<Destination>,
    /// Whether `--case` chose one; otherwise cases up to `most` are drawn.
    chosen: bool,
    most: u64,
    panels: Mutex<BTreeMap<u64, Panel>>,
}

impl Gallery {
    pub(crate) fn new(args: &JudgeArgs, most: u64) -> Result<Self> {
        let mut files = Files::new(args.show.replace.force, &args.file);
        let destination = args.show.drawing(&mut files)?;
        files.close();
        Ok(Self { destination, chosen: args.case.is_some(), most, panels: Mutex::default() })
    }

    #[inline]
    pub(crate) fn wants(&self, case: u64) -> bool {
        self.destination.is_some() && (self.chosen || case <= self.most)
    }

    #[inline]
    pub(crate) fn add(&self, case: u64, draw: impl FnOnce() -> Option<Panel>) {
        if self.wants(case)
            && let Some(panel) = draw()
        {
            lock(&self.panels).insert(case, panel);
        }
    }

    /// Writes the file. The cases before a fault are drawn, as they are answered.
    pub(crate) fn finish(&self, Ending { status, cases }: Ending) -> Result<Status> {
        let panels: Vec<Panel> = std::mem::take(&mut *lock(&self.panels)).into_values().collect();
        if let Some(destination) = self
            .destination
            .as_ref()
            .filter(|_| matches!(status, Ok(Status::ANSWERED)) || !panels.is_empty())
        {
            let drawing = Panel::gallery(
                &panels,
                if self.chosen { 1 } else { cases },
                "--case K draws any one.",
            );
            destination.write(drawing.as_bytes())?;
        }
        status
    }
}
