//! Labels made of a stem and one of two marks: `RH` and `RT`, `cat head` and `cat tail`.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use crate::text::LetterCase;
use crate::words::parts_of;

/// Marks that can hardly be anything but two halves of a picture: the first half, then the second.
/// Any other two marks are found too, but are weaker evidence.
const KNOWN: [(&str, &str); 26] = [
    (
        "head heads face front top upper",
        "tail tails body back rear butt bum feet foot legs bottom bot lower end",
    ),
    ("left", "right"),
    ("links", "rechts"),
    ("gauche", "droit droite"),
    ("izquierda esquerda sinistra", "derecha direita destra"),
    ("лево", "право"),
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

/// The endings that a design gives to the halves of a word.
pub(in crate::tiles) const HEAD_AND_TAIL: [&str; 2] = [" head", " tail"];

/// Marks that make shades of a colour, and no halves.
const SHADES: &str = "dark light pale deep bright";

/// No real puzzle has more kinds of marks than this.
const MOST_KINDS: usize = 4;

/// In characters. This keeps the search for marks linear in the length of the labels.
const LONGEST_MARK: usize = 16;

/// A stem with more endings than this is no picture with two halves.
const MOST_ENDINGS: usize = 6;

/// Each kind of marks in a file. Head and tail may stand beside front and back.
#[derive(Clone, Debug)]
pub(in crate::tiles) struct Halves(Vec<Marks>);

/// The marks of the first and of the second half.
#[derive(Clone, Debug)]
struct Marks {
    marks: [String; 2],
    are_prefixes: bool,
}

/// A label that has a mark.
#[derive(Clone, Copy)]
pub(in crate::tiles) struct Half<'a> {
    pub(in crate::tiles) stem: &'a str,
    /// The index of its kind of marks.
    pub(in crate::tiles) kind: usize,
    pub(in crate::tiles) is_second: bool,
}

/// Each label, as it is compared, with the number of edges that show it.
pub(in crate::tiles) type Uses = BTreeMap<String, usize>;

/// How well marks explain a file's labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tiles) enum Evidence {
    /// They may be halves, or just related labels such as `A1` and `A2`.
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
pub(in crate::tiles) fn is_known_mark(word: &str) -> bool {
    let word = word.to_lowercase();
    word.len() > 2
        && KNOWN.iter().any(|(first, second)| lists(first, &word) || lists(second, &word))
}

impl Halves {
    pub(in crate::tiles) fn suffixes(first: &str, second: &str) -> Self {
        Self(vec![Marks { marks: [first, second].map(str::to_owned), are_prefixes: false }])
    }

    /// The marks that pair up the most labels, and then any known ones that pair up the others.
    pub(in crate::tiles) fn find(uses: &Uses) -> Option<Self> {
        // A `0` is never a half, whether or not it is known yet to be the border.
        let mut halves = Self(vec![Marks::find(&Self(Vec::new()).unmarked(uses))?]);
        while halves.0.len() < MOST_KINDS
            && let Some(marks) = Marks::find(&halves.unmarked(uses)).filter(Marks::are_listed)
        {
            halves.0.push(marks);
        }
        Some(halves)
    }

