//! One search for both rules. A move takes an *item*, an arc or a vertex, which puts the token
//! on the item's head; a position is that vertex and the items that remain.

use ludograph_base::bits::{BitSet, Processor};
use ludograph_base::{Budget, Error, OutOfBudget};

use super::{Algorithm, Game, Rule, Solver, Unsolved};
use crate::table::Table;

const MAX_ITEMS: usize = 1024;

type Memo<const W: usize> = Table<([u64; W], u16), u8>;

#[derive(Clone, Copy, Default)]
struct TokenMove<const W: usize> {
    head: usize,
    /// What taking it uses up: itself, and the other direction of a two-way edge.
    uses: BitSet<W>,
    /// The items that may follow it, and those that it may follow.
    next: BitSet<W>,
    previous: BitSet<W>,
    /// The items with the same head.
    alike: BitSet<W>,
}

struct TokenSearch<'a, const W: usize> {
    items: Vec<TokenMove<W>>,
    /// The items that may be taken from each vertex.
    options: Vec<BitSet<W>>,
    memo: &'a Memo<W>,
    prunes: bool,
    /// The search stops, as if out of budget, when the solver's count reaches this.
    most_nodes: u64,
    two_way: bool,
    /// The moves still to try at every position on the current line, each with its replies.
    moves: Vec<(usize, usize)>,
    processor: Processor,
    budget: &'a Budget<'a>,
    nodes: &'a mut u64,
}

impl Solver {
    /// Whether the mover wins from each of `starts`.
    pub(super) fn search(
        &mut self,
        game: &Game,
        starts: &[usize],
        budget: &Budget,
    ) -> Result<Vec<bool>, Unsolved> {
        let (items, kind) = self.count_items(game);
        Ok(match items {
            ..=64 => self.search_in::<1>(game, starts, u64::MAX, budget),
            65..=128 => self.search_in::<2>(game, starts, u64::MAX, budget),
            129..=256 => self.search_in::<4>(game, starts, u64::MAX, budget),
            257..=MAX_ITEMS => self.search_in::<16>(game, starts, u64::MAX, budget),
            _ => {
                let cause = format_args!(
                    "{items} {kind} must be searched together; the limit is {MAX_ITEMS}"
                );
                return Err(Unsolved::Refused(Error::new(cause)));
            }
        }?)
    }

    /// Whether the mover wins, if a few nodes of plain search show it.
    pub(super) fn try_plain_search(
        &mut self,
        game: &Game,
        start: usize,
        budget: &Budget,
    ) -> Option<bool> {
        if self.count_items(game).0 > 64 {
            return None;
        }
        let most_nodes = self.nodes + self.plain_nodes;
        Some(self.search_in::<1>(game, &[start], most_nodes, budget).ok()?[0])
    }

    fn count_items(&self, game: &Game) -> (usize, &'static str) {
        match self.options.rule {
            Rule::Edge => (game.edges.len() << usize::from(game.two_way), "arcs"),
            Rule::Vertex => (game.vertices, "vertices"),
        }
    }

    fn search_in<const W: usize>(
        &mut self,
        game: &Game,
        starts: &[usize],
        most_nodes: u64,
        budget: &Budget,
    ) -> Result<Vec<bool>, OutOfBudget> {
        if !self.table.is::<Memo<W>>() {
            self.table = Box::new(Memo::<W>::new(self.options.memory_mb));
        }
        let memo: &mut Memo<W> = self.table.downcast_mut().expect("made above");
        memo.clear();
        let by_vertex = self.options.rule == Rule::Vertex;
        let (items, options) = items(game, by_vertex);
        let all = BitSet::below(items.len());
        let mut searcher = TokenSearch {
            items,
            options,
            memo,
            // A search of a few nodes would not earn back the cost of pruning.
            prunes: self.options.algorithm != Algorithm::Plain && most_nodes == u64::MAX,
            most_nodes,
            two_way: game.two_way,
            moves: Vec::new(),
            processor: Processor::default(),
            budget,
            nodes: &mut self.nodes,
        };
        starts
            .iter()
            .map(|&start| searcher.wins(start, if by_vertex { all.without(start) } else { all }))
            .collect()
    }
}

