//! Frames, spare pieces and uniform borders, the four counts, and `--cnf`.

use crate::{answer, json, quoted, transcript};

const PAIR: &str = "board: 2x1\na b c d\nb a a a\n";

#[test]
fn answers() {
    let framed = format!("frame: d . . . . .\n{PAIR}");
    let spare = format!("{PAIR}x y z z\n");
    assert_snapshot!(transcript(
        0,
        &[
            ("a frame", "tiles", framed.as_bytes()),
            ("its rules", "tiles --count --json", framed.as_bytes()),
            (
                "a pasted frame",
                "tiles --clean",
                br#"{"frame": [1, null, 2, 1], "pieces": [[1, 2, 2, 1]]}"#
            ),
            (
                "a frame that asks too much",
                "tiles",
                format!("frame: d d . . . .\n{PAIR}").as_bytes()
            ),
            ("a spare piece", "tiles --spare --explain", spare.as_bytes()),
            ("as JSON", "tiles --spare --json", spare.as_bytes()),
            (
                "a uniform border",
                "tiles --uniform-border --count --spare --board 1x1",
                b"a a a a\nb b b b\na b a b\n"
            ),
            ("too few of any label", "tiles --uniform-border", PAIR.as_bytes()),
            ("a formula", "tiles --cnf --border a", b"board: 2x1\na b a a\nb a a a\n"),
        ]
    ));
}

#[test]
fn faults() {
    assert_snapshot!(transcript(
        2,
        &[
            ("a short frame", "tiles", format!("frame: d . .\n{PAIR}").as_bytes()),
            (
                "a frame against the border",
                "tiles --border a",
                format!("frame: d . . . . .\n{PAIR}").as_bytes()
            ),
            ("a piece too many", "tiles", format!("{PAIR}x y z z\n").as_bytes()),
            (
                "too large a formula",
                "tiles --cnf --match same --border none",
                "1 2 3 4\n".repeat(1024).as_bytes()
            ),
        ]
    ));
}

#[test]
fn arrangements_keep_every_digit_through_shards() {
    let count = |flags: &str| answer(&format!("tiles --count {flags}"), "1 1 1 1\n".repeat(400));
    let whole = count("--families");
    // 400! times 4 to the power of 400.
    assert_eq!(whole.lines().nth(2).map(str::len), Some("arrangements: ".len() + 1110));
    let shards = ["1/2", "2/2"].map(|shard| count(&format!("--families --json --shard {shard}")));
    assert_eq!(answer("merge -", shards.concat()), whole);
}

#[test]
fn designs_under_each_rule_are_unique_and_printed() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, task) in [
        ("--frame --board triangle:3 --match halves", "Fill the frame"),
        ("--spares 2", "2 pieces will be left over"),
        ("--uniform-border", "one and the same thing"),
    ] {
        let file =
            answer(&format!("generate tiles {flags} --svg {}", quoted(&folder, "sheet.svg")), "");
        assert_eq!(json(&answer("tiles --count --json", &file))["distinct"], 1);
        assert_eq!(
            answer(file.lines().next().unwrap().trim_start_matches("# rotamatch "), ""),
            file
        );
        let sheet = std::fs::read_to_string(folder.path().join("sheet.svg")).unwrap();
        let drawing = roxmltree::Document::parse(&sheet).unwrap();
        let lines = drawing
            .descendants()
            .filter(|node| node.has_tag_name("text"))
            .filter_map(|node| node.text());
        assert!(lines.into_iter().collect::<Vec<_>>().join(" ").contains(task), "{task}");
    }
}