    /// `None` if `label` has no mark.
    pub(in crate::tiles) fn split<'a>(&self, label: &'a str) -> Option<Half<'a>> {
        let half = |(kind, marks): (usize, &Marks)| {
            marks.split(label).map(|(stem, is_second)| Half { stem, kind, is_second })
        };
        self.0.iter().enumerate().find_map(half)
    }

    fn unmarked<'u>(&self, uses: &'u Uses) -> Vec<&'u String> {
        uses.keys().filter(|label| self.split(label).is_none() && *label != "0").collect()
    }

    /// The labels without a mark of this file's that still seem to be halves, and so must not fit
    /// themselves. One that stands once has nothing to fit anyway.
    pub(in crate::tiles) fn unpaired<'u>(&self, uses: &'u Uses) -> Vec<&'u String> {
        let mut labels = self.unmarked(uses);
        let others = Marks::find(&labels)
            .filter(|_| labels.iter().filter(|&&label| uses[label] > 1).count() > 1);
        let has_known_mark = |label: &str| matches!(&parts_of(label)[..], [first, .., last] if is_known_mark(first) || is_known_mark(last));
        labels.retain(|&label| {
            let is_marked = others.as_ref().is_some_and(|marks| marks.split(label).is_some());
            uses[label] > 1 && has_known_mark(label) || is_marked && label.parse::<f64>().is_err()
        });
        labels
    }

    /// The other half of the label that is typed as `name`, in its style where that is easy.
    pub(in crate::tiles) fn mate_name(
        &self,
        name: &str,
        Half { stem, kind, is_second }: Half,
    ) -> String {
        let Marks { marks, are_prefixes } = &self.0[kind];
        // Folding may change a name's length, so the mark is looked for in it as it is typed.
        let key = |text| LetterCase::Ignored.key(text);
        let is_mark = |cut: &(&str, &str)| {
            LetterCase::Ignored.key(cut.1) == key(&marks[usize::from(is_second)])
        };
        let (stem, own) = cuts(name, *are_prefixes).into_iter().find(is_mark).unwrap_or((stem, ""));
        let mut mark = marks[usize::from(!is_second)].clone();
        if own.contains(char::is_uppercase) && !own.contains(char::is_lowercase) {
            mark = mark.to_uppercase();
        }
        if *are_prefixes { format!("{mark}{stem}") } else { format!("{stem}{mark}") }
    }

    /// Whether most labels have a mark, and are no mere numbers.
    pub(in crate::tiles) fn covers_most(&self, uses: &Uses) -> bool {
        let is_marked =
            |label: &&String| self.split(label).is_some() && label.parse::<f64>().is_err();
        2 * uses.keys().filter(is_marked).count() > uses.len()
    }

    /// Whether the marks are more than chance. That rests on the bulk of the edges, so that a typo
    /// or a border without a mark does not change it.
    pub(in crate::tiles) fn evidence(&self, uses: &Uses) -> Option<Evidence> {
        let mut stems: HashMap<(&str, usize), usize> = HashMap::new();
        for half in uses.keys().filter_map(|label| self.split(label)) {
            *stems.entry((half.stem, half.kind)).or_default() += 1;
        }
        let first = &self.0[0];
        let paired = stems.values().filter(|&&halves| halves == 2).count();
        let unmarked: Vec<_> = self.unmarked(uses).into_iter().map(|label| uses[label]).collect();
        let is_signs = first.marks.iter().all(|mark| !mark.contains(char::is_alphanumeric));
        let is_spelled_out =
            first.are_listed() && first.marks.iter().all(|mark| is_known_mark(trimmed(mark)));
        let is_lettered = first.marks.iter().map(|mark| trimmed(mark)).eq(["a", "b"])
            && stems.keys().all(|(stem, _)| stem.parse::<u32>().is_ok());
        let is_pattern = 2 * paired >= stems.len()
            && !uses.keys().all(|label| label.parse::<f64>().is_ok())
            && !first.are_shades();
        let is_thorough = unmarked.iter().filter(|&&count| count > 1).count() <= 1
            && unmarked.len() <= 3 + uses.len() / 16;
        let is_bulk = 2 * unmarked.iter().sum::<usize>() < uses.values().sum();
        let is_plain = is_spelled_out && is_bulk
            || is_thorough && (is_signs || paired >= 2 && (first.are_listed() || is_lettered));
        let is_plausible = is_spelled_out
            || paired >= 2 && (is_thorough || self.unpaired(uses).len() + 1 >= unmarked.len());
        if is_pattern && is_plain {
            Some(Evidence::Plain)
        } else {
            (is_pattern && is_plausible).then_some(Evidence::Plausible)
        }
    }
}

impl Marks {
    /// The two marks that pair up the most of `labels`.
    fn find(labels: &[&String]) -> Option<Self> {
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
        // Where all but the border end in `head` or `tail`, it is chance if other marks pair up more.
        let is_on_all = |&(are_prefixes, marks): &(bool, [&str; 2])| {
            let halves = Self { marks: marks.map(str::to_owned), are_prefixes };
            marks.iter().all(|mark| is_known_mark(trimmed(mark)))
                && labels.iter().filter(|label| halves.split(label).is_none()).count() <= 1
        };
        if votes.keys().any(is_on_all) {
            votes.retain(|marks, _| is_on_all(marks));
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
                !halves.are_shades(),
                Reverse(marked),
                halves.are_prefixes,
                Reverse(halves.marks[0].len()),
            )
        })
    }

    fn are_shades(&self) -> bool {
        self.marks.iter().all(|mark| lists(SHADES, mark))
    }

    fn are_listed(&self) -> bool {
        let [first, second] = &self.marks;
        KNOWN.iter().any(|(firsts, seconds)| lists(firsts, first) && lists(seconds, second))
    }

    /// A label's stem, and whether it is the second half. `None` if it has neither mark.
    fn split<'a>(&self, label: &'a str) -> Option<(&'a str, bool)> {
        let stem = |second: bool| {
            let mark = self.marks[usize::from(second)].as_str();
            let stem =
                if self.are_prefixes { label.strip_prefix(mark) } else { label.strip_suffix(mark) };
            Some((stem.filter(|stem| !stem.is_empty() && label != "0")?, second))
        };
        let longer = self.marks[1].len() > self.marks[0].len();
        stem(longer).or_else(|| stem(!longer))
    }
}

/// Each way to cut a mark, perhaps an empty one, off `label`: the stem and the mark.
fn cuts(label: &str, at_front: bool) -> Vec<(&str, &str)> {
    let inner = label.char_indices().map(|(at, _)| at).skip(1);
    let mut cuts = vec![(label, "")];
    if at_front {
        cuts.extend(inner.take(LONGEST_MARK).map(|at| (&label[at..], &label[..at])))
    } else {
        cuts.extend(
            (label.char_indices().rev().take(LONGEST_MARK))
                .filter(|cut| cut.0 > 0)
                .map(|(at, _)| label.split_at(at)),
        )
    }
    cuts
}

/// `a` and `a'` are halves, but `1` and `11` are not, nor `c1` and `c11`.
fn can_pair(first: &str, second: &str) -> bool {
    let (short, long) = if first.len() < second.len() { (first, second) } else { (second, first) };
    let extra = long.strip_prefix(short).or(long.strip_suffix(short));
    extra.is_none_or(|extra| !extra.contains(char::is_alphanumeric) || trimmed(short) == "male")
}
