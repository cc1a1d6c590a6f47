//! Bit-parallel exact cover.
//!
//! An item is the set of options that hold it, and a node of the search is the set of options
//! still live. Taking an option clears its items' sets from the live one, and nothing is ever
//! undone. Once few options are live they are renumbered into a narrower matrix.
//!
//! Each colour of a secondary item is one more column. It holds the options that this colour
//! excludes: those that give the item another colour, or none.
//!
//! Eight items lie side by side, so that one vector counts 64 options of each:
//!
//! ```text
//!                     options 0..64    options 64..128
//! block 0, items 0..8   [u64; 8]         [u64; 8]        ...
//! block 1, items 8..16  [u64; 8]         [u64; 8]        ...
//! ```

use ludograph_base::bits::{Processor, members};
use ludograph_base::{Result, bail};

use super::Problem;
use super::fewest::{CLOSED, ItemBlock, LANES, fewest};
use super::search::Engine;

const MAX_BYTES: usize = 256 << 20;
/// The options are renumbered when they would fit in this fraction of the words.
const SHRINK: usize = 4;
/// A matrix of this many words is narrow enough.
const NARROW: usize = 4;

#[derive(Debug, Default)]
pub(super) struct BitMatrix {
    problem: Problem,
    /// Each option's number in the original problem.
    originals: Vec<u32>,
    /// The item of each column that stands for a colour, counted from the first secondary item.
    /// These columns are the last.
    colored: Vec<u32>,
    words: usize,
    blocks: Vec<ItemBlock>,
}

fn bytes(problem: &Problem) -> usize {
    problem.columns().next_multiple_of(LANES).saturating_mul(problem.options().div_ceil(64) * 8)
}

/// Whether bits are likely to beat links. A node costs the one a pass over the matrix, and the
/// other a visit to each entry of each option that the chosen one excludes. The
/// constants are from measurements.
pub(super) fn suits(problem: &Problem) -> bool {
    let length = problem.entries() / problem.options().max(1);
    let height = problem.entries() / problem.items().max(1);
    let unlinked = length.saturating_pow(2).saturating_mul(height);
    let link_steps = problem.primary().saturating_add(unlinked);
    bytes(problem) <= MAX_BYTES && unlinked >= 32 && bytes(problem) / 256 <= link_steps
}

impl BitMatrix {
    pub(super) fn new(problem: &Problem) -> Result<Self> {
        if bytes(problem) > MAX_BYTES {
            let (items, options) = (problem.items(), problem.options());
            bail!("{items} items by {options} options pass bitcover's limit of 256 MB; use dlx");
        }
        let originals = (0..problem.options() as u32).collect();
        let secondary = |entry| problem.item_of(entry as u32) - problem.primary() as u32;
        let colored = (problem.items()..problem.columns()).map(secondary).collect();
        let mut matrix = Self { problem: problem.clone(), originals, colored, ..Self::default() };
        matrix.fill();
        Ok(matrix)
    }

    fn fill(&mut self) {
        self.words = self.problem.options().div_ceil(64).max(1);
        self.blocks.clear();
        self.blocks
            .resize(self.problem.columns().div_ceil(LANES) * self.words, ItemBlock([0; LANES]));
        for option in 0..self.problem.options() {
            for &item in self.problem.option(option) {
                let (block, lane) = (item as usize / LANES, item as usize % LANES);
                self.blocks[block * self.words + option / 64].0[lane] |= 1 << (option % 64);
            }
        }
        let (words, primary) = (self.words, self.problem.primary());
        let colors = (self.problem.columns() - self.colored.len()..).zip(&self.colored);
        let places = |(column, &item): (usize, &u32)| {
            let at = move |column: usize, word| (column / LANES * words + word, column % LANES);
            (0..words).map(move |word| (at(column, word), at(primary + item as usize, word)))
        };
        for (color, item) in colors.clone().flat_map(places) {
            self.blocks[item.0].0[item.1] |= self.blocks[color.0].0[color.1];
        }
        for (color, item) in colors.flat_map(places) {
            self.blocks[color.0].0[color.1] ^= self.blocks[item.0].0[item.1];
        }
    }