fn items<const W: usize>(game: &Game, by_vertex: bool) -> (Vec<TokenMove<W>>, Vec<BitSet<W>>) {
    let heads: Vec<_> = if by_vertex {
        (0..game.vertices).collect()
    } else {
        game.arcs().map(|(_, to)| to).collect()
    };
    let mut options = vec![BitSet::EMPTY; game.vertices];
    let mut entering = options.clone();
    game.arcs()
        .enumerate()
        .for_each(|(arc, (from, to))| options[from].insert(if by_vertex { to } else { arc }));
    heads.iter().enumerate().for_each(|(item, &head)| entering[head].insert(item));
    let mut items = vec![TokenMove::default(); heads.len()];
    for (item, head) in heads.into_iter().enumerate() {
        let uses = BitSet::single(item).with(item ^ usize::from(game.two_way));
        let next = options[head] - uses;
        items[item] = TokenMove { head, uses, next, alike: entering[head], ..items[item] };
        next.iter().for_each(|next| items[next].previous.insert(item));
    }
    (items, options)
}

impl<const W: usize> TokenSearch<'_, W> {
    fn wins(&mut self, at: usize, mut left: BitSet<W>) -> Result<bool, OutOfBudget> {
        if self.nodes.is_multiple_of(1024 / W as u64) {
            self.budget.check()?;
        }
        let start = *self.nodes;
        if start == self.most_nodes {
            return Err(OutOfBudget);
        }
        *self.nodes += 1;
        if self.prunes {
            let Some(useful) = self.useful(self.options[at], left) else { return Ok(true) };
            left = useful;
        }
        let (mut options, key) = (self.options[at] & left, (left.0, at as u16));
        if options.is_empty() {
            return Ok(false);
        }
        if let Some(wins) = self.memo.get(&key) {
            return Ok(wins != 0);
        }
        // Parallel edges are one move. The move that leaves the fewest replies goes first.
        let first = self.moves.len();
        while let Some(item) = options.first() {
            options -= self.items[item].alike;
            self.moves.push((self.processor.count(self.items[item].next & left), item));
        }
        self.moves[first..].sort_unstable();
        let mut wins = false;
        for index in first..self.moves.len() {
            let TokenMove { head, uses, .. } = self.items[self.moves[index].1];
            wins = !self.wins(head, left - uses)?;
            if wins {
                break;
            }
        }
        self.moves.truncate(first);
        self.memo.insert(&key, wins.into(), *self.nodes - start);
        Ok(wins)
    }

    /// The items that can be reached and do not lose outright; `None` if an option wins outright.
    #[inline(never)]
    fn useful(&self, options: BitSet<W>, mut left: BitSet<W>) -> Option<BitSet<W>> {
        loop {
            let (mut reached, mut before) = (options & left, left);
            let mut waiting = reached;
            while let Some(item) = waiting.first() {
                let TokenMove { head, next, previous, alike, .. } = &self.items[item];
                waiting.remove(item);
                if next.intersects(left) {
                    let new = (self.options[*head] & left) - reached;
                    // A loop may be a dead end where other ways in are not, so loops are kept.
                    waiting = (waiting - (*alike - self.options[*head])) | new;
                    reached |= new;
                } else if options.contains(item) && left.contains(item) {
                    return None;
                } else if !self.two_way && left.contains(item) {
                    // Taking this wins, so making it available loses. A two-way edge could be
                    // used up from its other end first.
                    left = left.without(item) - *previous;
                }
            }
            before &= reached;
            left &= reached;
            if left == before {
                return Some(left);
            }
        }
    }
}
