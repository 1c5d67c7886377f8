//! Which labels fit, in a file that may not say.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::{Cure, Diagnostic};
use crate::text::{LetterCase, ambiguous, token};
use crate::tiles::assumption::Assumption;
use crate::tiles::halves::{Evidence, Halves, Uses};
use crate::tiles::labels::{Labels, unsigned, without_padding};
use crate::tiles::read::frame;
use crate::tiles::read::settings::Settings;
use crate::tiles::read::source::{Source, Word};
use crate::tiles::read::table::{Table, shape_with};
use crate::tiles::rules::Matching;
use crate::words::{listed, quoted};

/// A sign or a letter case is the file's rule if one edge in this many has it. Fewer may be typos.
const BULK: usize = 6;

pub(super) struct Fit {
    pub(super) labels: Labels,
    pub(super) matching: Matching,
    /// Whether letter case tells labels apart, by a rule or by the named pairs.
    pub(super) is_case_sensitive: bool,
    /// The other rules under which the labels would pair up differently.
    pub(super) others: Vec<Matching>,
}

struct Edges<'a> {
    source: &'a Source,
    letter_case: LetterCase,
    /// Those that show neither the border nor a label of a named pair.
    loose: Vec<&'a Word>,
    uses: Uses,
}

pub(super) fn choose(
    table: &Table,
    source: &Source,
    settings: &Settings,
) -> Result<Fit, Diagnostic> {
    let (options, words) = (
        &settings.options,
        Vec::from_iter(table.rows.iter().flat_map(|row| &row.cells).chain(table.printed())),
    );
    let pairs = Vec::from_iter(
        settings.pairs.iter().chain(&table.pairs).map(|[a, b]| [&*a.text, &*b.text]),
    );
    let paired: HashSet<&str> = pairs.iter().flatten().copied().collect();
    let (letter_case, border) = (
        LetterCase::from(options.case_sensitive),
        options.border.as_deref().or_else(|| negative_rim(table)),
    );
    let key = |text: &str| letter_case.key(without_padding(text)).into_owned();
    let is_loose = |word: &&Word| {
        !paired.contains(&*word.text) && border.is_none_or(|border| key(border) != key(&word.text))
    };
    let mut edges = Edges {
        source,
        letter_case,
        loose: words.iter().copied().filter(is_loose).collect(),
        uses: Uses::new(),
    };
    edges.loose.iter().for_each(|word| *edges.uses.entry(key(&word.text)).or_default() += 1);

    let mut clashes = case_clashes(&words);
    clashes.retain(|_| letter_case == LetterCase::Unstated);
    let is_unpaired = |clash: &&[&Word; 2]| clash.iter().any(|word| !paired.contains(&*word.text));
    let unpaired = Vec::from_iter(clashes.iter().filter(is_unpaired).copied());
    let stated = options.matching.or(table.header.matching);
    let may_be_halves = stated.map_or(pairs.is_empty(), |rule| rule == Matching::Halves);
    let halves = may_be_halves.then(|| Halves::find(&edges.uses)).flatten();
    let matching = match stated {
        Some(matching) => edges.check_stated(matching, &unpaired).map(|()| matching),
        None => {
            edges.guess(&unpaired, halves.as_ref(), table.assumed.contains(&Assumption::Packed))
        }
    };
    let matching = matching.map_err(|fault| fault.having_read(table.as_read()))?;
    if matching == Matching::Halves && table.rows.len() > 1 {
        edges.check_halves(halves.as_ref(), settings)?;
    }
    let has_halves = matching == Matching::Same
        && halves.as_ref().is_some_and(|halves| halves.covers_most(&edges.uses));
    let others = [
        (matching != Matching::Same).then_some(Matching::Same),
        has_halves.then_some(Matching::Halves),
    ];
    let mut labels = Labels::new(matching, halves.filter(|_| matching == Matching::Halves))
        .with_letter_case(letter_case);
    // Without a stated rule, `pair: X x` says that letter case counts.
    let is_by_pairs = stated.is_none() && matching != Matching::Case && !clashes.is_empty();
    labels.keep_exact(clashes.iter().flatten().filter(|_| is_by_pairs).map(|word| &*word.text));
    let is_by_pairs =
        labels.keep_apart(&pairs, stated.is_none() && matching == Matching::Same) || is_by_pairs;
    let is_case_sensitive = is_by_pairs || letter_case == LetterCase::Significant;
    Ok(Fit {
        labels,
        matching,
        is_case_sensitive,
        others: others.into_iter().flatten().filter(|_| stated.is_none()).collect(),
    })
}

/// `-1`, if it is the only negative label and makes a rim. It is then no sign of signed labels.
fn negative_rim(table: &Table) -> Option<&'static str> {
    let rows = || table.rows.iter().map(|row| &row.cells[..]);
    let is_only = rows().flatten().all(|word| word.text == "-1" || !unsigned(&word.text).1);
    let (shape, marks) = (shape_with(table.usual_length())?, frame::marked(rows(), "-1"));
    let board = frame::outline(shape, &marks, true)
        .filter(|_| is_only && marks.len() > 1)?
        .board(shape)
        .ok()?;
    frame::makes_rim(&board, &marks).then_some("-1")
}

