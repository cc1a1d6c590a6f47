//! What the table holds of a position, and how it is packed into words.
//!
//! ```text
//! word 0   | work: 46 bits | best move + 1: 16 bits | state: 2 bits |
//! word 1   | loss: f32 | win: f32 |
//! 4 words  eight listed moves, each | loss: 11 bits | win: 11 bits | cell + 1: 10 bits |
//! then     the carrier, the moves and the walled cells
//! ```

use ludograph_base::bits::BitSet;

use super::analysis::{Open, Proof};
use super::bitboard::{Key, Player};
use super::ordering::Estimate;
use crate::table::{Packed, Table};

pub(super) type HexTable<const W: usize> = Table<Key<W>, Entry<W>>;

/// The search looks only at the best few moves, as focused DFPN does (Arneson, Hayward and
/// Henderson). Refuting those admits more.
pub(super) const LISTED: usize = 8;
const FIRST_SET: usize = 2 + LISTED / 2;
const OPEN: u64 = 2;

/// The estimated work to show that the mover wins, and that the mover loses.
#[derive(Clone, Copy, Debug)]
pub(super) struct Numbers {
    pub(super) win: f32,
    pub(super) loss: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum ProofState<const W: usize> {
    Solved(Proof<W>),
    Open { open: Open<W>, numbers: Numbers, listed: [Option<Estimate>; LISTED] },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<const W: usize> {
    pub(super) progress: ProofState<W>,
    /// The nodes spent below this position.
    pub(super) work: u64,
}

impl<const W: usize> Entry<W> {
    pub(super) fn proof(self) -> Option<Proof<W>> {
        match self.progress {
            ProofState::Solved(proof) => Some(proof),
            ProofState::Open { .. } => None,
        }
    }
}

impl<const W: usize> Packed for Entry<W> {
    const WORDS: usize = FIRST_SET + 3 * W;

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        let set_word =
            |sets: [BitSet<W>; 3]| sets[(index - FIRST_SET) / W].0[(index - FIRST_SET) % W];
        match (&self.progress, index) {
            (ProofState::Solved(proof), 0) => {
                let best = proof.best.map_or(0, |cell| cell as u64 + 1);
                self.work << 18 | best << 2 | proof.winner as u64
            }
            (ProofState::Solved(_), 1..FIRST_SET) => 0,
            (ProofState::Solved(proof), _) => {
                set_word([proof.carrier, BitSet::EMPTY, BitSet::EMPTY])
            }
            (ProofState::Open { .. }, 0) => self.work << 18 | OPEN,
            (ProofState::Open { numbers, .. }, 1) => {
                u64::from(numbers.loss.to_bits()) << 32 | u64::from(numbers.win.to_bits())
            }
            (ProofState::Open { listed, .. }, 2..FIRST_SET) => {
                pack(listed[2 * index - 3]) << 32 | pack(listed[2 * index - 4])
            }
            (ProofState::Open { open, .. }, _) => set_word([open.carrier, open.moves, open.walled]),
        }
    }

    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        let set = |set| BitSet(std::array::from_fn(|index| word(FIRST_SET + set * W + index)));
        let (head, numbers) = (word(0), word(1));
        let progress = if head & OPEN == 0 {
            let best = (head as usize >> 2 & 0xffff).checked_sub(1);
            ProofState::Solved(Proof {
                winner: Player::BOTH[head as usize & 1],
                carrier: set(0),
                best,
            })
        } else {
            let [win, loss] = [numbers as u32, (numbers >> 32) as u32].map(f32::from_bits);
            ProofState::Open {
                open: Open { carrier: set(0), moves: set(1), walled: set(2) },
                numbers: Numbers { win, loss },
                listed: std::array::from_fn(|at| unpack(word(2 + at / 2) >> (at % 2 * 32))),
            }
        };
        Self { progress, work: head >> 18 }
    }
}

/// Estimates are kept in steps of 1/32, from -8 up.
#[inline(always)]
fn pack(estimate: Option<Estimate>) -> u64 {
    let steps = |value: f32| (((value + 8.0) * 32.0 + 0.5) as u64).min(0x7ff);
    estimate.map_or(0, |move_| {
        steps(move_.loss) << 21 | steps(move_.win) << 10 | (move_.cell as u64 + 1)
    })
}

#[inline(always)]
fn unpack(bits: u64) -> Option<Estimate> {
    let value = |steps: u64| (steps & 0x7ff) as f32 / 32.0 - 8.0;
    let cell = (bits as usize & 0x3ff).checked_sub(1)?;
    Some(Estimate { cell, win: value(bits >> 10), loss: value(bits >> 21) })
}
