//! Cards are drawn, photographed badly, and read back.

use std::collections::HashMap;
use std::f64::consts::TAU;

use rotamatch_core::Random;

use super::block::perspective;
use super::grid::Grid;
use super::*;
use crate::tiles;

const SIZE: [usize; 2] = [640, 560];
const TABLE: [f32; 3] = [120.0, 85.0, 60.0];
const PAPER: [f32; 3] = [235.0, 232.0, 215.0];
const INKS: [[f32; 3]; 5] = [
    [200.0, 40.0, 40.0],
    [40.0, 140.0, 60.0],
    [50.0, 70.0, 190.0],
    [225.0, 170.0, 30.0],
    [200.0, 40.0, 40.0],
];

/// A beetle that lies across an edge, with `x` along that and `y` towards its head, in card sides. Each has its
/// own girth and stripe.
fn beetle(number: usize, [x, y]: [f64; 2]) -> Option<[f32; 3]> {
    let is_in = |[left, up]: [f64; 2], [width, height]: [f64; 2]| {
        ((x - left) / width).hypot((y - up) / height) < 1.0
    };
    let girth = 0.1 + 0.025 * number as f64;
    let stripe = 0.04 * (number as f64 - 2.0);
    let is_head = is_in([0.0, 0.22], [0.06, 0.06]);
    let is_spot = is_in([0.05, -0.1], [0.03, 0.03]) || is_in([-0.05, -0.17], [0.03, 0.03]);
    if is_head || is_spot {
        return Some([20.0; 3]);
    }
    let ink = if (x - stripe).abs() < 0.015 { [255.0; 3] } else { INKS[number] };
    is_in([0.0, -0.04], [girth, 0.24]).then_some(ink)
}

/// The colour of a card at a point from -0.5 to 0.5.
fn printed(card: [i8; 4], fit: Fit, mut point: [f64; 2]) -> [f32; 3] {
    for label in card {
        let number = usize::from(label.unsigned_abs()) - 1;
        let [x, depth] = [point[0], point[1] + 0.5];
        let colour = match fit {
            Fit::Halves => beetle(number, [x, depth].map(|at| at * f64::from(label.signum()))),
            Fit::Same => (depth < 0.5 - x.abs()).then_some(INKS[number]),
        };
        if let Some(colour) = colour {
            return colour;
        }
        point = [point[1], -point[0]];
    }
    PAPER
}

struct Scene {
    cards: Vec<[i8; 4]>,
    block: Block,
    picture: Picture,
}

/// Cards of these `labels`, laid by hand and seen at a slant, with shade, blur and noise.
fn scene(seed: u64, [across, down]: [usize; 2], labels: &[i8], fit: Fit) -> Scene {
    let mut random = Random::new(seed);
    let mut edges: Vec<i8> = labels.iter().copied().cycle().take(4 * across * down).collect();
    random.shuffle(&mut edges);
    let cards = edges.as_chunks().0.to_vec();
    let mut within = |reach: f64| reach * (random.below(2001) as f64 / 1000.0 - 1.0);
    let poses: Vec<[f64; 3]> =
        cards.iter().map(|_| [within(0.02), within(0.02), within(TAU / 100.0)]).collect();
    let corners = [[100.0, 50.0], [540.0, 50.0], [580.0, 510.0], [60.0, 510.0]]
        .map(|corner| corner.map(|at| at + within(20.0)));

    // Each point of the table is painted where the camera sees it.
    let camera = perspective(corners);
    let pitch = 1.08;
    let lengths = [across, down].map(|cards| cards as f64 * pitch - 0.08);
    let mut seen = Grid::from_fn(SIZE[0], SIZE[1], |_, _| TABLE);
    let steps = 800 / across.min(down);
    for (at, (&card, [right, low, turn])) in cards.iter().zip(poses).enumerate() {
        let centre =
            [(at % across) as f64 * pitch + 0.5 + right, (at / across) as f64 * pitch + 0.5 + low];
        let (sine, cosine) = turn.sin_cos();
        for step in 0..steps * steps {
            let [x, y] =
                [step % steps, step / steps].map(|step| (step as f64 + 0.5) / steps as f64 - 0.5);
            let on_table = [centre[0] + x * cosine - y * sine, centre[1] + x * sine + y * cosine];
            let [column, row] = camera([0, 1].map(|axis| on_table[axis] / lengths[axis]));
            seen.samples[row as usize * SIZE[0] + column as usize] = printed(card, fit, [x, y]);
        }
    }
    let mut rgb = Vec::new();
    for (at, colour) in seen.blurred(1.0).samples.into_iter().enumerate() {
        let light = 1.0 - 0.35 * (at % SIZE[0]) as f32 / SIZE[0] as f32;
        rgb.extend(colour.map(|channel| (light * channel + within(10.0) as f32) as u8));
    }
    let picture = Picture::new(SIZE[0], rgb).unwrap();
    Scene { cards, block: Block { corners, across, down }, picture }
}

