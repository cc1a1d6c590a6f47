//! Depth-first search with virtual connections, inferior vertices and proof carriers, in order of
//! electrical current.
//!
//! A proof's *carrier* is the free vertices that the winner needs: the proof holds even if the loser
//! is given all the others. So a refuted move refutes every move outside the carrier.

use ludograph_base::bits::{BitSet, Processor};
use ludograph_base::{Budget, OutOfBudget};

use super::Player;
use super::board::{ProofTable, Side};
use crate::connection::graph::PlayerGraph;
use crate::connection::hsearch::Connections;
use crate::connection::resistance::Circuit;
use crate::connection::{Topology, carriers, inferior};

/// What the search reuses from one position and one game to the next.
pub(super) struct Buffers<const W: usize> {
    pub(super) table: ProofTable<W>,
    /// Short's, then Cut's.
    graphs: [PlayerGraph<W>; 2],
    connections: [Connections<W>; 2],
    circuit: Circuit,
}

impl<const W: usize> Buffers<W> {
    pub(super) fn new(megabytes: usize) -> Self {
        let (graphs, connections, circuit) = Default::default();
        Self { table: ProofTable::new(megabytes), graphs, connections, circuit }
    }
}

#[derive(Clone, Copy)]
struct Win<const W: usize> {
    winner: Player,
    carrier: BitSet<W>,
    /// The mover's winning move, unless the mover loses or wins whoever moves.
    best: Option<usize>,
}

impl<const W: usize> Win<W> {
    fn new(winner: Player, carrier: BitSet<W>) -> Self {
        Self { winner, carrier, best: None }
    }
}

/// The vertices that Short has claimed, and those that Cut has deleted.
type Taken<const W: usize> = [BitSet<W>; 2];

struct ConnectionSearch<'a, const W: usize> {
    short: &'a Side<W>,
    /// Short's side again, and Cut's if the game is planar.
    sides: [Option<&'a Side<W>>; 2],
    buffers: &'a mut Buffers<W>,
    processor: Processor,
    budget: &'a Budget<'a>,
    nodes: &'a mut u64,
}

/// A move that wins for `first`. The game must not be over.
pub(super) fn winning_move<const W: usize>(
    short: &Side<W>,
    cut: Option<&Side<W>>,
    first: Player,
    buffers: &mut Buffers<W>,
    budget: &Budget,
    nodes: &mut u64,
) -> Result<Option<usize>, OutOfBudget> {
    let (sides, processor) = ([Some(short), cut], Processor::default());
    let useless = cut.map_or(BitSet::EMPTY, |cut| short.playable - cut.playable);
    let mut search = ConnectionSearch { short, sides, buffers, processor, budget, nodes };
    let Win { winner, carrier, best } = search.prove([BitSet::EMPTY, useless], first)?;
    // Without a move the proof holds whoever starts, and an extra vertex never hurts.
    Ok(best.or(carrier.first()).or(short.playable.first()).filter(|_| winner == first))
}

