//! Which labels fit, in a file that may not say.

use std::collections::{HashMap, HashSet};

use super::marks::{self, Misfit, shape_with};
use super::settings::Settings;
use crate::diagnostic::{Cure, Diagnostic};
use crate::lists::{self, Source, Table, Word};
use crate::text::{LetterCase, ambiguous, token};
use crate::tiles::document::halves::{Evidence, Halves, Uses};
use crate::tiles::document::labels::{Labels, unsigned, without_padding};
use crate::tiles::document::rules::{Matching, Outline};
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

/// Two words that differ only in letter case, in the order of the file.
type CaseClash<'a> = [&'a Word; 2];

/// The edges that show neither the border nor a label of a named pair.
struct LooseEdges<'a> {
    source: &'a Source,
    letter_case: LetterCase,
    words: Vec<&'a Word>,
    uses: Uses,
    is_packed: bool,
}

pub(super) fn choose(table: &Table, settings: &Settings) -> Result<Fit, Diagnostic> {
    if settings.options.matching == Some(Matching::Answers) {
        let is_case_sensitive = settings.options.case_sensitive != Some(false);
        let labels =
            Labels::new(Matching::Answers, None).with_letter_case(Some(is_case_sensitive).into());
        return Ok(Fit {
            labels,
            matching: Matching::Answers,
            is_case_sensitive,
            others: Vec::new(),
        });
    }
    let words: Vec<&Word> = table.cells().chain(settings.printed()).collect();
    let pairs: Vec<[&str; 2]> = settings.pairs.iter().map(|[a, b]| [&*a.text, &*b.text]).collect();
    let paired: HashSet<&str> = pairs.iter().flatten().copied().collect();
    let letter_case = LetterCase::from(settings.options.case_sensitive);
    let edges = LooseEdges::new(table, settings, &words, &paired);

    let clashes =
        if letter_case == LetterCase::Unstated { case_clashes(&words) } else { Vec::new() };
    let is_unpaired = |clash: &&CaseClash| clash.iter().any(|word| !paired.contains(&*word.text));
    let unpaired: Vec<CaseClash> = clashes.iter().filter(is_unpaired).copied().collect();
    let stated = settings.options.matching.or(settings.header.options.matching);
    let may_be_halves = stated.map_or(pairs.is_empty(), |rule| rule == Matching::Halves);
    let halves = if may_be_halves { Halves::find(&edges.uses) } else { None };
    let matching = match stated {
        Some(matching) => edges.check_stated(matching, &unpaired).map(|()| matching),
        None => edges.guess(&unpaired, halves.as_ref()),
    };
    let matching = matching.map_err(|fault| fault.having_read(table.as_read(settings)))?;
    if matching == Matching::Halves && table.rows.len() > 1 {
        edges.check_halves(halves.as_ref(), settings)?;
    }

    let mut others = Vec::new();
    if stated.is_none() && matching != Matching::Same {
        others.push(Matching::Same);
    } else if stated.is_none()
        && halves.as_ref().is_some_and(|halves| halves.covers_most(&edges.uses))
    {
        others.push(Matching::Halves);
    }
    let halves = halves.filter(|_| matching == Matching::Halves);
    let mut labels = Labels::new(matching, halves).with_letter_case(letter_case);
    // Without a stated rule, `pair: X x` says that letter case counts.
    let are_clashes_paired = stated.is_none() && matching != Matching::Case && !clashes.is_empty();
    if are_clashes_paired {
        labels.keep_exact(clashes.iter().flatten().map(|word| &*word.text));
    }
    let is_within_a_pair =
        labels.keep_apart(&pairs, stated.is_none() && matching == Matching::Same);
    let is_case_sensitive =
        are_clashes_paired || is_within_a_pair || letter_case == LetterCase::Significant;
    Ok(Fit { labels, matching, is_case_sensitive, others })
}

/// Whether `-1` is the only negative label and makes a rim, but for a typo at most. It is then no
/// sign of signed labels.
fn is_minus_one_the_rim(table: &Table) -> bool {
    let is_only = table.cells().all(|word| word.text == "-1" || !unsigned(&word.text).1);
    let Some(shape) = shape_with(table.usual_length()).filter(|_| is_only && table.rows.len() > 1)
    else {
        return false;
    };
    let marks = marks::of_rows(table.rows.iter().map(|row| &row.cells[..]), "-1");
    let typos = usize::from(marks.len() >= 9);
    let is_rim_of = |outline: &Outline| {
        outline.board(shape).is_ok_and(|board| Misfit::of(&board, &marks).edges() <= typos)
    };
    marks.iter().any(|&marks| marks != 0)
        && Outline::with_cells(shape, marks.len()).iter().any(is_rim_of)
}

