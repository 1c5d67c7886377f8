//! Ties a search to the user: threads, the time limit, Ctrl-C and the progress line.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{LazyLock, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use rotamatch_core::Control;
use rotamatch_io::ProgressLine;

use super::flags::EffortArgs;
use super::sync::lock;
use super::{output, signals};

/// More threads than this only cost memory.
const MOST_THREADS: usize = 512;

/// The handle for this run, which signals and the time limit stop.
pub(crate) fn control(effort: &EffortArgs) -> Result<Control> {
    let threads = effort.threads.or_else(|| thread::available_parallelism().ok());
    let mut control = Control::new().with_threads(threads.map_or(1, usize::from).min(MOST_THREADS));
    #[cfg(feature = "ablation")]
    if let Some(heuristic) = &effort.without {
        control =
            rotamatch_core::tiles::ablation::without(control, heuristic).map_err(|change| {
                anyhow::anyhow!("--without: `{change}` is no heuristic, and sets no value")
            })?;
    }
    signals::stop(&control, effort.time_limit)?;
    if let Some(limit) = effort.time_limit {
        let start = Instant::now();
        control = control.with_forecast(move |steps| {
            let elapsed = start.elapsed();
            (steps as f64 * limit.saturating_sub(elapsed).div_duration_f64(elapsed)) as u64
        });
    }
    Ok(control.with_clock(|| START.elapsed()))
}

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The progress line, while it is on the screen.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

static IS_LOGGING: AtomicBool = AtomicBool::new(false);

/// Lines of progress come ever more rarely, until they are this far apart.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// From now on, progress is shown as lines of a log where there is no terminal.
pub(crate) fn log_progress() {
    IS_LOGGING.store(true, Relaxed);
}

/// Lets `print` write to the terminal without tearing the progress line.
pub(crate) fn above_progress<T>(print: impl FnOnce() -> T) -> T {
    match &*lock(&SHOWN) {
        Some(bar) if io::stdout().is_terminal() => bar.suspend(print),
        _ => print(),
    }
}

/// Runs `search`, and after a second shows what `describe` makes of its progress.
pub(crate) fn with_progress<T>(
    control: &Control,
    describe: impl Fn(&Control, Duration) -> ProgressLine + Send,
    search: impl FnOnce() -> T,
) -> T {
    let is_terminal = io::stderr().is_terminal();
    if !is_terminal && !IS_LOGGING.load(Relaxed) {
        return search();
    }
    let (running, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let bar = ProgressBar::new(1000);
            let mut pause = Duration::from_secs(1);
            while finished.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let elapsed = bar.elapsed();
                let ProgressLine { text, fraction } = describe(control, elapsed);
                if is_terminal {
                    draw(&bar, text, fraction);
                } else {
                    let share = fraction.map_or(String::new(), |fraction| {
                        format!(", {:.1}% done", 100.0 * fraction.min(0.999))
                    });
                    output::headed(
                        "progress",
                        format_args!(
                            "{} s, {:.2e} steps{share}: {text}",
                            elapsed.as_secs(),
                            control.steps() as f64
                        ),
                    );
                }
                pause = if is_terminal {
                    Duration::from_millis(150)
                } else {
                    LONGEST_PAUSE.min(elapsed)
                };
            }
            bar.finish_and_clear();
            *lock(&SHOWN) = None;
        });
        let result = search();
        drop(running);
        result
    })
}

fn draw(bar: &ProgressBar, text: String, fraction: Option<f64>) {
    lock(&SHOWN).get_or_insert_with(|| bar.clone());
    let template = if fraction.is_some() {
        "{elapsed} [{bar:16}] {wide_msg}"
    } else {
        "{elapsed} {spinner} {wide_msg}"
    };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style.progress_chars("=> "));
    }
    bar.update(|state| state.set_pos((fraction.unwrap_or(0.0).min(0.99) * 1000.0) as u64));
    bar.set_message(text);
}
