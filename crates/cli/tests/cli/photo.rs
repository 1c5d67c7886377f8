//! `photo`: the files that it takes and refuses. The reading itself is tested beside it, on worse pictures.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, ImageFormat, Rgb, RgbImage, imageops};

use crate::{answer, json, quoted, run, transcript};

const CARDS: [[usize; 4]; 4] = [[0, 1, 2, 3], [0, 3, 1, 1], [2, 0, 3, 2], [3, 2, 0, 1]];
const INKS: [[u8; 3]; 4] = [[210, 40, 40], [40, 160, 60], [50, 70, 210], [240, 210, 40]];
const READ: &str = "photo - --board 2x2 --match same --kinds 4";
const CORNERS: &str = "--corners 60,30,270,30,270,240,60,240";

/// Four cards of 100 pixels, each cut into four colours, on a dark table.
fn picture() -> RgbImage {
    RgbImage::from_fn(360, 280, |x, y| {
        let [x, y] = [x as i32 - 60, y as i32 - 30];
        if [x, y].iter().any(|at| !(0..210).contains(at) || at % 110 >= 100) {
            return Rgb([40, 35, 30]);
        }
        let [right, down] = [x, y].map(|at| at % 110 - 50);
        let side = (0..4).max_by_key(|&side| [-down, right, down, -right][side]).unwrap();
        Rgb(INKS[CARDS[(2 * (y / 110) + x / 110) as usize][side]])
    })
}

fn encoded(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// As a phone stores it: on its side, with a note to turn it clockwise.
fn sideways_jpeg() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new(&mut file);
    let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    encoder.encode_image(&imageops::rotate270(&picture())).unwrap();
    file
}

#[test]
fn each_format_reads_upright_with_given_or_guessed_corners() {
    let expected = serde_json::json!(CARDS.map(|card| card.map(|ink| ink + 1)));
    let png = encoded(&picture(), ImageFormat::Png);
    for file in [png, encoded(&picture(), ImageFormat::Jpeg), sideways_jpeg()] {
        for corners in [CORNERS, ""] {
            assert_eq!(
                json(&answer(&format!("{READ} --json {corners}"), &file))["cards"],
                expected
            );
        }
    }
}

#[test]
fn the_reading_is_a_puzzle_file_and_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let png = encoded(&picture(), ImageFormat::Png);
    let file = answer(&format!("{READ} {CORNERS} --svg {}", quoted(&folder, "a.svg")), &png);
    assert_eq!(run("tiles --count", &file).stderr, "");
    let drawing = std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
    let drawing = roxmltree::Document::parse(&drawing).unwrap();
    assert!(drawing.descendants().any(|node| node.has_tag_name("image")));
    let too_many = format!("photo - --board 2x2 --match same --kinds 5 {CORNERS}");
    let as_json = format!("{READ} {CORNERS} --json");
    assert_snapshot!(transcript(
        0,
        &[("JSON", &as_json, &png), ("a kind too many", &too_many, &png)]
    ));
}

#[test]
fn what_cannot_be_read_is_refused() {
    let png = encoded(&picture(), ImageFormat::Png);
    let jpeg = encoded(&picture(), ImageFormat::Jpeg);
    let mut huge = jpeg.clone();
    let frame = huge.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    huge[frame + 5..frame + 9].copy_from_slice(&[0x30, 0, 0x30, 0]);
    assert_snapshot!(transcript(
        2,
        &[
            ("another format", "photo -", b"GIF89a\x01\0\x01\0"),
            ("half a JPEG", "photo -", &jpeg[..jpeg.len() / 2]),
            ("half a PNG", "photo -", &png[..png.len() / 2]),
            ("too large", "photo -", &huge),
            ("anticlockwise", "photo - --corners 60,30,60,240,270,240,270,30", &png),
            ("three corners", "photo - --corners 1,2,3,4,5,6", &png),
            ("too many cards", &format!("photo - {CORNERS} --board 6x6"), &png),
        ]
    ));
}

#[test]
fn every_other_subcommand_names_this_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = quoted(&folder, "cards");
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        std::fs::write(folder.path().join("cards"), encoded(&picture(), format)).unwrap();
        for words in [
            "cubes",
            "hexagon",
            "tiles",
            "tiles --each",
            "tower",
            "merge",
            "validate cubes",
            &format!("check cubes {path}"),
            "generate tiles --pairs",
        ] {
            let outcome = run(&format!("{words} {path}"), "");
            let said = outcome.stdout + &outcome.stderr;
            assert!(outcome.status != 0 && said.contains("`rotamatch photo`"), "{words}: {said}");
        }
    }
}
