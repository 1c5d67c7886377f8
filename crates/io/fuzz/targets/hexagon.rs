//! Any bytes give cases that are numbered in order, or a fault that can be shown.
#![no_main]

mod fault;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match rotamatch_io::hexagon::read(bytes).into_vec() {
        Ok(cases) => assert!((1..).zip(&cases).all(|(number, case)| case.number() == number)),
        Err(fault) => fault::check(&fault, bytes),
    }
});
