//! The handle through which a caller limits, stops and watches a search.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

/// Limits, stops and watches a search. Clones are handles on the same search.
///
/// Work is counted in *steps*: a nanosecond or two each, but the same number on every machine.
#[derive(Clone, Debug)]
pub struct Control {
    stop: Arc<AtomicBool>,
    meter: Arc<Meter>,
    threads: usize,
    step_limit: u64,
}

#[derive(Debug, Default)]
struct Meter {
    steps: AtomicU64,
    progress: Mutex<Progress>,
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
    /// Tiles: distinct solutions found.
    pub solutions: u64,
    /// Tiles: the predicted number of distinct solutions.
    pub expected_solutions: f64,
}

impl Default for Control {
    fn default() -> Self {
        Self { stop: Arc::default(), meter: Arc::default(), threads: 1, step_limit: u64::MAX }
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
        Self { step_limit: steps, ..self }
    }

    /// A handle for another search, with its own progress and no step limit.
    /// [`stop`](Self::stop) on either handle stops both searches.
    #[must_use]
    pub fn sibling(&self) -> Self {
        Self {
            stop: self.stop.clone(),
            meter: Arc::default(),
            threads: self.threads,
            step_limit: u64::MAX,
        }
    }

    /// Asks the search to return what it has.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Whether [`stop`](Self::stop) was called or the step limit is reached.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed) || self.meter.steps.load(Relaxed) >= self.step_limit
    }

    /// The most threads that a search will use.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The state of the search now.
    pub fn progress(&self) -> Progress {
        Progress { steps: self.meter.steps.load(Relaxed), ..*lock(&self.meter.progress) }
    }

    /// Records work done, and breaks if the search must stop.
    pub(crate) fn spend(&self, steps: u64) -> ControlFlow<()> {
        self.meter.steps.fetch_add(steps, Relaxed);
        if self.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub(crate) fn report(&self, update: impl FnOnce(&mut Progress)) {
        update(&mut lock(&self.meter.progress));
    }
}

/// Locks in spite of another thread's panic, which its scope passes on anyway.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on this thread and on up to `threads - 1` more.
///
/// Workers must claim their work from a shared pool: the system may refuse some threads.
pub(crate) fn run_workers(threads: usize, work: impl Fn() + Sync) {
    thread::scope(|scope| {
        for _ in 1..threads {
            if thread::Builder::new().spawn_scoped(scope, &work).is_err() {
                break;
            }
        }
        work();
    });
}

/// The results of `work` for each index below `count`, in order. Each thread makes its own `tools`.
pub(crate) fn parallel_map<Tools, T: Send>(
    threads: usize,
    count: usize,
    tools: impl Fn() -> Tools + Sync,
    work: impl Fn(&mut Tools, usize) -> T + Sync,
) -> Vec<T> {
    let (next, results) = (AtomicUsize::new(0), Mutex::new(BTreeMap::new()));
    run_workers(threads.min(count), || {
        let mut tools = tools();
        while let index = next.fetch_add(1, Relaxed)
            && index < count
        {
            let result = work(&mut tools, index);
            lock(&results).insert(index, result);
        }
    });
    std::mem::take(&mut *lock(&results)).into_values().collect()
}
