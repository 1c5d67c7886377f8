//! Any bytes give a fault that can be shown, or pairs whose design reads back as itself.
#![no_main]

mod fault;
#[path = "../../tests/common/same.rs"]
mod same;

use rotamatch_core::Control;
use rotamatch_io::tiles::{self, DesignRequest, Quiz, QuizRim};

/// A design is quick with this many pairs.
const MOST_PAIRS: usize = 9;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut pairs = match tiles::read_pairs(bytes) {
        Ok(pairs) => pairs,
        Err(fault) => return fault::check(&fault, bytes),
    };
    pairs.truncate(MOST_PAIRS);
    let mut quiz = Quiz::new(pairs);
    if bytes.len().is_multiple_of(2) {
        quiz.rim = QuizRim::Answers;
    }
    let (outline, shape) = quiz.board(None, None).expect("one pair is enough for a board");
    let mut request = DesignRequest::new(outline, shape);
    request.quiz = Some(quiz);
    if let Ok(designed) = request.design(&Control::new().with_step_limit(100_000), drop) {
        let mut file = Vec::new();
        designed.write_file(&mut file).unwrap();
        same::assert_reads_back(&designed.document, &String::from_utf8(file).unwrap());
    }
});