    /// The words of the set of options that an option with this entry excludes. For a primary item,
    /// those are the options that hold it.
    #[inline]
    pub(super) fn column(&self, item: u32) -> impl Iterator<Item = u64> {
        let (block, lane) = (item as usize / LANES, item as usize % LANES);
        self.blocks[block * self.words..][..self.words].iter().map(move |lanes| lanes.0[lane])
    }
}

/// The part of a search that runs on one matrix.
#[derive(Default)]
struct Stage {
    /// Unused in the first stage, whose matrix all threads share.
    matrix: BitMatrix,
    /// For each item its number if it is open and primary, else `CLOSED`.
    ranks: Vec<ItemBlock>,
    /// The live options at each depth.
    live: Vec<u64>,
    /// Where the current depth begins in `live`.
    top: usize,
}

impl Stage {
    fn start(&mut self, items: usize, primary: usize, options: usize) {
        let rank = |item: usize| if item < primary { item as u64 } else { CLOSED };
        let block = |block| ItemBlock(std::array::from_fn(|lane| rank(block * LANES + lane)));
        self.ranks.clear();
        self.ranks.extend((0..items.div_ceil(LANES)).map(block));
        self.live.clear();
        self.live.resize(options / 64, !0);
        if options == 0 || !options.is_multiple_of(64) {
            self.live.push((1 << (options % 64)) - 1);
        }
        self.top = 0;
    }
}

struct Level {
    stage: usize,
    /// The option being tried.
    option: usize,
    /// Where the item's untried options begin in `Bitcover::untried`.
    base: usize,
}

pub(super) struct Bitcover<'a> {
    root: &'a BitMatrix,
    stages: Vec<Stage>,
    stage: usize,
    levels: Vec<Level>,
    /// A stack of each level's options, the next to try on top.
    untried: Vec<u32>,
    picked: u32,
    branches: u32,
    renumbered: Vec<u32>,
    processor: Processor,
}

impl<'a> Bitcover<'a> {
    pub(super) fn new(root: &'a BitMatrix) -> Self {
        Self::on(root, Processor::default())
    }

    pub(super) fn on(root: &'a BitMatrix, processor: Processor) -> Self {
        let mut first = Stage::default();
        first.start(root.problem.columns(), root.problem.primary(), root.problem.options());
        Self {
            root,
            stages: vec![first],
            stage: 0,
            levels: Vec::new(),
            untried: Vec::new(),
            picked: 0,
            branches: 0,
            renumbered: Vec::new(),
            processor,
        }
    }

    #[inline]
    fn matrix(&self, stage: usize) -> &BitMatrix {
        if stage == 0 { self.root } else { &self.stages[stage].matrix }
    }

    /// Moves to a new stage that holds only the live options and open items, in the same order.
    fn narrow(&mut self) {
        if self.stages.len() == self.stage + 1 {
            self.stages.push(Stage::default());
        }
        let [old, new] = &mut self.stages[self.stage..self.stage + 2] else { unreachable!() };
        let from = if self.stage == 0 { self.root } else { &old.matrix };

        self.renumbered.clear();
        let mut primary = 0;
        for &rank in old.ranks.iter().flat_map(|lanes| &lanes.0).take(from.problem.primary()) {
            self.renumbered.push(primary as u32);
            primary += usize::from(rank != CLOSED);
        }
        let items = primary + from.problem.columns() - from.problem.primary();
        self.renumbered.extend(primary as u32..items as u32);

        let to = &mut new.matrix;
        to.problem.reset(primary, items);
        to.colored.clone_from(&from.colored);
        to.originals.clear();
        members(&old.live[old.top..][..from.words]).for_each(|option| {
            let entries = from.problem.option(option).iter();
            to.problem.push(entries.map(|&item| self.renumbered[item as usize]));
            to.originals.push(from.originals[option]);
        });
        to.fill();
        let options = to.originals.len();
        new.start(items, primary, options);
        self.picked = self.renumbered[self.picked as usize];
        self.stage += 1;
    }
}

