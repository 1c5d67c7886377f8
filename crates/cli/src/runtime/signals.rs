//! What stops a run from outside: Ctrl-C, SIGTERM, SIGHUP and the time limit.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Once, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use rotamatch_core::Control;

use super::status::Status;
use super::{draft, output};

/// After a stop, a write that makes no headway for this long is given up.
const PATIENCE: Duration = Duration::from_millis(500);

/// What a signal stops. A run without a search has nothing to finish, and ends at once.
static SEARCH: OnceLock<Control> = OnceLock::new();

fn give_up() -> ! {
    let _none_left = draft::abandon_all();
    std::process::exit(Status::UNPROVEN.0.into())
}

fn after(wait: Duration, then: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let timer = move || {
        thread::sleep(wait);
        then();
    };
    thread::Builder::new().spawn(timer).map(drop)
}

fn interrupt() {
    static WATCHING: Once = Once::new();
    SEARCH.get().unwrap_or_else(|| give_up()).stop();
    WATCHING.call_once(|| _ = after(Duration::ZERO, watch_writes));
}

/// Ends the process if a full pipe keeps it from its last words.
fn watch_writes() {
    let mut earlier = None;
    loop {
        let now = output::blocked_at();
        if now.is_some() && now == std::mem::replace(&mut earlier, now) {
            // Standard error may be the pipe that is full.
            let _ = after(Duration::ZERO, || {
                output::note("stopped while the output was not being read")
            });
            thread::sleep(PATIENCE / 10);
            give_up();
        }
        thread::sleep(PATIENCE);
    }
}

/// A second Ctrl-C ends the process at once.
fn on_ctrl_c() {
    static WAS_PRESSED: AtomicBool = AtomicBool::new(false);
    if WAS_PRESSED.swap(true, Relaxed) { give_up() } else { interrupt() }
}

/// Lets signals, and the end of `limit`, stop `control`.
pub(crate) fn stop(control: &Control, limit: Option<Duration>) -> Result<()> {
    SEARCH.get_or_init(|| control.clone());
    match limit {
        // A timer would race with a short search.
        Some(Duration::ZERO) => interrupt(),
        Some(limit) => after(limit, interrupt)?,
        None => {}
    }
    listen()
}

/// From now on a signal leaves no draft behind.
pub(crate) fn listen() -> Result<()> {
    static IS_LISTENING: AtomicBool = AtomicBool::new(false);
    if IS_LISTENING.swap(true, Relaxed) {
        return Ok(());
    }
    start_listening().context("cannot listen for signals")
}

#[cfg(unix)]
fn start_listening() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    /// `timeout` and GNU parallel send SIGTERM twice, so only time ends a run that is slow to stop.
    const LAST_WORDS: Duration = Duration::from_secs(10);

    // `nohup`, and a shell that starts a job in the background, ask us to ignore a signal.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let is_heeded = |signal: &i32| ignored.unwrap_or(0) >> (signal - 1) & 1 == 0;
    let heeded = [SIGINT, SIGTERM, SIGHUP, SIGXFSZ].into_iter().filter(is_heeded);
    let mut signals = signal_hook::iterator::Signals::new(heeded)?;
    after(Duration::ZERO, move || {
        for signal in signals.forever() {
            match signal {
                SIGINT => on_ctrl_c(),
                // The write that passed the limit on file size fails, as on a full disk.
                SIGXFSZ => {}
                _ => {
                    interrupt();
                    let _ = after(LAST_WORDS, || give_up());
                }
            }
        }
    })
}

#[cfg(not(unix))]
fn start_listening() -> io::Result<()> {
    ctrlc::set_handler(on_ctrl_c).map_err(io::Error::other)
}
