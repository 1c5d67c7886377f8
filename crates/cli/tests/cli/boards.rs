//! `--best`, `--verify` and `--url`.

use std::fs;

use crate::{answer, json, quoted, run, transcript};

const FRAMED: &str = "tiles fixtures/tiles/framed-4x4.txt";
const SPOILT: &str = include_str!("../../../../fixtures/tiles/one-typo.txt");

/// A puzzle file, and the arguments that name it.
fn on_disk(text: &str) -> (tempfile::NamedTempFile, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let arguments = format!("tiles '{}'", file.path().display());
    (file, arguments)
}

#[test]
fn the_best_board_marks_what_disagrees() {
    let runs =
        ["", "--explain", "--json", "--url"].map(|flag| format!("tiles --best --threads 1 {flag}"));
    assert_snapshot!(transcript(
        0,
        &runs.each_ref().map(|run| (&run[..], &run[..], SPOILT.as_bytes()))
    ));
    assert_eq!(
        answer("tiles --best --svg /dev/stdout", SPOILT).matches(r#"class="misfit""#).count(),
        1
    );
}

#[test]
fn every_answer_verifies_with_the_score_that_it_claims() {
    let files = fs::read_dir(crate::root().join("fixtures/tiles"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for file in files.filter(|file| !file.ends_with("sweep.jsonl")) {
        let puzzle = format!("tiles --threads 1 '{}'", file.display());
        let best = answer(&format!("{puzzle} --best --json"), "");
        let verdict = json(
            &run(&format!("{puzzle} --verify - --json"), format!("```json\n{best}```")).stdout,
        );
        assert_eq!(verdict["matched"], json(&best)["matched"]);
        assert_eq!(verdict["solution"], json(&best)["status"] == "solved");
        let link = run(&format!("{puzzle} --best --url"), "");
        if link.status == 0 {
            let bare = link.stdout.split("&board_pieces").next().unwrap();
            for link in [&link.stdout, bare] {
                assert_eq!(
                    json(&run(&format!("{puzzle} --verify - --json"), link).stdout),
                    verdict
                );
            }
        } else {
            assert!(link.stderr.contains("only square pieces"), "{}", link.stderr);
        }
    }
}

#[test]
fn a_stopped_search_keeps_its_board() {
    let pieces = (0..100).map(|n| format!("{} {} {} {}\n", n % 7, n * n % 11, n % 13, n * 5 % 17));
    let (_file, puzzle) =
        on_disk(&format!("board: 10x10\nborder: none\n{}", String::from_iter(pieces)));
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("best.json");
    let outcome =
        run(&format!("{puzzle} --best --json --time-limit 0.5 --save '{}'", saved.display()), "");
    let kept = json(&fs::read_to_string(&saved).unwrap());
    assert_eq!((outcome.status, &kept["placements"]), (3, &json(&outcome.stdout)["placements"]));
    let verdict = run(&format!("{puzzle} --json --verify -"), &outcome.stdout);
    assert_eq!(
        (verdict.status, &json(&verdict.stdout)["matched"]),
        (1, &json(&outcome.stdout)["matched"])
    );
}

#[test]
fn links_may_rename_their_motifs() {
    let link = answer(&format!("{FRAMED} --url"), "");
    let edges = link.split(['=', '&']).nth(7).unwrap();
    let renamed: String = edges
        .bytes()
        .map(|letter| b"aiqwemhpvdlgouckfntbjsr"[usize::from(letter - b'a')] as char)
        .collect();
    let verify = |order: &str| {
        answer(&format!("{FRAMED} --verify -"), format!("x?board_edges={renamed}{order}"))
            .contains("renaming")
    };
    assert_eq!([verify("&motifs_order=jef"), verify("")], [false, true]);
}

#[test]
fn faults_of_a_layout_are_named() {
    let report = |layout: &str| {
        let outcome = run("tiles fixtures/tiles/one-typo.txt --verify -", layout);
        // The puzzle's own warnings come first.
        let fault = outcome.stderr.find("error:").map_or("", |at| &outcome.stderr[at..]);
        format!("{layout}\nstatus {}\n{}{fault}\n", outcome.status, outcome.stdout)
    };
    assert_snapshot!(String::from_iter([
        "#board_edges=abcaaadbceaadaaf&board_pieces=001002003004",
        "#board_edges=abcaabcaaaaawwww&board_pieces=001002000004",
        "#board_w=3&board_edges=abcaaadbceaadaaf",
        "#board_edges=abca",
        "#board_edges=abcé",
        "#board_edges=abcaaadbceaadaaf&motifs_order=mine",
        r#"{"placements":[{"piece":9,"row":0,"col":0,"turn":0},{"piece":1,"row":0,"col":1,"turn":1,"edges":[]}]}"#,
        r#"{"placements":[{"piece":-1}]}"#,
        "",
    ].map(report)));
}

#[test]
fn every_board_of_a_file_is_verified() {
    let puzzle = "tiles fixtures/tiles/framed-4x4.txt";
    let link = answer(&format!("{puzzle} --url"), "");
    let line = answer(&format!("{puzzle} --json"), "");
    let (start, edges) = link.split_once("board_edges=").unwrap();
    let spoilt = format!("{start}board_edges=aaaa{}", &edges[4..]);
    for (boards, verdicts) in [
        (format!("{link}{spoilt}"), [true, false]),
        (format!("[{}]({})", spoilt.trim(), link.trim()), [false, true]),
        (format!("{line}{}", line.replacen("\"row\":0", "\"row\":9", 1)), [true, false]),
    ] {
        let outcome = run(&format!("{puzzle} --verify - --json"), boards);
        let found: Vec<_> =
            outcome.stdout.lines().map(|line| json(line)["solution"] == true).collect();
        assert_eq!((outcome.status, found), (1, verdicts.into()));
    }
}

#[test]
fn a_board_of_far_too_many_gaps_is_refused() {
    let rows = format!("row: xx\nrow: xx\n{}row: {}x\n", "row: .\n".repeat(400), ". ".repeat(400));
    let outcome = run("tiles --url", rows + &"1 1 1 1\n".repeat(5));
    assert!(
        outcome.status == 2 && outcome.stderr.contains("at most 100,000"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn a_saved_board_never_gets_worse() {
    let folder = tempfile::tempdir().unwrap();
    let puzzle = crate::tiles::loose_puzzle();
    let file = quoted(&folder, "best.json");
    let saved = || std::fs::read_to_string(folder.path().join("best.json")).unwrap();
    let own = "1 2 3 4\n1 1 1 1\n2 2 2 2\n3 3 4 4\n";
    let other = &puzzle;
    // The best board of these pieces, as a long run would have left it.
    run(&format!("tiles --best --save {file}"), own);
    let best = saved();
    let hurried = run(&format!("tiles --best --seed 5 --time-limit 0 --save {file}"), own);
    assert!(hurried.status != 2 && json(&saved())["matched"] == json(&best)["matched"]);
    let refused = run(&format!("tiles --best --time-limit 0.1 --save {file}"), other);
    assert!(refused.status == 2 && refused.stderr.contains("another puzzle"));

    let long = run(&format!("tiles --best --time-limit 1 --force --save {file}"), other);
    let before = saved();
    let short = run(&format!("tiles --best --json --time-limit 0.001 --save {file}"), other);
    let score = |text: &str| json(text)["matched"].as_u64();
    assert!(long.status != 2 && score(&saved()) == score(&before).max(score(&short.stdout)));
}

#[test]
fn a_score_that_the_viewer_counts_otherwise_is_pointed_out() {
    let script = "printf 'board: 2x1\\nborder: 0\\n0 0 0 0\\n0 0 0 0\\n' > grey
        rotamatch tiles grey --json > board; rotamatch tiles grey --verify board 2>&1";
    let said = crate::streams::in_shell(script);
    assert!(said.contains("the viewer would count 0 matched seams and not 1"), "{said}");
}
