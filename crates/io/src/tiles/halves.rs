//! Labels made of a stem and one of two marks: `RH` and `RT`, `cat head` and `cat tail`.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

/// Marks that can hardly be anything but two halves of a picture: the first half, then the second.
/// Any other two marks are found too, but are weaker evidence.
const KNOWN: [(&str, &str); 22] = [
    (
        "head heads face front top upper",
        "tail tails body back rear butt bum feet foot legs bottom bot lower end",
    ),
    ("left", "right"),
    ("up", "down"),
    ("in inner", "out outer"),
    ("male plug", "female socket"),
    ("plus pos positive +", "minus neg negative - −"),
    ("h", "t b f"),
    ("t f", "b"),
    ("l", "r"),
    ("u", "d"),
    ("o", "u"),
    ("k", "s"),
    ("kopf oben vorne vorn", "schwanz körper koerper fuss füsse beine unten hinten"),
    ("tête tete haut avant", "queue corps pieds bas arrière arriere"),
    ("cabeza cabeça cabeca testa arriba", "cola cuerpo cauda rabo corpo coda abajo"),
    ("kop hoofd boven", "staart lijf onder"),
    ("huvud hoved hode pää", "svans hale häntä"),
    ("głowa glowa hlava fej baş", "ogon ocas farok kuyruk"),
    ("голова верх", "хвост хвіст низ"),
    ("κεφάλι", "ουρά"),
    ("头 頭 あたま 上 前 머리", "尾 身 しっぽ 下 后 後 꼬리"),
    ("ראש رأس", "זנב ذيل"),
];

/// In characters. This keeps the search for marks linear in the length of the labels.
const LONGEST_MARK: usize = 16;

/// A stem with more endings than this is no picture with two halves.
const MOST_ENDINGS: usize = 6;

/// The two marks of a file, in folded spelling.
#[derive(Clone, Debug)]
pub(super) struct Halves {
    marks: [String; 2],
    are_prefixes: bool,
}

/// How well two marks explain a file's labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Evidence {
    /// They may be halves, or just related labels such as `dark-red` and `light-red`.
    Plausible,
    Plain,
}

fn trimmed(mark: &str) -> &str {
    let word = mark.trim_matches(|c: char| !c.is_alphanumeric());
    if word.is_empty() { mark.trim() } else { word }
}

fn lists(words: &str, mark: &str) -> bool {
    words.split(' ').any(|word| word == trimmed(&mark.to_lowercase()))
}

/// Whether `word` spells out a half, such as `Head`.
pub(super) fn is_known_mark(word: &str) -> bool {
    let word = word.to_lowercase();
    word.len() > 2
        && KNOWN.iter().any(|(first, second)| lists(first, &word) || lists(second, &word))
}

impl Halves {
    pub(super) fn suffixes(first: &str, second: &str) -> Self {
        Self { marks: [first, second].map(str::to_owned), are_prefixes: false }
    }

    /// The two marks that pair up the most of `labels`, which are folded.
    pub(super) fn find(labels: &BTreeSet<String>) -> Option<Self> {
        let mut votes: HashMap<(bool, [&str; 2]), usize> = HashMap::new();
        for are_prefixes in [false, true] {
            let mut endings: HashMap<&str, Vec<&str>> = HashMap::new();
            for (stem, mark) in labels.iter().flat_map(|label| cuts(label, are_prefixes)) {
                endings.entry(stem).or_default().push(mark);
            }
            for marks in endings.values_mut().filter(|marks| marks.len() <= MOST_ENDINGS) {
                marks.sort_unstable();
                for (at, &first) in marks.iter().enumerate() {
                    for &second in marks[at + 1..].iter().filter(|second| can_pair(first, second)) {
                        *votes.entry((are_prefixes, [first, second])).or_default() += 1;
                    }
                }
            }
        }
        let most = votes.values().copied().max()?;
        let mut leaders: Vec<_> =
            votes.into_iter().filter(|vote| vote.1 == most).map(|vote| vote.0).collect();
        leaders.sort_unstable();
        let leaders = leaders.into_iter().take(64).map(|(are_prefixes, marks)| {
            let mut halves = Self { marks: marks.map(str::to_owned), are_prefixes };
            halves.marks.reverse();
            if !halves.are_listed() {
                halves.marks.reverse();
            }
            halves
        });
        leaders.min_by_key(|halves| {
            let marked = labels.iter().filter(|label| halves.split(label).is_some()).count();
            (
                !halves.are_listed(),
                Reverse(marked),
                halves.are_prefixes,
                Reverse(halves.marks[0].len()),
            )
        })
    }

    fn are_listed(&self) -> bool {
        let [first, second] = &self.marks;
        KNOWN.iter().any(|(firsts, seconds)| lists(firsts, first) && lists(seconds, second))
    }

