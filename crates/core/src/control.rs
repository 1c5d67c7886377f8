//! The handle through which a caller limits, stops and watches a search.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::parallel::lock;
use crate::tiles::stats::Stats;
use crate::tiles::tuning::Tuning;

/// A watcher is called each time a search passes a multiple of this many steps.
const WATCH_STEPS: u64 = 1 << 18;

type Watcher = Mutex<dyn FnMut(Progress) -> ControlFlow<()> + Send>;
type Forecast = dyn Fn(u64) -> u64 + Send + Sync;

/// Limits, stops and watches a search. Clones are handles on the same search.
///
/// Work is counted in *steps*: a nanosecond or two each, but the same number on every machine.
///
/// A second thread can call [`stop`](Self::stop) and [`progress`](Self::progress). A caller with
/// one thread passes a watcher, which is also how to set a time limit:
///
/// ```
/// use std::ops::ControlFlow::{Break, Continue};
/// use std::time::{Duration, Instant};
///
/// let end = Instant::now() + Duration::from_secs(2);
/// let control = rotamatch_core::Control::new()
///     .with_watcher(move |_progress| if Instant::now() < end { Continue(()) } else { Break(()) });
/// assert!(!control.is_stopped());
/// ```
#[derive(Clone)]
pub struct Control {
    stop: Arc<AtomicBool>,
    meter: Arc<Meter>,
    threads: usize,
    step_limit: Option<u64>,
    watcher: Option<Arc<Watcher>>,
    forecast: Option<Arc<Forecast>>,
    clock: Option<fn() -> Duration>,
    /// The search that this one is a part of, and which pays for its steps.
    whole: Option<Arc<Self>>,
    pub(crate) tuning: &'static Tuning,
}

#[derive(Debug, Default)]
struct Meter {
    steps: AtomicU64,
    progress: Mutex<Progress>,
    stats: Mutex<Stats>,
}

/// What a running search knows so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// Steps taken.
    pub steps: u64,
    /// Cubes: the cost of the best plan so far.
    pub best_cost: Option<usize>,
    /// Cubes: no plan costs less.
    pub lower_bound: usize,
    /// Tiles: the predicted steps of the whole search.
    pub expected_steps: Option<f64>,
    /// Tiles: those of them that an earlier run has taken, if this one resumes it.
    pub earlier_steps: f64,
    /// Tiles: distinct solutions found.
    pub solutions: u64,
    /// Tiles: the further ones that an earlier run has found.
    pub earlier_solutions: u64,
    /// Tiles: the predicted number of distinct solutions.
    pub expected_solutions: f64,
    /// Tiles: the seams that agree on the best full board so far, and all its seams.
    pub matched: Option<(usize, usize)>,
    /// Tiles: the pieces on the fullest board so far.
    pub laid: Option<usize>,
}

impl Default for Control {
    fn default() -> Self {
        Self {
            stop: Arc::default(),
            meter: Arc::default(),
            threads: 1,
            step_limit: None,
            watcher: None,
            forecast: None,
            clock: None,
            whole: None,
            tuning: Tuning::DEFAULT,
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Control");
        fields.field("threads", &self.threads).field("step_limit", &self.step_limit);
        fields.field("progress", &self.progress()).finish_non_exhaustive()
    }
}

impl Control {
    /// One thread and no limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets a search use up to `threads` threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Stops a search soon after `steps` steps; with one thread, always at the same point.
    #[must_use]
    pub fn with_step_limit(self, steps: u64) -> Self {
        Self { step_limit: Some(steps), ..self }
    }

    /// Shows `watcher` the progress about every millisecond, on a thread of the search. A break
    /// stops the search.
    #[must_use]
    pub fn with_watcher(
        self,
        watcher: impl FnMut(Progress) -> ControlFlow<()> + Send + 'static,
    ) -> Self {
        Self { watcher: Some(Arc::new(Mutex::new(watcher))), ..self }
    }

