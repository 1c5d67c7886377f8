//! What goes back to the page.

use std::fmt::Display;
use std::io;
use std::ops::ControlFlow::Continue;
use std::time::Duration;

use rotamatch_core::{Control, Progress};
use rotamatch_io::Diagnostic;
use serde::Serialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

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

pub(crate) fn post(kind: &str, value: impl Serialize) {
    post_message(&json!({ "kind": kind, "value": value }).to_string());
}

#[derive(Serialize)]
pub(crate) struct Fault {
    message: String,
    /// The line and the column.
    position: Option<(u64, u64)>,
    help: Vec<String>,
}

impl Fault {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), position: None, help: Vec::new() }
    }
}

impl From<Diagnostic> for Fault {
    fn from(fault: Diagnostic) -> Self {
        let expected = fault.expectation().map(|expected| format!("expected {expected}"));
        let help = expected
            .into_iter()
            .chain(fault.reading().map(|reading| format!("read {reading}")))
            .chain(fault.advice().map(str::to_owned))
            .collect();
        Self { message: fault.message().to_owned(), position: fault.position(), help }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::new(error)
    }
}

/// A result as the page shows it.
#[derive(Default, Serialize)]
pub(crate) struct Answer {
    pub(crate) headline: String,
    /// Whether there is a solution; `None` until that is proven.
    pub(crate) solved: Option<bool>,
    pub(crate) notes: Vec<String>,
    pub(crate) svg: Option<String>,
    pub(crate) explanation: Option<String>,
    /// What the command prints with `--json`.
    pub(crate) json: String,
    /// An instruction for each piece of a board.
    pub(crate) steps: Vec<String>,
    /// Other readings of the file that have a solution, as keys and values.
    pub(crate) offers: Vec<Vec<(&'static str, String)>>,
}

pub(crate) fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    match write(&mut bytes) {
        Ok(()) => String::from_utf8_lossy(&bytes).into_owned(),
        Err(error) => error.to_string(),
    }
}

pub(crate) fn warning(warning: &Diagnostic) -> Value {
    json!({ "message": warning.message(), "position": warning.position(), "help": Vec::from_iter(warning.advice()) })
}

/// A handle that posts what `describe` makes of the progress: a text, and the fraction done.
pub(crate) fn watched(
    describe: impl Fn(Progress, Duration) -> (String, Option<f64>) + Send + 'static,
) -> Control {
    let start = now();
    let mut last = start;
    Control::new().with_watcher(move |progress| {
        if now() - last >= PAUSE {
            last = now();
            let (text, fraction) =
                describe(progress, Duration::from_secs_f64((last - start) / 1000.0));
            post("progress", json!({ "text": text, "fraction": fraction }));
        }
        Continue(())
    })
}
