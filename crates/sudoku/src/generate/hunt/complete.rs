//! Every single clue that leaves a puzzle with exactly one solution.
//!
//! The cells in which two solutions differ are an unavoidable set: a new clue that agrees with
//! either must lie there. So any candidate that two known solutions share needs no test of its own,
//! and the solutions that tests turn up soon account for most of them.

use crate::generate::lanes::LaneSolver;
use crate::sliced::{Ending, Jobs, Node, Wanted};

const WORDS: usize = Node::OPEN.0.len();

/// A clue that completes a base: the base's index, a cell and a digit.
pub(crate) type Completion = (usize, usize, u8);

/// The completions of all the bases, in order. Each base must have more than one solution.
pub(crate) fn completions(lanes: &mut LaneSolver, bases: &[Node]) -> Vec<Completion> {
    let base = |node: &Node| {
        let untested = std::array::from_fn(|word| node.0[word] & Node::OPEN.0[word]);
        Base { node: *node, untested, met: [0; WORDS], solutions: Vec::new() }
    };
    let mut completer = Completer {
        bases: bases.iter().map(base).collect(),
        ready: (0..bases.len()).rev().collect(),
        busy: (0..bases.len()).collect(),
        tests: Vec::new(),
        found: Vec::new(),
    };
    lanes.run(&mut completer);
    completer.found.sort_unstable();
    completer.found
}

struct Base {
    node: Node,
    /// The candidates that have had no test, and that no two known solutions share.
    untested: [u64; WORDS],
    /// The candidates of the known solutions.
    met: [u64; WORDS],
    /// Hashes of the known solutions. A false match would only cost a test.
    solutions: Vec<u32>,
}

impl Base {
    /// Takes an untested candidate, as its word and bit. It prefers one that is in no known
    /// solution, because any solution with that candidate is new.
    #[inline]
    fn take(&mut self) -> Option<(usize, u32)> {
        let unmet = (0..WORDS).map(|word| (word, self.untested[word] & !self.met[word]));
        let (word, bits) =
            unmet.chain(self.untested.into_iter().enumerate()).find(|&(_, bits)| bits != 0)?;
        self.untested[word] ^= 1 << bits.trailing_zeros();
        Some((word, bits.trailing_zeros()))
    }
}

struct Test {
    completion: Completion,
    solutions: u8,
}

struct Completer {
    bases: Vec<Base>,
    /// Bases whose last test has ended. They go first, so that each test gains from the one before.
    ready: Vec<usize>,
    /// Bases that may have untested candidates, to fill lanes that would be idle.
    busy: std::collections::VecDeque<usize>,
    tests: Vec<Test>,
    found: Vec<Completion>,
}

impl Jobs for Completer {
    #[inline]
    fn next(&mut self, node: &mut Node) -> Option<usize> {
        loop {
            let ready = self.ready.pop();
            let index = ready.or_else(|| self.busy.pop_front())?;
            let Some((word, bit)) = self.bases[index].take() else { continue };
            self.busy.extend(ready.is_none().then_some(index));
            let (cell, digit) = (word * 7 + bit as usize / 9, bit % 9);
            *node = self.bases[index].node;
            node.set_candidates(cell, 1 << digit);
            self.tests.push(Test { completion: (index, cell, digit as u8 + 1), solutions: 0 });
            return Some(self.tests.len() - 1);
        }
    }

    #[inline]
    fn solution(&mut self, tag: usize, solution: &Node) -> Wanted {
        let test = &mut self.tests[tag];
        let base = &mut self.bases[test.completion.0];
        let bits: [u64; WORDS] = std::array::from_fn(|word| solution.0[word] & Node::OPEN.0[word]);
        let mix = |hash: u64, &word: &u64| {
            (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let hash = (bits.iter().fold(0, mix) >> 32) as u32;
        if !base.solutions.contains(&hash) {
            base.solutions.push(hash);
            for ((untested, met), bits) in base.untested.iter_mut().zip(&mut base.met).zip(bits) {
                *untested &= !(*met & bits);
                *met |= bits;
            }
        }
        test.solutions += 1;
        if test.solutions < 2 { Wanted::All } else { Wanted::None }
    }

    #[inline]
    fn finish(&mut self, tag: usize, _: Ending) {
        let Test { completion: completion @ (index, cell, digit), solutions } = self.tests[tag];
        if solutions == 0 {
            let node = &mut self.bases[index].node;
            node.set_candidates(cell, node.candidates(cell) & !(1 << (digit - 1)));
        } else if solutions == 1 {
            self.found.push(completion);
        }
        self.ready.push(index);
    }
}
