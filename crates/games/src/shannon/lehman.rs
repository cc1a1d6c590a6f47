//! Shannon's game on edges, in polynomial time.
//!
//! Short wins moving second exactly when the terminals lie in a *rigid* set: one that has two
//! spanning trees with no edge in common (Lehman, 1964). Short wins moving first exactly when that
//! is so after an edge is added between the terminals.
//!
//! Rigid sets are found by the pebble game (Lee and Streinu, 2008). Each vertex has two pebbles. An
//! edge is kept if three can be gathered on its ends, and then one of them is spent on it and it
//! leads away from that end. A pebble is fetched by reversing a path that leads to it. If there is
//! none to fetch, all that the ends lead to is rigid, and is contracted into one vertex.

use ludograph_base::{Budget, Meter, OutOfBudget};

use super::{Edge, Move, Player, Solution};

struct PebbleGame<'a> {
    /// For each vertex, one that it was contracted into, or itself.
    parents: Vec<u32>,
    /// Where the edges that have a vertex's two pebbles lead. `None` is a free pebble.
    spent: Vec<[Option<u32>; 2]>,
    /// The vertices that the last search reached. Each has the place in this list of the vertex
    /// before it, and which of that one's pebbles led here.
    reached: Vec<(u32, u32, u8)>,
    is_reached: Vec<bool>,
    meter: Meter<'a>,
    visits: &'a mut u64,
}

/// `edges` has no loops, and each has its lower end first.
pub(super) fn solve<I: Iterator<Item = Edge>>(
    vertices: usize,
    edges: impl Fn() -> I,
    [source, sink]: [usize; 2],
    first: Player,
    budget: &Budget,
    visits: &mut u64,
) -> Result<Solution, OutOfBudget> {
    let mut game = PebbleGame {
        parents: (0..vertices as u32).collect(),
        spent: vec![[None; 2]; vertices],
        reached: Vec::new(),
        is_reached: vec![false; vertices],
        meter: Meter::new(budget),
        visits,
    };
    let mut components: Vec<_> = (0..vertices as u32).collect();
    for (a, b) in edges() {
        let [one, other] = [a, b].map(|end| root(&mut components, end));
        components[one] = other as u32;
        game.add(a, b)?;
        if root(&mut game.parents, source) == root(&mut game.parents, sink) {
            break;
        }
    }
    if root(&mut components, source) != root(&mut components, sink) {
        return Ok(Solution { winner: Player::Cut, winning_move: None });
    }
    let (winner, best) = match game.gather(source, sink, 4)? {
        // Whoever wins moving second may begin with any edge.
        4 => (Player::Cut, edges().next()),
        3 => (first, game.deciding_edge(edges())?),
        _ => (Player::Short, edges().next()),
    };
    let winning_move = best.filter(|_| winner == first).map(|(a, b)| Move::Edge(a, b));
    Ok(Solution { winner, winning_move })
}

fn root(parents: &mut [u32], mut vertex: usize) -> usize {
    while parents[vertex] as usize != vertex {
        parents[vertex] = parents[parents[vertex] as usize];
        vertex = parents[vertex] as usize;
    }
    vertex
}

impl PebbleGame<'_> {
    fn add(&mut self, a: usize, b: usize) -> Result<(), OutOfBudget> {
        if !self.contract_if_rigid(a, b)? {
            let [a, b] = [a, b].map(|end| root(&mut self.parents, end));
            let pebble = self.spent[a].iter_mut().find(|pebble| pebble.is_none());
            *pebble.expect("three pebbles leave one on each end") = Some(b as u32);
        }
        Ok(())
    }

    /// Says whether two vertices are in a rigid set. If not, three pebbles are left on them.
    fn contract_if_rigid(&mut self, a: usize, b: usize) -> Result<bool, OutOfBudget> {
        self.meter.spend(1)?;
        let [a, b] = [a, b].map(|end| root(&mut self.parents, end));
        if a == b {
            return Ok(true);
        }
        if self.gather(a, b, 3)? >= 3 {
            return Ok(false);
        }
        self.reached.iter().for_each(|&(vertex, ..)| self.parents[vertex as usize] = a as u32);
        self.spent[a] = [None; 2];
        Ok(true)
    }

    /// Fetches pebbles to two vertices until they have `wanted` or no more can be had, and returns
    /// how many they have. In the second case, `reached` is all that the two lead to.
    fn gather(&mut self, a: usize, b: usize, wanted: usize) -> Result<usize, OutOfBudget> {
        let ends = [a, b].map(|end| root(&mut self.parents, end));
        if ends[0] == ends[1] {
            return Ok(2);
        }
        loop {
            let pebbles =
                ends.iter().flat_map(|&end| self.spent[end]).filter(Option::is_none).count();
            if pebbles >= wanted || !self.fetch(ends)? {
                return Ok(pebbles);
            }
        }
    }

    /// Brings the nearest free pebble to one of `ends`, if they lead to any.
    fn fetch(&mut self, ends: [usize; 2]) -> Result<bool, OutOfBudget> {
        self.reached.drain(..).for_each(|(vertex, ..)| self.is_reached[vertex as usize] = false);
        self.reached.extend(ends.map(|end| (end as u32, 0, 0)));
        ends.iter().for_each(|&end| self.is_reached[end] = true);
        let mut place = 0;
        while let Some(&(vertex, ..)) = self.reached.get(place) {
            self.meter.spend(4)?;
            *self.visits += 1;
            for (pebble, head) in self.spent[vertex as usize].into_iter().enumerate() {
                let Some(head) = head else {
                    if place < ends.len() {
                        continue;
                    }
                    self.reverse_path(place, pebble);
                    return Ok(true);
                };
                let head = root(&mut self.parents, head as usize);
                if !std::mem::replace(&mut self.is_reached[head], true) {
                    self.reached.push((head as u32, place as u32, pebble as u8));
                }
            }
            place += 1;
        }
        Ok(false)
    }

    /// Spends a free `pebble` of the vertex at `place` on the edge that led there, which frees one
    /// of the vertex before, and so on back to the start.
    fn reverse_path(&mut self, mut place: usize, mut pebble: usize) {
        while place >= 2 {
            let (vertex, before, freed) = self.reached[place];
            self.spent[vertex as usize][pebble] = Some(self.reached[before as usize].0);
            (place, pebble) = (before as usize, freed.into());
        }
        self.spent[self.reached[place].0 as usize][pebble] = None;
    }

    /// An edge that wins for whoever takes it, just after a search for a fourth pebble has failed.
    ///
    /// What that search reached is the least set around the terminals that is one edge short of
    /// rigid. Take an edge in it whose ends are in no rigid set. Claiming it is as good as doubling
    /// it, which makes the set rigid; and if it is deleted, no other edge can take its place.
    fn deciding_edge(
        &mut self,
        edges: impl Iterator<Item = Edge>,
    ) -> Result<Option<Edge>, OutOfBudget> {
        let inside: Vec<_> =
            (0..self.spent.len()).map(|v| self.is_reached[root(&mut self.parents, v)]).collect();
        for (a, b) in edges {
            self.meter.spend(1)?;
            if inside[a] && inside[b] && !self.contract_if_rigid(a, b)? {
                return Ok(Some((a, b)));
            }
        }
        Ok(None)
    }
}
