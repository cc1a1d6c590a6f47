//! Partial colourings, and how one becomes an ordinary colouring problem.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use ludograph_base::{Budget, Result, bail, excerpt};

use super::Color;
use crate::{Graph, Names, without_decimals};

/// Vertices and their colours, both by name.
#[derive(Clone, Debug, Default)]
pub struct Precoloring {
    /// In order of appearance.
    colors: Vec<String>,
    vertices: Vec<(String, usize)>,
}

/// A graph in which the vertices of each given colour have become one. These come first, and form
/// a clique, so its colourings are the completions of the precolouring, up to renaming.
pub struct Merged<'a> {
    pub graph: Cow<'a, Graph>,
    pub(crate) fixed: usize,
    /// What each vertex became.
    images: Vec<usize>,
}

/// From each vertex's name and its colour's. `1`, `01` and `1.0` are one colour.
impl FromIterator<(String, String)> for Precoloring {
    fn from_iter<I: IntoIterator<Item = (String, String)>>(pairs: I) -> Self {
        let (mut precoloring, mut numbers) = (Self::default(), HashMap::new());
        for (vertex, color) in pairs {
            let color = without_decimals(&color);
            let color = color.parse::<u64>().map_or(color.to_string(), |number| number.to_string());
            let index = *numbers.entry(color).or_insert_with_key(|color| {
                precoloring.colors.push(color.clone());
                precoloring.colors.len() - 1
            });
            precoloring.vertices.push((vertex, index));
        }
        precoloring
    }
}

impl Precoloring {
    /// The highest colour that is a number.
    pub fn highest(&self) -> Option<u64> {
        self.colors.iter().filter_map(|color| color.parse().ok()).max()
    }

    /// The inner error is an edge whose ends have one colour, so that there is no completion.
    pub fn merge<'a>(&self, graph: &'a Graph) -> Result<Result<Merged<'a>, (usize, usize)>> {
        if self.colors.len() > Graph::MAX_DENSE_VERTICES {
            bail!("the precolouring has more than {} colours", Graph::MAX_DENSE_VERTICES);
        }
        let listed: Option<HashMap<&str, usize>> = match graph.names() {
            Names::Listed(names) if !self.vertices.is_empty() => {
                Some(names.iter().map(String::as_str).zip(0..).collect())
            }
            _ => None,
        };
        let find = |name: &str| match &listed {
            Some(listed) => listed.get(&*without_decimals(name)).copied(),
            None => graph.names().find(name, graph.vertices()),
        };
        let mut given = vec![None; graph.vertices()];
        for (name, color) in &self.vertices {
            let Some(vertex) = find(name) else {
                let hint = match graph.names() {
                    Names::Listed(_) => String::new(),
                    names => {
                        format!("; its {} vertices count from {}", graph.vertices(), names.of(0))
                    }
                };
                bail!(
                    "the precolouring names the vertex {}, which this graph lacks{hint}",
                    excerpt(name)
                );
            };
            if given[vertex].replace(*color).is_some_and(|earlier| earlier != *color) {
                bail!("the precolouring gives the vertex {} two colours", excerpt(name));
            }
        }
        Ok(Merged::new(graph, &given, self.colors.len()))
    }

    /// Each vertex's colour by name, from a colouring of the merged graph. Colours that were not
    /// given take the lowest unused numbers from 1.
    pub fn complete(&self, merged: &Merged, coloring: &[Color]) -> Vec<String> {
        let mut names: HashMap<_, _> = coloring.iter().zip(self.colors.iter().cloned()).collect();
        let taken: HashSet<_> = self.colors.iter().collect();
        let mut unused =
            (1usize..).map(|number| number.to_string()).filter(|name| !taken.contains(name));
        let name = |&image: &usize| {
            let name = names.entry(&coloring[image]);
            name.or_insert_with(|| unused.next().unwrap_or_default()).clone()
        };
        merged.images.iter().map(name).collect()
    }
}

impl<'a> Merged<'a> {
    /// `given` uses each colour below `fixed`.
    pub(super) fn new(
        graph: &'a Graph,
        given: &[Option<usize>],
        fixed: usize,
    ) -> Result<Self, (usize, usize)> {
        let mut vertices = fixed;
        let mut fresh = || {
            vertices += 1;
            vertices - 1
        };
        let images: Vec<_> = given.iter().map(|color| color.unwrap_or_else(&mut fresh)).collect();
        if fixed == 0 {
            return Ok(Self { graph: Cow::Borrowed(graph), fixed, images });
        }
        for a in (0..images.len()).filter(|&a| images[a] < fixed) {
            if let Some(b) = graph.neighbors(a).find(|&b| images[a] == images[b]) {
                return Err((a, b));
            }
        }
        let clique = (0..fixed).flat_map(|b| (0..b).map(move |a| (a, b)));
        let merged = if graph.lists().is_some() {
            let edges = graph.edges().map(|(a, b)| (images[a], images[b]));
            Graph::from_valid_edges(vertices, edges.chain(clique))
        } else {
            let renaming: Vec<_> = images.iter().map(|&image| Some(image as u32)).collect();
            let renamed = graph.renamed(&renaming, vertices, &Budget::unlimited());
            let mut merged = renamed.expect("the budget is unlimited");
            clique.for_each(|(a, b)| merged.join(a, b));
            merged
        };
        Ok(Self { graph: Cow::Owned(merged), fixed, images })
    }
}
