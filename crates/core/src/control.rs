//! The handle through which a caller limits, stops and watches a search.

use std::any::Any;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::parallel::lock;

/// A watcher is called each time a search passes a multiple of this many steps.
const WATCH_STEPS: u64 = 1 << 18;

type Watcher = Mutex<dyn FnMut(&Control) -> ControlFlow<()> + Send>;
type Forecast = dyn Fn(u64) -> u64 + Send + Sync;

/// Limits, stops and watches a search. Clones are handles on the same search.
///
/// Work is counted in *steps*: a nanosecond or two each, but the same number on every machine.
///
/// The handle knows no puzzle. Each search posts its own figures on it, which the types of its module
/// read back, as [`tiles::Progress::of`](crate::tiles::Progress::of) does.
///
/// A second thread can call [`stop`](Self::stop) and read those figures. A caller with one thread passes
/// a watcher, which is also how to set a time limit:
///
/// ```
/// use std::ops::ControlFlow::{Break, Continue};
/// use std::time::{Duration, Instant};
///
/// let end = Instant::now() + Duration::from_secs(2);
/// let control = rotamatch_core::Control::new()
///     .with_watcher(move |_control| if Instant::now() < end { Continue(()) } else { Break(()) });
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
    /// Values that stand in for a solver's default tuning, each known by its type.
    settings: Vec<&'static (dyn Any + Send + Sync)>,
}

#[derive(Default)]
struct Meter {
    steps: AtomicU64,
    /// What the search has posted, with one value of each type.
    figures: Mutex<Vec<Box<dyn Any + Send>>>,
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
            settings: Vec::new(),
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Control");
        fields.field("threads", &self.threads).field("step_limit", &self.step_limit);
        fields.field("steps", &self.steps()).finish_non_exhaustive()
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

    /// Shows `watcher` this handle about every millisecond, on a thread of the search. A break stops the
    /// search.
    #[must_use]
    pub fn with_watcher(
        self,
        watcher: impl FnMut(&Self) -> ControlFlow<()> + Send + 'static,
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
            || self.step_limit.is_some_and(|limit| self.steps() >= limit)
            || self.whole.as_ref().is_some_and(|whole| whole.is_stopped())
    }

    /// The most threads that a search will use.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.meter.steps.load(Relaxed)
    }

    /// The figures of this type that the search has posted. Its [parts](Self::part) keep their own.
    pub(crate) fn figures<T: Any + Clone + Default>(&self) -> T {
        let figures = lock(&self.meter.figures);
        figures.iter().find_map(|posted| posted.downcast_ref().cloned()).unwrap_or_default()
    }

    /// Changes the figures of this type, which start as their default.
    pub(crate) fn post<T: Any + Send + Default>(&self, update: impl FnOnce(&mut T)) {
        let mut figures = lock(&self.meter.figures);
        if let Some(posted) = figures.iter_mut().find_map(|posted| posted.downcast_mut()) {
            return update(posted);
        }
        let mut first = T::default();
        update(&mut first);
        figures.push(Box::new(first));
    }

    /// The search that this one is a part of, or else this one.
    pub(crate) fn whole(&self) -> &Self {
        self.whole.as_deref().unwrap_or(self)
    }

    /// The setting of this type, if the search was given one.
    pub(crate) fn setting<T: Any>(&self) -> Option<&'static T> {
        self.settings.iter().rev().find_map(|&setting| (setting as &dyn Any).downcast_ref())
    }

    /// Gives the search and its parts a setting, which is never freed.
    #[cfg(any(test, feature = "ablation"))]
    pub(crate) fn with_setting(mut self, setting: impl Any + Send + Sync) -> Self {
        self.settings.push(Box::leak(Box::new(setting)));
        self
    }

    /// Records work done, and breaks if the search must stop.
    pub(crate) fn spend(&self, steps: u64) -> ControlFlow<()> {
        let before = self.meter.steps.fetch_add(steps, Relaxed);
        if let Some(watcher) = &self.watcher
            && before % WATCH_STEPS + steps >= WATCH_STEPS
            && lock(watcher)(self).is_break()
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
        let steps = self.steps();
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
}
