//! Every usual way to save a file reads like the clean file, however the bytes arrive.

use std::io::{self, Read};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rotamatch_io::contest::{Generator, Problem, Recipe};
use rotamatch_io::{cubes, hexagon, tiles};

const CUBES: &str = "2\nred green blue blue sky-blue cornflower-blue\nblue red red red green cornflower-blue\n1\na b c d e f\n0\n";
const HEXAGON: &str = "2\n\
    1 2 3 4 5 6 2 3 4 5 6 1 6 5 4 3 2 1 1 3 5 2 4 6 2 4 6 1 3 5 3 2 1 6 5 4 1 6 2 5 3 4\n\
    1 6 2 5 3 4 3 2 1 6 5 4 2 4 6 1 3 5 1 3 5 2 4 6 6 5 4 3 2 1 2 3 4 5 6 1 1 2 3 4 5 6\n";
const TILES: &str =
    "board: 2x2\npair: head tail\nhint: 1 0 0\n1 head -2 2\n2 -2 1 1\n1 2 tail -2\n2 1 -1 1\n";

/// Hands over at most this many bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

/// What a parser made of a file, in a form that can be compared.
type Reading = fn(Trickle) -> Result<String, String>;

fn read_cubes(source: Trickle) -> Result<String, String> {
    let cases = cubes::read(source).into_vec().map_err(|fault| fault.to_string())?;
    let names = |case: &cubes::Case| {
        case.cubes()
            .iter()
            .flatten()
            .map(|&colour| (colour, case.names().get(colour).to_owned()))
            .collect::<Vec<_>>()
    };
    Ok(format!("{:?}", cases.iter().map(names).collect::<Vec<_>>()))
}

fn read_hexagon(source: Trickle) -> Result<String, String> {
    hexagon::read(source)
        .into_vec()
        .map(|cases| format!("{cases:?}"))
        .map_err(|fault| fault.to_string())
}

fn read_tiles(source: Trickle) -> Result<String, String> {
    tiles::read(source, &tiles::Options::default())
        .map(|document| format!("{:?}", document.puzzle()))
        .map_err(|fault| fault.to_string())
}

const FORMATS: [(&str, Reading); 3] =
    [(CUBES, read_cubes), (HEXAGON, read_hexagon), (TILES, read_tiles)];

fn spellings(clean: &str) -> Vec<(&'static str, Vec<u8>)> {
    let lines = |edit: &dyn Fn(&str) -> String| {
        clean.lines().map(|line| edit(line) + "\n").collect::<String>()
    };
    let utf16 =
        |text: String, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let texts = [
        ("CRLF", clean.replace('\n', "\r\n")),
        ("CR", clean.replace('\n', "\r")),
        ("byte-order mark", format!("\u{feff}{clean}")),
        ("no final line end", clean.trim_end().to_owned()),
        ("Ctrl-Z", format!("{clean}\x1a")),
        ("Ctrl-Z on the last line", format!("{}\x1a", clean.trim_end())),
        ("tabs", clean.replace(' ', "\t")),
        ("commas", clean.replace(' ', ",")),
        ("commas and blanks", clean.replace(' ', ", ")),
        ("semicolons", clean.replace(' ', ";")),
        ("no-break spaces", clean.replace(' ', "\u{a0}")),
        ("quoted cells", lines(&|line| format!("\"{}\"", line.replace(' ', "\",\"")))),
        ("quoted lines", lines(&|line| format!("\"{line}\""))),
        ("padded rows", lines(&|line| line.replace(' ', ",") + ",,\"\",")),
        ("blank lines", format!("\n \n{}", clean.replace('\n', "\n\n,,,\n"))),
        ("blanks at both ends", lines(&|line| format!("  {line} \t"))),
        (
            "comments",
            format!("# 3 things\n#123\n{}", lines(&|line| format!("{line} # 1 2 3\n#bad idea"))),
        ),
        ("a very long comment", lines(&|line| format!("{line} #{}", " \"1".repeat(9000)))),
        ("a title", format!("Sample Input\n{clean}")),
        ("a Markdown fence", format!("```text\n{clean}```\n")),
    ];
    let mut all: Vec<_> = texts.into_iter().map(|(name, text)| (name, text.into_bytes())).collect();
    all.push((
        "UTF-16 from PowerShell",
        utf16(format!("\u{feff}{}", clean.replace('\n', "\r\n")), u16::to_le_bytes),
    ));
    all.push(("UTF-16, big-endian", utf16(format!("\u{feff}{clean}"), u16::to_be_bytes)));
    all
}

fn assert_reads_like(clean: &str, spelled: &[u8], read: Reading, name: &str) {
    let expected = read(Trickle(clean.as_bytes(), usize::MAX)).unwrap();
    for chunk in [1, 7, usize::MAX] {
        assert_eq!(
            read(Trickle(spelled, chunk)).as_ref(),
            Ok(&expected),
            "{name}, {chunk} bytes at a time"
        );
    }
}