impl<const W: usize> ConnectionSearch<'_, W> {
    fn free(&self, taken: Taken<W>) -> BitSet<W> {
        self.short.playable - taken[0] - taken[1]
    }

    fn winner(&self, taken: Taken<W>) -> Option<Player> {
        if self.short.joins(taken[0]) {
            return Some(Player::Short);
        }
        (!self.short.joins(self.short.playable - taken[1])).then_some(Player::Cut)
    }

    fn prove(&mut self, mut taken: Taken<W>, mover: Player) -> Result<Win<W>, OutOfBudget> {
        let captured = self.fill(&mut taken);
        let key = ((taken[0].0, taken[1].0), mover as u8);
        let win = if let Some(winner) = self.winner(taken) {
            Win::new(winner, BitSet::EMPTY)
        } else if let Some((carrier, rest)) = self.buffers.table.get(&key) {
            // The lowest bit is the winner, and above it is the best move plus one.
            let winner = if rest & 1 == 0 { Player::Short } else { Player::Cut };
            Win { winner, carrier: BitSet(carrier), best: (rest as usize >> 1).checked_sub(1) }
        } else {
            let start = *self.nodes;
            let win = self.search(taken, mover)?;
            let rest = win.best.map_or(0, |best| best as u32 + 1) << 1 | win.winner as u32;
            self.buffers.table.insert(&key, (win.carrier.0, rest), *self.nodes - start);
            win
        };
        Ok(Win { carrier: win.carrier | captured[win.winner as usize], ..win })
    }

    /// Gives away dead and captured vertices until none is left or the game is over. Returns those
    /// that each player captured. Unless the game is over, the players' graphs are then up to date.
    fn fill(&mut self, taken: &mut Taken<W>) -> [BitSet<W>; 2] {
        let mut captured = [BitSet::EMPTY; 2];
        'again: while self.winner(*taken).is_none() {
            for (player, side) in self.sides.into_iter().enumerate() {
                let Some(side) = side else { continue };
                let (free, own) = (self.free(*taken), taken[player] & side.playable);
                let [one, other] = side.ends.map(|end| side.flood(end, own | free));
                let graph = &mut self.buffers.graphs[player];
                graph.build_on(side, side.ends, own, free & one & other);
                inferior::give_up_useless(graph, graph.empty, &mut captured[1 - player]);
                if graph.empty != free {
                    taken[1 - player] |= free - graph.empty;
                    continue 'again;
                }
            }
            // Without a graph for Cut, these are the only captures by Short that can be seen.
            let graph = &self.buffers.graphs[0];
            let Some(twins) = self.sides[1].is_none().then(|| twins(graph)).flatten() else {
                break;
            };
            taken[0] |= twins;
            captured[0] |= twins;
        }
        captured
    }

    fn search(&mut self, taken: Taken<W>, mover: Player) -> Result<Win<W>, OutOfBudget> {
        *self.nodes += 1;
        let (ours, theirs) = (mover as usize, mover.opponent() as usize);
        let (mut moves, mut carrier) = (self.free(taken), BitSet::EMPTY);
        if self.connect(theirs, false)? {
            let winning = &self.buffers.connections[theirs].winning;
            if let Some(full) = winning.full {
                return Ok(Win::new(mover.opponent(), full));
            }
            // The mustplay: a move outside one of the opponent's winning semis loses to its key.
            moves &= winning.semis.common;
            carrier = carriers::unite(winning.semis.blocks(), BitSet::EMPTY, winning.semis.common);
        }
        if self.connect(ours, true)? {
            let winning = &self.buffers.connections[ours].winning;
            if let Some((carrier, key)) = winning.best {
                return Ok(Win { winner: mover, carrier, best: Some(key) });
            } else if let Some(full) = winning.full {
                return Ok(Win::new(mover, full));
            }
        }
        let graphs = [ours, theirs].map(|at| self.sides[at].map(|_| &self.buffers.graphs[at]));
        inferior::drop_inferior(graphs, &mut moves, &mut carrier);
        for vertex in self.by_current(moves) {
            if moves.contains(vertex) {
                let mut next = taken;
                next[ours].insert(vertex);
                let reply = self.prove(next, mover.opponent())?;
                if reply.winner == mover {
                    let carrier = reply.carrier.with(vertex);
                    return Ok(Win { winner: mover, carrier, best: Some(vertex) });
                }
                moves &= reply.carrier;
                carrier |= reply.carrier;
            }
        }
        Ok(Win::new(mover.opponent(), carrier))
    }

    /// Finds a player's virtual connections, and says whether that player has a graph for them.
    fn connect(&mut self, player: usize, to_move: bool) -> Result<bool, OutOfBudget> {
        let Some(side) = self.sides[player] else { return Ok(false) };
        self.budget.check()?;
        let Buffers { graphs, connections, .. } = self.buffers;
        connections[player].link(side, graphs[player].empty);
        connections[player].build(&graphs[player], to_move, self.processor);
        Ok(true)
    }

    /// `moves`, from the one that carries the most current in the players' circuits together.
    fn by_current(&mut self, moves: BitSet<W>) -> Vec<usize> {
        let mut ranked: Vec<_> = moves.iter().map(|vertex| (0.0, vertex)).collect();
        let Buffers { graphs, connections, circuit, .. } = self.buffers;
        let mut node_of = vec![0; self.short.neighbours.len()];
        graphs[0].empty.iter().zip(0..).for_each(|(vertex, node)| node_of[vertex] = node);
        for (player, side) in self.sides.into_iter().enumerate().filter(|_| moves.len() > 1) {
            let Some(side) = side else { continue };
            circuit.wire(side, &graphs[player], &connections[player], &node_of);
            circuit.solve(self.processor);
            for (current, vertex) in &mut ranked {
                *current += circuit.current[usize::from(node_of[*vertex])];
            }
        }
        ranked.sort_by(|a: &(f32, usize), b| b.0.total_cmp(&a.0));
        ranked.into_iter().map(|(_, vertex)| vertex).collect()
    }
}

/// Two vertices with the same neighbours. Their player has captured them: if the opponent takes
/// one, taking the other is as good as having both.
fn twins<const W: usize>(graph: &PlayerGraph<W>) -> Option<BitSet<W>> {
    graph.empty.iter().find_map(|vertex| {
        let mut better = inferior::dominators(graph, vertex).iter();
        let twin = better.find(|&other| inferior::dominators(graph, other).contains(vertex))?;
        Some(BitSet::single(vertex).with(twin))
    })
}
