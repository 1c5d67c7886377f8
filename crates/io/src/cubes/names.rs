//! Colour names: giving each a number, and getting its first spelling back.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::HashTable;
use rotamatch_core::cubes::Colour;
use smallvec::SmallVec;

use crate::diagnostic::{Diagnostic, Place};
use crate::text::{LetterCase, ambiguous};

/// The most bytes of different names in one case, those of up to eight bytes aside.
const MOST_BYTES: usize = 64 << 20;

/// The colours of one case, each spelled as it was first seen there.
#[derive(Clone, Default)]
pub struct Names {
    /// A short name padded with NULs; or a NUL, then the length and the offset of a name in `long`.
    entries: SmallVec<[[u8; 8]; 24]>,
    long: LongNames,
}

/// The text in which a case has its long names.
#[derive(Clone)]
enum LongNames {
    Own(String),
    /// A stretch of the input, which all the cases in it share. They then need no memory of their own.
    Shared(Arc<String>),
}

impl LongNames {
    fn text(&self) -> &str {
        match self {
            Self::Own(text) => text,
            Self::Shared(text) => text,
        }
    }
}

impl Default for LongNames {
    fn default() -> Self {
        Self::Own(String::new())
    }
}

impl fmt::Debug for Names {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries((0..self.entries.len()).map(|at| self.get(at as Colour))).finish()
    }
}

/// Why a name gets no colour.
#[derive(Debug)]
pub(crate) enum Refusal {
    /// It may or may not be this earlier name.
    Ambiguous(String),
    /// The case has too many long names.
    Full,
}

impl Names {
    /// The first `count` of `entries`, which point into `text`.
    #[inline(always)]
    pub(super) fn within(text: &Arc<String>, entries: [[u8; 8]; 24], count: usize) -> Self {
        Self {
            entries: SmallVec::from_buf_and_len(entries, count),
            long: LongNames::Shared(text.clone()),
        }
    }

    /// The entry for a name of the given length from `offset` on.
    #[inline(always)]
    pub(super) fn entry(offset: usize, length: usize) -> [u8; 8] {
        ((offset as u64) << 24 | (length as u64) << 8).to_le_bytes()
    }

    /// The name of `colour`.
    ///
    /// # Panics
    /// If the case has no such colour.
    pub fn get(&self, colour: Colour) -> &str {
        let entry = &self.entries[colour as usize];
        let word = u64::from_le_bytes(*entry);
        if entry[0] != 0 {
            return str::from_utf8(&entry[..8 - word.leading_zeros() as usize / 8])
                .unwrap_or_default();
        }
        &self.long.text()[(word >> 24) as usize..][..usize::from((word >> 8) as u16)]
    }

    /// Stores `name` and returns its entry.
    fn store(&mut self, name: &str) -> u64 {
        if name.len() <= 8 {
            return word_of(name);
        }
        let mut text = match std::mem::take(&mut self.long) {
            LongNames::Own(text) => text,
            LongNames::Shared(text) => Arc::unwrap_or_clone(text),
        };
        let offset = text.len();
        text.push_str(name);
        self.long = LongNames::Own(text);
        u64::from_le_bytes(Self::entry(offset, name.len()))
    }
}

fn word_of(short_name: &str) -> u64 {
    short_name.bytes().rev().fold(0, |word, byte| word << 8 | u64::from(byte))
}

/// Lowers the ASCII letters of eight ASCII bytes.
#[inline]
fn lowered(word: u64) -> u64 {
    const ONES: u64 = u64::MAX / 255;
    let upper = (word + ONES * (128 - u64::from(b'A'))) & !(word + ONES * (127 - u64::from(b'Z')));
    word | (upper & (ONES * 128)) >> 2
}

const SLOT_BITS: u32 = 10;

#[derive(Clone, Copy, Default)]
struct Slot {
    key: u64,
    case: u32,
    colour: Colour,
}

/// Numbers the names of one case after another.
///
/// A name's key is that of [`LetterCase`] if that has up to eight bytes, or else a hash with a zero first
/// byte, which no name has.
pub(crate) struct Interner {
    /// The first short name of a case to hash to a slot owns it. Unlike the table, this answers
    /// without a branch on whether the name is new, which cannot be predicted.
    slots: Box<[Slot; 1 << SLOT_BITS]>,
    case: u32,
    table: HashTable<(u64, Colour)>,
    hasher: foldhash::fast::RandomState,
    names: Names,
    letter_case: LetterCase,
}

impl Default for Interner {
    fn default() -> Self {
        Self::new(LetterCase::default())
    }
}

impl Interner {
    pub(crate) fn new(letter_case: LetterCase) -> Self {
        let slots = Box::new([Slot::default(); _]);
        let table = HashTable::new();
        Self {
            slots,
            case: 1,
            table,
            hasher: Default::default(),
            names: Names::default(),
            letter_case,
        }
    }

