//! Files that are written whole or not at all, and never over anything that is in use.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::output::{self, name_of};
use super::signals;

/// The system's own limit is about this.
const MOST_LINKS: usize = 40;

pub(crate) struct Destination {
    path: PathBuf,
    route: Route,
}

enum Route {
    Stdout,
    Stderr,
    /// A device or a named pipe.
    Device,
    /// The file at the end of any links, which need not exist.
    Replace(PathBuf),
}

impl Destination {
    /// Fails now, and not after a long search, if the file cannot or must not be written.
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let name = name_of(path);
        ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
        let is_special = path.exists() && !path.is_file();
        let route = match identity::streams_at(path) {
            [_, true, _] => Route::Stdout,
            [_, _, true] => Route::Stderr,
            [is_input, ..] => {
                ensure!(!is_input, "cannot write {name}: it is the standard input");
                if is_special { Route::Device } else { Route::Replace(link_target(path)?) }
            }
        };
        if let Route::Replace(target) = &route {
            ensure!(folder_of(target).is_dir(), "cannot write {name}: its folder does not exist");
        }
        Ok(Self { path: path.to_owned(), route })
    }

    /// A file that is made from `input`, and is still owed if nobody reads standard output.
    pub(crate) fn beside(path: &Path, input: Option<&Path>) -> Result<Self> {
        let is_input = path.is_file() && input.is_some_and(|input| identity::are_one(path, input));
        ensure!(!is_input, "cannot write {}: it is the input", name_of(path));
        output::outlast_reader();
        Self::new(path)
    }

    /// Whether a write takes the place of a file that is there.
    pub(crate) fn replaces(&self) -> bool {
        matches!(&self.route, Route::Replace(target) if target.exists())
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> Result<()> {
        let written = match &self.route {
            Route::Stdout => return Ok(output::Stdout.write_all(bytes)?),
            Route::Stderr => io::stderr().write_all(bytes),
            Route::Device => open_device(&self.path).and_then(|mut device| device.write_all(bytes)),
            Route::Replace(target) => replace(target, bytes),
        };
        written.with_context(|| format!("cannot write {}", name_of(&self.path)))
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft =
        tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    if let Ok(old) = fs::metadata(path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// A named pipe opens only once it has a reader, and a stop ends that wait.
fn open_device(path: &Path) -> io::Result<File> {
    let ((sender, opened), path) = (mpsc::channel(), path.to_owned());
    thread::Builder::new().spawn(move || sender.send(File::options().write(true).open(path)))?;
    loop {
        match opened.recv_timeout(Duration::from_millis(200)) {
            Ok(file) => return file,
            Err(RecvTimeoutError::Timeout) if !signals::was_interrupted() => {}
            Err(_) => {
                return Err(io::Error::new(ErrorKind::TimedOut, "stopped before it had a reader"));
            }
        }
    }
}

fn link_target(link: &Path) -> Result<PathBuf> {
    let follow = |path: &PathBuf| Some(folder_of(path).join(path.read_link().ok()?));
    let chain: Vec<PathBuf> =
        std::iter::successors(Some(link.to_owned()), follow).take(MOST_LINKS).collect();
    let end = chain.into_iter().next_back().filter(|end| !end.is_symlink());
    end.with_context(|| format!("cannot write {}: its links go round in a circle", name_of(link)))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

#[cfg(unix)]
mod identity {
    use std::fs::{File, Metadata};
    use std::io;
    use std::os::fd::{AsFd, BorrowedFd};
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    use std::path::Path;

    /// Terminals and `/dev/null` hold nothing to lose, and have no identity here.
    fn identity(metadata: io::Result<Metadata>) -> Option<(u64, u64)> {
        metadata
            .ok()
            .filter(|found| !found.file_type().is_char_device())
            .map(|found| (found.dev(), found.ino()))
    }

    pub(super) fn are_one(a: &Path, b: &Path) -> bool {
        identity(a.metadata()).is_some_and(|a| identity(b.metadata()) == Some(a))
    }

    /// Whether `path` is open as standard input, output and error.
    pub(super) fn streams_at(path: &Path) -> [bool; 3] {
        let of = |stream: BorrowedFd| {
            identity(stream.try_clone_to_owned().and_then(|own| File::from(own).metadata()))
        };
        let (own, streams) = (
            identity(path.metadata()),
            [of(io::stdin().as_fd()), of(io::stdout().as_fd()), of(io::stderr().as_fd())],
        );
        streams.map(|stream| own.is_some() && stream == own)
    }
}

#[cfg(not(unix))]
mod identity {
    use std::path::Path;

    use same_file::Handle;

    pub(super) fn are_one(a: &Path, b: &Path) -> bool {
        same_file::is_same_file(a, b).unwrap_or(false)
    }

    pub(super) fn streams_at(path: &Path) -> [bool; 3] {
        let own = path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        [Handle::stdin(), Handle::stdout(), Handle::stderr()]
            .map(|stream| own.is_some() && stream.ok() == own)
    }
}
