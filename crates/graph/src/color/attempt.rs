//! Deciding whether `k` colours are enough, a slice of work at a time.

use ludograph_base::{Budget, OutOfBudget};

use super::frontier::{Plan, Sweep};
use super::polynomial::Colors;
use super::tabu::Tabu;
use super::{Algorithm, Color, Dsatur, Rule, Step, cliques, dsatur};
use crate::Graph;

/// The sweep is for narrow graphs; one that needs more than this is not narrow.
const SWEEP_BYTES: usize = 64 << 20;

pub(super) enum Colorability {
    Colorable(Vec<Color>),
    Impossible,
    Open,
}

pub(super) struct Attempt<'a> {
    graph: &'a Graph,
    pub(super) colors: usize,
    algorithm: Algorithm,
    /// Vertices that are sure to find a colour if they are put back in reverse order.
    set_aside: Vec<usize>,
    /// The components of the rest that are not coloured yet, and the work on the last of them.
    parts: Vec<Vec<usize>>,
    current: Option<Component>,
    coloring: Vec<Color>,
}

struct Component {
    graph: Graph,
    search: Box<dyn Dsatur>,
    tabu: Option<Tabu>,
    plan: Option<Plan>,
    /// False once the sweep has finished or has run out of memory.
    sweeps: bool,
}

impl<'a> Attempt<'a> {
    /// `hint` is a colouring with more colours.
    pub(super) fn new(
        graph: &'a Graph,
        colors: usize,
        hint: &[Color],
        algorithm: Algorithm,
        budget: &Budget,
    ) -> Self {
        let (kernel, set_aside) = reduce(graph, colors, budget);
        let in_graph = |part: Vec<usize>| part.into_iter().map(|vertex| kernel[vertex]).collect();
        let mut parts: Vec<Vec<_>> =
            graph.induced(&kernel).components().into_iter().map(in_graph).collect();
        parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
        Self { graph, colors, algorithm, set_aside, parts, current: None, coloring: hint.into() }
    }

    /// Spends about the time of `work` search nodes on each component that it reaches.
    pub(super) fn advance(
        &mut self,
        work: u64,
        budget: &Budget,
        nodes: &mut u64,
    ) -> Result<Colorability, OutOfBudget> {
        while let Some(vertices) = self.parts.last() {
            let hint: Vec<_> = vertices.iter().map(|&vertex| self.coloring[vertex]).collect();
            if hint.iter().any(|&color| usize::from(color) >= self.colors) {
                budget.check()?;
                let make = || {
                    Component::new(
                        self.graph.induced(vertices),
                        self.colors,
                        self.algorithm,
                        budget,
                    )
                };
                let part = self.current.get_or_insert_with(make);
                let before = part.nodes();
                let hint = (self.algorithm == Algorithm::Auto).then_some(&hint[..]);
                let verdict = part.advance(self.colors, hint, work, budget);
                *nodes += part.nodes() - before;
                match verdict? {
                    Colorability::Colorable(found) => {
                        vertices.iter().zip(found).for_each(|(&v, color)| self.coloring[v] = color)
                    }
                    verdict => return Ok(verdict),
                }
            }
            self.current = None;
            self.parts.pop();
        }
        color_greedily(self.graph, &mut self.coloring, self.set_aside.iter().rev().copied());
        Ok(Colorability::Colorable(std::mem::take(&mut self.coloring)))
    }
}

impl Component {
    fn new(graph: Graph, colors: usize, algorithm: Algorithm, budget: &Budget) -> Self {
        let (clique, _) = cliques::largest(&graph, 1 << 20, budget);
        let full = match algorithm {
            Algorithm::Auto | Algorithm::DsaturCliques if clique.len() == colors => {
                cliques::of_size(&graph, colors, 1 << 22, budget)
            }
            _ => Vec::new(),
        };
        let rule = match algorithm {
            Algorithm::Dsatur => Rule::Plain,
            Algorithm::DsaturDegree => Rule::Degree,
            Algorithm::DsaturSewell => Rule::Sewell,
            Algorithm::Auto | Algorithm::DsaturPass | Algorithm::DsaturCliques => Rule::Pass,
        };
        let mut search = dsatur(&graph, colors, rule, &full);
        (0..).zip(clique).for_each(|(color, vertex)| search.precolor(vertex, color));
        search.skip_renamings();
        Self { graph, search, tabu: None, plan: None, sweeps: true }
    }

