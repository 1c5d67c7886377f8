//! `--each`: a puzzle to a line.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use rotamatch_core::Random;

use crate::{answer, command, json, run, transcript};

const STATED: &str = "--board 2x2 --match sign --border none";
const TWO: &str = "[[1,2,-1,-2],[1,2,-1,-2],[1,2,-1,-2],[1,2,-1,-2]]\n\n# none\n[[1,1,1,1],[1,1,1,1],[1,1,1,1],[1,1,2,2]]\n";
const CUBES: &str = r#"[["R","R","B","Y","R","G"],["Y","G","R","B","G","B"],["G","R","R","Y","B","Y"],["R","Y","G","Y","B","G"]]"#;

#[test]
fn answers() {
    let flags = [
        "",
        "--json",
        "--count",
        "--families --json",
        "--count --limit 2",
        "--limit 2",
        "--limit 1 --json",
        "--rate",
    ];
    let arguments = flags.map(|flags| format!("tiles --each {STATED} {flags}"));
    let mut runs: Vec<(&str, &str, &[u8])> =
        arguments.iter().map(|arguments| ("stated rules", &**arguments, TWO.as_bytes())).collect();
    let guessed = TWO.repeat(2);
    let keyed = br#"{"board": "2x1", "match": "same", "border": "none", "pieces": [["a","b","c","d"],["b","e","f","g"]]}"#;
    let sets = format!("{CUBES}\n[[1,1,1,1,1,1],[1,1,1,1,1,1]]\n");
    runs.extend([
        ("guessed rules", "tiles --each --count --json", guessed.as_bytes()),
        ("an object", "tiles --each --count --json", keyed),
        ("towers", "tower --each --faces FRUDLB", sets.as_bytes()),
        ("their lists", "tower --each --faces FRUDLB --limit 2 --json", sets.as_bytes()),
        ("their obstacles", "tower --each --faces FRUDLB --obstacle", sets.as_bytes()),
        ("their counts", "tower --each --faces FRUDLB --count --json", sets.as_bytes()),
    ]);
    assert_snapshot!(transcript(0, &runs));
}

#[test]
fn errors() {
    let each = format!("tiles --each --count {STATED}");
    let short = format!("{TWO}[[1,2,3,4],[1,2,3],[1,2,3,4],[1,2,3,4]]\n{TWO}");
    let plain = format!("{TWO}1 2 3 4\n");
    let sets = format!("{CUBES}\n{CUBES}\n");
    let without = format!("tiles {STATED}");
    assert_snapshot!(transcript(
        2,
        &[
            ("a short piece", &each, short.as_bytes()),
            ("no JSON", &each, plain.as_bytes()),
            ("without the flag", &without, TWO.replace("# none\n", "").as_bytes()),
            ("and without a board", "tiles", TWO.as_bytes()),
            ("towers without it", "tower --faces FRUDLB", sets.as_bytes()),
            ("no order of faces", "tower --each", sets.as_bytes()),
        ]
    ));
}

fn random_lines(random: &mut Random, count: usize, pieces: usize, sides: usize) -> Vec<String> {
    let line = |_| {
        let labels = random.between(1, 3) as i64;
        let mut piece =
            |_| (0..sides).map(|_| random.below(2 * labels as usize) as i64 - labels).collect();
        let pieces: Vec<Vec<i64>> = (0..pieces).map(&mut piece).collect();
        format!("{pieces:?}\n")
    };
    (0..count).map(line).collect()
}

#[test]
fn each_answer_is_that_of_a_separate_run() {
    let random = &mut Random::new(1);
    let puzzles = [
        ("--board 3x3 --match sign --border none", 9, 4),
        ("--board 2x2 --match same --border 0 --sides clockwise --spare", 7, 4),
        ("--board 3x2 --match sign --border none --no-turn --sides top,bottom,left,right", 6, 4),
        ("--board triangle:2 --match sign --border=-1 --flip --spare", 8, 3),
        ("--board hexagon:2 --match same --border none", 7, 6),
    ];
    for (rules, pieces, sides) in puzzles {
        for question in ["", "--count", "--rate"] {
            let lines = random_lines(random, 12, pieces, sides);
            let arguments = format!("tiles --json --threads 1 {rules} {question}");
            let together = answer(&format!("{arguments} --each"), lines.concat());
            assert_eq!(together.lines().count(), lines.len());
            for (line, got) in lines.iter().zip(together.lines()) {
                let mut expected = json(&answer(&arguments, line).replace(" (line 1)", ""));
                expected
                    .as_object_mut()
                    .unwrap()
                    .retain(|key, _| key != "rules" && key != "assumptions");
                assert_eq!(json(got), expected, "{arguments} {line}");
            }
        }
    }
}

#[test]
fn threads_keep_the_order_and_a_late_fault_has_its_number() {
    let lines = random_lines(&mut Random::new(2), 6000, 4, 4).concat() + "[[1]]\n";
    let [one, four] = [1, 4]
        .map(|threads| run(&format!("tiles --each --count {STATED} --threads {threads}"), &lines));
    assert_eq!((one.status, one.stdout.lines().count()), (2, 6000));
    assert!(one.stderr.contains("<stdin>:6001:"), "{}", one.stderr);
    assert_eq!((one.stdout, one.stderr), (four.stdout, four.stderr));
}

#[test]
fn no_answer_waits_for_the_next_line() {
    let mut solver = command(&format!("tiles --each {STATED}"));
    let mut child = solver.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..3 {
        writeln!(stdin, "{}", TWO.lines().last().unwrap()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "No solution");
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}
