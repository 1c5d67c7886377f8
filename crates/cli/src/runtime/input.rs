//! Opening the input, so that a stop is heard even while a pipe or a terminal is silent.

use std::fs::File;
use std::io::{self, Cursor, ErrorKind, IsTerminal, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use rotamatch_core::Control;
use rotamatch_io::{Cure, Diagnostic, Spelled, Spelling, printable};

use super::output::name_of;

/// After a stop, reading goes on for this long, so that a case on its way still gets a first answer.
const GRACE: Duration = Duration::from_millis(300);
const POLL: Duration = Duration::from_millis(20);
const STDIN: &str = "<stdin>";

pub(crate) struct Input {
    name: String,
    source: Source,
    control: Control,
    stopped_at: Option<Instant>,
}

enum Source {
    File(File),
    /// Reads that may block happen on a thread of their own.
    Stream {
        chunks: Receiver<io::Result<Vec<u8>>>,
        current: Cursor<Vec<u8>>,
    },
}

/// The flag for a rule line, as a shell takes it.
pub(crate) fn flag(key: &str, value: &str) -> String {
    let is_plain = value.chars().all(|c| c.is_alphanumeric() || ",:-".contains(c));
    let quoted = shlex::try_quote(value).ok().filter(|_| !is_plain);
    match (key, printable(quoted.as_deref().unwrap_or(value))) {
        (_, switch) if key != "border" && switch == "yes" => format!("--{key}"),
        (_, switch) if key != "border" && switch == "no" => format!("--{key}=false"),
        (_, value) => format!("--{key}{}{value}", if value.starts_with('-') { '=' } else { ' ' }),
    }
}

/// `fault` as the error of the file called `name`.
pub(crate) fn blame(name: &str, fault: &Diagnostic) -> anyhow::Error {
    let flags = fault.cures().iter().filter_map(|cure| match cure {
        Cure::Rule(key, value) => Some(format!("`{}`", flag(key, value))),
        _ => None,
    });
    let cure = match (fault.cures(), flags.into_iter().collect::<Vec<_>>()) {
        ([Cure::Cubes], _) => ": read it with `rotamatch cubes`".to_owned(),
        ([Cure::Hexagon], _) => ": read it with `rotamatch hexagon`".to_owned(),
        ([Cure::Photo], _) => ": read its cards with `rotamatch photo`".to_owned(),
        ([Cure::Tower], _) => ": read it with `rotamatch tower`".to_owned(),
        // Three long flags would only repeat the lines above them.
        (_, flags) if flags.len() > 2 && flags[0].starts_with("`--faces") => {
            "\n  `--faces` takes the same lists".to_owned()
        }
        ([Cure::Clean], _) => "; `--clean` prints the puzzle without it".to_owned(),
        ([Cure::Encoding], _) => ", or name its encoding with `--encoding`".to_owned(),
        ([Cure::LetterCase], _) => {
            "; as flags, `--case-sensitive` for two, or `--case-sensitive=false` for one".to_owned()
        }
        (_, flags) if flags.is_empty() => String::new(),
        (_, flags) => format!("; as flags, {}", flags.join(" or ")),
    };
    let has_several = fault.cures().contains(&Cure::Each);
    let each = if has_several {
        "\n  `--each` answers a file that has a whole puzzle on each line"
    } else {
        ""
    };
    anyhow!("{}{cure}{each}", fault.in_file(name))
}

/// What `parse` makes of the file at `path`, and the file's name. `None` if a stop came first.
pub(crate) fn read<T>(
    path: Option<&Path>,
    spelling: Spelling,
    control: &Control,
    parse: impl FnOnce(Spelled) -> Result<T, Diagnostic>,
) -> Result<Option<(T, String)>> {
    let input = Input::open(path, control)?;
    let name = input.name().to_owned();
    match parse(spelling.of(input)) {
        Ok(parsed) => Ok(Some((parsed, name))),
        Err(fault) if was_stopped(&fault) => Ok(None),
        Err(fault) => Err(blame(&name, &fault)),
    }
}

/// Whether `fault` is only that reading was stopped.
pub(crate) fn was_stopped(fault: &Diagnostic) -> bool {
    fault.read_error().is_some_and(|error| error.kind() == ErrorKind::TimedOut)
}

impl Input {
    /// The file at `path`, or standard input if there is none or it is `-`.
    pub(crate) fn open(path: Option<&Path>, control: &Control) -> Result<Self> {
        let (name, source) = match path.filter(|&path| path != "-") {
            // A named pipe opens only once it has a writer.
            Some(path) if path.exists() && !path.is_file() => {
                let own = path.to_owned();
                (name_of(path), Source::stream(move || File::open(own))?)
            }
            Some(path) => {
                let file =
                    File::open(path).with_context(|| format!("cannot open {}", name_of(path)))?;
                (name_of(path), Source::of(file)?)
            }
            None => (STDIN.to_owned(), Source::stdin()?),
        };
        Ok(Self { name, source, control: control.clone(), stopped_at: None })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Whether a person types the input.
    pub(crate) fn is_typed(&self) -> bool {
        self.name == STDIN && io::stdin().is_terminal()
    }
}

impl Source {
    fn of(file: File) -> io::Result<Self> {
        if file.metadata()?.is_file() { Ok(Self::File(file)) } else { Self::stream(|| Ok(file)) }
    }

    #[cfg(unix)]
    fn stdin() -> io::Result<Self> {
        use std::os::fd::AsFd;
        Self::of(io::stdin().as_fd().try_clone_to_owned()?.into())
    }

    #[cfg(not(unix))]
    fn stdin() -> io::Result<Self> {
        Self::stream(|| Ok(io::stdin()))
    }

    fn stream<R: Read>(open: impl FnOnce() -> io::Result<R> + Send + 'static) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(4);
        thread::Builder::new().spawn(move || {
            let mut source = match open() {
                Ok(source) => source,
                Err(error) => return drop(sender.send(Err(error))),
            };
            let mut buffer = vec![0; 64 << 10];
            loop {
                let chunk = source.read(&mut buffer).map(|length| buffer[..length].to_vec());
                if chunk.as_ref().is_ok_and(Vec::is_empty) || sender.send(chunk).is_err() {
                    return;
                }
            }
        })?;
        Ok(Self::Stream { chunks, current: Cursor::default() })
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let stopped = self.control.is_stopped();
            if stopped && self.stopped_at.get_or_insert_with(Instant::now).elapsed() > GRACE {
                return Err(ErrorKind::TimedOut.into());
            }
            match &mut self.source {
                Source::File(file) => return file.read(buffer),
                Source::Stream { chunks, current } => match current.read(buffer)? {
                    0 => match chunks.recv_timeout(POLL) {
                        Ok(chunk) => *current = Cursor::new(chunk?),
                        Err(RecvTimeoutError::Disconnected) => return Ok(0),
                        Err(RecvTimeoutError::Timeout) if stopped => {
                            return Err(ErrorKind::TimedOut.into());
                        }
                        Err(RecvTimeoutError::Timeout) => {}
                    },
                    length => return Ok(length),
                },
            }
        }
    }
}
