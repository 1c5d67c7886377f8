//! Which labels fit, in a file that may not say.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::diagnostic::{Cure, Diagnostic};
use crate::text::{LetterCase, ambiguous, token};
use crate::tiles::assumption::Assumption;
use crate::tiles::halves::{Evidence, Halves};
use crate::tiles::labels::{Labels, unsigned, without_decimals};
use crate::tiles::read::settings::Settings;
use crate::tiles::read::source::{Source, Word};
use crate::tiles::read::table::Table;
use crate::tiles::rules::Matching;
use crate::words::quoted;

pub(super) struct Fit {
    pub(super) labels: Labels,
    /// `None` if named pairs alone tell the letter cases apart.
    pub(super) matching: Option<Matching>,
    /// The evidence for halves, if they were guessed.
    pub(super) evidence: Option<Evidence>,
    /// The other rules under which the labels would pair up differently.
    pub(super) others: Vec<Matching>,
}

pub(super) fn choose(
    table: &Table,
    source: &Source,
    settings: &Settings,
) -> Result<Fit, Diagnostic> {
    let letter_case = LetterCase::from(settings.options.case_sensitive);
    let words: Vec<&Word> = table.rows.iter().flat_map(|row| &row.cells).collect();
    let pairs: Vec<[&str; 2]> = settings.pairs.iter().map(|[a, b]| [&*a.text, &*b.text]).collect();
    let paired: HashSet<&str> = pairs.iter().flatten().copied().collect();
    let mut uses: HashMap<String, usize> = HashMap::new();
    for word in words.iter().filter(|word| !paired.contains(&*word.text)) {
        *uses.entry(letter_case.key(without_decimals(&word.text)).into_owned()).or_default() += 1;
    }
    let find_halves = || Halves::find(&BTreeSet::from_iter(uses.keys().cloned()));

    if let Some(matching) = settings.options.matching.or(table.header.matching) {
        let halves = if matching == Matching::Halves { find_halves() } else { None };
        if matching == Matching::Halves && halves.is_none() && table.rows.len() > 1 {
            let span = settings.match_span.as_ref().unwrap_or(&words[0].span);
            let fault = source.fault(span, "no two labels are halves of one picture");
            return Err(
                fault.help("give each label a stem and one of two marks: `cat-head`, `cat-tail`")
            );
        }
        let is_doubtful = |[first, second]: &&[&Word; 2]| {
            matching != Matching::Case
                && !(paired.contains(&*first.text) && paired.contains(&*second.text))
                && letter_case.is_ambiguous(unsigned(&first.text).0, unsigned(&second.text).0)
        };
        if let Some([first, second]) = case_clashes(&words).iter().find(is_doubtful) {
            let fault = ambiguous(&source.place(&second.span), &first.text, &second.text);
            return Err(fault.help(
                "add `case-sensitive: yes` if they are two, or `case-sensitive: no` if one",
            ));
        }
        let mut labels = Labels::new(matching, halves);
        labels.letter_case = letter_case;
        labels.keep_apart(&pairs, false);
        return Ok(Fit { labels, matching: Some(matching), evidence: None, others: Vec::new() });
    }

    let clashes =
        if letter_case == LetterCase::Unstated { case_clashes(&words) } else { Vec::new() };
    let unsettled =
        clashes.iter().find(|clash| clash.iter().any(|word| !paired.contains(&*word.text)));
    // Packed pieces have no room for a mark, so letter case is how they tell halves apart.
    let is_cased = table.assumed.contains(&Assumption::Packed) && unsettled.is_some();
    if let Some([first, second]) = unsettled.filter(|_| !is_cased) {
        let message = format!("both {} and {} appear", quoted(&first.text), quoted(&second.text));
        let fault = source.fault(&second.span, message);
        let fault = fault.help(
            "add `match: case` if they fit each other, or `match: same` if they are one label",
        );
        return Err(["case", "same"]
            .into_iter()
            .fold(fault, |fault, value| fault.cure(Cure::Rule("match", value))));
    }
    let is_signed = clashes.is_empty() && has_signs(&words, &paired);
    let halves = if pairs.is_empty() && !is_cased { find_halves() } else { None };
    let evidence = halves.as_ref().filter(|_| !is_signed).and_then(|halves| halves.evidence(&uses));
    let matching = match evidence {
        _ if is_cased => Matching::Case,
        _ if is_signed => Matching::Sign,
        Some(_) => Matching::Halves,
        None => Matching::Same,
    };
    let has_halves = !is_signed && halves.as_ref().is_some_and(|halves| halves.covers_most(&uses));
    let others = [Some(Matching::Same), has_halves.then_some(Matching::Halves)];
    let mut labels = Labels::new(matching, halves.filter(|_| evidence.is_some()));
    labels.letter_case = letter_case;
    if !is_cased {
        labels.keep_exact(clashes.iter().flatten().map(|word| &*word.text));
    }
    let is_by_pairs =
        labels.keep_apart(&pairs, matching == Matching::Same) || !clashes.is_empty() && !is_cased;
    Ok(Fit {
        labels,
        matching: Some(matching).filter(|_| !is_by_pairs),
        evidence,
        others: others.into_iter().flatten().filter(|&other| other != matching).collect(),
    })
}

fn folded(text: &str) -> String {
    LetterCase::Ignored.key(text).into_owned()
}

/// Each word that differs only in letter case from an earlier one, after that one.
fn case_clashes<'a>(words: &[&'a Word]) -> Vec<[&'a Word; 2]> {
    let capitals = |word: &Word| -> Vec<bool> {
        let letters = word.text.chars().filter(|c| c.is_uppercase() || c.is_lowercase());
        letters.map(char::is_uppercase).collect()
    };
    let mut first_seen: HashMap<String, &Word> = HashMap::new();
    let with_first =
        words.iter().map(|&word| [*first_seen.entry(folded(&word.text)).or_insert(word), word]);
    // Accents encoded in two ways are one spelling.
    with_first
        .filter(|[first, word]| first.text != word.text && capitals(first) != capitals(word))
        .collect()
}

/// A negative number, or both `cat` and `-cat`.
fn has_signs(words: &[&Word], paired: &HashSet<&str>) -> bool {
    let seen: HashSet<String> = words.iter().map(|word| folded(&word.text)).collect();
    let is_seen = |text: String| seen.contains(&folded(&text));
    words.iter().filter(|word| !paired.contains(&*word.text)).any(|word| {
        match unsigned(&word.text) {
            (stem, true) => {
                token::looks_numeric(stem)
                    || is_seen(stem.to_owned())
                    || is_seen(format!("+{stem}"))
            }
            _ => false,
        }
    })
}
