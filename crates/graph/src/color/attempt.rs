//! Deciding whether `k` colours are enough, a slice of work at a time.

use std::collections::HashSet;

use ludograph_base::{Budget, Meter, OutOfBudget};

use super::frontier::{Plan, Sweep};
use super::polynomial::Colors;
use super::tabu::Tabu;
use super::walk::Walk;
use super::{Algorithm, Color, Dsatur, Rule, Step, cliques, dsatur, greedy};
use crate::Graph;

/// The sweep is for narrow graphs; one that needs more than this is not narrow.
const SWEEP_BYTES: usize = 64 << 20;

pub(super) enum Colorability {
    Colorable(Vec<Color>),
    Impossible,
    Open,
}

/// The state of the search for one number of colours. Each call gets the same graph.
pub(super) struct Attempt {
    pub(super) colors: usize,
    algorithm: Algorithm,
    /// Vertices that are sure to find a colour if they are put back in reverse order.
    set_aside: Vec<usize>,
    /// The components of the rest that are not coloured yet, and the work on the last of them.
    parts: Vec<Vec<usize>>,
    current: Option<Component>,
    coloring: Vec<Color>,
}

enum Component {
    Dense(Box<DenseComponent>),
    Sparse(Box<SparseComponent>),
}

/// A component with an adjacency matrix.
struct DenseComponent {
    graph: Graph,
    search: Box<dyn Dsatur>,
    tabu: Option<Tabu>,
    plan: Option<Plan>,
    /// False once the sweep has finished or has run out of memory.
    sweeps: bool,
}

/// A component with adjacency lists.
struct SparseComponent {
    graph: Graph,
    walk: Walk,
    rounds: u32,
    /// The search on a matrix of the whole component, and the work that is saved up for it.
    exact: Option<(Graph, Attempt)>,
    saved_work: u64,
}

impl Attempt {
    /// `hint` is a colouring with more colours.
    pub(super) fn new(
        graph: &Graph,
        colors: usize,
        hint: &[Color],
        algorithm: Algorithm,
        budget: &Budget,
    ) -> Result<Self, OutOfBudget> {
        let (kernel, set_aside) = reduce(graph, colors, &mut Meter::new(budget))?;
        let mut parts = graph.components_among(kernel.into_iter(), budget)?;
        parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
        Ok(Self { colors, algorithm, set_aside, parts, current: None, coloring: hint.into() })
    }

    /// Spends about the time of `work` search nodes on each component that it reaches.
    pub(super) fn advance(
        &mut self,
        graph: &Graph,
        work: u64,
        budget: &Budget,
        nodes: &mut u64,
    ) -> Result<Colorability, OutOfBudget> {
        let (colors, algorithm) = (self.colors, self.algorithm);
        while let Some(vertices) = self.parts.last() {
            let hint: Vec<_> = vertices.iter().map(|&vertex| self.coloring[vertex]).collect();
            if hint.iter().any(|&color| usize::from(color) >= colors) {
                budget.check()?;
                let component = match &mut self.current {
                    Some(component) => component,
                    none => {
                        let graph = graph.induced_within(vertices, budget)?;
                        none.insert(Component::new(graph, colors, algorithm, budget)?)
                    }
                };
                let verdict = match component {
                    Component::Dense(dense) => {
                        let before = dense.nodes();
                        let hint = (algorithm == Algorithm::Auto).then_some(&hint[..]);
                        let verdict = dense.advance(colors, hint, work, budget);
                        *nodes += dense.nodes() - before;
                        verdict?
                    }
                    Component::Sparse(sparse) => {
                        sparse.advance(colors, algorithm, &hint, work, budget, nodes)?
                    }
                };
                let Colorability::Colorable(found) = verdict else { return Ok(verdict) };
                vertices.iter().zip(found).for_each(|(&v, color)| self.coloring[v] = color);
            }
            self.current = None;
            self.parts.pop();
        }
        let set_aside = self.set_aside.iter().rev().copied();
        greedy::recolor(graph, &mut self.coloring, set_aside, &mut Meter::new(budget))?;
        Ok(Colorability::Colorable(std::mem::take(&mut self.coloring)))
    }
}

impl Component {
    fn new(
        graph: Graph,
        colors: usize,
        algorithm: Algorithm,
        budget: &Budget,
    ) -> Result<Self, OutOfBudget> {
        let Some(lists) = graph.lists() else {
            return Ok(Self::Dense(Box::new(DenseComponent::new(
                graph, colors, algorithm, budget,
            )?)));
        };
        let walk = Walk::new(lists, colors, &mut Meter::new(budget))?;
        let sparse = SparseComponent { graph, walk, rounds: 0, exact: None, saved_work: 0 };
        Ok(Self::Sparse(Box::new(sparse)))
    }
}