const FOUR_PICTURES: [i8; 8] = [1, -1, 2, -2, 3, -3, 4, -4];

#[track_caller]
fn assert_true_but_for_names(reading: &Reading, cards: &[[i8; 4]]) {
    let mut names = HashMap::new();
    for (read, real) in reading.cards.concat().into_iter().zip(cards.concat()) {
        for (read, real) in [(read, real), (-read, -real)] {
            assert_eq!(*names.entry(real).or_insert(read), read, "{:?}, {cards:?}", reading.cards);
        }
    }
    let mut read: Vec<i8> = names.values().copied().collect();
    read.sort_unstable();
    read.dedup();
    assert_eq!(read.len(), names.len());
}

#[test]
fn blocks_of_each_size_are_read_back() {
    for (seed, size) in (1..).zip([[3, 3], [3, 3], [2, 2], [4, 3], [5, 5]]) {
        let Scene { cards, block, picture } = scene(seed, size, &FOUR_PICTURES, Fit::Halves);
        assert_true_but_for_names(&read(&picture, block, 8, Fit::Halves).unwrap(), &cards);
    }
}

#[test]
fn the_guessed_corners_are_near_enough_to_read_from() {
    let Scene { cards, block, picture } = scene(6, [3, 3], &FOUR_PICTURES, Fit::Halves);
    let corners = guess_corners(&picture);
    for (guessed, real) in corners.concat().into_iter().zip(block.corners.concat()) {
        assert!((guessed - real).abs() < 15.0, "{corners:?}, {:?}", block.corners);
    }
    let reading = read(&picture, Block { corners, ..block }, 8, Fit::Halves).unwrap();
    assert_true_but_for_names(&reading, &cards);
}

#[test]
fn a_half_without_its_other_half_stays_alone_and_colours_fit_themselves() {
    for (labels, fit) in [(&[1, -1, 2, -2, 3, -3, 4][..], Fit::Halves), (&[1, 2, 3, 4], Fit::Same)]
    {
        let Scene { cards, block, picture } = scene(7, [3, 3], labels, fit);
        assert_true_but_for_names(&read(&picture, block, labels.len(), fit).unwrap(), &cards);
    }
}

#[test]
fn a_kind_that_was_split_is_doubtful_and_the_file_reads_with_nothing_assumed() {
    let Scene { block, picture, .. } = scene(8, [3, 3], &FOUR_PICTURES, Fit::Halves);
    assert_eq!(read(&picture, block, 8, Fit::Halves).unwrap().doubts(), None);
    let reading = read(&picture, block, 12, Fit::Halves).unwrap();
    assert!(reading.doubts().is_some());
    let mut file = Vec::new();
    reading.write_file(&mut file).unwrap();
    assert!(String::from_utf8_lossy(&file).contains("# doubtful: "));
    let document = tiles::read(&file[..], &tiles::Options::default()).unwrap();
    assert_eq!(document.puzzle().pieces().len(), 9);
    assert!(document.assumptions().is_empty() && document.ignored().is_empty());
}

#[test]
fn what_is_no_block_is_refused() {
    let picture = Picture::new(300, vec![200; 3 * 300 * 300]).unwrap();
    let [a, b, c, d] = [[0.0, 0.0], [300.0, 0.0], [300.0, 300.0], [0.0, 300.0]];
    for (corners, across, cause) in [
        ([a, b, c, d], 3, "no cards can be seen"),
        ([a, b, c, d], 6, "cannot be read"),
        ([a, d, c, b], 3, "make no block"),
        ([a, b, d, c], 3, "make no block"),
        ([a, a, a, a], 3, "make no block"),
        ([a, b, [300.0, 40.0], [0.0, 40.0]], 3, "too small"),
        ([a, b, [900.0, 900.0], d], 3, "corner 3 lies outside"),
        ([a, [f64::NAN; 2], c, d], 3, "corner 2 lies outside"),
    ] {
        let fault = read(&picture, Block { corners, across, down: 3 }, 8, Fit::Halves).unwrap_err();
        assert!(fault.message().contains(cause), "{fault}");
    }
    assert!(Picture::new(0, vec![0; 3]).is_err() && Picture::new(2, vec![0; 9]).is_err());
    assert_eq!(guess_corners(&Picture::new(1, vec![0; 3]).unwrap())[2], [1.0, 1.0]);
}