    /// Lets a search plan for a stop that is not a step limit, such as a time limit. `forecast` is given
    /// the steps so far, and guesses how many more there will be. It stops nothing itself.
    #[must_use]
    pub fn with_forecast(self, forecast: impl Fn(u64) -> u64 + Send + Sync + 'static) -> Self {
        Self { forecast: Some(Arc::new(forecast)), ..self }
    }

    /// Lends a clock that tells the time since any fixed moment. It serves only to turn an
    /// estimate's steps into seconds; no search depends on it.
    #[must_use]
    pub fn with_clock(self, clock: fn() -> Duration) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// A handle for another search, with its own progress and no step limit.
    /// [`stop`](Self::stop) on either handle stops both searches.
    #[must_use]
    pub fn sibling(&self) -> Self {
        Self { meter: Arc::default(), step_limit: None, whole: None, ..self.clone() }
    }

    /// A handle for a part of this search. It has its own progress, and may get its own limit,
    /// but its steps also count here.
    #[must_use]
    pub fn part(&self) -> Self {
        Self {
            watcher: None,
            forecast: None,
            whole: Some(Arc::new(self.clone())),
            ..self.sibling()
        }
    }

    /// As [`part`](Self::part), but stopping it leaves this search running.
    pub(crate) fn stoppable_part(&self) -> Self {
        Self { stop: Arc::default(), ..self.part() }
    }

    /// Asks the search to return what it has.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Whether [`stop`](Self::stop) was called or the step limit is reached.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
            || self.step_limit.is_some_and(|limit| self.meter.steps.load(Relaxed) >= limit)
            || self.whole.as_ref().is_some_and(|whole| whole.is_stopped())
    }

    /// The most threads that a search will use.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The state of the search now.
    pub fn progress(&self) -> Progress {
        Progress { steps: self.meter.steps.load(Relaxed), ..*lock(&self.meter.progress) }
    }

    /// What a search of tiles has done so far. Its [parts](Self::part) keep their own.
    pub fn stats(&self) -> Stats {
        lock(&self.meter.stats).clone()
    }

    pub(crate) fn record(&self, update: impl FnOnce(&mut Stats)) {
        update(&mut lock(&self.meter.stats));
    }

    /// Records work done, and breaks if the search must stop.
    pub(crate) fn spend(&self, steps: u64) -> ControlFlow<()> {
        let before = self.meter.steps.fetch_add(steps, Relaxed);
        if let Some(watcher) = &self.watcher
            && before % WATCH_STEPS + steps >= WATCH_STEPS
            && lock(watcher)(self.progress()).is_break()
        {
            self.stop();
        }
        if let Some(whole) = &self.whole {
            whole.spend(steps)?;
        }
        if self.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// The steps that a search can expect to have, if anything is known of that.
    pub(crate) fn steps_left(&self) -> Option<u64> {
        let steps = self.meter.steps.load(Relaxed);
        let bounds = [
            self.stop.load(Relaxed).then_some(0),
            self.step_limit.map(|limit| limit.saturating_sub(steps)),
            self.forecast.as_ref().map(|forecast| forecast(steps)),
            self.whole.as_ref().and_then(|whole| whole.steps_left()),
        ];
        bounds.into_iter().flatten().min()
    }

    pub(crate) fn now(&self) -> Option<Duration> {
        self.clock.map(|clock| clock())
    }

    pub(crate) fn report_to_whole(&self, update: impl FnOnce(&mut Progress)) {
        self.whole.as_deref().unwrap_or(self).report(update);
    }

    pub(crate) fn report(&self, update: impl FnOnce(&mut Progress)) {
        update(&mut lock(&self.meter.progress));
    }
}

/// For the benchmark's own build.
#[cfg(feature = "ablation")]
#[doc(hidden)]
impl Control {
    pub const HEURISTICS: &[[&str; 2]] = Tuning::HEURISTICS;

    pub fn without(self, changes: &str) -> Result<Self, &str> {
        Ok(Self { tuning: Box::leak(Box::new(Tuning::without(changes)?)), ..self })
    }
}