impl Edges<'_> {
    /// Asks whether the labels pair up by `rule` or are all different, as `example` might be.
    fn ask(&self, example: &Word, message: String, rule: Matching, if_same: &str) -> Diagnostic {
        let help =
            format!("add `match: {rule}` if they fit each other, or `match: same` if {if_same}");
        let fault = self.source.fault(&example.span, message).help(help);
        fault
            .cure(Cure::Rule("match", rule.to_string()))
            .cure(Cure::Rule("match", "same".to_owned()))
    }

    fn first_use(&self, label: &str) -> &Word {
        self.loose
            .iter()
            .find(|word| self.letter_case.key(without_padding(&word.text)) == label)
            .unwrap_or(&self.loose[0])
    }

    fn guess(
        &self,
        clashes: &[[&Word; 2]],
        halves: Option<&Halves>,
        is_packed: bool,
    ) -> Result<Matching, Diagnostic> {
        let is_bulk = |count: usize| BULK * count >= self.loose.len();
        if let Some([first, second]) = clashes.first() {
            // Packed pieces have no room for a mark, so letter case is how they tell halves apart.
            let capitals =
                self.loose.iter().filter(|word| word.text.contains(char::is_uppercase)).count();
            let message =
                format!("both {} and {} appear", quoted(&first.text), quoted(&second.text));
            let is_rule = is_packed && is_bulk(capitals.min(self.loose.len() - capitals));
            return if is_rule {
                Ok(Matching::Case)
            } else {
                Err(self.ask(second, message, Matching::Case, "they are one label"))
            };
        }
        let is_seen = |text: String| self.uses.contains_key(&*self.letter_case.key(&text));
        let is_negative = |word: &&&Word| match unsigned(&word.text) {
            (stem, true) => {
                token::looks_numeric(stem)
                    || is_seen(stem.to_owned())
                    || is_seen(format!("+{stem}"))
            }
            _ => false,
        };
        let negatives = Vec::from_iter(self.loose.iter().filter(is_negative));
        match (
            &negatives[..],
            halves.and_then(|halves| Some((halves, halves.evidence(&self.uses)?))),
        ) {
            ([_, ..], _) if is_bulk(negatives.len()) => Ok(Matching::Sign),
            ([first, _, ..], _) => {
                let message =
                    format!("only a few labels have a sign, as {} has", quoted(&first.text));
                Err(self.ask(first, message, Matching::Sign, "equal labels fit"))
            }
            (_, Some((_, Evidence::Plain))) => Ok(Matching::Halves),
            (_, Some((halves, Evidence::Plausible))) => {
                let mut seen = HashMap::new();
                let mut marked =
                    self.uses.keys().filter_map(|label| Some((halves.split(label)?, label)));
                let pair = marked.find_map(|(half, label)| {
                    Some([seen.insert((half.stem, half.kind), label)?, label])
                });
                let [first, second] =
                    pair.map_or([self.loose[0]; 2], |pair| pair.map(|label| self.first_use(label)));
                let message = format!(
                    "{} and {} may be two halves, or two labels",
                    quoted(&first.text),
                    quoted(&second.text)
                );
                Err(self.ask(first, message, Matching::Halves, "each fits itself"))
            }
            (_, None) => Ok(Matching::Same),
        }
    }

    fn check_stated(&self, matching: Matching, clashes: &[[&Word; 2]]) -> Result<(), Diagnostic> {
        let is_doubtful = |[first, second]: &&[&Word; 2]| {
            matching != Matching::Case
                && self.letter_case.is_ambiguous(unsigned(&first.text).0, unsigned(&second.text).0)
        };
        clashes.iter().find(is_doubtful).map_or(Ok(()), |[first, second]| {
            let fault = ambiguous(&self.source.place(&second.span), &first.text, &second.text);
            Err(fault
                .help("add `case-sensitive: yes` if they are two, or `case-sensitive: no` if one"))
        })
    }

    /// Fails unless every label that seems to be a half has been given its other half.
    fn check_halves(&self, halves: Option<&Halves>, settings: &Settings) -> Result<(), Diagnostic> {
        let Some(halves) = halves else {
            let fault = |span| self.source.fault(span, "no two labels are halves of one picture");
            let fault = self
                .loose
                .first()
                .map(|first| fault(settings.spans.get("match").unwrap_or(&first.span)));
            return fault.map_or(Ok(()), |fault| {
                Err(fault
                    .help("give each label a stem and one of two marks: `cat-head`, `cat-tail`"))
            });
        };
        let unpaired = Vec::from_iter(
            halves.unpaired(&self.uses).into_iter().take(8).map(|label| self.first_use(label)),
        );
        let Some(first) = unpaired.first() else { return Ok(()) };
        let names = listed(unpaired.iter().map(|word| quoted(&word.text)));
        let fault = self
            .source
            .fault(&first.span, format!("the marks of {names} are not those of the other halves"));
        let [first, second] =
            [first, unpaired.get(1).unwrap_or(first)].map(|word| token::spelled(&word.text));
        Err(fault.help(format!(
            "say what each fits in a line such as {}",
            quoted(&format!("pair: {first} {second}"))
        )))
    }
}

/// Each word that differs only in letter case from an earlier one, after that one.
fn case_clashes<'a>(words: &[&'a Word]) -> Vec<[&'a Word; 2]> {
    let mut first_seen: HashMap<_, &Word> = HashMap::new();
    let with_first = words.iter().map(|&word| {
        [*first_seen.entry(LetterCase::Ignored.key(&word.text)).or_insert(word), word]
    });
    with_first
        .filter(|pair| {
            LetterCase::Significant.key(&pair[0].text) != LetterCase::Significant.key(&pair[1].text)
        })
        .collect()
}
