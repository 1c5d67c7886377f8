//! A stored figure is never believed if one byte of its file has changed.

use std::ops::ControlFlow::Continue;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rotamatch_core::Control;
use rotamatch_core::tiles::{Attempt, Scope};
use rotamatch_io::tiles::{self, Document, Merger, Mode, Options, Question};
use serde_json::Value;

static PUZZLE: LazyLock<Document> = LazyLock::new(|| {
    let file = format!("board: 4x2\n{}", "1 1 1 2\n1 1 2 2\n1 2 1 2\n1 2 2 2\n".repeat(2));
    tiles::read(file.as_bytes(), &Options::default()).unwrap()
});

fn question(mode: Mode, shard: Option<Scope>) -> Question {
    let mut question = Question::default();
    question.mode = mode;
    question.shard = shard;
    question
}

/// What is saved on the way from `saved`, and at the end; or the refusal.
fn saves(mut question: Question, saved: &str) -> Result<Vec<String>, String> {
    question.resume(saved, &PUZZLE)?;
    let mut saves = Vec::new();
    let mut save = |report: &tiles::Report| {
        let mut line = Vec::new();
        report.write_saved(&mut line).unwrap();
        saves.push(String::from_utf8(line).unwrap());
        Continue(())
    };
    let report = tiles::ask(&PUZZLE, &question, &Control::new(), &mut save);
    let _ = save(&report.map_err(|error| error.to_string())?);
    Ok(saves)
}

fn count(saved: &str) -> Result<Vec<String>, String> {
    saves(question(Mode::Count(None), None), saved)
}

static COUNT: LazyLock<Vec<String>> = LazyLock::new(|| count("").unwrap());
static SHARDS: LazyLock<[String; 2]> = LazyLock::new(|| {
    [1, 2].map(|shard| {
        saves(question(Mode::Count(None), Scope::shard(shard, 2)), "").unwrap().pop().unwrap()
    })
});
static BOARD: LazyLock<String> = LazyLock::new(|| {
    saves(question(Mode::Best(Attempt::new(1)), None), "").unwrap().pop().unwrap()
});

fn json(line: &str) -> Value {
    serde_json::from_str(line).unwrap()
}

fn changed(line: &str, at: prop::sample::Index, byte: u8) -> String {
    let mut bytes = line.as_bytes().to_vec();
    *at.get_mut(&mut bytes) = byte;
    String::from_utf8_lossy(&bytes).into_owned()
}

fn merger(files: &[&str]) -> Merger {
    let mut merger = Merger::default();
    for file in files {
        // A file that is no text is refused.
        let _ = merger.add("file", file.as_bytes());
    }
    merger
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(600) })]

    #[test]
    fn one_changed_byte_gives_a_refusal_or_the_right_figure(
        at: prop::sample::Index,
        byte in prop_oneof![b'0'..=b'9', any::<u8>()],
    ) {
        let whole = json(COUNT.last().unwrap());
        if let Ok(resumed) = count(&changed(&COUNT[0], at, byte)) {
            prop_assert_eq!(&json(resumed.last().unwrap()), &whole);
        }
        let total = merger(&[&SHARDS[0], &changed(&SHARDS[1], at, byte)]).total(None).figures;
        prop_assert!(!total.complete || whole["pictures"] == total.pictures as u64);
        prop_assert!(!total.complete || whole["distinct"] == total.distinct as u64);
        let winner = merger(&[&changed(&BOARD, at, byte)]).winner(None);
        if let Some(tiles::WinningBoard { line, .. }) = winner.and_then(|winner| winner.board) {
            for key in ["matched", "seams", "optimal", "placements"] {
                prop_assert_eq!(&json(&line)[key], &json(&BOARD)[key]);
            }
        }
    }
}

#[test]
fn a_count_without_a_checksum_gets_the_checks_that_its_figures_allow() {
    let mut released = json(&COUNT[0]);
    released.as_object_mut().unwrap().remove("checksum");
    assert_eq!(count(&released.to_string()).unwrap().last(), COUNT.last());
    let damages = [
        ("done", "[[0,943000]]"),
        ("done", "[[0,1],[1,1]]"),
        ("done", "[[4294967296,4294967297]]"),
        ("done", "[]"),
        ("pictures", "18446744073709551615"),
        ("distinct", "0"),
        ("arrangements", "7"),
    ];
    for (key, value) in damages {
        let mut damaged = released.clone();
        damaged[key] = json(value);
        assert!(count(&damaged.to_string()).unwrap_err().contains("damaged"), "{key}: {value}");
    }
}

#[test]
fn a_tool_may_respell_a_saved_file() {
    let respelled = serde_json::to_string_pretty(&json(&COUNT[0])).unwrap();
    assert_eq!(count(&respelled).unwrap().last(), COUNT.last());
}

#[test]
fn boards_of_other_rules_do_not_compete() {
    let other = BOARD.replace(r#""uniform-border":false"#, r#""uniform-border":true"#);
    let winner = merger(&[&BOARD, &other.replace("checksum", "unchecked"), &BOARD]).winner(None);
    assert_eq!(winner.unwrap().foreign.len(), 1);
}
