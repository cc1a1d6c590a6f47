//! Cuts a game into strong components. The token never comes back to one it has left, so it
//! finds each untouched, and the winner from there depends on the vertex of entry alone.

use ludograph_base::{Budget, Meter, OutOfBudget};
use ludograph_graph::AdjacencyLists;

use super::{Edge, Game, Unsolved};

/// Gives, for a connected game, whether the mover wins from each of some vertices.
type SolveComponent<'a> = &'a mut dyn FnMut(&Game, &[usize]) -> Result<Vec<bool>, Unsolved>;

struct Outcomes<'a> {
    successors: AdjacencyLists,
    predecessors: AdjacencyLists,
    meter: Meter<'a>,
    /// Whether the mover wins from a vertex, where that follows from the ways out alone.
    wins: Vec<Option<bool>>,
    /// Arcs not yet known to lead to a win for the opponent.
    open_arcs: Vec<usize>,
}

pub(super) fn mover_wins(
    game: &Game,
    start: usize,
    budget: &Budget,
    search: SolveComponent,
) -> Result<bool, Unsolved> {
    let successors = AdjacencyLists::new(game.vertices, || game.arcs(), budget)?;
    let reversed = || game.arcs().map(|(from, to)| (to, from));
    let predecessors = AdjacencyLists::new(game.vertices, reversed, budget)?;
    let open_arcs = (0..game.vertices).map(|vertex| successors.of(vertex).len()).collect();
    let (wins, meter) = (vec![None; game.vertices], Meter::new(budget));
    let mut outcomes = Outcomes { successors, predecessors, meter, wins, open_arcs };
    for vertex in 0..game.vertices {
        if outcomes.successors.of(vertex).is_empty() {
            outcomes.decide(vertex, false)?;
        }
    }
    // Deciding a component's entries may decide vertices of later ones, which are then left out.
    let components = outcomes.strong_components(start)?;
    let mut component_of = vec![usize::MAX; game.vertices];
    for (index, component) in components.iter().enumerate() {
        component.iter().for_each(|&vertex| component_of[vertex] = index);
    }
    for (index, mut component) in components.into_iter().enumerate() {
        component.retain(|&vertex| outcomes.wins[vertex].is_none());
        component.sort_unstable();
        let is_later = |&from: &u32| {
            let from = from as usize;
            outcomes.wins[from].is_none() && (index + 1..usize::MAX).contains(&component_of[from])
        };
        let is_entry = |&at: &usize| {
            component[at] == start || outcomes.predecessors.of(component[at]).iter().any(is_later)
        };
        let entries: Vec<_> = (0..component.len()).filter(is_entry).collect();
        if entries.is_empty() || outcomes.wins[start].is_some() {
            continue;
        }
        let local = |(a, b): Edge| {
            Some((component.binary_search(&a).ok()?, component.binary_search(&b).ok()?))
        };
        let Outcomes { successors, meter, .. } = &mut outcomes;
        let arcs_from =
            |&from: &usize| successors.of(from).iter().map(move |&to| (from, to as usize));
        let edges = match game.two_way {
            true => meter.collect(game.edges.iter().copied().filter_map(local))?,
            false => meter.collect(component.iter().flat_map(arcs_from).filter_map(local))?,
        };
        let wins =
            search(&Game { vertices: component.len(), edges, two_way: game.two_way }, &entries)?;
        // These values hold on entry only, so they must not spread within the component.
        let vertices = || entries.iter().map(|&at| component[at]);
        component.iter().for_each(|&vertex| outcomes.wins[vertex] = Some(true));
        vertices().zip(&wins).try_for_each(|(vertex, &wins)| outcomes.decide(vertex, wins))?;
    }
    Ok(outcomes.wins[start] == Some(true))
}

impl Outcomes<'_> {
    /// Sets an outcome and all that follow from it, backwards along the arcs.
    fn decide(&mut self, vertex: usize, wins: bool) -> Result<(), OutOfBudget> {
        self.wins[vertex] = Some(wins);
        let mut waiting = vec![(vertex, wins)];
        while let Some((vertex, wins)) = waiting.pop() {
            self.meter.spend(self.predecessors.of(vertex).len() + 1)?;
            for from in self.predecessors.of(vertex).iter().map(|&from| from as usize) {
                self.open_arcs[from] -= 1;
                if self.wins[from].is_none() && (!wins || self.open_arcs[from] == 0) {
                    self.wins[from] = Some(!wins);
                    waiting.push((from, !wins));
                }
            }
        }
        Ok(())
    }

    /// Those of the undecided vertices that `start` reaches, each after all that it leads to
    /// (Tarjan, 1972).
    fn strong_components(&mut self, start: usize) -> Result<Vec<Vec<usize>>, OutOfBudget> {
        const DONE: usize = usize::MAX;
        // For a vertex on the stack, the lowest place there that it is known to reach.
        let mut low: Vec<_> = self.wins.iter().map(|wins| wins.map(|_| DONE)).collect();
        let (mut components, mut stack, mut path) = (Vec::new(), Vec::new(), Vec::new());
        let mut entering = low[start].is_none().then_some(start);
        loop {
            if let Some(vertex) = entering.take() {
                low[vertex] = Some(stack.len());
                path.push((vertex, stack.len(), 0));
                stack.push(vertex);
            }
            let Some((vertex, place, done)) = path.last_mut() else { return Ok(components) };
            self.meter.spend(1)?;
            match self.successors.of(*vertex).get(*done).map(|&next| next as usize) {
                Some(next) if low[next].is_none() => entering = Some(next),
                Some(next) => {
                    low[*vertex] = low[*vertex].min(low[next]);
                    *done += 1;
                }
                None => {
                    if low[*vertex] == Some(*place) {
                        let component = stack.split_off(*place);
                        component.iter().for_each(|&member| low[member] = Some(DONE));
                        components.push(component);
                    }
                    path.pop();
                }
            }
        }
    }
}
