//! Any bytes give a puzzle that can be explained and written, or a fault that can be shown.
#![no_main]

mod fault;

use rotamatch_io::tiles::{self, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match tiles::read(bytes, &Options::default()) {
        Ok(document) => {
            tiles::write_file(&mut Vec::new(), &document, &[]).unwrap();
        }
        Err(fault) => fault::check(&fault, bytes),
    }
});
