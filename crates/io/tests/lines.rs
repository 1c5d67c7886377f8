//! The quick way through a line gives the document of the whole reader.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rotamatch_core::Random;
use rotamatch_io::Spelling;
use rotamatch_io::tiles::{self, LineReader, Options};

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_line_reads_as_a_file_of_its_own(seed: u64) {
        let random = &mut Random::new(seed);
        let (board, pieces, sides) = random.pick(&[("3x3", 9, 4), ("2x1", 2, 4), ("1x1", 1, 4), ("triangle:3", 9, 3), ("triangle:2", 3, 6)]);
        let mut options = Options::default();
        options.board = board.parse().ok();
        options.matching = random.pick(&["same", "sign"]).parse().ok();
        options.border = Some(random.pick(&["none", "none", "0", "-1", "1"]).to_owned());
        options.sides = random.pick(&["", "anticlockwise", "clockwise"]).parse().ok();
        options.flip = Some(random.below(2) == 0);
        let mut line = |_| {
            let most = random.pick(&[1, 2, 4, 12, 99, 101]);
            let least = random.pick(&[-most, 0, 1]);
            let mut piece = |_| (0..sides).map(|_| least + random.below((most - least + 1) as usize) as i64).collect();
            let pieces: Vec<Vec<i64>> = (0..pieces).map(&mut piece).collect();
            format!("{pieces:?}\n").replace(", ", random.pick(&[", ", ","]))
        };
        let texts: Vec<String> = (0..20).map(&mut line).collect();
        let file = texts.concat();
        let mut reader = LineReader::new(&options, Spelling::default());
        for (line, text) in rotamatch_io::lines(file.as_bytes()).zip(&texts) {
            let got = reader.read(&line.unwrap());
            match tiles::read(text.as_bytes(), &options) {
                Ok(expected) => {
                    let got = got.unwrap();
                    prop_assert_eq!(got.puzzle(), expected.puzzle(), "{}", text);
                    for &label in got.puzzle().pieces().iter().flatten() {
                        let mate = got.puzzle().mate(label);
                        prop_assert_eq!([got.name(label), got.name(mate)], [expected.name(label), expected.name(mate)]);
                    }
                }
                Err(fault) => prop_assert_eq!(got.err().map(|fault| fault.message().to_owned()), Some(fault.message().to_owned()), "{}", text),
            }
        }
    }
}