impl DenseComponent {
    fn new(
        graph: Graph,
        colors: usize,
        algorithm: Algorithm,
        budget: &Budget,
    ) -> Result<Self, OutOfBudget> {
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
        budget.check()?;
        let mut search = dsatur(&graph, colors, rule, &full);
        (0..).zip(clique).for_each(|(color, vertex)| search.precolor(vertex, color));
        search.skip_renamings();
        Ok(Self { graph, search, tabu: None, plan: None, sweeps: true })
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
        let tabu = match &mut self.tabu {
            Some(tabu) => tabu,
            none => none.insert(Tabu::new(&self.graph, colors, hint, budget)?),
        };
        if tabu.advance(16 * work, budget)? {
            return Ok(Colorability::Colorable(tabu.coloring.clone()));
        }
        if self.sweeps && self.plan.is_none() {
            self.plan = Plan::new(&self.graph, 0, SWEEP_BYTES, budget)?;
        }
        self.sweeps &= self.plan.is_some();
        if let Some(plan) = self.plan.as_ref().filter(|_| self.sweeps) {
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

impl SparseComponent {
    /// The walk looks for a colouring. Exact search looks for a reason why there is none: around a
    /// clash, and in the whole component if that fits a matrix.
    fn advance(
        &mut self,
        colors: usize,
        algorithm: Algorithm,
        hint: &[Color],
        work: u64,
        budget: &Budget,
        nodes: &mut u64,
    ) -> Result<Colorability, OutOfBudget> {
        let (graph, walk) = (&self.graph, &mut self.walk);
        // With two colours every choice after the first was forced, so a clash is an odd cycle.
        if colors == 2 && walk.trouble_spot().is_some() {
            return Ok(Colorability::Impossible);
        }
        let lists = graph.lists().expect("a sparse component has lists");
        let walked = walk.advance(lists, 64 * work, &mut Meter::new(budget));
        *nodes += std::mem::take(&mut walk.moves);
        walked?;
        let Some(centre) = walk.trouble_spot() else {
            return Ok(Colorability::Colorable(std::mem::take(&mut walk.coloring)));
        };

        self.rounds += 1;
        let near = nearest(graph, centre, Graph::SMALL_VERTICES >> (4 - self.rounds % 5));
        let (ball, uncolored) = (graph.induced(&near), vec![Color::MAX; near.len()]);
        let mut local = Attempt::new(&ball, colors, &uncolored, algorithm, budget)?;
        if let Colorability::Impossible = local.advance(&ball, work / 16, budget, nodes)? {
            return Ok(Colorability::Impossible);
        }

        // One descent of DSatur on the matrix costs far more than a round of the walk at first.
        self.saved_work += work;
        let descent = graph.vertices() as u64 * graph.words() as u64;
        if graph.vertices() > Graph::MAX_DENSE_VERTICES || self.saved_work < descent / 2 {
            return Ok(Colorability::Open);
        }
        let (matrix, attempt) = match &mut self.exact {
            Some(exact) => exact,
            none => {
                let matrix = graph.with_matrix().into_owned();
                let attempt = Attempt::new(&matrix, colors, hint, algorithm, budget)?;
                none.insert((matrix, attempt))
            }
        };
        attempt.advance(matrix, std::mem::take(&mut self.saved_work), budget, nodes)
    }
}

/// Up to `count` vertices, from `centre` outwards.
fn nearest(graph: &Graph, centre: usize, count: usize) -> Vec<usize> {
    let (mut found, mut seen, mut done) = (vec![centre], HashSet::from([centre]), 0);
    while let Some(&vertex) = found.get(done) {
        let room = count - found.len();
        found.extend(graph.neighbors(vertex).filter(|&next| seen.insert(next)).take(room));
        done += 1;
    }
    found
}

/// The vertices that matter, and the others in the order of their removal. A vertex can go if it
/// has fewer neighbours than there are colours. In a matrix it can also go if another vertex is
/// joined to all its neighbours.
fn reduce(
    graph: &Graph,
    colors: usize,
    meter: &mut Meter,
) -> Result<(Vec<usize>, Vec<usize>), OutOfBudget> {
    let (mut kernel, mut removed) = (Vec::from_iter(0..graph.vertices()), Vec::new());
    if let Some(lists) = graph.lists() {
        let mut degrees: Vec<_> = kernel.iter().map(|&v| lists.of(v).len() as u32).collect();
        greedy::peel(lists, &mut degrees, &mut kernel, colors as u32 - 1, &mut removed, meter)?;
        return Ok((kernel, removed));
    }
    let mut left = graph.all_vertices();
    let (mut dominators, mut before) = (left.clone(), usize::MAX);
    while before > kernel.len() {
        before = kernel.len();
        // The sparsest vertices are last, and removing them frees others.
        for &vertex in kernel.iter().rev() {
            dominators.copy_from_slice(&left);
            dominators[vertex / 64] &= !(1 << (vertex % 64));
            let neighbors =
                || graph.neighbors(vertex).filter(|next| left[next / 64] >> (next % 64) & 1 != 0);
            let mut rows = 1;
            let needless = neighbors().take(colors).count() < colors
                || neighbors().all(|next| {
                    rows += 1;
                    graph.keep_neighbors(&mut dominators, next)
                });
            meter.spend(colors + rows * graph.words())?;
            if needless {
                left[vertex / 64] &= !(1 << (vertex % 64));
                removed.push(vertex);
            }
        }
        kernel.retain(|vertex| left[vertex / 64] >> (vertex % 64) & 1 != 0);
    }
    Ok((kernel, removed))
}
