//! A hunt as bytes, so that it can go on after an interruption.
//!
//! ```text
//! version  counters  starts  fresh  pool  seen  reported  [counters  pool]
//! ```
//!
//! Each part after the version is a list: a length of eight bytes, then items of a fixed size.
//! Numbers are little-endian. Only a hunt for hard puzzles has the last two.

use std::cmp::Reverse;

use ludograph_base::{Result, bail};

use super::climb::Scored;
use super::{Base, Hunt};
use crate::grid::Cells;
use crate::{Grid, Puzzle, Rating};

const VERSION: u8 = 1;

/// The cells, then the clues (1 byte), score (2), tie-break (4) and whether it is completed (1).
type StoredBase = [u8; 89];

fn put<const N: usize>(bytes: &mut Vec<u8>, items: impl Iterator<Item = [u8; N]>) {
    let start = bytes.len() + 8;
    bytes.resize(start, 0);
    items.for_each(|item| bytes.extend_from_slice(&item));
    let length = ((bytes.len() - start) / N) as u64;
    bytes[start - 8..start].copy_from_slice(&length.to_le_bytes());
}

fn take<'a, const N: usize>(bytes: &mut &'a [u8]) -> Option<&'a [[u8; N]]> {
    let (length, rest) = bytes.split_first_chunk()?;
    let size = usize::try_from(u64::from_le_bytes(*length)).ok()?.checked_mul(N)?;
    let (items, rest) = rest.split_at_checked(size)?;
    *bytes = rest;
    Some(items.as_chunks().0)
}

fn store(Base { rank: Reverse((clues, score, tie)), is_completed, cells }: &Base) -> StoredBase {
    let mut bytes = [0; 89];
    bytes[..81].copy_from_slice(cells);
    (bytes[81], bytes[88]) = (*clues, u8::from(*is_completed));
    bytes[82..84].copy_from_slice(&score.to_le_bytes());
    bytes[84..88].copy_from_slice(&tie.to_le_bytes());
    bytes
}

fn load(
    &[ref cells @ .., clues, s0, s1, c0, c1, c2, c3, is_completed]: &StoredBase,
) -> Option<Base> {
    let rank = Reverse((clues, u16::from_le_bytes([s0, s1]), u32::from_le_bytes([c0, c1, c2, c3])));
    Some(Base { rank, is_completed: is_completed != 0, cells: checked(cells)? })
}

/// The puzzle and its solution, then the score (4 bytes) and the tie-break (4).
type StoredPuzzle = [u8; 170];

fn store_puzzle(Scored { score, tie, puzzle, solution }: &Scored) -> StoredPuzzle {
    let parts = [&puzzle[..], solution, &score.to_le_bytes(), &tie.to_le_bytes()];
    parts.concat().try_into().expect("the parts fill it")
}

fn load_puzzle(bytes: &StoredPuzzle) -> Option<Scored> {
    let ([puzzle, solution], numbers) = bytes.as_chunks() else { return None };
    let ([score, tie], _) = numbers.as_chunks() else { return None };
    let (puzzle, solution) = (checked(puzzle)?, checked(solution)?);
    let (score, tie) = (u32::from_le_bytes(*score), u32::from_le_bytes(*tie));
    let is_sound = Puzzle::from(Grid::classic(puzzle)).is_solved_by(&Grid::classic(solution));
    is_sound.then_some(Scored { score, tie, puzzle, solution })
}

fn checked(cells: &Cells) -> Option<Cells> {
    cells.iter().all(|&digit| digit <= 9).then_some(*cells)
}

impl Hunt {
    /// The state, with the caller's count of the finds it has kept.
    pub fn save(&self, kept: u64) -> Vec<u8> {
        let mut bytes = vec![VERSION];
        let counters = [kept, self.steps, self.expansions as u64].into_iter().chain(self.met);
        put(&mut bytes, counters.map(u64::to_le_bytes));
        put(&mut bytes, self.starts.iter().filter_map(Grid::as_classic).copied());
        put(&mut bytes, self.fresh.iter().copied());
        put(&mut bytes, self.pool.iter().map(store));
        put(&mut bytes, self.seen.iter().map(|class| class.to_le_bytes()));
        put(&mut bytes, self.reported.iter().map(|class| class.to_le_bytes()));
        if let Some(climb) = &self.climb {
            let counters = [
                climb.highest_score,
                climb.deepest as u32,
                climb.hardest.tenths(),
                climb.record,
                climb.idle_takes,
            ];
            put(&mut bytes, counters.into_iter().map(u32::to_le_bytes));
            put(&mut bytes, climb.pool.iter().map(store_puzzle));
        }
        bytes
    }

    /// Takes up the state saved by a hunt with the same clues and seed, and gives the caller's count.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<u64> {
        match bytes.strip_prefix(&[VERSION]).and_then(|bytes| self.read(bytes)) {
            Some(kept) => Ok(kept),
            None => bail!("the checkpoint is damaged, or from another version; leave out --resume"),
        }
    }

    fn read(&mut self, mut bytes: &[u8]) -> Option<u64> {
        let numbers = |bytes: &mut &[u8]| {
            Some(take(bytes)?.iter().copied().map(u64::from_le_bytes).collect::<Vec<u64>>())
        };
        let counters = numbers(&mut bytes)?;
        let (&[kept, steps, expansions], met) = counters.split_first_chunk()?;
        (self.steps, self.expansions) = (steps, usize::try_from(expansions).ok()?);
        self.met = met.try_into().ok()?;
        let grids = take(&mut bytes)?.iter().map(|cells| checked(cells).map(Grid::classic));
        self.starts = grids.collect::<Option<_>>()?;
        self.fresh = take(&mut bytes)?.iter().map(checked).collect::<Option<_>>()?;
        self.pool = take(&mut bytes)?.iter().map(load).collect::<Option<_>>()?;
        self.seen = numbers(&mut bytes)?.into_iter().collect();
        self.reported = numbers(&mut bytes)?.into_iter().collect();
        if let Some(climb) = &mut self.climb {
            let counters: [[u8; 4]; 5] = take(&mut bytes)?.try_into().ok()?;
            let [highest_score, deepest, hardest, record, idle_takes] =
                counters.map(u32::from_le_bytes);
            (climb.highest_score, climb.deepest) = (highest_score, deepest as usize);
            (climb.record, climb.idle_takes) = (record, idle_takes);
            climb.hardest = Rating(hardest.try_into().ok()?);
            climb.pool = take(&mut bytes)?.iter().map(load_puzzle).collect::<Option<_>>()?;
        }
        bytes.is_empty().then_some(kept)
    }
}
