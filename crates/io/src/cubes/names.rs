//! Colour names: giving each a number, and getting its first spelling back.

use std::borrow::Cow;
use std::fs::File;
use std::hash::BuildHasher;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashTable;
use rotamatch_core::cubes::Colour;
use smallvec::SmallVec;

use crate::text::folded;

/// The limits allow 1.5 GB of names in one case. What passes this goes to a temporary file.
const MOST_IN_MEMORY: usize = if cfg!(test) { 1 << 10 } else { 64 << 20 };

/// The colours of one case, each spelled as it was first seen there.
#[derive(Clone, Debug, Default)]
pub struct Names {
    /// A short name padded with NULs; or a NUL, then the length and the offset of a longer one.
    entries: SmallVec<[[u8; 8]; 24]>,
    /// The longer names that follow the `spilled` bytes in the file.
    recent: Vec<u8>,
    spill: Option<Arc<Mutex<File>>>,
    spilled: usize,
}

impl Names {
    /// The first `count` of `names`, each padded with NULs.
    #[inline(always)]
    pub(super) fn of_short(names: [[u8; 8]; 24], count: usize) -> Self {
        Self {
            entries: SmallVec::from_buf_and_len(names, count),
            recent: Vec::new(),
            spill: None,
            spilled: 0,
        }
    }

    /// The name of `colour`.
    ///
    /// # Errors
    /// If the case has so many long names that they went to a file, and that cannot be read.
    ///
    /// # Panics
    /// If the case has no such colour.
    pub fn get(&self, colour: Colour) -> io::Result<Cow<'_, str>> {
        let entry = &self.entries[colour as usize];
        let word = u64::from_le_bytes(*entry);
        if entry[0] != 0 {
            return Ok(String::from_utf8_lossy(&entry[..8 - word.leading_zeros() as usize / 8]));
        }
        let (length, offset) = (usize::from((word >> 8) as u16), (word >> 24) as usize);
        match &self.spill {
            Some(file) if offset < self.spilled => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                let mut name = vec![0; length];
                file.seek(SeekFrom::Start(offset as u64))?;
                file.read_exact(&mut name)?;
                String::from_utf8(name).map(Cow::Owned).map_err(io::Error::other)
            }
            _ => Ok(String::from_utf8_lossy(&self.recent[offset - self.spilled..][..length])),
        }
    }

    /// Stores `name` and returns its entry.
    fn store(&mut self, name: &str) -> io::Result<u64> {
        if name.len() <= 8 {
            return Ok(word_of(name));
        }
        if self.recent.len() > MOST_IN_MEMORY {
            self.spill()?;
        }
        let offset = self.spilled + self.recent.len();
        self.recent.extend_from_slice(name.as_bytes());
        Ok((offset as u64) << 24 | (name.len() as u64) << 8)
    }

    #[cold]
    fn spill(&mut self) -> io::Result<()> {
        let file = match &self.spill {
            Some(file) => file,
            None => self.spill.insert(Arc::new(Mutex::new(tempfile::tempfile()?))),
        };
        let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::End(0))?;
        file.write_all(&self.recent)?;
        self.spilled += self.recent.len();
        self.recent.clear();
        Ok(())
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
/// A name's key is its folded form if that has up to eight bytes, or else a hash with a zero first
/// byte, which no name has.
pub(super) struct Interner {
    /// The first short name of a case to hash to a slot owns it. Unlike the table, this answers
    /// without a branch on whether the name is new, which cannot be predicted.
    slots: Box<[Slot; 1 << SLOT_BITS]>,
    case: u32,
    table: HashTable<(u64, Colour)>,
    hasher: foldhash::fast::RandomState,
    names: Names,
}

impl Default for Interner {
    fn default() -> Self {
        let slots = Box::new([Slot::default(); _]);
        Self {
            slots,
            case: 1,
            table: HashTable::new(),
            hasher: Default::default(),
            names: Names::default(),
        }
    }
}

impl Interner {
    /// The colour of an ASCII name of up to eight bytes, given as a little-endian `word`.
    #[inline]
    pub(super) fn short(&mut self, word: u64) -> Colour {
        self.by_short_key(lowered(word), word)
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

    pub(super) fn any(&mut self, name: &str) -> io::Result<Colour> {
        let is_folded =
            name.bytes().fold(true, |all, byte| all & byte.is_ascii() & !byte.is_ascii_uppercase());
        let plain = if is_folded { Cow::Borrowed(name) } else { Cow::Owned(folded(name)) };
        if plain.len() <= 8 {
            let known = self.names.entries.len();
            let colour = self.by_short_key(word_of(&plain), 0);
            if colour as usize == known {
                self.names.entries[known] = self.names.store(name)?.to_le_bytes();
            }
            return Ok(colour);
        }
        let key = self.hasher.hash_one(&*plain) << 8;
        for &(_, colour) in
            self.table.iter_hash(self.hasher.hash_one(key)).filter(|known| known.0 == key)
        {
            if self.names.get(colour).map(|known| known == name || folded(&known) == plain)? {
                return Ok(colour);
            }
        }
        let entry = self.names.store(name)?;
        Ok(self.insert(key, entry))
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
    pub(super) fn take(&mut self) -> Names {
        let names = std::mem::take(&mut self.names);
        // Starting afresh frees a large case's table, and keeps case numbers from coming round.
        if self.table.capacity() > 1000 || self.case == u32::MAX {
            *self = Self::default();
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
    fn names_keep_their_numbers_and_spellings_through_collisions_and_spills() {
        let name = |number: u32| format!("{}{number}", ["C", "A-long-name-"][number as usize % 2]);
        let mut interner = Interner::default();
        for _case in 0..2 {
            assert!((0..5000).all(|number| interner.any(&name(number)).unwrap() == number));
            assert!(
                (0..5000)
                    .all(|number| interner.any(&name(number).to_lowercase()).unwrap() == number)
            );
            let names = interner.take();
            assert!(names.spilled > 0);
            assert!((0..5000).all(|number| names.get(number).unwrap() == name(number)));
        }
    }
}
