//! `tower` and `generate tower`.

use std::collections::BTreeSet;

use rotamatch_core::Random;

use crate::{answer, json, quoted, run, transcript};

const SET: &str = "R R B Y R G\nY G R B G B\nG R R Y B Y\nR Y G Y B G\n";

/// The front, right, back and left of a cube that is turned as `words` say. It knows no table of rotations.
fn turned<'a>(cube: &[&'a str], words: &str) -> [&'a str; 4] {
    let faces = ["front", "right", "top", "bottom", "left", "back"];
    let normals = [[0, 0, 1], [1, 0, 0], [0, 1, 0], [0, -1, 0], [-1, 0, 0], [0, 0, -1]];
    let named = |at: usize| faces.iter().position(|&face| Some(face) == words.split(' ').nth(at));
    let [front, top] =
        if words == "leave it as it lies" { [0, 2] } else { [5, 12].map(|at| named(at).unwrap()) };
    let f = normals[front];
    let t = normals[top];
    let cross = [0, 1, 2]
        .map(|axis| t[(axis + 1) % 3] * f[(axis + 2) % 3] - t[(axis + 2) % 3] * f[(axis + 1) % 3]);
    let right = normals.iter().position(|&normal| normal == cross).unwrap();
    [front, right, 5 - front, 5 - right].map(|face| cube[face])
}

#[test]
fn cubes_turned_as_told_make_the_printed_stack() {
    let random = &mut Random::new(1);
    let mut solved = 0;
    for _ in 0..150 {
        let count = random.between(1, 7);
        let colours = count + random.below(3);
        let mut file: Vec<_> = (0..count)
            .map(|_| [(); 6].map(|()| format!("c{}", random.below(colours))).join(" "))
            .collect();
        file[0] = file[random.below(count)].clone();
        let text = answer("tower --faces FRUDLB", format!("{count}\n{}\n", file.join("\n")));
        let Some((table, turns)) = text.split_once("\n\n") else {
            assert!(text.starts_with("No solution\n"), "{text}");
            continue;
        };
        let mut seen = BTreeSet::new();
        for ((cube, row), turn) in file.iter().zip(table.lines().skip(1)).zip(turns.lines()) {
            let sides =
                turned(&cube.split(' ').collect::<Vec<_>>(), turn.split_once(": ").unwrap().1);
            assert!(row.split_whitespace().skip(2).eq(sides), "{text}");
            seen.extend(sides.into_iter().enumerate());
        }
        assert_eq!(seen.len(), 4 * count, "{text}");
        solved += 1;
    }
    assert!(solved > 40);
}

#[test]
fn answers() {
    let set = SET.as_bytes();
    assert_snapshot!(transcript(
        0,
        &[
            ("a stack", "tower --faces FRUDLB", set),
            ("as JSON", "tower --faces FRUDLB --json", set),
            ("a count", "tower --faces FRUDLB --count --json", set),
            (
                "paths, where colours are spare",
                "tower --faces FRUDLB --explain",
                b"a b c d e f\na b c d e f\n"
            ),
            ("few colours", "tower --faces FRUDLB", b"a a a b b b\na a a b b b\na b a b a b\n"),
            ("a scarce colour", "tower --faces FRUDLB --json", b"a a a a a b\nb a a a a b\n"),
            (
                "an abundant colour",
                "tower --faces FRUDLB --explain",
                b"a a a a a a\na b a c d e\nf g h i j k\n"
            ),
            (
                "no reason but the search",
                "tower --faces FRUDLB --explain",
                b"a a a b b b\nb a a a a b\n"
            ),
            ("a design", "generate tower --cubes 5 --seed 3", b""),
        ]
    ));
}

#[test]
fn every_form_of_a_set_reads_alike() {
    let reordered = |line: &str| {
        [0, 1, 5, 4, 2, 3].map(|face| line.split(' ').nth(face).unwrap()).join(",") + "\n"
    };
    let other = String::from_iter(SET.lines().map(reordered));
    let each = |pattern: &str| -> String {
        let line = |(number, line): (usize, &str)| {
            let faces = line.split(' ').enumerate();
            let line = faces.fold(pattern.to_owned(), |line, (at, face)| {
                line.replace(&format!("<{at}>"), face)
            });
            line.replace('№', &number.to_string()) + "\n"
        };
        (1..).zip(SET.lines()).map(line).collect()
    };
    let judge = "--faces front,right,top,bottom,left,back";
    let pairs = "--faces front,back,left,right,top,bottom";
    for (flags, file) in [
        (judge, format!("4\n{SET}")),
        (judge, format!("\u{feff}My four cubes\r\n4,,,,,\r\n{}0", SET.replace('\n', "\r\n"))),
        (judge, format!("Instant Insanity\n#bad luck\n{}", SET.replace('\n', " # a cube\n\n"))),
        (judge, format!("The set from the toy shop\nColours used: R G B Y\n{SET}")),
        (judge, format!("# opposite faces: front/back, left/right, top/bottom\n{SET}")),
        (judge, each("<0><1><2><3><4><5>")),
        (judge, each("Cube №: <0>, <1>, <2>, <3>, <4>, <5>.")),
        (judge, each("[\"<0>\", \"<1>\", \"<2>\", \"<3>\", \"<4>\", \"<5>\"],")),
        (judge, each("Die cube№ = new Die(<0>, <1>, <2>, <3>, <4>, <5>); // wood")),
        (
            judge,
            format!("colours = ['R', 'G', 'B', 'Y']\n{}", each("cube№ = ['<0><1><2><3><4><5>']")),
        ),
        (pairs, each("(<0>, <5>) (<4>, <1>) (<2>, <3>)")),
        (pairs, each("[(<0>, <5>), (<4>, <1>), (<2>, <3>)],")),
        ("", each("{top: <2>, front: <0>, back: <5>, left: <4>, right: <1>, bottom: <3>},")),
        (
            "",
            format!(
                "{{\"faces\": \"FRUDLB\", \"cubes\": [{}[]]}}",
                each("\"<0> <1> <2> <3> <4> <5>\",")
            )
            .replace(",\n[]", ""),
        ),
        (
            "",
            format!(
                "| Cube | Front | Right | Top | Bottom | Left | Back |\n{}",
                each("| № | <0> | <1> | <2> | <3> | <4> | <5> |")
            ),
        ),
        ("--faces front,right,back,left,top,bottom", other.clone()),
        ("--faces FRBLUD", format!("4\nF R B L U D\n{other}")),
        ("", format!("faces: front,right,back,left,top,bottom\n{other}")),
        ("", format!("Front,Right,Back,Left,Top,Bottom\n{other}")),
        ("", format!("# front right back left top bottom\n{other}")),
    ] {
        let cleaned = answer(&format!("tower --clean {flags}"), &file);
        let cubes = cleaned.lines().skip(2).map(|line| line.rsplit(": ").next().unwrap());
        assert!(cubes.eq(SET.lines()), "{file}\n{cleaned}");
        assert_eq!(
            answer(&format!("tower --count {flags}"), &file),
            answer("tower --count", cleaned)
        );
    }
}

