//! Any bytes give a fault that can be shown, or a puzzle whose clean file reads back as itself.
#![no_main]

mod fault;
#[path = "../../tests/common/same.rs"]
mod same;

use rotamatch_io::tiles::{self, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match tiles::clean(bytes, &Options::default()) {
        Ok(tiles::Cleaned { document, file: text, .. }) => same::assert_reads_back(&document, &text),
        Err(fault) => fault::check(&fault, bytes),
    }
});
