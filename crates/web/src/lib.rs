//! The page's binding. The page itself makes the quick calls, so that what it shows always follows
//! from its text. A search is a job for a worker, which the page stops by ending it; so each result
//! is posted as soon as it is known.

mod cubes;
mod event;
mod hexagon;
mod judge;
mod make;
mod message;
mod photo;
mod print;
mod tiles;
mod tower;

use rotamatch_io::Swatch;
use wasm_bindgen::prelude::wasm_bindgen;

use event::{Outcome, post};
use judge::File;
#[cfg(feature = "ts-rs")]
pub use message::typescript;
use message::{Call, Event, Fault, Job, Puzzle, Reply, Task};

/// The reply to a call. Both are JSON.
#[wasm_bindgen]
pub fn call(call: &str) -> String {
    serde_json::to_string(&reply(call).unwrap_or_else(Reply::Fault)).unwrap_or_default()
}

/// Carries out `job`, which is JSON, and posts events until it is done. `pixels` are those of its picture, if it
/// has one.
#[wasm_bindgen]
pub fn run(job: &str, pixels: &[u8]) {
    if let Err(fault) = work(job, pixels) {
        post(&Event::Fault(fault));
    }
    post(&Event::Done);
}

/// A file's bytes as text.
///
/// # Errors
/// With the reason why they are none.
#[wasm_bindgen]
pub fn decode(file: &[u8], most: usize) -> Result<String, String> {
    rotamatch_io::read_text(file, most).map_err(|fault| {
        [fault.message()].into_iter().chain(fault.advice()).collect::<Vec<_>>().join("; ")
    })
}

fn reply(call: &str) -> Outcome<Reply> {
    Ok(match serde_json::from_str(call).map_err(Fault::new)? {
        Call::ReadTiles(input) => Reply::ReadTiles(Box::new(tiles::model(&input)?)),
        Call::WriteDeck(deck) => Reply::WriteDeck(deck.to_file()?),
        Call::StateRules { puzzle: Puzzle::Tiles, text, lines } => {
            Reply::StateRules(tiles::state_rules(&text, &lines)?)
        }
        Call::StateRules { text, lines, .. } => {
            Reply::StateRules(rotamatch_io::tiles::with_rules(&text, &lines))
        }
        Call::Clean { puzzle: Puzzle::Tower, text } => {
            Reply::Clean(rotamatch_io::tower::clean(text.as_bytes(), None)?.file)
        }
        Call::Clean { text, .. } => Reply::Clean(tiles::clean(&text)?),
        Call::CountCells { board, sides } => Reply::CountCells(make::cells(&board, sides)?),
        Call::DrawBoard { input, layout } => Reply::DrawBoard(tiles::draw(&input, &layout)?),
        Call::ScoreBoard { input, layout } => {
            Reply::ScoreBoard(Box::new(tiles::score(&input, &layout)?))
        }
        Call::ReadCase { puzzle: Puzzle::Cubes, input } => {
            Reply::ReadCase(cubes::model(cubes::open(&input)?, &input, cubes::MOST_SHOWN))
        }
        Call::ReadCase { puzzle: Puzzle::Tower, input } => Reply::ReadCase(cubes::model(
            File::of(tower::open(&input)?.case().clone()),
            &input,
            usize::MAX,
        )),
        Call::ReadCase { input, .. } => Reply::ReadCase(hexagon::model(&input)?),
        Call::EditCase { puzzle, input, changes } => {
            let edit = match puzzle {
                Puzzle::Cubes => rotamatch_io::cubes::edit,
                Puzzle::Tower => {
                    |file: &str, _, changes: &[_]| rotamatch_io::tower::edit(file, changes)
                }
                _ => rotamatch_io::hexagon::edit,
            };
            Reply::EditCase(edit(&input.text, input.case as u64 + 1, &changes)?)
        }
        Call::Colour { name, palette, renames } => {
            Reply::Colour(Swatch::new(&name, &palette, renames.as_ref()))
        }
        Call::Rotations(()) => Reply::Rotations(cubes::rotations()),
        Call::ReadWords(list) => Reply::ReadWords(rotamatch_io::tiles::read_words(&list)),
        Call::WriteWords(words) => {
            Reply::WriteWords(rotamatch_io::tiles::write_words(&words, ", "))
        }
        Call::SplitPairs(list) => Reply::SplitPairs(rotamatch_io::tiles::split_pairs(&list)?),
        Call::ChooseBoard(order) => Reply::ChooseBoard(make::choose_board(&order)?),
        Call::Print { puzzle, input, side_mm, low_ink, key } => {
            let mut printing = rotamatch_io::Printing::new(side_mm);
            printing.low_ink = low_ink;
            Reply::Print(print::print(puzzle, &input, printing, key.as_ref())?)
        }
    })
}

fn work(job: &str, pixels: &[u8]) -> Outcome {
    match serde_json::from_str(job).map_err(Fault::new)? {
        Job::Case { puzzle: Puzzle::Cubes, input } => cubes::solve(&input),
        Job::Case { puzzle: Puzzle::Tower, input } => tower::ask(&input, Task::Solve),
        Job::Case { input, .. } => hexagon::solve(&input),
        Job::Output { puzzle: Puzzle::Cubes, text } => cubes::output(&text),
        Job::Output { text, .. } => hexagon::output(&text),
        Job::Tiles { input, task } => tiles::search(&input, task),
        Job::Best { input, seed } => tiles::best(&input, seed),
        Job::Tower { input, task } => tower::ask(&input, task),
        Job::DesignTower { cubes, seed } => tower::design(cubes, seed),
        Job::GuessCorners { width } => photo::guess_corners(width, pixels),
        Job::ReadPhoto { width, block } => photo::read(width, pixels, &block),
        Job::Design(order) => make::design(&order),
    }
}
