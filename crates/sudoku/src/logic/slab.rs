//! Every candidate supposed true at once, each in a bit lane of its own.
//!
//! Row i says in which lanes candidate i is still possible, and in which it is placed. Lane j starts
//! with candidate j placed. A block is 256 lanes, which is enough for nearly every 9x9 puzzle.
//!
//! ```text
//!              possible           placed
//! lane     255 ... 2 1 0      255 ... 2 1 0
//! row 0      1 ... 1 1 1        0 ... 0 0 1     a row of a block fills one cache line
//! row 1      1 ... 1 1 1        0 ... 0 1 0
//! ```

use ludograph_base::bits::{BitSet, CacheLine, Kernel, Simd, Vector};

use super::links::Graph;

const BLOCK: usize = 256;
type Lanes = BitSet<4>;

/// Each choice is padded to one of these sizes with a row that is always empty, so that the loops
/// over its members can be unrolled.
const WIDTHS: [usize; 7] = [2, 3, 4, 5, 6, 9, 25];

/// The choices of a graph as lists of rows, grouped by width. Each must have two members or more.
pub(super) struct Choices {
    lists: [Vec<u16>; WIDTHS.len()],
    simd: Simd,
}

impl Choices {
    pub(super) fn new(graph: &Graph, simd: Simd) -> Self {
        let count = graph.nodes.len();
        let mut lists = [(); WIDTHS.len()].map(|()| Vec::with_capacity(2 * count));
        for members in (0..graph.choice_count()).map(|choice| graph.members(choice)) {
            let group = WIDTHS.iter().filter(|&&width| width < members.len()).count();
            let list = &mut lists[group];
            list.extend_from_slice(members);
            list.resize(list.len() + WIDTHS[group] - members.len(), count as u16);
        }
        Self { lists, simd }
    }
}

#[derive(Clone)]
pub(super) struct Slab {
    /// The rows of one block after another, each block ending with the empty row.
    rows: Vec<CacheLine>,
    height: usize,
    /// The lanes that have met no contradiction.
    live: Vec<Lanes>,
    /// The lanes whose candidates have not been struck from all the others.
    unstruck: Vec<Lanes>,
}

impl Slab {
    pub(super) fn new(graph: &Graph) -> Self {
        let count = graph.nodes.len();
        let (blocks, height) = (count.div_ceil(BLOCK), count + 1);
        let mut possible = CacheLine::default();
        possible.words_mut()[..4].fill(!0);
        let mut rows = vec![possible; blocks * height];
        rows.chunks_exact_mut(height).for_each(|block| block[count] = CacheLine::default());
        for node in 0..count {
            rows[node / BLOCK * height + node].words_mut()[4 + node % BLOCK / 64] =
                1 << (node % 64);
        }
        let live: Vec<Lanes> =
            (0..blocks).map(|block| Lanes::below(BLOCK.min(count - block * BLOCK))).collect();
        Self { rows, height, unstruck: live.clone(), live }
    }

    /// Whether supposing this candidate has led to no empty choice.
    #[inline]
    pub(super) fn is_live(&self, node: usize) -> bool {
        self.live[node / BLOCK].contains(node % BLOCK)
    }

    pub(super) fn live_count(&self) -> usize {
        self.live.iter().map(|lanes| lanes.len()).sum()
    }

    #[inline]
    fn possible(&self, block: usize, node: usize) -> Lanes {
        BitSet(*self.rows[block * self.height + node].words().first_chunk().expect("eight words"))
    }

    /// Whether supposing this candidate has ruled it out.
    pub(super) fn strikes_itself(&self, node: usize) -> bool {
        !self.possible(node / BLOCK, node).contains(node % BLOCK)
    }

    /// How many of the live candidates rule this one out.
    pub(super) fn opponents(&self, node: usize) -> usize {
        self.live.iter().enumerate().map(|(b, &live)| (live - self.possible(b, node)).len()).sum()
    }

    /// Becomes a copy of `parent` with one more candidate placed in every lane.
    pub(super) fn suppose(&mut self, parent: &Self, node: usize) {
        self.rows.copy_from_slice(&parent.rows);
        self.unstruck.copy_from_slice(&parent.unstruck);
        for block in 0..self.live.len() {
            self.live[block] = parent.live[block] & parent.possible(block, node);
            self.rows[block * self.height + node].words_mut()[4..].fill(!0);
        }
    }

    /// Counts a candidate as refuted.
    pub(super) fn refute(&mut self, node: usize) {
        self.live[node / BLOCK].remove(node % BLOCK);
    }

    /// Takes the refuted candidates out of every lane. Returns whether there were any.
    #[inline(always)]
    pub(super) fn strike_refuted(&mut self) -> bool {
        let mut is_any = false;
        for (block, (unstruck, &live)) in self.unstruck.iter_mut().zip(&self.live).enumerate() {
            for lane in std::mem::replace(unstruck, live) - live {
                let rows = self.rows[block * BLOCK + lane..].iter_mut().step_by(self.height);
                rows.for_each(|row| *row = CacheLine::default());
                is_any = true;
            }
        }
        is_any
    }

    /// Places singles in every lane, until there are none.
    pub(super) fn follow_singles(&mut self, choices: &Choices) {
        choices.simd.run_narrow(Sweeps::<true> { slab: self, choices, strikes: false });
    }

