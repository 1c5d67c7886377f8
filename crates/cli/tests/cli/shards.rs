//! `--shard` and `merge`.

use std::fs;

use crate::{answer, command, json, run};

const PIECES: &str = "1 1 1 2\n1 1 2 2\n1 2 1 2\n1 2 2 2\n";

fn shard(flags: &str) -> String {
    answer(&format!("tiles --board 4x3 --count --json {flags}"), PIECES.repeat(3))
}

/// The status, the notes and the JSON of merging these files.
fn merged(files: &[&str]) -> (i32, String, serde_json::Value) {
    let folder = tempfile::tempdir().unwrap();
    let names: Vec<_> = (1..=files.len()).map(|number| format!("{number}.json")).collect();
    for (name, text) in names.iter().zip(files) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let output = command(&format!("merge --json {}", names.join(" ")))
        .current_dir(&folder)
        .output()
        .unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), stderr, json(&stdout))
}

#[test]
fn all_shards_make_the_whole_count() {
    let parts = [1, 2, 3].map(|index| shard(&format!("--shard {index}/3")));
    let whole = json(&shard(""));
    assert_eq!((&json(&parts[1])["shard"], &json(&parts[1])["shards"]), (&2.into(), &3.into()));
    let (status, notes, total) = merged(&[&parts[2], &(parts[0].clone() + &parts[1])]);
    assert_eq!((status, &notes[..]), (0, ""));
    assert!(["pictures", "distinct", "complete"].iter().all(|field| total[field] == whole[field]));
    assert_eq!(
        answer("merge -", parts.concat()),
        answer("tiles --board 4x3 --count", PIECES.repeat(3))
    );
}

#[test]
fn a_short_or_wrong_total_is_never_complete() {
    let [one, two, three] = &[1, 2, 3].map(|index| shard(&format!("--shard {index}/3")));
    let stopped =
        &run("tiles --board 4x3 --count --json --shard 2/3 --time-limit 0", PIECES.repeat(3))
            .stdout
            .replace("true", "false")
            .replace("checksum", "unchecked");
    let cases: [(&[&str], i32, &str); 11] = [
        (&[one, three], 3, "missing: shard 2 of 3"),
        (&[one, "", three], 3, "empty or cut off: 2.json"),
        (&[one, &two[..20], three], 3, "empty or cut off: 2.json"),
        (&[one, stopped, three], 3, "unfinished: shard 2 of 3"),
        (&[one, two, two, three], 1, "repeated, and counted once: shard 2"),
        (&[one, &shard("--shard 2/3 --flip"), three], 1, "shards: 2.json"),
        (&[one, &shard("--shard 2/4"), three], 1, "shards: 2.json"),
        (&[one, two, three, "{\"status\":\"solved\"}"], 1, "shards: 4.json"),
        (&[one, &two.replace(r#""pictures":"#, r#""pictures":1"#), three], 1, "damaged: 2.json"),
        (
            &[
                one,
                &two.replace("checksum", "none").replace(r#""distinct":"#, r#""distinct":99"#),
                three,
            ],
            1,
            "damaged",
        ),
        (&[""], 3, "empty"),
    ];
    for (files, expected, note) in cases {
        let (status, notes, total) = merged(files);
        assert!(
            status == expected && notes.contains(note) && total["complete"] == false,
            "{note}: {notes}"
        );
    }
    assert_eq!(merged(&[one, two, two, three]).2["pictures"], json(&shard(""))["pictures"]);
}

#[test]
fn a_shard_that_powershell_saved_is_read() {
    let saved = format!("\u{feff}{}", shard("--shard 1/1").replace('\n', "\r\n"));
    let bytes: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(json(&answer("merge --json -", bytes))["pictures"], json(&shard(""))["pictures"]);
}

#[test]
fn the_shards_of_an_earlier_release_still_belong_to_their_puzzle() {
    let released = r#"{"pictures":4,"distinct":1,"complete":true,"shard":1,"shards":1,"fingerprint":"ff90026b7270419a"}"#;
    let merge = |flags: &str| {
        run(&format!("merge - --puzzle fixtures/tiles/framed-4x4.txt {flags}"), released).status
    };
    assert_eq!((merge(""), merge("--flip")), (0, 1));
}
