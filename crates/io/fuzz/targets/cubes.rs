//! Any bytes give cases whose colours have names, or a fault that can be shown.
#![no_main]

mod fault;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match rotamatch_io::cubes::read(bytes).into_vec() {
        Ok(cases) => cases.iter().for_each(|case| {
            let is_named = |&colour| !case.names().get(colour).is_empty();
            assert!(case.cubes().iter().flatten().all(is_named));
        }),
        Err(fault) => fault::check(&fault, bytes),
    }
});