    /// Follows the strong and weak links of the graph in every lane. What a lane strikes makes no
    /// new strong link.
    pub(super) fn follow_links(&mut self, choices: &Choices) {
        choices.simd.run_narrow(Sweeps::<false> { slab: self, choices, strikes: false });
    }

    /// Trial and error of depth 1, as one fixed point: a candidate is struck from every lane as soon
    /// as its own lane dies. Returns false if they all die.
    pub(super) fn settle(&mut self, choices: &Choices) -> bool {
        choices.simd.run_narrow(Sweeps::<true> { slab: self, choices, strikes: true });
        self.live.iter().any(|lanes| !lanes.is_empty())
    }
}

struct Sweeps<'a, const SINGLES: bool> {
    slab: &'a mut Slab,
    choices: &'a Choices,
    strikes: bool,
}

impl<const SINGLES: bool> Kernel for Sweeps<'_, SINGLES> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { slab, choices: Choices { lists, .. }, strikes } = self;
        let words = 2 * V::PARTS;
        let mut is_changing = true;
        while (strikes && slab.strike_refuted()) | is_changing {
            is_changing = false;
            for (block, live) in slab.rows.chunks_exact_mut(slab.height).zip(&mut slab.live) {
                for (part, live) in live.0.chunks_exact_mut(words).enumerate() {
                    if SINGLES && live.iter().all(|&word| word == 0) {
                        continue;
                    }
                    let (dead, changed) = (V::splat(0), V::splat(0));
                    let mut sweep =
                        Sweep::<V, SINGLES> { rows: V::view(block), part, dead, changed };
                    sweep.over::<{ WIDTHS[0] }>(&lists[0]);
                    sweep.over::<{ WIDTHS[1] }>(&lists[1]);
                    sweep.over::<{ WIDTHS[2] }>(&lists[2]);
                    sweep.over::<{ WIDTHS[3] }>(&lists[3]);
                    sweep.over::<{ WIDTHS[4] }>(&lists[4]);
                    sweep.over::<{ WIDTHS[5] }>(&lists[5]);
                    sweep.over::<{ WIDTHS[6] }>(&lists[6]);
                    let (dead, changed) = (sweep.dead.to_line(), sweep.changed.to_line());
                    for (word, live) in live.iter_mut().enumerate() {
                        *live &= !dead.words()[word];
                        // Links are followed past a contradiction, to see if they close a chain.
                        is_changing |=
                            changed.words()[word] & if SINGLES { *live } else { !0 } != 0;
                    }
                }
            }
        }
    }
}

/// One pass over the choices, in as many lanes of a block as fit a vector.
struct Sweep<'a, V, const SINGLES: bool> {
    rows: &'a mut [V],
    part: usize,
    dead: V,
    changed: V,
}

impl<V: Vector, const SINGLES: bool> Sweep<'_, V, SINGLES> {
    #[inline(always)]
    fn over<const WIDTH: usize>(&mut self, list: &[u16]) {
        let half = 2 / V::PARTS;
        for members in list.as_chunks::<WIDTH>().0 {
            let (mut possible, mut placed) = ([V::splat(0); WIDTH], [V::splat(0); WIDTH]);
            let mut at = [0; WIDTH];
            for i in 0..WIDTH {
                at[i] = usize::from(members[i]) * 2 * half + self.part;
                placed[i] = self.rows[at[i] + half];
                possible[i] = self.rows[at[i]];
            }
            if SINGLES {
                self.singles(&mut possible, &mut placed);
            } else {
                self.links(&mut possible, &mut placed);
            }
            for i in 0..WIDTH {
                self.rows[at[i]] = possible[i];
                if SINGLES || WIDTH == 2 {
                    self.rows[at[i] + half] = placed[i];
                }
            }
        }
    }

    #[inline(always)]
    fn singles<const WIDTH: usize>(&mut self, possible: &mut [V; WIDTH], placed: &mut [V; WIDTH]) {
        let (left, several) = once_and_twice(possible);
        let (taken, clash) = once_and_twice(placed);
        self.dead = V::or3(self.dead, !left, clash);
        // There is work to do if a placed member still has rivals, or a lone one is not yet placed.
        self.changed = self.changed | !(taken ^ several);
        for i in 0..WIDTH {
            placed[i] = V::or_and_not(placed[i], possible[i], several);
            possible[i] = possible[i] & (placed[i] | !taken);
        }
    }

    #[inline(always)]
    fn links<const WIDTH: usize>(&mut self, possible: &mut [V; WIDTH], placed: &mut [V; WIDTH]) {
        let (taken, clash) = once_and_twice(placed);
        for i in 0..WIDTH {
            let struck = V::or_and_not(clash, taken, placed[i]);
            self.changed = V::or_and(self.changed, possible[i], struck);
            possible[i] = possible[i] & !struck;
        }
        self.dead = self.dead | !once_and_twice(possible).0;
        if WIDTH == 2 {
            for i in 0..2 {
                self.changed = self.changed | !(placed[i] | possible[1 - i]);
                placed[i] = placed[i] | !possible[1 - i];
            }
        }
    }
}

/// The lanes that are set in any of the vectors, and those set in several.
#[inline(always)]
fn once_and_twice<V: Vector, const WIDTH: usize>(vectors: &[V; WIDTH]) -> (V, V) {
    let (mut once, mut twice) = (vectors[0], V::splat(0));
    for &vector in &vectors[1..] {
        (once, twice) = (once | vector, V::or_and(twice, once, vector));
    }
    (once, twice)
}
