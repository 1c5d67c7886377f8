//! What stops a run from outside: Ctrl-C, SIGTERM, SIGHUP and the time limit.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use rotamatch_core::Control;

use super::status::Status;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Unlike [`Control::is_stopped`], this stays false when a run stops its own threads.
pub(crate) fn was_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

fn interrupt(control: &Control) {
    INTERRUPTED.store(true, Relaxed);
    control.stop();
}

fn give_up() -> ! {
    std::process::exit(Status::UNPROVEN.0.into())
}

fn after(wait: Duration, then: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let timer = move || {
        thread::sleep(wait);
        then();
    };
    thread::Builder::new().spawn(timer).map(drop)
}

pub(crate) fn stop_after(limit: Duration, control: &Control) -> io::Result<()> {
    let control = control.clone();
    after(limit, move || interrupt(&control))
}

/// A second Ctrl-C ends the process at once. A second SIGTERM does not, as `timeout` and GNU
/// parallel send two; but a process that cannot print its last words ends after a while.
#[cfg(unix)]
pub(crate) fn stop_on_signals(control: &Control) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    const LAST_WORDS: Duration = Duration::from_secs(10);

    // `nohup` asks us to outlive the terminal by ignoring SIGHUP.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let hangup = Some(SIGHUP).filter(|_| ignored.unwrap_or(0) >> (SIGHUP - 1) & 1 == 0);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
    let (control, mut was_pressed) = (control.clone(), false);
    let listen = move || {
        for signal in signals.forever() {
            interrupt(&control);
            if signal != SIGINT {
                let _ = after(LAST_WORDS, || give_up());
            } else if std::mem::replace(&mut was_pressed, true) {
                give_up();
            }
        }
    };
    thread::Builder::new().spawn(listen).map(drop)
}

#[cfg(not(unix))]
pub(crate) fn stop_on_signals(control: &Control) -> io::Result<()> {
    let (control, mut was_pressed) = (control.clone(), false);
    let on_signal = move || {
        if std::mem::replace(&mut was_pressed, true) {
            give_up();
        }
        interrupt(&control);
    };
    ctrlc::set_handler(on_signal).map_err(io::Error::other)
}
