//! What the tests of all puzzles share.

use fearless_simd::Level;
use proptest::test_runner::{Config, RngSeed};

/// A property test that draws the same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1352), failure_persistence: None, ..Config::default() }
}

/// This processor's vector code, the build's baseline, and the portable code.
pub(crate) fn levels() -> [Level; 3] {
    [Level::new(), Level::baseline(), Level::fallback()]
}

thread_local! {
    static TOUCHES: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

/// Every table of the tiles search calls this when it is read. So tests can measure work without a
/// clock, and without trusting the steps that a search reports.
#[inline(always)]
pub(crate) fn touch() {
    TOUCHES.set(TOUCHES.get() + 1);
}

/// This thread's reads since the last call.
pub(crate) fn take_touches() -> u64 {
    TOUCHES.take()
}
