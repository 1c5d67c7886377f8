//! Any bytes give a board that can be scored and drawn, or a fault that can be shown.
#![no_main]

use std::sync::LazyLock;

use rotamatch_io::tiles::{self, Document, Layout, Options};

static PUZZLE: LazyLock<Document> = LazyLock::new(|| {
    let file = include_bytes!("../../../../fixtures/tiles/one-typo.txt");
    tiles::read(&file[..], &Options::default()).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Layout::read(bytes, &PUZZLE) {
        Ok(layout) => {
            assert_eq!(layout.is_solution(), tiles::faults(&PUZZLE, &layout).is_empty());
            tiles::layout_panel(&PUZZLE, &layout);
        }
        Err(fault) => assert!(fault.to_string().contains(fault.message())),
    }
});
