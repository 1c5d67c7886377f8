//! Designs in the maker's own words.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rotamatch_core::Control;
use rotamatch_core::tiles::{Scope, Shape, count};
use rotamatch_io::tiles::{
    self, DesignRequest, Matching, Options, Refusal, Vocabulary, read_words, write_words,
};

/// No two are one word to a reader.
const WORDS: &str = "Straße|Strasse|Fuß|fuss|Käse|Kase|Москва|москва|σκύλος|İzmir|ırmak|3²|32|2³|H₂O|H2O|\
    ①|1|2|2.0|0|00|-1|+1|猫|熊猫|ねこ|고양이|قطة|חתול|बिल्ली|แมว|🐱|👩‍🚀|🇯🇵|🐱🐶|e\u{301}te\u{301}|\
    none|None|3:00|#1|#|# 2|#f00|#REF!|```|rim|board|board:|match: same|pair:|hint: 1|row|border|top|right|\
    bottom|left|anticlockwise|id|head|tail|a head|red fox|red deer|blue fox|blue deer|a1|a2|b1|b2|B|b|\
    sea lion|1,000|a;b|猫、狗|\"|say \"hi\"|it's|(1|2)|[x]|{y}|<b>|a=b|//|--|%|?|*|-|.|1.|etc.|：|\\";

fn designed(
    words: &[String],
    matching: Matching,
    border: Option<&str>,
    seed: u64,
) -> Result<(String, Vec<String>), Refusal> {
    let (board, shape) =
        [("3x2", Shape::Square), ("triangle:2", Shape::Triangle), ("triangle:2", Shape::Hexagon)]
            [seed as usize % 3];
    let mut request = DesignRequest::new(board.parse().unwrap(), shape);
    request.labels = Some(Vocabulary::Words(words.to_vec()));
    request.seed = seed;
    request.options.matching = Some(matching);
    request.options.border = border.map(str::to_owned);
    let designed = request.design(&Control::new(), drop)?;
    let mut file = Vec::new();
    designed.write_file(&mut file).unwrap();
    Ok((String::from_utf8(file).unwrap(), designed.unused))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn words_come_out_as_they_went_in(
        words in proptest::sample::subsequence(WORDS.split('|').map(str::to_owned).collect::<Vec<_>>(), 9..14).prop_shuffle(),
        (has_halves, is_framed, seed) in any::<(bool, bool, u64)>(),
    ) {
        prop_assert_eq!(&read_words(&write_words(&words, ", ")), &words);
        let (border, words) = words.split_first().unwrap();
        let border = Some(&border[..]).filter(|border| is_framed && !border.eq_ignore_ascii_case("none"));
        let matching = if has_halves { Matching::Halves } else { Matching::Same };
        let (file, unused) = designed(words, matching, border, seed).unwrap();
        let document = tiles::read(file.as_bytes(), &Options::default()).unwrap_or_else(|fault| panic!("{fault}\n{file}"));
        let puzzle = document.puzzle();
        prop_assert_eq!(puzzle.rules().border.map(|label| document.name(label)), border, "{}", file);
        let mut found = BTreeSet::from_iter(unused.iter().map(String::as_str));
        for &label in puzzle.pieces().iter().flatten().filter(|&&label| Some(label) != puzzle.rules().border) {
            let [name, mate] = [label, puzzle.mate(label)].map(|label| document.name(label));
            let word = if has_halves { &name[..name.len() - " head".len()] } else { name };
            let halves = BTreeSet::from([format!("{word} head"), format!("{word} tail")]);
            prop_assert!(if has_halves { halves.iter().eq(BTreeSet::from([name, mate])) } else { name == mate }, "{name}\n{file}");
            found.insert(word);
        }
        prop_assert_eq!(found, BTreeSet::from_iter(words.iter().map(String::as_str)), "{}", file);
        prop_assert_eq!(count(puzzle, Scope::default(), &Control::new()).distinct, 1, "{}", file);
        prop_assert!(document.assumptions().is_empty() && document.warnings().is_empty(), "{file}");
    }
}

#[test]
fn a_list_is_cut_as_its_maker_means_it() {
    for (list, words) in [
        ("猫，狗、鸟; 鱼", &["猫", "狗", "鸟", "鱼"][..]),
        ("🐱🐶 👩‍🚀🇯🇵1️⃣", &["🐱", "🐶", "👩‍🚀", "🇯🇵", "1️⃣"]),
        ("🐱🐶, sea  lion,, 12, #*", &["🐱", "🐶", "sea lion", "12", "#*"]),
        ("cat dog \"sea lion\"", &["cat", "dog", "sea lion"]),
        ("sea lion\r\ncat 🐱\n", &["sea lion", "cat 🐱"]),
        ("\"1,000\", 5\" nail, \"a\" b", &["1,000", "5\" nail", "\"a\" b"]),
    ] {
        assert_eq!(read_words(list), words);
    }
}

#[test]
fn a_capital_keeps_the_letters_that_have_none() {
    let (file, _) =
        designed(&read_words("straße,ırmak,σκύλος,käse,cat,dog"), Matching::Case, None, 0).unwrap();
    assert!(file.contains("STRAßE") && file.contains("ıRMAK") && file.contains("ΣΚΎΛΟΣ"), "{file}");
    let document = tiles::read(file.as_bytes(), &Options::default()).unwrap();
    assert_eq!(count(document.puzzle(), Scope::default(), &Control::new()).distinct, 1);
}
