//! The one rule for every file that is written.
//!
//! A file that exists is replaced only if it is writable, is neither an input nor another output of
//! the run, and is empty or an unchanged one of the kind being written. `--force` lifts the last condition alone.
//! All of this is checked before any work, and a file is written whole or not at all.

mod identity;
mod kind;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub(crate) use self::kind::{Kind, answer_beside};
use super::draft::{self, Draft, Sweeper, folder_of};
use super::output::{self, name_of};
use super::signals;

/// The system's own limit is about this.
const MOST_LINKS: usize = 40;

/// The paths that name a stream, wherever that leads.
const STREAM_NAMES: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];

/// What `--force` says of a file.
#[derive(Clone, Copy, PartialEq)]
enum Force {
    Off,
    On,
    /// The run writes another file too, and the flag is that one's.
    Elsewhere,
}

/// The files of one run.
pub(crate) struct Files {
    force: bool,
    sweeper: Sweeper,
    inputs: Vec<PathBuf>,
    outputs: HashSet<PathBuf>,
}

/// A place that may be written.
pub(crate) struct Destination {
    path: PathBuf,
    route: Route,
    kind: Kind,
    force: Force,
}

enum Route {
    Stdout,
    Stderr,
    /// A device or a named pipe.
    Device,
    /// The file at the end of any links, which need not exist.
    Replace(PathBuf),
}

impl Files {
    pub(crate) fn new(force: bool, inputs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self {
            force,
            sweeper: Sweeper::default(),
            inputs: inputs.into_iter().map(Into::into).collect(),
            outputs: HashSet::new(),
        }
    }

    /// Fails now, and not after a long search, if `path` cannot or must not be written.
    pub(crate) fn claim(&mut self, path: &Path, kind: Kind) -> Result<Destination> {
        signals::listen()?;
        // The file is still owed if nobody reads standard output.
        output::outlast_reader();
        // Saved work is never lost to a flag that may be meant for another file.
        let force = match (kind, self.force) {
            (Kind::Saved, _) if !self.outputs.is_empty() => Force::Elsewhere,
            (_, true) => Force::On,
            (_, false) => Force::Off,
        };
        let route = self.route(path, kind).with_context(|| cannot_write(path))?;
        let destination = Destination { path: path.to_owned(), route, kind, force };
        destination.draft()?;
        if let Route::Replace(target) = &destination.route {
            self.sweeper.sweep(target);
        }
        Ok(destination)
    }

    /// Claims the file of `--svg`, if there is one. If it is standard output, nothing else is printed.
    pub(crate) fn claim_drawing(
        &mut self,
        path: Option<&Path>,
        prints_json: bool,
    ) -> Result<Option<Destination>> {
        let Some(path) = path else { return Ok(None) };
        let destination = self.claim(path, Kind::Drawing)?;
        if let Route::Stdout = destination.route {
            ensure!(!prints_json, "the drawing and `--json` cannot both go to standard output");
            output::reserve_stdout();
        }
        Ok(Some(destination))
    }

    /// Ends the claims, with a warning if `--force` had nothing to act on.
    pub(crate) fn close(self) {
        if self.force && self.outputs.is_empty() {
            output::warning("--force does nothing here, as no file is written");
        }
    }

    fn route(&mut self, path: &Path, kind: Kind) -> Result<Route> {
        if matches!(kind, Kind::Drawing) && (path == "-" || path == "/dev/stdout") {
            return Ok(Route::Stdout);
        }
        ensure!(
            path != "-",
            "only a drawing goes to standard output; for a file of that name, write ./-"
        );
        kind.check_name(path)?;
        ensure!(!path.is_dir(), "it is a folder");
        let is_input = self.inputs.iter().any(|input| identity::are_one(path, input));
        ensure!(!(is_input && path.is_file()), "it is an input");
        let names_stream = STREAM_NAMES.iter().any(|name| path.starts_with(name));
        let is_own_file = kind.stands_alone() && path.is_file() && !names_stream;
        Ok(match identity::streams_at(path) {
            [_, true, _] if is_own_file => {
                bail!("standard output goes there too; send that elsewhere")
            }
            [_, _, true] if is_own_file => {
                bail!("standard error goes there too; send that elsewhere")
            }
            [_, true, _] => Route::Stdout,
            [_, _, true] => Route::Stderr,
            [is_stdin, ..] => {
                ensure!(!is_stdin, "it is the standard input");
                if path.exists() && !path.is_file() {
                    return Ok(Route::Device);
                }
                let target = link_target(path)?;
                ensure!(self.outputs.insert(target.clone()), "it is also another output");
                Route::Replace(target)
            }
        })
    }
}

impl Destination {
    /// Whether it is a plain file, and no stream or device.
    pub(crate) fn is_file(&self) -> bool {
        matches!(self.route, Route::Replace(_))
    }

    /// Fails with the `objection` to replacing what the file holds, unless `--force` overrules it.
    pub(crate) fn object(&self, objection: &str) -> Result<()> {
        self.overrule(objection).with_context(|| cannot_write(&self.path))
    }

    fn overrule(&self, objection: &str) -> Result<()> {
        match self.force {
            Force::On => Ok(()),
            Force::Off => {
                bail!("{objection}; choose another name, or pass `--force` to replace it")
            }
            Force::Elsewhere => {
                bail!(
                    "{objection}; choose another name, or delete it (`--force` is for `--svg` here)"
                )
            }
        }
    }

    pub(crate) fn write(&self, bytes: &[u8]) -> Result<()> {
        let written = match (&self.route, self.draft()?) {
            (_, Some(mut draft)) => draft.write_all(bytes).and_then(|()| draft::publish([draft])),
            (Route::Stdout, _) => return Ok(output::write_stdout(bytes)?),
            (Route::Stderr, _) => output::send(&mut io::stderr(), bytes),
            // A named pipe opens only once it has a reader.
            _ => output::blocking(|| File::options().write(true).open(&self.path))
                .and_then(|mut device| output::send(&mut device, bytes)),
        };
        written.with_context(|| cannot_write(&self.path))
    }

    /// The next contents of the file; `None` for a stream or a device. The rule is checked each time,
    /// since a file may appear during a long search.
    pub(crate) fn draft(&self) -> Result<Option<Draft>> {
        let Route::Replace(target) = &self.route else { return Ok(None) };
        let draft = || {
            if let Ok(old) = fs::metadata(target) {
                // The permissions are asked too, since the system lets root write anywhere.
                let can_open = || File::options().write(true).open(target).is_ok();
                ensure!(!old.permissions().readonly() && can_open(), "it is read-only");
                if old.len() > 0 && !self.kind.is_in(target) {
                    self.overrule(self.kind.objection())?;
                }
            }
            Ok(Draft::new(target)?)
        };
        draft().map(Some).with_context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", name_of(path))
}

/// The full path of the file at the end of any links, so that two names of it compare equal.
fn link_target(link: &Path) -> Result<PathBuf> {
    let follow = |path: &PathBuf| Some(folder_of(path).join(path.read_link().ok()?));
    let chain = std::iter::successors(Some(link.to_owned()), follow).take(MOST_LINKS);
    let end =
        chain.last().filter(|end| !end.is_symlink()).context("its links go round in a circle")?;
    let folder = folder_of(&end).canonicalize().ok().filter(|folder| folder.is_dir());
    let is_folder = end.to_string_lossy().ends_with(std::path::is_separator);
    let name = end.file_name().filter(|_| !is_folder).context("it names no file")?;
    Ok(folder.context("its folder does not exist")?.join(name))
}