    fn nodes(&self) -> u64 {
        self.search.nodes() + self.tabu.as_ref().map_or(0, |tabu| tabu.moves)
    }

    /// Runs DSatur for a while. If there is a `hint`, which is a colouring to start from, tabu
    /// search and the sweep then get a turn too.
    fn advance(
        &mut self,
        colors: usize,
        hint: Option<&[Color]>,
        work: u64,
        budget: &Budget,
    ) -> Result<Colorability, OutOfBudget> {
        let cost = (self.graph.words() * colors).div_ceil(16) as u64;
        let nodes = work / cost.max(1) + self.graph.vertices() as u64;
        match self.search.advance(nodes, budget, None)? {
            Step::Found => return Ok(Colorability::Colorable(self.search.coloring().into())),
            Step::Exhausted => return Ok(Colorability::Impossible),
            Step::Paused => {}
        }
        let Some(hint) = hint else { return Ok(Colorability::Open) };
        let tabu = self.tabu.get_or_insert_with(|| Tabu::new(&self.graph, colors, hint));
        if tabu.advance(16 * work, budget)? {
            return Ok(Colorability::Colorable(tabu.coloring.clone()));
        }
        if self.sweeps {
            let plan = self.plan.get_or_insert_with(|| Plan::new(&self.graph, 0));
            let colors = Colors::Exactly(colors as u64);
            match plan.sweep(colors, work / 128, SWEEP_BYTES, budget, &mut 0)? {
                Sweep::Counted(count) if count.is_zero() => return Ok(Colorability::Impossible),
                Sweep::Counted(_) | Sweep::OutOfMemory => self.sweeps = false,
                Sweep::OutOfWork => {}
            }
        }
        Ok(Colorability::Open)
    }
}

/// Gives each of `vertices` in turn the lowest colour that no neighbour has, whatever it had.
pub(super) fn color_greedily(
    graph: &Graph,
    coloring: &mut [Color],
    vertices: impl Iterator<Item = usize> + Clone,
) {
    let none = graph.vertices();
    vertices.clone().for_each(|vertex| coloring[vertex] = none as Color);
    let mut seen_by = vec![none; none + 1];
    for vertex in vertices {
        graph.neighbors(vertex).for_each(|next| seen_by[usize::from(coloring[next])] = vertex);
        coloring[vertex] = seen_by.iter().take_while(|&&last| last == vertex).count() as Color;
    }
}

/// The vertices that matter, and the others in the order of their removal. A vertex can go if it
/// has fewer neighbours than there are colours, or if another is joined to all its neighbours.
fn reduce(graph: &Graph, colors: usize, budget: &Budget) -> (Vec<usize>, Vec<usize>) {
    let mut left = vec![0u64; graph.words()];
    let mut kernel: Vec<_> = (0..graph.vertices()).collect();
    kernel.iter().for_each(|vertex| left[vertex / 64] |= 1 << (vertex % 64));
    let (mut removed, mut dominators, mut before) = (Vec::new(), left.clone(), usize::MAX);
    while before > kernel.len() && budget.check().is_ok() {
        before = kernel.len();
        // The sparsest vertices are last, and removing them frees others.
        kernel.reverse();
        kernel.retain(|&vertex| {
            dominators.copy_from_slice(&left);
            dominators[vertex / 64] &= !(1 << (vertex % 64));
            let neighbors =
                || graph.neighbors(vertex).filter(|next| left[next / 64] >> (next % 64) & 1 != 0);
            let needless = neighbors().take(colors).count() < colors
                || neighbors().all(|next| graph.keep_neighbors(&mut dominators, next));
            if needless {
                left[vertex / 64] &= !(1 << (vertex % 64));
                removed.push(vertex);
            }
            !needless
        });
        kernel.reverse();
    }
    (kernel, removed)
}
