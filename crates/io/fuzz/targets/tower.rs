//! Any bytes give a fault that can be shown, or a set whose clean file reads back as itself.
#![no_main]

mod fault;

use rotamatch_io::cubes::FaceOrder;
use rotamatch_io::tower::{self, Document};

fn colours(set: &Document) -> Vec<&str> {
    set.cubes().iter().flatten().map(|&colour| set.case().names().get(colour)).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let faces = bytes.len().is_multiple_of(2).then_some(FaceOrder::USUAL[1]);
    match tower::clean(bytes, faces) {
        Ok(cleaned) => {
            let again = tower::open(cleaned.file.as_bytes(), None).expect(&cleaned.file);
            assert_eq!(colours(&again), colours(&cleaned.document), "{}", cleaned.file);
        }
        Err(fault) => fault::check(&fault, bytes),
    }
});