    /// A label's stem, and whether it is the second half. `None` if it has neither mark.
    pub(super) fn split<'a>(&self, label: &'a str) -> Option<(&'a str, bool)> {
        let stem = |second: bool| {
            let mark = self.marks[usize::from(second)].as_str();
            let stem =
                if self.are_prefixes { label.strip_prefix(mark) } else { label.strip_suffix(mark) };
            Some((stem.filter(|stem| !stem.is_empty() && label != "0")?, second))
        };
        let longer = self.marks[1].len() > self.marks[0].len();
        stem(longer).or_else(|| stem(!longer))
    }

    /// The other half of the label that is typed as `name`, in its style where that is easy.
    pub(super) fn mate_name(&self, name: &str, stem: &str, second: bool) -> String {
        let own = self.marks[usize::from(second)].len();
        let typed = match self.are_prefixes {
            _ if !name.is_ascii() => None,
            true => name.split_at_checked(own),
            false => name.split_at_checked(stem.len()).map(|(stem, mark)| (mark, stem)),
        };
        let (own, stem) = typed.unwrap_or(("", stem));
        let mut mark = self.marks[usize::from(!second)].clone();
        if own.contains(char::is_uppercase) && !own.contains(char::is_lowercase) {
            mark = mark.to_uppercase();
        }
        if self.are_prefixes { format!("{mark}{stem}") } else { format!("{stem}{mark}") }
    }

    /// Whether most of the labels in `uses` have a mark, and are no mere numbers.
    pub(super) fn covers_most(&self, uses: &HashMap<String, usize>) -> bool {
        let is_marked =
            |label: &&String| self.split(label).is_some() && label.parse::<f64>().is_err();
        2 * uses.keys().filter(is_marked).count() > uses.len()
    }

    /// Whether the marks are more than chance. `uses` has each folded label with its count.
    pub(super) fn evidence(&self, uses: &HashMap<String, usize>) -> Option<Evidence> {
        let mut stems: HashMap<&str, usize> = HashMap::new();
        let (mut unmarked, mut unmarked_uses) = (0, 0);
        for (label, &count) in uses.iter().filter(|(label, _)| *label != "0") {
            match self.split(label) {
                Some((stem, _)) => *stems.entry(stem).or_default() += 1,
                None => {
                    (unmarked, unmarked_uses) =
                        (unmarked + usize::from(count > 1), unmarked_uses + count)
                }
            }
        }
        let paired = stems.values().filter(|&&halves| halves == 2).count();
        let is_numeric = uses.keys().all(|label| label.parse::<f64>().is_ok());
        let is_signs = self.marks.iter().all(|mark| !mark.contains(char::is_alphanumeric));
        let is_spelled_out =
            self.are_listed() && self.marks.iter().all(|mark| is_known_mark(trimmed(mark)));
        let is_lettered = self.marks.iter().map(|mark| trimmed(mark)).eq(["a", "b"])
            && stems.keys().all(|stem| stem.parse::<u32>().is_ok());
        // A border, and a few typos, may go without a mark.
        let is_thorough =
            unmarked <= 1 && uses.len() - stems.values().sum::<usize>() <= 3 + uses.len() / 16;
        let is_pattern = !is_numeric && 2 * paired >= stems.len();
        if is_spelled_out && is_pattern && 2 * unmarked_uses < uses.values().sum()
            || is_thorough
                && is_pattern
                && (is_signs || paired >= 2 && (self.are_listed() || is_lettered))
        {
            return Some(Evidence::Plain);
        }
        (is_thorough && is_pattern && paired >= 2).then_some(Evidence::Plausible)
    }
}

/// Each way to cut a mark, perhaps an empty one, off `label`: the stem and the mark.
fn cuts(label: &str, at_front: bool) -> Vec<(&str, &str)> {
    let inner = label.char_indices().map(|(at, _)| at).skip(1);
    let mut cuts = vec![(label, "")];
    match at_front {
        true => cuts.extend(inner.take(LONGEST_MARK).map(|at| (&label[at..], &label[..at]))),
        false => cuts.extend(
            (label.char_indices().rev().take(LONGEST_MARK))
                .filter(|cut| cut.0 > 0)
                .map(|(at, _)| label.split_at(at)),
        ),
    }
    cuts
}

/// `a` and `a'` are halves, but `1` and `11` are not, nor `c1` and `c11`.
fn can_pair(first: &str, second: &str) -> bool {
    let (short, long) = if first.len() < second.len() { (first, second) } else { (second, first) };
    let extra = long.strip_prefix(short).or(long.strip_suffix(short));
    extra.is_none_or(|extra| !extra.contains(char::is_alphanumeric) || trimmed(short) == "male")
}
