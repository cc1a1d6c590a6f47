//! Quick colourings, and the order of the vertices that makes them good.

use ludograph_base::{Meter, OutOfBudget};

use super::Color;
use crate::{AdjacencyLists, Graph};

/// Gives each vertex in turn the lowest colour that no earlier neighbour has.
pub(super) fn first_fit(graph: &Graph) -> Vec<Color> {
    let mut coloring = vec![0; graph.vertices()];
    if graph.lists().is_none() {
        // One colour at a time gives the same result, and handles 64 vertices in each step.
        let mut color = 0;
        for_each_class(graph, graph.all_vertices(), |vertex, first| {
            color += Color::from(first);
            coloring[vertex] = color - 1;
        });
        return coloring;
    }
    let mut seen_by = Vec::new();
    for vertex in 0..graph.vertices() {
        let earlier = graph.neighbors(vertex).take_while(|&next| next < vertex);
        coloring[vertex] = lowest_free(earlier.map(|next| coloring[next]), vertex, &mut seen_by);
    }
    coloring
}

/// Splits the set `left` into independent sets, each as large as taking vertices in order makes
/// it. `visit` gets each vertex, and whether it is the first of its set.
#[inline]
pub(super) fn for_each_class(
    graph: &Graph,
    mut left: Vec<u64>,
    mut visit: impl FnMut(usize, bool),
) {
    let mut open = left.clone();
    while left.iter().any(|&word| word != 0) {
        let mut first = true;
        open.copy_from_slice(&left);
        for word in 0..open.len() {
            while open[word] != 0 {
                let bit = open[word].trailing_zeros() as usize;
                visit(64 * word + bit, std::mem::take(&mut first));
                (left[word], open[word]) = (left[word] ^ 1 << bit, open[word] ^ 1 << bit);
                let row = &graph.row(64 * word + bit)[word..];
                open[word..].iter_mut().zip(row).for_each(|(open, taken)| *open &= !taken);
            }
        }
    }
}

/// Gives each of `vertices` in turn the lowest colour that no neighbour has, whatever it had.
pub(super) fn recolor(
    graph: &Graph,
    coloring: &mut [Color],
    vertices: impl Iterator<Item = usize> + Clone,
    meter: &mut Meter,
) -> Result<(), OutOfBudget> {
    vertices.clone().for_each(|vertex| coloring[vertex] = Color::MAX);
    let mut seen_by = Vec::new();
    for vertex in vertices {
        meter.spend(graph.degree(vertex) + 1)?;
        let taken = graph.neighbors(vertex).map(|next| coloring[next]);
        coloring[vertex] = lowest_free(taken, vertex, &mut seen_by);
    }
    Ok(())
}

/// `seen_by` holds, for each colour used so far, the last vertex that had it on a neighbour.
#[inline]
fn lowest_free(
    taken: impl Iterator<Item = Color>,
    vertex: usize,
    seen_by: &mut Vec<usize>,
) -> Color {
    taken.filter(|&color| color != Color::MAX).map(usize::from).for_each(|color| {
        if color >= seen_by.len() {
            seen_by.resize(color + 1, usize::MAX);
        }
        seen_by[color] = vertex;
    });
    seen_by.iter().take_while(|&&last| last == vertex).count() as Color
}

/// The reverse of the order in which vertices of least degree come off (Matula and Beck, 1983).
pub(super) fn densest_first(graph: &Graph, meter: &mut Meter) -> Result<Vec<usize>, OutOfBudget> {
    if let Some(lists) = graph.lists() {
        return by_cores(lists, meter);
    }
    let mut degrees: Vec<_> =
        (0..graph.vertices()).map(|vertex| graph.degree(vertex) as i16).collect();
    let mut order = Vec::new();
    while let Some(least) = degrees.iter().copied().min().filter(|&least| least < i16::MAX) {
        meter.spend(degrees.len())?;
        let vertex = degrees.iter().take_while(|&&degree| degree != least).count();
        degrees[vertex] = i16::MAX;
        graph
            .neighbors(vertex)
            .for_each(|next| degrees[next] -= i16::from(degrees[next] < i16::MAX));
        order.push(vertex);
    }
    order.reverse();
    Ok(order)
}

/// The same kind of order in linear time. It removes every vertex of degree 0, then every vertex
/// that is left with at most 1, and so on, so the innermost core comes first in the result.
fn by_cores(lists: &AdjacencyLists, meter: &mut Meter) -> Result<Vec<usize>, OutOfBudget> {
    let mut degrees: Vec<_> = (0..lists.vertices()).map(|v| lists.of(v).len() as u32).collect();
    let (mut left, mut order) = (Vec::from_iter(0..lists.vertices()), Vec::new());
    // A vertex is looked at in no more rounds than its degree, so the rounds take linear time.
    for most in 0.. {
        peel(lists, &mut degrees, &mut left, most, &mut order, meter)?;
        if left.is_empty() {
            break;
        }
    }
    order.reverse();
    Ok(order)
}

/// Moves vertices from `left` to `removed` while one has at most `most` neighbours left.
/// `degrees` counts those neighbours; it is not kept up for a vertex that has been removed.
pub(super) fn peel(
    lists: &AdjacencyLists,
    degrees: &mut [u32],
    left: &mut Vec<usize>,
    most: u32,
    removed: &mut Vec<usize>,
    meter: &mut Meter,
) -> Result<(), OutOfBudget> {
    let mut done = removed.len();
    removed.extend(left.iter().filter(|&&vertex| degrees[vertex] <= most));
    while let Some(&vertex) = removed.get(done) {
        meter.spend(lists.of(vertex).len() + 1)?;
        for &next in lists.of(vertex) {
            let degree = &mut degrees[next as usize];
            if *degree == most + 1 {
                removed.push(next as usize);
            }
            *degree -= u32::from(*degree > most);
        }
        done += 1;
    }
    left.retain(|&vertex| degrees[vertex] > most);
    Ok(())
}
