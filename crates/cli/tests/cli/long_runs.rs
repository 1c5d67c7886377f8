//! `--save`, `--from`, `--memory`, `--progress`, and `merge` of boards.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use rotamatch_core::Random;

use crate::{answer, command, json, quoted, run, transcript};

/// Every square in three colours, in a frame.
fn macmahon() -> String {
    let codes = (0..81).map(|code| [1, 3, 9, 27].map(|place| code / place % 3));
    let pieces = codes.filter(|piece| {
        (1..4).all(|turn| *piece <= [0, 1, 2, 3].map(|side| piece[(side + turn) % 4]))
    });
    let lines = pieces.map(|piece| piece.map(|label: u32| label.to_string()).join(" ") + "\n");
    format!("board: 6x4\nborder: 0\n{}", String::from_iter(lines))
}

fn unsolvable(salt: usize) -> String {
    let pieces =
        (0..100).map(|n| format!("{} {} {} {}\n", (n + salt) % 7, n * n % 11, n % 13, n * 5 % 17));
    format!("board: 10x10\nborder: none\n{}", String::from_iter(pieces))
}

#[test]
fn a_count_that_is_killed_again_and_again_is_exact() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("puzzle"), macmahon()).unwrap();
    let count = format!("tiles {} --families --json", quoted(&folder, "puzzle"));
    let saving = format!("{count} --save {}", quoted(&folder, "saved"));
    let saved = || fs::read_to_string(folder.path().join("saved")).unwrap_or_default();
    let random = &mut Random::new(1);
    let mut kills = 0;
    while kills < 8 && !saved().contains(r#""complete":true"#) {
        let before = saved();
        let threads = random.between(1, 3);
        let mut child = command(&format!("{saving} --threads {threads}"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        while saved() == before && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        std::thread::sleep(Duration::from_millis(random.below(20) as u64));
        child.kill().unwrap();
        kills += usize::from(!child.wait().unwrap().success());
    }
    assert!(kills > 0);
    let whole = answer(&count, "");
    assert_eq!((answer(&saving, ""), answer(&saving, "")), (whole.clone(), whole));
    assert_eq!(
        json(&answer(&format!("merge --json {}", quoted(&folder, "saved")), ""))["families"],
        13_328
    );
}

#[test]
fn a_file_of_another_search_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let save = format!("--save {}", quoted(&folder, "saved"));
    let pieces = "1 1 2 2\n".repeat(4);
    let refuses = |flags: &str, objection: &str| {
        let before = fs::read(&path).unwrap();
        let outcome = run(&format!("tiles {flags} {save}"), &pieces);
        assert!(outcome.status == 2 && outcome.stderr.contains(objection), "{}", outcome.stderr);
        assert_eq!(fs::read(&path).unwrap(), before);
    };
    answer(&format!("tiles --count {save}"), &pieces);
    refuses("--count --flip", "another puzzle");
    refuses("--count --shard 1/2", "another shard");
    refuses("--families", "without families");
    refuses("--best", "no board");
    answer(&format!("tiles --best --force {save}"), &pieces);
    refuses("--count", "no count");
    fs::write(
        &path,
        fs::read_to_string(&path).unwrap().replace(r#""version":1"#, r#""version":2"#),
    )
    .unwrap();
    refuses("--best", "later version");
}

#[test]
fn a_known_board_is_never_lost_and_the_best_of_several_is_picked() {
    let folder = tempfile::tempdir().unwrap();
    let [good, poor, other, puzzle] =
        ["good", "poor", "other", "puzzle"].map(|name| quoted(&folder, name));
    fs::write(folder.path().join("puzzle"), unsolvable(0)).unwrap();
    let best = |flags: &str, salt| {
        json(&run(&format!("tiles --best --json {flags}"), unsolvable(salt)).stdout)
    };
    let found = best(&format!("--time-limit 1 --save {good}"), 0);
    let hasty = best(&format!("--time-limit 0 --save {poor}"), 0);
    assert!(found["matched"].as_u64() > hasty["matched"].as_u64());
    for flag in ["--from", "--save"] {
        assert_eq!(
            best(&format!("--time-limit 0 {flag} {good}"), 0)["placements"],
            found["placements"]
        );
    }
    assert_eq!(run(&format!("tiles --best --from {good}"), unsolvable(1)).status, 2);

    best(&format!("--time-limit 0 --save {other}"), 1);
    for flags in [String::new(), format!("--puzzle {puzzle}")] {
        assert_eq!(
            json(&answer(&format!("merge --json {flags} {poor} {good}"), ""))["placements"],
            found["placements"]
        );
        let mixed = run(&format!("merge {flags} {other} {poor} {good}"), "");
        assert!(
            mixed.status == 1
                && mixed.stderr.trim_end().ends_with("other")
                && mixed.stdout.trim_end().ends_with("good")
        );
    }
}

#[test]
fn a_log_gets_lines_of_progress() {
    let log = run("tiles --best --progress --time-limit 2.5", unsolvable(0)).stderr;
    assert!(
        log.lines().any(|line| line.starts_with("progress: ")
            && line.contains(" steps: ")
            && line.contains("of 180 seams")),
        "{log}"
    );
}

#[test]
fn too_little_memory_is_an_error() {
    assert_snapshot!(transcript(
        2,
        &[
            ("too little", "tiles --best --memory 10M", b"1 2 3 4\n"),
            ("no size", "tiles --best --memory much", b"")
        ]
    ));
}

#[test]
fn a_formula_heeds_the_time_limit_and_no_solver_takes_its_start() {
    let pieces = "1 2 3 4\n".repeat(400);
    let stopped = run("tiles --cnf --time-limit 0", pieces);
    assert!(stopped.stderr.contains("stopped before") && !stopped.stdout.ends_with(" 0\n"));
}
