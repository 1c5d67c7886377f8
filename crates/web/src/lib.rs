//! The page's binding. A worker hands one request to [`run`], which posts events until it is done.
//! The page stops a search by ending its worker, so each result is posted as soon as it is known.
//! `page/protocol.ts` has the same types in TypeScript.

mod cubes;
mod event;
mod hexagon;
mod judge;
mod make;
mod tiles;

use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

use event::{Fault, Outcome, post};

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "camelCase")]
enum Request {
    Decode { most: usize },
    Cubes { case: usize },
    Hexagon { case: usize },
    Tiles { task: tiles::Task },
    Draw { layout: String, laid: usize },
    Design(make::Order),
    Print(make::PrintJob),
}

/// Carries out `request`, which is JSON, on `file`.
#[wasm_bindgen]
pub fn run(request: &str, file: &[u8]) {
    if let Err(fault) = dispatch(request, file) {
        post("fault", fault);
    }
}

fn dispatch(request: &str, file: &[u8]) -> Outcome {
    match serde_json::from_str(request).map_err(Fault::new)? {
        Request::Decode { most } => {
            post("text", rotamatch_io::read_text(file, most)?);
            Ok(())
        }
        Request::Cubes { case } => cubes::solve(file, case),
        Request::Hexagon { case } => hexagon::solve(file, case),
        Request::Tiles { task } => tiles::search(file, task),
        Request::Draw { layout, laid } => tiles::draw(file, &layout, laid),
        Request::Design(order) => make::design(&order),
        Request::Print(job) => make::print(file, &job),
    }
}
