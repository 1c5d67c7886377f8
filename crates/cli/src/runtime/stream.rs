//! Answers a file's cases on all cores, in order and in constant memory.
//!
//! Each worker reads a batch, answers it into a buffer, and waits for its turn to print.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow::{self, Break};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use anyhow::{Result, anyhow};
use rotamatch_core::Control;
use rotamatch_io::{Cases, Spelled, Spelling};

use super::input::{self, Input};
use super::output;
use super::status::Status;
use super::sync::lock;

/// A worker with more output than this waits for its turn.
const BUFFER_BYTES: usize = 256 << 10;

/// Why a batch ends the run.
pub(crate) enum Halt {
    /// The case at this index is unproven.
    Unproven(usize),
    /// A case that is parsed only as it is answered turned out to be bad input.
    Fault(anyhow::Error),
}

/// One kind of file, as the stream sees it.
pub(crate) trait Answerer: Sync {
    type Case: Send;

    fn read(&self, input: Spelled<'static>) -> Cases<'static, Self::Case>;

    /// Whether no other case should be read while this one is in memory.
    fn is_huge(_case: &Self::Case) -> bool {
        false
    }

    /// Whether the case is in a drawing, and so is needed even if nobody reads the answers.
    fn draws(&self, _case: u64) -> bool {
        false
    }

    /// Writes the answers, as far as they go.
    fn answer(&self, cases: &[Self::Case], out: &mut Turn) -> io::Result<ControlFlow<Halt>>;
}

/// How a run ended, and how many cases had been read.
pub(crate) struct Ending {
    pub(crate) status: Result<Status>,
    pub(crate) cases: u64,
}

/// Whose turn it is to print.
#[derive(Default)]
struct Queue {
    state: Mutex<QueueState>,
    moved: Condvar,
}

#[derive(Default)]
struct QueueState {
    serving: u64,
    /// Set by the batch that ends the run early; later batches are dropped.
    halt: Option<Result<Status>>,
}

/// A batch's output. It reaches standard output after that of all earlier batches.
pub(crate) struct Turn<'a> {
    queue: &'a Queue,
    ticket: u64,
    buffer: Vec<u8>,
}

impl Write for Turn<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.buffer.extend_from_slice(bytes);
        if self.buffer.len() > BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    /// Waits until all earlier batches are printed, then prints.
    fn flush(&mut self) -> io::Result<()> {
        let waiting = |state: &mut QueueState| state.serving != self.ticket && state.halt.is_none();
        let state = self.queue.moved.wait_while(lock(&self.queue.state), waiting);
        if state.unwrap_or_else(PoisonError::into_inner).halt.is_some() {
            return Err(io::Error::other("an earlier case ended the run"));
        }
        let written = output::Stdout.write_all(&self.buffer);
        self.buffer.clear();
        written
    }
}

struct Reader<Case> {
    cases: Cases<'static, Case>,
    batches: u64,
    read: u64,
}

struct Stream<'a, A: Answerer> {
    answerer: &'a A,
    control: &'a Control,
    name: String,
    only: Option<u64>,
    is_typed: bool,
    reader: Mutex<Reader<A::Case>>,
    queue: Queue,
}

/// Answers all the cases of `input`, or `only` one. The whole input is read even for one case, since a wrong
/// count shows only later.
pub(crate) fn run<A: Answerer>(
    answerer: &A,
    input: Input,
    only: Option<NonZeroU64>,
    spelling: Spelling,
    control: &Control,
) -> Ending {
    let stream = Stream {
        answerer,
        control,
        name: input.name().to_owned(),
        only: only.map(u64::from),
        is_typed: input.is_typed(),
        reader: Mutex::new(Reader {
            cases: answerer.read(spelling.of(input)),
            batches: 0,
            read: 0,
        }),
        queue: Queue::default(),
    };
    // Most files are one batch, and need no second thread.
    stream.work(1);
    thread::scope(|scope| {
        if stream.wants_more(&lock(&stream.reader)) {
            for _ in 1..control.threads() {
                // A thread that the system refuses only costs speed.
                let _ = thread::Builder::new().spawn_scoped(scope, || stream.work(usize::MAX));
            }
        }
        stream.work(usize::MAX);
    });
    stream.finish()
}

