//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rotamatch_io::{Ink, printable};

static OUTLASTS_READER: AtomicBool = AtomicBool::new(false);
static READER_IS_GONE: AtomicBool = AtomicBool::new(false);
static STDOUT_IS_RESERVED: AtomicBool = AtomicBool::new(false);
static WRITES_BEGUN: AtomicU64 = AtomicU64::new(0);
static WRITES_ENDED: AtomicU64 = AtomicU64::new(0);

/// Runs a `call` that waits for as long as nobody reads.
pub(super) fn blocking<T>(call: impl FnOnce() -> T) -> T {
    WRITES_BEGUN.fetch_add(1, Relaxed);
    let result = call();
    WRITES_ENDED.fetch_add(1, Relaxed);
    result
}

/// If a [`blocking`] call is under way, the number of those that have ended.
pub(super) fn blocked_at() -> Option<u64> {
    Some(WRITES_ENDED.load(Relaxed)).filter(|&ended| ended < WRITES_BEGUN.load(Relaxed))
}

/// Writes a pipe's worth at a time, so that a slow reader can be told from one that does not read.
pub(super) fn send(out: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    bytes
        .chunks(64 << 10)
        .try_for_each(|part| blocking(|| out.write_all(part).and_then(|()| out.flush())))
}

/// From now on a closed pipe does not end the run, which still owes a file or a status.
pub(crate) fn outlast_reader() {
    OUTLASTS_READER.store(true, Relaxed);
}

pub(crate) fn reader_is_gone() -> bool {
    READER_IS_GONE.load(Relaxed)
}

/// From now on standard output is one file's, and what is written to [`Stdout`] is dropped.
pub(super) fn reserve_stdout() {
    STDOUT_IS_RESERVED.store(true, Relaxed);
}

/// Writes even if standard output is reserved. The error says what failed.
pub(super) fn write_stdout(bytes: &[u8]) -> io::Result<()> {
    match send(&mut io::stdout().lock(), bytes) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe && OUTLASTS_READER.load(Relaxed) => {
            READER_IS_GONE.store(true, Relaxed);
            Ok(())
        }
        Err(error) => {
            Err(io::Error::new(error.kind(), format!("cannot write to standard output: {error}")))
        }
        Ok(()) => Ok(()),
    }
}

/// Standard output without buffering.
pub(crate) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !STDOUT_IS_RESERVED.load(Relaxed) {
            write_stdout(bytes)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A path as messages show it.
pub(crate) fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

fn tell(colour: u8, kind: &str, message: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = blocking(|| writeln!(anstream::stderr(), "\x1b[1;{colour}m{kind}:\x1b[0m {message}"));
}

pub(crate) fn error(message: impl Display) {
    tell(31, "error", message);
}

pub(crate) fn warning(message: impl Display) {
    tell(33, "warning", message);
}

/// A message under its own heading, such as what a checker found.
pub(crate) fn headed(heading: &str, message: impl Display) {
    tell(39, heading, message);
}

pub(crate) fn note(message: impl Display) {
    tell(36, "note", message);
}

/// Colour if standard output is a terminal that wants it, and takes escape sequences. On Windows,
/// making the stream also asks the console to take them.
pub(crate) fn ink() -> Ink {
    match anstream::AutoStream::auto(io::stdout()).current_choice() {
        anstream::ColorChoice::AlwaysAnsi => Ink::Colour,
        _ => Ink::Plain,
    }
}
