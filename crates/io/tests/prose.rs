//! Prose is never obeyed: a sentence above a file changes no answer, or the reader asks.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use rotamatch_io::cubes::Case;
use rotamatch_io::tiles::{self, Options};
use rotamatch_io::{Diagnostic, cubes, hexagon, tower};

/// What a reader made of a file, in a form that can be compared.
type Reader = fn(&str) -> Result<String, Diagnostic>;

fn colours(case: &Case) -> String {
    let names: Vec<&str> =
        case.cubes().as_flattened().iter().map(|&colour| case.names().get(colour)).collect();
    names.join(" ")
}

fn read_cubes(file: &str) -> Result<String, Diagnostic> {
    Ok(cubes::read(file.as_bytes()).into_vec()?.iter().map(colours).collect::<Vec<_>>().join("\n"))
}

fn read_hexagon(file: &str) -> Result<String, Diagnostic> {
    Ok(format!("{:?}", hexagon::read(file.as_bytes()).into_vec()?))
}

fn read_tiles(file: &str) -> Result<String, Diagnostic> {
    Ok(format!("{:?}", tiles::read(file.as_bytes(), &Options::default())?.puzzle()))
}

fn read_tower(file: &str) -> Result<String, Diagnostic> {
    Ok(colours(tower::open(file.as_bytes(), None)?.case()))
}

const CUBES: &str = include_str!("../../../fixtures/cubes/three-cases.txt");
const SQUARES: &str = "0 1 2 0\n0 0 3 1\n2 4 0 0\n3 0 0 4\n";
const TOWER: &str = "faces: front,right,back,left,top,bottom\nelm ash yew elm oak oak\nash oak yew ash elm yew\noak oak elm yew ash elm\nyew ash elm elm oak ash\n";

const FILES: [(&str, Reader); 14] = [
    (CUBES, read_cubes),
    (include_str!("../../../fixtures/hexagon/two-cases.txt"), read_hexagon),
    (SQUARES, read_tiles),
    (include_str!("../../../fixtures/tiles/heads-and-tails.txt"), read_tiles),
    (include_str!("../../../fixtures/tiles/nine-cards.txt"), read_tiles),
    (include_str!("../../../fixtures/tiles/nine-triangles.txt"), read_tiles),
    (include_str!("../../../fixtures/tiles/seven-hexagons.txt"), read_tiles),
    (include_str!("../../../fixtures/tiles/framed-4x4.txt"), read_tiles),
    (
        "cards = [\n  [0, 1, 2, 0],\n  [0, 0, 3, 1],\n  [2, 4, 0, 0],\n  [3, 0, 0, 4],\n]\n",
        read_tiles,
    ),
    ("board: 2x1\nspare: yes\nelm ash yew oak\nash elm elm oak\nyew oak ash yew\n", read_tiles),
    (TOWER, read_tower),
    ("faces: FRUDLB\nRRBYRG\nYGRBGB\nGRRYBY\nRYGYBG\n", read_tower),
    ("Cube,Front,Right,Top,Bottom,Left,Back\n1,R,R,B,Y,R,G\n2,Y,G,R,B,G,B\n", read_tower),
    ("faces: FRUDLB\n2\nred red blue blue red lime\nlime red blue lime red red\n", read_tower),
];

const OPENINGS: [&str; 9] =
    ["The", "Cards", "Listed", "Opposite", "Note:", "Each piece", "Do not", "1352 -", "Remember,"];

const WORDS: [&str; 36] = [
    "top",
    "right",
    "bottom",
    "left",
    "front",
    "back",
    "north",
    "east",
    "south",
    "west",
    "up",
    "down",
    "clockwise",
    "anticlockwise",
    "counter-clockwise",
    "turn",
    "turned",
    "turning",
    "rotate",
    "rotated",
    "flip",
    "flipped",
    "flipping",
    "mirror",
    "not",
    "no",
    "never",
    "may",
    "be",
    "and",
    "or",
    "must",
    "match",
    "sides",
    "faces",
    "edges",
];

/// A sentence is an opening and words, with perhaps all sides or faces among them.
fn sentence() -> impl Strategy<Value = String> {
    let words = |most| prop::collection::vec(select(&WORDS[..]), 0..most);
    let sides = select(&[0, 0, 3, 4, 6][..])
        .prop_flat_map(|count| Just(WORDS[..count].to_vec()).prop_shuffle());
    let gap = select(&[" ", " ", ", ", "/", " and "][..]);
    (select(&OPENINGS[..]), words(5), sides, gap, words(3), select(&["", ".", "!"][..])).prop_map(
        |(opening, before, sides, gap, after, stop)| {
            let parts = [opening.to_owned(), before.join(" "), sides.join(gap), after.join(" ")];
            let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
            parts.join(" ") + stop
        },
    )
}

/// The files that come from following each way out that the help of `fault` offers.
fn following_help(file: &str, fault: &Diagnostic) -> Vec<String> {
    let help = fault.advice().unwrap_or_default();
    let lines =
        fault.cures().iter().filter_map(|cure| cure.line()).filter(|line| help.contains(line));
    let mut files: Vec<String> = lines.map(|line| format!("{line}\n{file}")).collect();
    if help.contains("put `#` before it") {
        let at = fault.position().unwrap().0 as usize - 1;
        let comment = |(number, line)| format!("{}{line}\n", if number == at { "# " } else { "" });
        files.push(file.lines().enumerate().map(comment).collect());
    }
    files
}

