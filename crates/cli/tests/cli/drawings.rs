//! `--svg`.

use crate::{answer, quoted, root, run};

/// The drawing of a run, which must be well-formed XML with nothing active in it.
fn drawing(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let folder = tempfile::tempdir().unwrap();
    answer(&format!("{arguments} --svg {}", quoted(&folder, "out.svg")), input);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
    let svg = std::fs::read_to_string(folder.path().join("out.svg")).unwrap();
    for element in
        roxmltree::Document::parse(&svg).unwrap().descendants().filter(|node| node.is_element())
    {
        assert!(
            ["svg", "title", "style", "rect", "g", "text", "polygon", "path", "circle", "pattern"]
                .contains(&element.tag_name().name())
        );
    }
    svg
}

fn texts(svg: &str) -> Vec<String> {
    roxmltree::Document::parse(svg)
        .unwrap()
        .descendants()
        .filter(|node| node.is_text())
        .map(|node| node.text().unwrap().to_owned())
        .collect()
}

#[test]
fn each_kind_of_drawing() {
    assert_snapshot!("cubes", drawing("cubes fixtures/cubes/three-cases.txt --case 2", ""));
    assert_snapshot!("hexagon", drawing("hexagon fixtures/hexagon/two-cases.txt", ""));
    assert_snapshot!(
        "triangles",
        drawing("tiles --board triangle:2 --border 0", "0 0 1\n0 0 2\n0 0 3\n-1 -2 -3\n")
    );
    assert_snapshot!(
        "sheet",
        drawing("generate tiles --board 2x2 --labels 6 --match sign --size 40", "")
    );
}

#[test]
fn the_readme_shows_what_the_product_draws() {
    let shown = std::fs::read_to_string(root().join("docs/nine-cards.svg")).unwrap();
    let advice = "run `cargo run -p rotamatch -- tiles fixtures/tiles/nine-cards.txt --svg docs/nine-cards.svg`";
    assert!(shown == drawing("tiles fixtures/tiles/nine-cards.txt", ""), "{advice}");
}

#[test]
fn hostile_labels_stay_text() {
    let long = "w".repeat(256);
    let labels = format!("<script> r&d \x01\x1b\u{ffff} \"]]>\"\"'\" 赤い色 {long}\n");
    for svg in [drawing("cubes", format!("1\n{labels}")), drawing("tiles", &labels)] {
        let texts = texts(&svg);
        for label in ["<script>", "r&d", "\\u{1}\\u{1b}\\u{ffff}", "]]>\"'", "赤い色", &long] {
            assert!(texts.iter().any(|text| text == label), "{label}");
        }
    }
    assert!(
        texts(&drawing("generate tiles --border '<b>&'", "")).iter().any(|text| text == "<b>&")
    );
}

#[test]
fn what_is_left_out_is_stated() {
    let cubes = drawing("cubes", answer("generate cubes --cases 7 --kind random --cubes 11", ""));
    assert!(
        cubes.contains("The first 4 of 7 cases are drawn, and 3 left out")
            && cubes.contains("The first 8 of 11 cubes are drawn, and 3 left out")
    );
    let input = answer("generate hexagon --cases 2000", "");
    assert!(drawing("hexagon", &input).contains("The first 12 of 2,000 cases"));
    let chosen = drawing("hexagon --case 1500", &input);
    assert!(chosen.contains("Case 1500:") && !chosen.contains("left out"));
}

#[test]
fn a_sheet_has_its_stated_size() {
    let svg = drawing("generate tiles --board hexagon:2 --size 25", "");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let number = |text: &str| text.parse::<f64>().unwrap();
    let root = document.root_element();
    let scale = number(root.attribute("width").unwrap().strip_suffix("mm").unwrap())
        / number(root.attribute("viewBox").unwrap().split(' ').nth(2).unwrap());
    let outline = document
        .descendants()
        .rfind(|node| node.has_tag_name("polygon") && node.attribute("fill") == Some("none"))
        .unwrap();
    let corners: Vec<f64> =
        outline.attribute("points").unwrap().split([' ', ',']).map(number).collect();
    let transforms = outline.ancestors().filter_map(|node| node.attribute("transform"));
    let zoom: f64 = transforms
        .filter_map(|text| Some(number(text.split_once("scale(")?.1.strip_suffix(')')?)))
        .product();
    assert!(((corners[2] - corners[0]) * zoom * scale - 25.0).abs() < 0.05);
}

#[test]
fn a_drawing_never_replaces_the_input_or_follows_a_fault() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("in.txt");
    let file = quoted(&folder, "in.txt");
    std::fs::write(&path, "1 2 3 4\n").unwrap();
    assert_eq!(run(&format!("tiles {file} --svg {file}"), "").status, 2);
    assert_eq!(run(&format!("cubes --svg {file}"), "nonsense").status, 2);
    assert_eq!(std::fs::read_to_string(path).unwrap(), "1 2 3 4\n");
}
