//! Threads, as every search uses them.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// Locks in spite of another thread's panic, which its scope passes on anyway.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on this thread and on up to `threads - 1` more.
///
/// Workers must claim their work from a shared pool: the system may refuse some threads.
pub(crate) fn run_workers(threads: usize, work: impl Fn() + Sync) {
    // A browser has no threads to ask for.
    if threads <= 1 {
        return work();
    }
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
    let next = AtomicUsize::new(0);
    let results = Mutex::new(BTreeMap::new());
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
