//! Standard output, standard error, and files written whole.

use std::fmt::Display;
use std::io::{self, Write};

/// Standard output without buffering, whose errors say what failed.
pub(crate) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut out = io::stdout().lock();
        match out.write_all(bytes).and_then(|()| out.flush()) {
            Ok(()) => Ok(bytes.len()),
            Err(error) => Err(io::Error::new(
                error.kind(),
                format!("cannot write to standard output: {error}"),
            )),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn tell(colour: u8, kind: &str, message: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "\x1b[1;{colour}m{kind}:\x1b[0m {message}");
}

pub(crate) fn error(message: impl Display) {
    tell(31, "error", message);
}

pub(crate) fn warning(message: impl Display) {
    tell(33, "warning", message);
}

pub(crate) fn note(message: impl Display) {
    tell(36, "note", message);
}