impl<'a> LooseEdges<'a> {
    fn new(
        table: &Table,
        settings: &'a Settings,
        words: &[&'a Word],
        paired: &HashSet<&str>,
    ) -> Self {
        let letter_case = LetterCase::from(settings.options.case_sensitive);
        let key = |text: &str| letter_case.key(without_padding(text)).into_owned();
        let border = settings
            .options
            .border
            .as_deref()
            .or_else(|| is_minus_one_the_rim(table).then_some("-1"));
        let border = border.map(key);
        let is_loose =
            |word: &&Word| !paired.contains(&*word.text) && border != Some(key(&word.text));
        let words: Vec<&Word> = words.iter().copied().filter(is_loose).collect();
        let mut uses = Uses::new();
        for word in &words {
            *uses.entry(key(&word.text)).or_default() += 1;
        }
        let is_packed = table.assumed.contains(&lists::Assumption::Packed);
        Self { source: settings.source, letter_case, words, uses, is_packed }
    }

    /// Asks whether the labels pair up by `rule`, or are all different as `if_same` says.
    fn ask(&self, example: &Word, message: String, rule: Matching, if_same: &str) -> Diagnostic {
        let help =
            format!("add `match: {rule}` if they fit each other, or `match: same` if {if_same}");
        let fault = self.source.fault(&example.span, message).help(help);
        fault
            .cure(Cure::Rule("match", rule.to_string()))
            .cure(Cure::Rule("match", "same".to_owned()))
    }

    fn first_use(&self, label: &str) -> &Word {
        let is_use = |word: &&&Word| self.letter_case.key(without_padding(&word.text)) == label;
        self.words.iter().find(is_use).unwrap_or(&self.words[0])
    }

    fn is_bulk(&self, edges: usize) -> bool {
        BULK * edges >= self.words.len()
    }

    fn guess(
        &self,
        clashes: &[CaseClash],
        halves: Option<&Halves>,
    ) -> Result<Matching, Diagnostic> {
        if let Some([first, second]) = clashes.first() {
            // Packed pieces have no room for a mark, so letter case is how they tell halves apart.
            let capitals =
                self.words.iter().filter(|word| word.text.contains(char::is_uppercase)).count();
            if self.is_packed && self.is_bulk(capitals.min(self.words.len() - capitals)) {
                return Ok(Matching::Case);
            }
            let message =
                format!("both {} and {} appear", quoted(&first.text), quoted(&second.text));
            return Err(self.ask(second, message, Matching::Case, "they are one label"));
        }

        let negatives: Vec<&Word> =
            self.words.iter().copied().filter(|word| self.is_negative(word)).collect();
        if !negatives.is_empty() && self.is_bulk(negatives.len()) {
            return Ok(Matching::Sign);
        }
        if let [first, _, ..] = negatives[..] {
            let message = format!("only a few labels have a sign, as {} has", quoted(&first.text));
            return Err(self.ask(first, message, Matching::Sign, "equal labels fit"));
        }

        let Some(halves) = halves else { return Ok(Matching::Same) };
        match halves.evidence(&self.uses) {
            None => Ok(Matching::Same),
            Some(Evidence::Plain) => Ok(Matching::Halves),
            Some(Evidence::Plausible) => {
                let [first, second] = self.two_halves(halves);
                let message = format!(
                    "{} and {} may be two halves, or two labels",
                    quoted(&first.text),
                    quoted(&second.text)
                );
                Err(self.ask(first, message, Matching::Halves, "each fits itself"))
            }
        }
    }

    /// A minus before a word is a sign only if the word also stands without it.
    fn is_negative(&self, word: &Word) -> bool {
        let (stem, has_minus) = unsigned(&word.text);
        let is_seen = |text: &str| self.uses.contains_key(&*self.letter_case.key(text));
        has_minus && (token::looks_numeric(stem) || is_seen(stem) || is_seen(&format!("+{stem}")))
    }

    /// The first uses of two labels that would be the halves of one picture.
    fn two_halves(&self, halves: &Halves) -> [&Word; 2] {
        let mut seen = HashMap::new();
        for label in self.uses.keys() {
            if let Some(half) = halves.split(label)
                && let Some(other) = seen.insert((half.stem, half.kind), label)
            {
                return [self.first_use(other), self.first_use(label)];
            }
        }
        [self.words[0]; 2]
    }

    fn check_stated(&self, matching: Matching, clashes: &[CaseClash]) -> Result<(), Diagnostic> {
        let is_doubtful = |[first, second]: &&CaseClash| {
            matching != Matching::Case
                && self.letter_case.is_ambiguous(unsigned(&first.text).0, unsigned(&second.text).0)
        };
        let Some([first, second]) = clashes.iter().find(is_doubtful) else { return Ok(()) };
        let fault = ambiguous(&self.source.place(&second.span), &first.text, &second.text);
        Err(fault.help("add `case-sensitive: yes` if they are two, or `case-sensitive: no` if one"))
    }

    /// Fails unless every label that seems to be a half has been given its other half.
    fn check_halves(&self, halves: Option<&Halves>, settings: &Settings) -> Result<(), Diagnostic> {
        let Some(first_edge) = self.words.first() else { return Ok(()) };
        let Some(halves) = halves else {
            let span = settings.spans.get("match").unwrap_or(&first_edge.span);
            let fault = self.source.fault(span, "no two labels are halves of one picture");
            return Err(
                fault.help("give each label a stem and one of two marks: `cat-head`, `cat-tail`")
            );
        };
        let unpaired: Vec<&Word> = halves
            .unpaired(&self.uses)
            .into_iter()
            .take(8)
            .map(|label| self.first_use(label))
            .collect();
        let Some(first) = unpaired.first() else { return Ok(()) };
        let second = unpaired.get(1).unwrap_or(first);
        let names = listed(unpaired.iter().map(|word| quoted(&word.text)));
        let line =
            format!("pair: {} {}", token::spelled(&first.text), token::spelled(&second.text));
        let message = format!("the marks of {names} are not those of the other halves");
        let help = format!("say what each fits in a line such as {}", quoted(&line));
        Err(self.source.fault(&first.span, message).help(help))
    }
}

fn case_clashes<'a>(words: &[&'a Word]) -> Vec<CaseClash<'a>> {
    let mut first_seen: HashMap<_, &Word> = HashMap::new();
    let mut clashes = Vec::new();
    for &word in words {
        let first = *first_seen.entry(LetterCase::Ignored.key(&word.text)).or_insert(word);
        if LetterCase::Significant.key(&first.text) != LetterCase::Significant.key(&word.text) {
            clashes.push([first, word]);
        }
    }
    clashes
}