    /// The colour of an ASCII name of up to eight bytes, given as a little-endian `word`. One
    /// letter that was first spelled otherwise is left to [`any`](Self::any).
    #[inline]
    pub(super) fn short(&mut self, word: u64) -> Option<Colour> {
        let key = if self.letter_case == LetterCase::Significant { word } else { lowered(word) };
        let colour = self.by_short_key(key, word);
        let is_respelled = self.names.entries[colour as usize] != word.to_le_bytes();
        (!(is_respelled & (word < 256))).then_some(colour)
    }

    #[inline(always)]
    fn by_short_key(&mut self, key: u64, entry: u64) -> Colour {
        let slot =
            &mut self.slots[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize];
        let is_new = slot.case != self.case;
        if std::hint::select_unpredictable(is_new, key, slot.key) != key {
            return self.by_displaced_key(key, entry);
        }
        let entries = &mut self.names.entries;
        let known = entries.len();
        *slot = Slot {
            key,
            case: self.case,
            colour: std::hint::select_unpredictable(is_new, known as Colour, slot.colour),
        };
        entries.push(entry.to_le_bytes());
        entries.truncate(known + usize::from(is_new));
        slot.colour
    }

    #[inline(never)]
    fn by_displaced_key(&mut self, key: u64, entry: u64) -> Colour {
        match self.table.find(self.hasher.hash_one(key), |known| known.0 == key) {
            Some(&(_, colour)) => colour,
            None => self.insert(key, entry),
        }
    }

    /// The colour of any `name`, which stands at `place`.
    pub(crate) fn colour(
        &mut self,
        name: &str,
        place: impl Fn() -> Place,
    ) -> Result<Colour, Diagnostic> {
        self.any(name).map_err(|refusal| match refusal {
            Refusal::Ambiguous(first) => ambiguous(&place(), &first, name),
            Refusal::Full => place()
                .fault("the names of this case's colours take too much room")
                .expected("at most 64 MB of different names"),
        })
    }

    pub(crate) fn any(&mut self, name: &str) -> Result<Colour, Refusal> {
        let letter_case = self.letter_case;
        let known = self.names.entries.len();
        let plain = letter_case.key(name);
        let colour = match plain.len() {
            ..=8 => self.by_short_key(word_of(&plain), 0),
            _ => {
                let key = self.hasher.hash_one(&*plain) << 8;
                let is_same = |first: &str| first == name || letter_case.key(first) == plain;
                let found = self.table.find(self.hasher.hash_one(key), |&(other, colour)| {
                    other == key && is_same(self.names.get(colour))
                });
                match found {
                    Some(&(_, colour)) => return Ok(colour),
                    None => self.insert(key, 0),
                }
            }
        };
        if colour as usize == known {
            self.names.entries[known] = self.names.store(name).to_le_bytes();
        }
        match self.names.get(colour) {
            _ if self.names.long.text().len() > MOST_BYTES => Err(Refusal::Full),
            first if first != name && letter_case.is_ambiguous(first, name) => {
                Err(Refusal::Ambiguous(first.to_owned()))
            }
            _ => Ok(colour),
        }
    }

    fn insert(&mut self, key: u64, entry: u64) -> Colour {
        let colour = self.names.entries.len() as Colour;
        self.names.entries.push(entry.to_le_bytes());
        self.table.insert_unique(self.hasher.hash_one(key), (key, colour), |known| {
            self.hasher.hash_one(known.0)
        });
        colour
    }

    /// The names so far; the next name starts a new case.
    #[inline]
    pub(crate) fn take(&mut self) -> Names {
        let names = std::mem::take(&mut self.names);
        // Starting afresh frees a large case's table, and keeps case numbers from coming round.
        if self.table.capacity() > 1000 || self.case == u32::MAX {
            *self = Self::new(self.letter_case);
        }
        self.table.clear();
        self.case += 1;
        names
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_keep_their_numbers_and_spellings_through_collisions() {
        let name = |number: u32| format!("{}{number}", ["C", "A-long-name-"][number as usize % 2]);
        let mut interner = Interner::default();
        for _case in 0..2 {
            assert!((0..5000).all(|number| interner.any(&name(number)).unwrap() == number));
            assert!(
                (0..5000)
                    .all(|number| interner.any(&name(number).to_lowercase()).unwrap() == number)
            );
            let names = interner.take();
            assert!((0..5000).all(|number| names.get(number) == name(number)));
        }
    }

    #[test]
    fn a_case_with_too_many_long_names_is_refused() {
        let mut interner = Interner::default();
        let stem = "n".repeat(248);
        let mut add = |number: usize| interner.any(&format!("{stem}{number:08}"));
        assert!((0..MOST_BYTES / 256).all(|number| add(number).is_ok()));
        assert!(matches!(add(MOST_BYTES / 256), Err(Refusal::Full)));
    }
}
