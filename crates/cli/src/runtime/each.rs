//! `--each`: a puzzle to a line, and a line of answer for each.

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;
use std::sync::Mutex;

use anyhow::Result;
use rotamatch_core::Control;
use rotamatch_io::{Cases, Diagnostic, Ignored, Line, Spelled, Spelling};

use super::input::{self, Input};
use super::status::Status;
use super::stream::{self, Answerer, Halt, Turn};
use super::sync::lock;
use super::{output, reading};

/// No more notes than this are printed, however many lines differ in how they were read.
const MOST_NOTES: usize = 8;

/// After a search of this many steps its answer is printed at once, and not with the rest of its batch.
const LONG_SEARCH: u64 = 50_000_000;

/// One kind of puzzle that comes a line at a time.
pub(crate) trait LineSolver: Sync {
    /// What one thread keeps from line to line.
    type Reader;

    fn reader(&self) -> Self::Reader;

    /// Writes the line of answer, and breaks if it is unproven.
    fn answer(
        &self,
        reader: &mut Self::Reader,
        line: &Line,
        job: &mut Job,
    ) -> Result<ControlFlow<()>>;
}

/// What the answer to a line needs.
pub(crate) struct Job<'a, 't> {
    pub(crate) control: &'a Control,
    pub(crate) out: &'a mut Turn<'t>,
    pub(crate) notes: &'a Notes,
}

/// What is told of the reading, each thing once.
pub(crate) struct Notes {
    file_name: String,
    told: Mutex<HashSet<String>>,
}

impl Notes {
    /// `fault` as the error of the file.
    pub(crate) fn blame(&self, fault: &Diagnostic) -> anyhow::Error {
        input::blame(&self.file_name, fault)
    }

    fn is_new(&self, note: &str) -> bool {
        let mut told = lock(&self.told);
        if told.len() > MOST_NOTES || !told.insert(note.to_owned()) {
            return false;
        }
        if told.len() > MOST_NOTES {
            output::note(
                "further notes are left out; with `--json`, a line has its `rules` if any was assumed",
            );
        }
        told.len() <= MOST_NOTES
    }

    pub(crate) fn tell(&self, line: &Line, assumed: &[String], ignored: &[Ignored]) {
        let phrases = assumed.join("; ");
        if !assumed.is_empty() && self.is_new(&phrases) {
            output::note(format_args!("first on line {}: assuming {phrases}", line.number()));
        }
        if !ignored.is_empty() && self.is_new("ignored") {
            let names = reading::named(ignored);
            output::note(format_args!("first on line {}, not read: {names}", line.number()));
        }
    }
}

struct Each<'a, S> {
    solver: &'a S,
    control: &'a Control,
    notes: Notes,
}

pub(crate) fn run(
    solver: &impl LineSolver,
    path: Option<&Path>,
    spelling: Spelling,
    control: &Control,
) -> Result<Status> {
    let input = Input::open(path, control)?;
    let notes = Notes { file_name: input.name().to_owned(), told: Mutex::default() };
    stream::run(&Each { solver, control, notes }, input, None, spelling, control).status
}

impl<S: LineSolver> Answerer for Each<'_, S> {
    type Case = Line;

    fn read(&self, input: Spelled<'static>) -> Cases<'static, Line> {
        rotamatch_io::lines(input)
    }

    fn answer(&self, lines: &[Line], out: &mut Turn) -> io::Result<ControlFlow<Halt>> {
        // With a meter of its own, a batch does not contend with the other threads for one.
        let control = &self.control.sibling();
        let mut reader = self.solver.reader();
        let mut job = Job { control, out, notes: &self.notes };
        let mut steps_at_flush = 0;
        for (index, line) in lines.iter().enumerate() {
            match self.solver.answer(&mut reader, line, &mut job) {
                Ok(Continue(())) => {}
                Ok(Break(())) => return Ok(Break(Halt::Unproven(index))),
                Err(error) => return Ok(Break(Halt::Fault(error))),
            }
            if control.steps() - steps_at_flush > LONG_SEARCH {
                job.out.flush()?;
                steps_at_flush = control.steps();
            }
        }
        Ok(Continue(()))
    }
}
