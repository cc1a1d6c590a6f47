//! The equivalence classes met so far. Whole canonical forms are kept, so two puzzles are never
//! taken for equal because their hashes are.

use std::time::Duration;

use ludograph_base::bits::scramble;
use ludograph_base::{Error, Result, bail, named};

use crate::canonical::{Canonicalizer, representative};
use crate::{Grid, Puzzle, Shape, Solver};

/// Entries are stored in pages of 2 to this power bytes.
const PAGE_BITS: u32 = 20;
/// The bits of a hash-table slot that hold its entry's page and offset.
///
/// ```text
/// in use (1 bit) | top of the hash (23) | page (20) | offset in the page (20)
/// ```
const ADDRESS_BITS: u32 = 40;

/// What must be equivalent for two puzzles to be in one class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Same {
    Puzzle,
    /// Their solutions, whichever cells of them are given.
    Grid,
}

named!(Same { Puzzle => "puzzle", Grid => "grid" });

/// The keys of some puzzles. Two puzzles have equal keys if and only if they are in one class.
#[derive(Default)]
pub struct Keys {
    canonicalizer: Canonicalizer,
    /// Present for [`Same::Grid`].
    solver: Option<Solver>,
    is_for_matching: bool,
    bytes: Vec<u8>,
    /// Where each key ends, and why its puzzle has no class, if it has none.
    ends: Vec<(usize, Option<Error>)>,
}

impl Keys {
    /// The `timeout` is for solving one puzzle.
    pub fn new(same: Same, timeout: Option<Duration>) -> Self {
        let solver = (same == Same::Grid).then(|| Solver::new().with_timeout(timeout));
        Self { solver, ..Self::default() }
    }

    /// Makes keys several times sooner. They are good only for comparing with others made so.
    pub fn for_matching(self) -> Self {
        // The lines of a full grid all look alike, which defeats the quick way.
        Self { is_for_matching: self.solver.is_none(), ..self }
    }

    pub fn find<'a>(&mut self, puzzles: impl Iterator<Item = &'a Puzzle>) {
        self.bytes.clear();
        self.ends.clear();
        let Some(solver) = &mut self.solver else {
            return puzzles.for_each(|puzzle| self.add(puzzle, None));
        };
        let puzzles: Vec<Puzzle> = puzzles.cloned().collect();
        for (puzzle, answer) in puzzles.iter().zip(solver.solve(&puzzles)) {
            match answer.into_unique() {
                Ok(solution) => self.add(&solution.into(), None),
                Err(cause) => self.add(puzzle, Some(cause)),
            }
        }
    }

    fn add(&mut self, puzzle: &Puzzle, failure: Option<Error>) {
        let cells = puzzle.givens().and_then(Grid::as_classic).filter(|_| self.is_for_matching);
        let form = match cells.and_then(representative) {
            Some(cells) => Ok(Grid::classic(cells)),
            None => self.canonicalizer.of_puzzle(puzzle).map(|form| form.grid),
        };
        match &form {
            Ok(grid) => pack(grid, &mut self.bytes),
            Err(_) => {
                self.bytes.extend([0, puzzle.shape().box_rows() as u8]);
                let candidates = puzzle.candidates();
                self.bytes.extend(candidates.masks().iter().flat_map(|mask| mask.to_le_bytes()));
            }
        }
        self.ends.push((self.bytes.len(), failure.or(form.err())));
    }

    pub fn key(&self, index: usize) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before].0);
        &self.bytes[start..self.ends[index].0]
    }

    /// Why a puzzle has no class. Its key then matches only copies of the puzzle itself.
    pub fn failure(&self, index: usize) -> Option<&Error> {
        self.ends[index].1.as_ref()
    }
}

