//! Any bytes give cubes whose colours have names, or a fault that can be shown.
#![no_main]

mod fault;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match rotamatch_io::tower::read(bytes, None) {
        Ok(set) => assert!(set.cubes().iter().flatten().all(|&colour| !set.names().get(colour).is_empty())),
        Err(fault) => fault::check(&fault, bytes),
    }
});
