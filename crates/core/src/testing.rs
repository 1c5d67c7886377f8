//! What the tests of all three puzzles share.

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
