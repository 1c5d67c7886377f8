//! Standard output, standard error, and files written whole.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rotamatch_io::Ink;

use crate::input::name_of;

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

/// What a validator or a checker found, where contest tools look for it.
pub(crate) fn verdict(heading: &str, message: impl Display) {
    tell(39, heading, message);
}

pub(crate) fn note(message: impl Display) {
    tell(36, "note", message);
}

/// Colour if standard output is a terminal that wants it.
pub(crate) fn ink() -> Ink {
    match anstream::AutoStream::choice(&io::stdout()) {
        anstream::ColorChoice::Never => Ink::Plain,
        _ => Ink::Colour,
    }
}

/// A file that will be written whole or not at all.
pub(crate) struct Destination(PathBuf);

impl Destination {
    /// Fails now, and not after a long search, if the file has no folder to go in.
    pub(crate) fn new(path: &Path) -> Result<Self> {
        ensure!(!path.is_dir(), "cannot write {}: it is a folder", name_of(path));
        ensure!(
            folder_of(path).is_dir(),
            "cannot write {}: its folder does not exist",
            name_of(path)
        );
        Ok(Self(path.to_owned()))
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> Result<()> {
        self.replace(bytes).with_context(|| format!("cannot write {}", name_of(&self.0)))
    }

    fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        let existing = fs::metadata(&self.0).ok();
        // A device or a pipe is written to, not replaced; and a link stays a link.
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            return fs::write(&self.0, bytes);
        }
        let path = fs::canonicalize(&self.0).unwrap_or_else(|_| self.0.clone());
        let mut draft = tempfile::Builder::new()
            .make_in(folder_of(&path), |path| fs::File::create_new(path))?;
        draft.write_all(bytes)?;
        if let Some(found) = existing {
            draft.as_file().set_permissions(found.permissions())?;
        }
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}