/// Whether `file` reads as `clean`, at once or after at most `steps` refusals whose help is followed.
fn leads_to(file: &str, clean: &str, read: Reader, steps: usize) -> bool {
    match read(file) {
        Ok(answer) => answer == clean,
        Err(fault) => {
            steps > 0
                && following_help(file, &fault)
                    .iter()
                    .any(|next| leads_to(next, clean, read, steps - 1))
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 1500, max_shrink_iters: 200, rng_seed: RngSeed::Fixed(30), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_sentence_changes_nothing_or_its_refusal_leads_to_the_answer(sentence in sentence(), mark in select(&["", "# "][..])) {
        for (clean, read) in FILES {
            let file = format!("{mark}{sentence}\n{clean}");
            // A title as long as a piece takes one step to become a comment, and may then need another.
            prop_assert!(leads_to(&file, &read(clean).unwrap(), read, 2), "{:?}\n{}", read(&file).map_err(|fault| fault.to_string()), file);
        }
    }

    #[test]
    fn what_rotamatch_wrote_opens_whatever_stands_above_it(sentence in sentence(), mark in select(&["", "# "][..])) {
        let design = "# rotamatch generate tiles --board 2x2 --labels 'top,left,right,bottom'\nboard: 2x2\nmatch: same\ntop left right bottom\ntop top left left\nright top left left\nbottom right top top\n";
        let tower_design = "# rotamatch generate tower --cubes 2 --seed 1\n# front right top bottom left back\n2\nred red red red blue blue\nred blue red blue red blue\n";
        let cleaned = tiles::clean(SQUARES.as_bytes(), &Options::default()).unwrap().file;
        let cleaned_tower = tower::clean(TOWER.as_bytes(), None).unwrap().file;
        for (ours, read) in [(design, read_tiles as Reader), (&cleaned, read_tiles), (tower_design, read_tower), (&cleaned_tower, read_tower)] {
            for above in [&sentence, "no turn", "left top right bottom", "order: FRBLUD"] {
                let file = format!("{mark}{above}\n{ours}");
                prop_assert_eq!(read(&file).map_err(|fault| fault.to_string()), Ok(read(ours).unwrap()), "{}", file);
            }
        }
    }
}

#[test]
fn a_title_that_is_no_rule_and_no_order_is_never_refused() {
    for title in [
        "Cards may be turned but not flipped",
        "Turning and flipping",
        "1352 - Colored Cubes, Tokyo",
        "Seven hexagons from the big red box that came in the post",
        "Listed clockwise: top, right, bottom, left and so on",
        "version: 2",
        "A set (from the attic) of 1985",
    ] {
        for (clean, read) in FILES {
            let file = format!("{title}\n{clean}");
            assert_eq!(
                read(&file).map_err(|fault| fault.to_string()),
                Ok(read(clean).unwrap()),
                "{file}"
            );
        }
    }
    let hexagon = FILES[1].0;
    assert_eq!(
        read_hexagon(&format!("Six words are still a title\n{hexagon}")).unwrap(),
        read_hexagon(hexagon).unwrap()
    );
}

#[test]
fn a_bare_list_is_obeyed_wherever_it_stands_and_a_rule_goes_before_it() {
    let paired = "0 2 0 1\n0 3 1 0\n2 0 0 4\n3 0 4 0\n";
    let labels = |file: &str| {
        let document = tiles::read(file.as_bytes(), &Options::default()).unwrap();
        document
            .puzzle()
            .pieces()
            .concat()
            .into_iter()
            .map(|label| document.name(label))
            .collect::<String>()
    };
    for list in [
        "# top bottom left right",
        "// Top, Bottom, Left, Right",
        "Edge order: NSWE",
        "# north/south/west/east",
    ] {
        assert_eq!(labels(&format!("{list}\n{paired}")), labels(SQUARES), "{list}");
        assert_eq!(
            labels(&format!("sides: clockwise\n{list}\n{SQUARES}")),
            labels(SQUARES),
            "{list}"
        );
    }
    assert_eq!(labels(&format!("{paired}# top bottom left right\n")), labels(SQUARES));

    let cube = "c d e b a f\n0\n";
    for start in [
        "# top bottom left right front back\n1\n",
        "1\n# U D L R F B\n",
        "1\nfaces: UDLRFB\n",
        "Order: UDLRFB\n1\n",
    ] {
        assert_eq!(read_cubes(&format!("{start}{cube}")).unwrap(), "a b c d e f", "{start}");
    }
    let late = "1\na b c d e f\n# top bottom left right front back\n1\na b c d e f\n0\n";
    assert!(read_cubes(late).unwrap_err().message().contains("another order"));
    assert!(read_cubes(&format!("faces: FRUDLB\n{late}")).is_ok());
}

#[test]
fn prose_that_may_be_an_order_is_refused_with_both_lines() {
    let lines =
        |fault: Diagnostic| fault.cures().iter().filter_map(|cure| cure.line()).collect::<Vec<_>>();
    assert_eq!(
        lines(
            read_tiles(&format!("# listed clockwise, not anticlockwise\n{SQUARES}")).unwrap_err()
        ),
        ["sides: anticlockwise", "sides: clockwise"]
    );
    assert_eq!(
        lines(
            read_cubes(&format!("# opposite faces: front/back, left/right, top/bottom\n{CUBES}"))
                .unwrap_err()
        ),
        ["faces: front,back,left,right,top,bottom", "faces: front,right,top,bottom,left,back"]
    );
}
