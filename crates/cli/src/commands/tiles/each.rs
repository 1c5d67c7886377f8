//! `rotamatch tiles --each`.

use std::ops::ControlFlow::{self, Break, Continue};

use anyhow::{Context, Result};
use rotamatch_core::Control;
use rotamatch_io::tiles::{self, LineReader, Options, Question};
use rotamatch_io::{Format, Line, Spelling};

use super::args::TilesArgs;
use crate::runtime::each::{self, Job, LineSolver};
use crate::runtime::status::Status;

struct Tiles<'a> {
    options: &'a Options,
    spelling: Spelling,
    question: Question,
    format: Format,
}

pub(super) fn run(args: &TilesArgs, control: &Control) -> Result<Status> {
    let options = &args.reading.options();
    let spelling = args.reading.spelling();
    let tiles = Tiles { options, spelling, question: args.question()?, format: args.format() };
    each::run(&tiles, args.file.as_deref(), spelling, control)
}

impl<'a> LineSolver for Tiles<'a> {
    type Reader = LineReader<'a>;

    fn reader(&self) -> LineReader<'a> {
        LineReader::new(self.options, self.spelling)
    }

    fn answer(
        &self,
        reader: &mut LineReader<'a>,
        line: &Line,
        job: &mut Job,
    ) -> Result<ControlFlow<()>> {
        let document = reader.read(line).map_err(|fault| job.notes.blame(&fault))?;
        job.notes.tell(line, document.assumptions(), document.ignored());
        let report = tiles::ask_briefly(document, &self.question, job.control)
            .with_context(|| format!("line {}", line.number()))?;
        report.write_briefly(job.out, self.format)?;
        Ok(if report.stopped_before.is_some() { Break(()) } else { Continue(()) })
    }
}