impl Engine for Bitcover<'_> {
    fn footprint(&self) -> usize {
        self.root.blocks.len() * LANES
    }

    #[inline]
    fn choose(&mut self) -> Option<u32> {
        let (stage, matrix) = (&self.stages[self.stage], self.matrix(self.stage));
        let ranks = &stage.ranks[..matrix.problem.primary().div_ceil(LANES)];
        let live = &stage.live[stage.top..][..matrix.words];
        let best = fewest(self.processor, &matrix.blocks, ranks, live);
        (self.branches, self.picked) = ((best >> 32) as u32, best as u32);
        (best != CLOSED).then_some(self.branches)
    }

    #[inline]
    fn open(&mut self, skip: u32) {
        let (stage, words) = (&self.stages[self.stage], self.matrix(self.stage).words);
        if words > NARROW && self.branches > 1 {
            let live = stage.live[stage.top..][..words].iter().map(|word| word.count_ones());
            let live = live.sum::<u32>() as usize;
            // Renumbering costs a step for each live option. It saves one for each word in each
            // node below, and two levels of those are likely.
            let saving = (self.branches as usize).saturating_pow(2).saturating_mul(words);
            if live.div_ceil(64) * SHRINK <= words && saving >= live {
                self.narrow();
            }
        }
        let stage = &self.stages[self.stage];
        let matrix = if self.stage == 0 { self.root } else { &stage.matrix };
        let base = self.untried.len();
        let options = matrix.column(self.picked).zip(&stage.live[stage.top..]);
        members(options.map(|(held, live)| held & live))
            .for_each(|option| self.untried.push(option as u32));
        self.untried[base..].reverse();
        self.untried.truncate(self.untried.len() - skip as usize);
        self.levels.push(Level { stage: self.stage, option: 0, base });
    }

    #[inline]
    fn descend(&mut self) {
        let option = self.untried.pop().expect("an option is left") as usize;
        self.levels.last_mut().expect("an item is open").option = option;
        let Stage { matrix, ranks, live, top } = &mut self.stages[self.stage];
        let matrix = if self.stage == 0 { self.root } else { &*matrix };
        let words = matrix.words;
        if live.len() < *top + 2 * words {
            live.resize(*top + 2 * words, 0);
        }
        let (before, after) = live[*top..][..2 * words].split_at_mut(words);
        *top += words;
        after.copy_from_slice(before);
        for &item in matrix.problem.option(option) {
            ranks[item as usize / LANES].0[item as usize % LANES] = CLOSED;
            after.iter_mut().zip(matrix.column(item)).for_each(|(live, held)| *live &= !held);
        }
    }

    #[inline]
    fn ascend(&mut self) {
        let Stage { matrix, ranks, top, .. } = &mut self.stages[self.stage];
        let matrix = if self.stage == 0 { self.root } else { &*matrix };
        *top -= matrix.words;
        for &item in matrix.problem.option(self.levels.last().expect("an item is open").option) {
            let primary = (item as usize) < matrix.problem.primary();
            let rank = if primary { item.into() } else { CLOSED };
            ranks[item as usize / LANES].0[item as usize % LANES] = rank;
        }
    }

    #[inline]
    fn close(&mut self) {
        self.untried.truncate(self.levels.pop().expect("an item is open").base);
        self.stage = self.levels.last().map_or(0, |level| level.stage);
    }

    fn taken(&self, options: &mut Vec<u32>) {
        let original = |level: &Level| self.matrix(level.stage).originals[level.option];
        options.extend(self.levels.iter().map(original));
    }
}