/// Appends a grid as a key, of about 24 bytes for a minimal 9x9 puzzle. Splits are made by the hash
/// of the key, so changing its layout would move puzzles between the parts of a seeded split.
///
/// ```text
/// box rows, box columns | a bit a cell: is it given? | the givens, two a byte up to 15x15
/// ```
fn pack(grid: &Grid, out: &mut Vec<u8>) {
    let shape = grid.shape();
    out.extend([shape.box_rows() as u8, shape.box_columns() as u8]);
    let given = |cells: &[u8]| cells.iter().fold(0, |bits, &cell| bits << 1 | u8::from(cell != 0));
    out.extend(grid.cells().chunks(8).map(given));
    // Listing the givens first avoids an unpredictable branch at each cell.
    let (mut givens, mut count) = ([0; Shape::MAX_SIDE * Shape::MAX_SIDE + 1], 0);
    for &cell in grid.cells() {
        givens[count] = cell;
        count += usize::from(cell != 0);
    }
    let mut givens = givens[..count].iter().copied();
    while let Some(first) = givens.next() {
        out.push(if shape.side() < 16 { first << 4 | givens.next().unwrap_or(0) } else { first });
    }
}

/// A hash that is the same on every platform and in every version.
pub fn stable_hash(key: &[u8]) -> u64 {
    let mix = |hash: u64, bytes: &[u8]| {
        let mut word = [0; 8];
        word[..bytes.len()].copy_from_slice(bytes);
        scramble(hash ^ u64::from_le_bytes(word))
    };
    mix(key.chunks(8).fold(0x2545_f491_4f6c_dd1d, mix), &[])
}

/// A record, by the number of its source and its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub source: u32,
    pub record: u64,
}

/// A map from the key of each class to the first record that had it.
///
/// ```text
/// entry: key length (2 bytes) | source (4) | record (6) | key
/// ```
pub struct Classes {
    /// Entries are never moved, so growing takes no second copy of them.
    pages: Vec<Vec<u8>>,
    /// A hash table with linear probing, in which 0 marks a free slot.
    slots: Vec<u64>,
    count: usize,
    sources: Vec<String>,
    byte_limit: usize,
}

const ENTRY_HEAD: usize = 12;

