//! Running a user's program once, whatever it does.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use rotamatch_core::Control;

use super::family::Family;
use super::sanitizer::{self, Finding};
use crate::runtime::output::name_of;
use crate::runtime::sync::lock;

/// With the length of the input, far more than any right output.
const MOST_OUTPUT: usize = 1 << 20;
const KEPT_STDERR: usize = 4 << 10;

/// How long a program's children may outlive it, and its pipes stay open.
const GRACE: Duration = Duration::from_millis(200);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum End {
    Finished,
    Crashed(ExitStatus),
    /// With a report of undefined behaviour, whatever its status.
    Sanitized,
    TimedOut,
    Flooded,
    LeftChildren,
    /// By a signal to this process.
    Interrupted,
}

pub(super) struct Run {
    pub(super) end: End,
    pub(super) stdout: Vec<u8>,
    pub(super) stderr: Vec<u8>,
    pub(super) read_input: bool,
    pub(super) took: Duration,
}

pub(super) struct Program<'a> {
    command: &'a [OsString],
    pub(super) timeout: Duration,
    control: &'a Control,
    family: Family,
}

/// Drains a pipe on a thread of its own, and keeps its start, or else that of a sanitizer's report.
struct Capture {
    kept: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Capture {
    fn new(
        pipe: impl Read + Send + 'static,
        most: usize,
        mut awaits_report: bool,
    ) -> io::Result<Self> {
        let kept = Arc::new(Mutex::new(Vec::new()));
        let shared = kept.clone();
        let reader = thread::Builder::new().spawn(move || {
            let mut pipe = BufReader::new(pipe);
            let mut line = Vec::new();
            while let Ok(1..) = pipe.by_ref().take(16 << 10).read_until(b'\n', &mut line) {
                let mut kept = lock(&shared);
                if awaits_report && let Some(finding) = sanitizer::finding(&line) {
                    awaits_report = finding == Finding::Leak;
                    *kept = line.split_off(line.len().saturating_sub(most));
                    line.clear();
                }
                let room = most - kept.len();
                kept.extend(line.drain(..).take(room));
            }
        })?;
        Ok(Self { kept, reader })
    }

    fn finish(self) -> Vec<u8> {
        wait_until(10 * GRACE, || self.reader.is_finished());
        std::mem::take(&mut lock(&self.kept))
    }
}

/// Polls until `is_done`, which it returns, or for `limit`.
fn wait_until(limit: Duration, mut is_done: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !is_done() {
        if start.elapsed() >= limit {
            return false;
        }
        thread::sleep(
            (start.elapsed() / 8).clamp(Duration::from_micros(100), Duration::from_millis(10)),
        );
    }
    true
}

impl<'a> Program<'a> {
    pub(super) fn new(command: &'a [OsString], timeout: Duration, control: &'a Control) -> Self {
        Self { command, timeout, control, family: Family::new() }
    }

    /// Whether a signal has come, after which no run means anything.
    pub(super) fn is_stopped(&self) -> bool {
        self.control.is_stopped()
    }

    /// What is likeliest to make the program start.
    fn cure(&self, error: &io::Error) -> String {
        let words: Vec<String> = self.command.iter().map(|word| name_of(Path::new(word))).collect();
        let split = (2..=words.len())
            .map(|count| words[..count].join(" "))
            .find(|path| Path::new(path).is_file());
        let name = &words[0];
        let is_here = Path::new(&self.command[0]).is_file();
        let cure = match (error.kind(), split) {
            (io::ErrorKind::NotFound, _) if is_here && !name.contains('/') => {
                format!("a program in this folder is called `./{name}`")
            }
            (io::ErrorKind::NotFound, Some(path)) => {
                format!("a path with blanks needs quotes: `'{path}'`")
            }
            (io::ErrorKind::NotFound, _) if name.contains(' ') && !is_here => {
                format!("no shell splits it, so leave out the quotes: `-- {name}`")
            }
            _ if is_here => {
                "compile it, make it executable, or put its interpreter first: `-- python3 FILE`"
                    .to_owned()
            }
            _ => return String::new(),
        };
        format!("\n  help: {cure}")
    }

    pub(super) fn run(&self, input: &[u8], timeout: Duration) -> Result<Run> {
        let most_output = MOST_OUTPUT + input.len();
        // A file, as at a judge: it cannot block us, and its position tells whether it was read.
        let mut stdin = tempfile::tempfile().context("cannot make a temporary file")?;
        stdin.write_all(input)?;
        stdin.rewind()?;
        let (stdout, stdout_end) = io::pipe()?;
        let (stderr, stderr_end) = io::pipe()?;
        let stdout = Capture::new(stdout, most_output, false)?;
        let stderr = Capture::new(stderr, KEPT_STDERR, true)?;

        let (name, arguments) = self.command.split_first().context("no program is given")?;
        let mut command = Command::new(name);
        command
            .args(arguments)
            .envs(sanitizer::options())
            .stdin(Stdio::from(stdin.try_clone()?))
            .stdout(stdout_end)
            .stderr(stderr_end);
        let start = Instant::now();
        let mut child = Family::spawn(command).map_err(|error| {
            anyhow!("cannot start {}: {error}{}", name_of(Path::new(name)), self.cure(&error))
        })?;

        let mut status = None;
        let is_flooding = || lock(&stdout.kept).len() == most_output;
        wait_until(timeout, || {
            status = child.try_wait().ok().flatten();
            status.is_some() || is_flooding() || self.control.is_stopped()
        });
        let took = start.elapsed();
        let flooded = is_flooding();
        let is_alone = status.is_some() && wait_until(GRACE, || !self.family.has_survivors(&child));
        if !is_alone {
            self.family.kill(&mut child);
        }
        let stdout = stdout.finish();
        let stderr = stderr.finish();
        let finding = sanitizer::finding(&stderr);
        let end = match status {
            _ if self.control.is_stopped() => End::Interrupted,
            _ if flooded || stdout.len() == most_output => End::Flooded,
            _ if finding == Some(Finding::Fault) => End::Sanitized,
            None => End::TimedOut,
            Some(status) if !status.success() && finding.is_none() => End::Crashed(status),
            Some(_) if is_alone => End::Finished,
            Some(_) => End::LeftChildren,
        };
        Ok(Run { end, stdout, stderr, read_input: stdin.stream_position()? > 0, took })
    }
}
