//! Any bytes give a board that can be scored and drawn, or a fault that can be shown.
#![no_main]

mod fault;

use std::ops::ControlFlow::Continue;
use std::sync::LazyLock;

use rotamatch_core::Control;
use rotamatch_io::tiles::{self, Document, Layout, Mode, Options, Question};

static PUZZLE: LazyLock<Document> = LazyLock::new(|| {
    let file = include_bytes!("../../../../fixtures/tiles/one-typo.txt");
    tiles::read(&file[..], &Options::default()).unwrap()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Layout::read(bytes, &PUZZLE) {
        Ok(layouts) => {
            let mut question = Question::default();
            // The puzzle has a typo, so no board is a solution.
            assert!(!layouts.iter().any(Layout::is_solution));
            question.mode = Mode::Verify(layouts);
            let report = tiles::ask(&PUZZLE, &question, &Control::new(), |_| Continue(()))
                .expect("checking a board needs no symmetries");
            assert!(report.drawing().is_some());
        }
        Err(fault) => fault::check(&fault, bytes),
    }
});