#[test]
fn every_spelling_reads_like_the_clean_file() {
    for (clean, read) in FORMATS {
        for (name, spelled) in spellings(clean) {
            assert_reads_like(clean, &spelled, read, name);
        }
    }
}

#[test]
fn a_judge_file_of_any_length_may_be_one_line() {
    for (problem, read) in
        [(Problem::Cubes, read_cubes as Reading), (Problem::Hexagon, read_hexagon)]
    {
        for cases in [2, 900] {
            let mut clean = Vec::new();
            Generator::new(problem, &Recipe::default(), 1)
                .unwrap()
                .write(&mut clean, cases)
                .unwrap();
            let clean = String::from_utf8(clean).unwrap();
            let line = clean.trim_end().replace('\n', " ");
            for spelled in [
                line.clone(),
                line.replace(' ', "\u{a0}"),
                format!("\"{}\"", line.replace(' ', "\", \"")),
            ] {
                assert_reads_like(&clean, spelled.as_bytes(), read, "one line");
            }
        }
    }
}

#[test]
fn the_closing_zero_may_be_missing() {
    assert_reads_like(CUBES, CUBES.trim_end_matches("0\n").as_bytes(), read_cubes, "no 0");
}

#[test]
fn a_hexagon_case_may_have_a_line_for_each_piece() {
    let (count, cases) = HEXAGON.split_at(2);
    let pieces: String = cases
        .as_bytes()
        .chunks(12)
        .map(|piece| format!("{}\n", str::from_utf8(piece).unwrap().trim()))
        .collect();
    assert_reads_like(HEXAGON, format!("{count}{pieces}").as_bytes(), read_hexagon, "wrapped");
}

fn colours_of(cube_lines: &[u8]) -> Vec<u32> {
    let case = &cubes::read(&[b"2\n", cube_lines].concat()[..]).into_vec().unwrap()[0];
    case.cubes().as_flattened().to_vec()
}

#[test]
fn names_are_equal_in_any_letter_case_and_script() {
    let twins = [
        "Red CORNFLOWER-BLUE Грязный STRAẞE café ΣΟΦΟΣ\nred Cornflower-Blue гРЯЗНЫЙ straße cafe\u{301} σοφος\n",
        "1 2 0 -1 3.5 42\n1 2 0 -1 3.5 42\n",
        "#ff0000 #00FF00 #00f 赤 أحمر c#\n#FF0000 #00ff00 #00F 赤 أحمر C# # remark\n",
        "#f00 \"light blue\" \"a,b\" \"5\"\"\" xx yy\n#F00,\"Light Blue\",\"a,b\",5\",XX,YY\n",
        "❤️ Ｒｅｄ ﬁg ｶﾞ é b\n❤ red fig ガ e\u{301} ｂ\n",
    ];
    for lines in twins {
        assert_eq!(colours_of(lines.as_bytes()), [0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5], "{lines}");
    }
}

#[test]
fn names_that_a_reader_tells_apart_stay_apart() {
    let lines = "Maße Masse 2² 22 ① 1\nH₂O H2O sarı sari ™ tm\n";
    assert_eq!(colours_of(lines.as_bytes()), (0..12).collect::<Vec<_>>());
    for line in lines.lines() {
        let document = tiles::read(line.as_bytes(), &tiles::Options::default()).unwrap();
        assert_eq!(document.puzzle().pieces(), [[0, 1, 2, 3, 4, 5]]);
    }
}

#[test]
fn names_that_differ_only_late_are_different() {
    let long = "n".repeat(255);
    let lines = format!("abcdefg abcdefgh abcdefghi abcdefghj {long}a {long}b\n^ ~ @ ` 1 01\n");
    assert_eq!(colours_of(lines.as_bytes()), (0..12).collect::<Vec<_>>());
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(6124), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damage_never_panics_and_chunks_never_change_a_verdict(
        format in 0..3usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&b"\0\n\r \",#:-019aZ\xa0\xc3\xff\x1a"[..]), 0..3u8), 1..5),
    ) {
        let (clean, read) = FORMATS[format];
        let mut bytes = clean.as_bytes().to_vec();
        for (at, byte, edit) in edits {
            let at = at.index(bytes.len());
            match edit {
                0 => bytes[at] = byte,
                1 => bytes.insert(at, byte),
                _ => drop(bytes.remove(at)),
            }
        }
        prop_assert_eq!(read(Trickle(&bytes, 3)), read(Trickle(&bytes, usize::MAX)));
    }
}

#[test]
fn the_iterator_yields_the_cases_before_a_fault_and_then_ends() {
    let outcomes: Vec<_> = cubes::read(&b"1\na b c d e f\n2\na b\n1\na b c d e f\n"[..])
        .map(|case| case.is_ok())
        .collect();
    assert_eq!(outcomes, [true, false]);
}
