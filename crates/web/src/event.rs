//! Posting events from a worker.

use std::io;
use std::ops::ControlFlow::Continue;
use std::time::Duration;

use rotamatch_core::Control;
use rotamatch_io::ProgressLine;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::message::{Event, Fault};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: &str);
    #[wasm_bindgen(js_namespace = performance)]
    pub(crate) fn now() -> f64;
}

/// Milliseconds between reports of progress.
pub(crate) const PAUSE: f64 = 120.0;

pub(crate) type Outcome<T = ()> = Result<T, Fault>;

pub(crate) fn post(event: &Event) {
    post_message(&serde_json::to_string(event).unwrap_or_default());
}

pub(crate) fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    match write(&mut bytes) {
        Ok(()) => String::from_utf8_lossy(&bytes).into_owned(),
        Err(error) => error.to_string(),
    }
}

/// A handle that posts what `describe` makes of the progress.
pub(crate) fn watched(
    describe: impl Fn(&Control, Duration) -> ProgressLine + Send + 'static,
) -> Control {
    let start = now();
    let mut last = start;
    Control::new().with_watcher(move |control| {
        if now() - last >= PAUSE {
            last = now();
            let ProgressLine { text, fraction } =
                describe(control, Duration::from_secs_f64((last - start) / 1000.0));
            post(&Event::Progress { text, fraction });
        }
        Continue(())
    })
}
