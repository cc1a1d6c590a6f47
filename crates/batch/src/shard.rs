//! Which records belong to which shard. Stored manifests depend on this rule.
//!
//! Records are dealt in rounds, one block to each shard, and each round begins one shard further
//! on, so that a pattern in the input does not fall to one of them. With three shards:
//!
//! ```text
//! round    0       1       2      ...   64            ...   96
//! shard    1 2 3   2 3 1   3 1 2        2 2 3 3 1 1         1 1 1 1 2 2 2 2 3 3 3 3
//! ```
//!
//! Blocks hold one record for 64 rounds and then double every 32. So a few slow records are dealt
//! one by one, many quick ones in long runs, and no block is more than 1/32 of what its shard has
//! had already.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const ROUNDS_A_SIZE: u64 = 32;
const MAX_SHARDS: u64 = 100_000;

/// Part `number` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    pub(crate) number: u64,
    pub(crate) count: u64,
}

/// Consecutive records that go to one shard.
pub(crate) struct Block {
    pub(crate) shard: u64,
    pub(crate) round: usize,
    /// The ordinal after its last record.
    pub(crate) end: u64,
}

impl Block {
    /// The block that holds the record with this many others before it.
    pub(crate) fn around(ordinal: u64, shards: u64) -> Self {
        let doublings = (ordinal / shards / ROUNDS_A_SIZE).checked_ilog2().unwrap_or(0);
        let place = ordinal >> doublings;
        let round = ROUNDS_A_SIZE * u64::from(doublings) + place / shards;
        let end = (place + 1).saturating_mul(1 << doublings);
        Self { shard: (place + round) % shards + 1, round: round as usize, end }
    }

    /// The first ordinal after this block that belongs to `shard`, which this block does not.
    pub(crate) fn next_of(&self, shard: Shard) -> u64 {
        let round = self.round as u64;
        let size = |round: u64| 1_u64 << (round / ROUNDS_A_SIZE).saturating_sub(1);
        let turn = |number: u64, round: u64| {
            (number - 1 + shard.count - round % shard.count) % shard.count
        };
        let (own, wanted) = (turn(self.shard, round), turn(shard.number, round));
        let between = match wanted.checked_sub(own + 1) {
            Some(blocks) => blocks.saturating_mul(size(round)),
            None => ((shard.count - own - 1).saturating_mul(size(round)))
                .saturating_add(turn(shard.number, round + 1).saturating_mul(size(round + 1))),
        };
        self.end.saturating_add(between)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(_), Ok(count))) if count > MAX_SHARDS => {
                Err(format!("there can be at most {MAX_SHARDS} shards"))
            }
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err("expected I/N with I from 1 to N, such as 2/8".into()),
        }
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_are_those_of_dealing_round_by_round() {
        for shards in [1, 2, 3, 7, 64] {
            let mut start = 0;
            for round in 0..1000 {
                let size = if round < 64 { 1 } else { 1 << (round / 32 - 1) };
                for turn in 0..shards {
                    for ordinal in [start, start + size - 1] {
                        let block = Block::around(ordinal, shards);
                        let expected = ((turn + round) % shards + 1, round as usize, start + size);
                        assert_eq!((block.shard, block.round, block.end), expected);
                    }
                    start += size;
                }
            }
        }
    }

    #[test]
    fn the_next_block_of_a_shard_is_the_one_that_stepping_reaches() {
        for (number, count) in [(1, 2), (2, 2), (3, 7), (1, 100), (100, 100)] {
            let mut ordinal = 0;
            while ordinal < 1 << 24 {
                let (block, mut next) = (Block::around(ordinal, count), ordinal);
                while let other = Block::around(next, count)
                    && other.shard != number
                {
                    next = other.end;
                }
                assert!(next == ordinal || block.next_of(Shard { number, count }) == next);
                ordinal = block.end;
            }
        }
    }

    #[test]
    fn few_records_and_many_are_both_shared_evenly() {
        for (records, shards) in [(100, 7), (100, 100), (100_000_000, 3), (100_000_000, 1000)] {
            let (mut shares, mut ordinal) = (vec![0; shards as usize], 0);
            while ordinal < records {
                let block = Block::around(ordinal, shards);
                shares[block.shard as usize - 1] += block.end.min(records) - ordinal;
                ordinal = block.end;
            }
            let (least, most) = (shares.iter().min().unwrap(), shares.iter().max().unwrap());
            assert!(most - least <= (least / 32).max(1), "{records} in {shards}: {least}..{most}");
        }
    }
}