#[test]
fn what_was_assumed_and_what_was_not_read_is_said() {
    let file = br#"{"made": 1967, "cubes": [{"name": "A", "faces": "RRBYRG"}, {"name": "B", "faces": "YGRBGB"}]}"#;
    assert_snapshot!(transcript(
        0,
        &[
            ("named cubes", "tower --faces FRUDLB", file),
            ("in JSON", "tower --faces FRUDLB --count --json", file),
            ("as it was read", "tower --faces FRBLUD --clean", file),
        ]
    ));
}

#[test]
fn faults() {
    let with = |above: &str| format!("{above}\n{SET}").into_bytes();
    assert_snapshot!(transcript(
        2,
        &[
            ("empty", "tower", b""),
            ("no order of faces", "tower", SET.as_bytes()),
            (
                "prose that may be an order",
                "tower",
                &with("# the top and bottom, then left, front, right and back")
            ),
            ("three labels", "tower", b"R G B\nG B Y\n"),
            ("a short first cube", "tower", &with("R G B Y R")),
            ("a packed first cube", "tower", &with("RGBYRG")),
            (
                "six words of title",
                "tower",
                b"My own set of four cubes\nelm ash elm ash elm ash\nash ash elm elm elm ash\n"
            ),
            ("a bracket in a colour", "tower --faces FRUDLB", b"a b c(d d e f\na b c d e f\n"),
            ("too small a count", "tower", &with("3")),
            ("two sets", "tower", format!("4\n{SET}0\n{SET}").as_bytes()),
            ("two orders", "tower --faces FRBLUD", &with("front right top bottom left back")),
            ("half an order", "tower --faces front,back", b""),
            ("too many", "tower", SET.repeat(65).as_bytes()),
        ]
    ));
}

#[test]
fn a_stopped_search_says_so() {
    let mut faces: Vec<_> = (0..900).map(|face| (face / 6).to_string()).collect();
    Random::new(1).shuffle(&mut faces);
    let file = String::from_iter(faces.chunks(6).map(|cube| cube.join(" ") + "\n"));
    let [solved, counted] = ["", "--count"]
        .map(|mode| run(&format!("tower --faces FRUDLB --json --time-limit 0.05 {mode}"), &file));
    assert_eq!((solved.status, &json(&solved.stdout)["status"]), (3, &"unknown".into()));
    assert_eq!((counted.status, &json(&counted.stdout)["complete"]), (3, &false.into()));
}

#[test]
fn a_design_has_one_solution_and_both_are_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let path = quoted(&folder, "tower.svg");
    let drawn = || std::fs::read_to_string(folder.path().join("tower.svg")).unwrap();
    for cubes in [1, 4, 30] {
        let file = answer(&format!("generate tower --cubes {cubes} --svg {path}"), "");
        assert_eq!(
            (drawn().matches("class=\"tab\"").count(), drawn().contains("answer key")),
            (7 * cubes, true)
        );
        assert_eq!(json(&answer("tower --count --json", &file))["distinct"], 1);
    }
    answer(&format!("tower --faces FRUDLB --explain --svg {path}"), SET.replace('Y', "<Y&"));
    assert!(
        roxmltree::Document::parse(&drawn())
            .unwrap()
            .descendants()
            .any(|node| node.text() == Some("<Y&"))
    );
    assert!(
        ["Opposite faces", "From front to back", "From right to left"]
            .iter()
            .all(|title| drawn().contains(title))
    );
}

#[test]
fn stacks_are_listed_and_obstacles_named() {
    let several: &[u8] = b"faces: FRUDLB\na b c a b c\nb c a c d d\n";
    let stuck: &[u8] = b"faces: FRUDLB\np q r s t u\na a a a a b\nc d e f g h\na a a a a a\n";
    assert_snapshot!(transcript(
        0,
        &[
            ("the first two", "tower --limit 2", several),
            ("as JSON", "tower --limit 2 --json", several),
            ("counted", "tower --count", several),
            ("no obstacle", "tower --obstacle", several),
            ("no obstacle, as JSON", "tower --obstacle --json", several),
            ("an obstacle", "tower --obstacle", stuck),
            ("an obstacle, as JSON", "tower --obstacle --json", stuck),
            ("explained", "tower --explain", stuck),
        ]
    ));
    let listed = answer("tower --all --json", several).matches("\"poses\"").count();
    assert_eq!(json(&answer("tower --count --json", several))["distinct"], listed);
}