impl Classes {
    pub fn within(byte_limit: usize) -> Self {
        Self { pages: Vec::new(), slots: vec![0; 1024], count: 0, sources: Vec::new(), byte_limit }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn bytes(&self) -> usize {
        (self.pages.len().saturating_sub(1) << PAGE_BITS) + size_of_val(&self.slots[..])
    }

    /// Notes that a source is being read, and gives its number.
    pub fn enter_source(&mut self, name: &str) -> u32 {
        if self.sources.last().is_none_or(|last| last != name) {
            self.sources.push(name.into());
        }
        self.sources.len() as u32 - 1
    }

    pub fn source(&self, place: Place) -> &str {
        &self.sources[place.source as usize]
    }

    pub fn get(&self, key: &[u8]) -> Option<Place> {
        self.probe(key).ok()
    }

    /// Adds a class, or gives the record that brought it first.
    pub fn insert(&mut self, key: &[u8], place: Place) -> Result<Option<Place>> {
        if self.count * 4 >= self.slots.len() * 3 {
            self.grow()?;
        }
        let slot = match self.probe(key) {
            Ok(first) => return Ok(Some(first)),
            Err(free) => free,
        };
        if self.pages.last().is_none_or(|page| page.len() + ENTRY_HEAD + key.len() > 1 << PAGE_BITS)
        {
            self.check_room(if self.pages.is_empty() { 0 } else { 1 << PAGE_BITS })?;
            self.pages.push(Vec::with_capacity(1 << PAGE_BITS));
        }
        let number = self.pages.len() - 1;
        let page = &mut self.pages[number];
        self.slots[slot] = slot_for(stable_hash(key), number << PAGE_BITS | page.len());
        page.extend((key.len() as u16).to_le_bytes());
        page.extend(place.source.to_le_bytes());
        page.extend(&place.record.to_le_bytes()[..6]);
        page.extend(key);
        self.count += 1;
        Ok(None)
    }

    /// The class's first record, or the free slot where it belongs.
    fn probe(&self, key: &[u8]) -> Result<Place, usize> {
        let (hash, last) = (stable_hash(key), self.slots.len() - 1);
        let mut index = hash as usize & last;
        while let slot @ 1.. = self.slots[index] {
            if slot >> ADDRESS_BITS == slot_for(hash, 0) >> ADDRESS_BITS {
                let at = (slot & ((1 << ADDRESS_BITS) - 1)) as usize;
                let (stored, place) =
                    entry(&self.pages[at >> PAGE_BITS][at & ((1 << PAGE_BITS) - 1)..]);
                if stored == key {
                    return Ok(place);
                }
            }
            index = (index + 1) & last;
        }
        Err(index)
    }

    /// Doubles the slots and fills them again from the entries, so the old ones can go first.
    fn grow(&mut self) -> Result<()> {
        self.check_room(size_of_val(&self.slots[..]))?;
        let last = 2 * std::mem::take(&mut self.slots).len() - 1;
        self.slots = vec![0; last + 1];
        for (number, page) in self.pages.iter().enumerate() {
            let mut at = 0;
            while at < page.len() {
                let key = entry(&page[at..]).0;
                let hash = stable_hash(key);
                let mut index = hash as usize & last;
                while self.slots[index] != 0 {
                    index = (index + 1) & last;
                }
                self.slots[index] = slot_for(hash, number << PAGE_BITS | at);
                at += ENTRY_HEAD + key.len();
            }
        }
        Ok(())
    }

    fn check_room(&self, more: usize) -> Result<()> {
        if (self.bytes() + more) as u64 > (self.byte_limit as u64).min(1 << ADDRESS_BITS) {
            bail!(
                "{} classes fill the memory allowed; raise --memory (a million 9x9 puzzles need about 60 MB)",
                self.count
            );
        }
        Ok(())
    }
}

fn slot_for(hash: u64, at: usize) -> u64 {
    1 << 63 | hash >> ADDRESS_BITS << ADDRESS_BITS | at as u64
}

fn entry(bytes: &[u8]) -> (&[u8], Place) {
    let number =
        |bytes: &[u8]| bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte));
    let place =
        Place { source: number(&bytes[2..6]) as u32, record: number(&bytes[6..ENTRY_HEAD]) };
    (&bytes[ENTRY_HEAD..][..number(&bytes[..2]) as usize], place)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use ludograph_base::Random;

    use super::*;
    use crate::reference::assorted_puzzles;
    use crate::symmetry::Symmetry;

    #[test]
    fn agrees_with_a_hash_map() {
        let (mut classes, mut map, mut random) =
            (Classes::within(usize::MAX), HashMap::new(), Random::new(1));
        for record in 0..100_000 {
            let number = random.below(60_000);
            let key = number.to_string().repeat(1 + number % 9).into_bytes();
            let place = Place { source: record as u32 % 3, record: record << 20 };
            let first = map.get(&key).copied();
            assert_eq!((classes.get(&key), classes.insert(&key, place).unwrap()), (first, first));
            map.entry(key).or_insert(place);
        }
        assert!(classes.count() == map.len() && classes.pages.len() > 1);
    }

    #[test]
    fn memory_is_bounded() {
        let (mut classes, place) = (Classes::within(2 << 20), Place { source: 0, record: 1 });
        let full = (0..1_000_000u64).find(|key| classes.insert(&key.to_le_bytes(), place).is_err());
        assert!(full.is_some_and(|count| count > 50_000) && classes.bytes() <= 2 << 20);
    }

    #[test]
    fn keys_are_equal_exactly_when_forms_are() {
        let (mut puzzles, mut random) = (assorted_puzzles(2, 150), Random::new(2));
        let image = |puzzle: &Puzzle| Symmetry::random(puzzle.shape(), &mut random).puzzle(puzzle);
        puzzles.extend(puzzles.iter().map(image).collect::<Vec<_>>());
        let mut keys = Keys::default();
        keys.find(puzzles.iter());
        let form = |puzzle: &Puzzle| match puzzle {
            Puzzle::Givens(grid) => grid.canonical_form().unwrap().grid.into(),
            pencilmarks => pencilmarks.clone(),
        };
        let forms: Vec<Puzzle> = puzzles.iter().map(form).collect();
        for a in 0..puzzles.len() {
            assert!((0..a).all(|b| (keys.key(a) == keys.key(b)) == (forms[a] == forms[b])));
        }
    }
}