impl<A: Answerer> Stream<'_, A> {
    fn wants_more(&self, reader: &Reader<A::Case>) -> bool {
        reader.cases.has_more() && lock(&self.queue.state).halt.is_none()
    }

    fn work(&self, batches: usize) {
        let mut batch = Vec::new();
        let mut turn = Turn { queue: &self.queue, ticket: 0, buffer: Vec::new() };
        for _ in 0..batches {
            let mut reader = lock(&self.reader);
            if !self.wants_more(&reader) {
                return;
            }
            let fault = reader.cases.read_batch(&mut batch).err();
            let first = reader.read + 1;
            turn.ticket = reader.batches;
            reader.batches += 1;
            reader.read += batch.len() as u64;
            let last = reader.read;
            let _held = batch.iter().any(A::is_huge).then_some(reader);

            let halt = match (self.answer_batch(&batch, first, &mut turn), fault) {
                (Err(error), _) => Some(Err(error.into())),
                (Ok(Break(ending)), _) => Some(ending),
                (_, Some(fault)) if input::was_stopped(&fault) => {
                    Some(Ok(stopped(format!("case {} is unread", last + 1))))
                }
                (_, fault) => fault.map(|fault| Err(input::blame(&self.name, &fault))),
            };
            batch.clear();
            self.pass_turn(halt);
        }
    }

    /// Answers and prints a batch, and breaks if that ends the run.
    fn answer_batch(
        &self,
        batch: &[A::Case],
        first: u64,
        turn: &mut Turn,
    ) -> io::Result<ControlFlow<Result<Status>>> {
        let mut wanted = first..first + batch.len() as u64;
        if let Some(only) = self.only {
            wanted = if wanted.contains(&only) { only..only + 1 } else { first..first };
        }
        if output::reader_is_gone() {
            wanted.end =
                wanted.clone().find(|&case| !self.answerer.draws(case)).unwrap_or(wanted.end);
        }
        let cases = &batch[(wanted.start - first) as usize..(wanted.end - first) as usize];
        let outcome = self.answerer.answer(cases, turn)?;
        turn.flush()?;
        Ok(outcome.map_break(|halt| match halt {
            Halt::Unproven(index) => {
                Ok(stopped(format!("case {} is unproven", wanted.start + index as u64)))
            }
            Halt::Fault(error) => Err(error),
        }))
    }

    fn pass_turn(&self, halt: Option<Result<Status>>) {
        let mut state = lock(&self.queue.state);
        state.serving += 1;
        if state.halt.is_none() && halt.is_some() {
            state.halt = halt;
            self.control.stop();
        }
        self.queue.moved.notify_all();
    }

    fn finish(self) -> Ending {
        let halt = lock(&self.queue.state).halt.take();
        let mut reader = self.reader.into_inner().unwrap_or_else(PoisonError::into_inner);
        let cases = reader.read;
        let status = halt.unwrap_or_else(|| {
            // At a terminal the last case ends the run, once all that was pasted with it is read.
            if self.is_typed {
                self.control.stop();
            }
            match (reader.cases.read_batch(&mut Vec::new()), self.only) {
                (Err(fault), _) if !input::was_stopped(&fault) => {
                    Err(input::blame(&self.name, &fault))
                }
                (Err(_), _) if !self.is_typed => {
                    Ok(stopped("the end of the input is unread".to_owned()))
                }
                (_, Some(only)) if only > cases => {
                    Err(anyhow!("{} has no case {only}: it has {cases}", self.name))
                }
                _ => Ok(Status::ANSWERED),
            }
        });
        Ending { status, cases }
    }
}

fn stopped(state: String) -> Status {
    output::note(format_args!("stopped: {state}, and no later case is answered"));
    Status::UNPROVEN
}
