//! Cut's own graph, where the game can be drawn in the plane.
//!
//! Draw the graph together with an extra edge between the terminals. A set of vertices separates
//! the terminals exactly when it holds a chain from the face on one side of that edge to the face
//! on the other, in which each vertex shares a face with the next. So Cut plays a connection game
//! too, as White does in Hex, with virtual connections and inferior vertices.

use ludograph_base::bits::BitSet;
use ludograph_base::{Budget, Meter, OutOfBudget};

use super::board::Side;
use crate::connection::Topology;

/// A drawing that grows by one path at a time (Demoucron, Malgrange and Pertuiset, 1964).
struct Drawing<'a, const W: usize> {
    graph: &'a Side<W>,
    vertices: BitSet<W>,
    /// Each vertex's neighbours by edges that are not drawn yet.
    undrawn: Vec<BitSet<W>>,
    /// The vertices of each face in order around it, and as a set.
    faces: Vec<(Vec<usize>, BitSet<W>)>,
}

/// A part that must lie within one face: a component of the vertices that are not drawn, or an
/// edge between two that are.
#[derive(Clone, Copy)]
struct Fragment<const W: usize> {
    inside: BitSet<W>,
    /// The drawn vertices that it touches.
    contacts: BitSet<W>,
}

/// Cut's side, or `None` if there is no drawing. Its playable vertices are those that lie on some
/// path between the terminals, which must be joined and must not touch.
pub(super) fn cut_side<const W: usize>(
    short: &Side<W>,
    terminals: [usize; 2],
    budget: &Budget,
) -> Result<Option<Side<W>>, OutOfBudget> {
    let undrawn = short.neighbours.clone();
    let mut drawing = Drawing { graph: short, vertices: BitSet::EMPTY, undrawn, faces: Vec::new() };
    // A path and the extra edge make a cycle, which has a face on either side.
    let cycle = drawing.draw_path(terminals, short.playable);
    drawing.faces = vec![(cycle, drawing.vertices); 2];
    let mut meter = Meter::new(budget);
    loop {
        // A fragment that fits only one face goes first. If there is none, any choice will do.
        let mut chosen = None;
        for fragment in drawing.fragments() {
            meter.spend(drawing.faces.len())?;
            let fits = |&face: &usize| fragment.contacts.is_subset(drawing.faces[face].1);
            let mut faces = (0..drawing.faces.len()).filter(fits);
            let Some(face) = faces.next() else { return Ok(None) };
            chosen = Some((fragment, face));
            if faces.next().is_none() {
                break;
            }
        }
        match chosen {
            Some((fragment, face)) => drawing.split(face, fragment),
            None => return Ok(Some(drawing.into_side(terminals))),
        }
    }
}

impl<const W: usize> Drawing<'_, W> {
    /// Leaves out the fragments with fewer than two contacts, which no path passes through.
    fn fragments(&self) -> Vec<Fragment<W>> {
        let mut fragments = Vec::new();
        for a in self.vertices {
            let later = self.undrawn[a] & (self.vertices - BitSet::below(a));
            let chord = |b| Fragment { inside: BitSet::EMPTY, contacts: BitSet::single(a).with(b) };
            fragments.extend(later.iter().map(chord));
        }
        let mut rest = self.graph.playable - self.vertices;
        while let Some(vertex) = rest.first() {
            let inside = self.graph.flood(BitSet::single(vertex), rest);
            let contacts = self.graph.spread(inside) & self.vertices;
            fragments.extend((contacts.len() > 1).then_some(Fragment { inside, contacts }));
            rest -= inside;
        }
        fragments
    }

    /// Draws a path between two vertices through `inside`, or their edge if that is empty.
    fn draw_path(&mut self, [from, to]: [usize; 2], inside: BitSet<W>) -> Vec<usize> {
        let (graph, mut path) = (self.graph, vec![to]);
        // Each entry holds the vertices inside that are within one more step of `from`.
        let mut within = vec![graph.neighbours[from] & inside];
        while let Some(&last) = within.last().filter(|_| !inside.is_empty())
            && !last.intersects(graph.neighbours[to])
        {
            within.push(graph.spread(last) & inside);
        }
        for &near in within.iter().rev() {
            path.extend((near & graph.neighbours[path[path.len() - 1]]).first());
        }
        path.push(from);
        path.reverse();
        for pair in path.windows(2) {
            self.undrawn[pair[0]].remove(pair[1]);
            self.undrawn[pair[1]].remove(pair[0]);
        }
        self.vertices |= path.iter().copied().collect();
        path
    }

    /// Draws one path of the fragment across a face, which becomes two.
    fn split(&mut self, face: usize, fragment: Fragment<W>) {
        let (mut border, _) = self.faces.swap_remove(face);
        let is_contact = |vertex: &usize| fragment.contacts.contains(*vertex);
        let first = border.iter().position(is_contact).expect("the fragment fits the face");
        border.rotate_left(first);
        let last = border.iter().rposition(is_contact).expect("the fragment fits the face");
        let path = self.draw_path([border[0], border[last]], fragment.inside);
        let one: Vec<_> = border[1..last].iter().chain(path.iter().rev()).copied().collect();
        let other: Vec<_> = path.iter().chain(&border[last + 1..]).copied().collect();
        for border in [one, other] {
            let set = border.iter().copied().collect();
            self.faces.push((border, set));
        }
    }

    fn into_side(self, [first, second]: [usize; 2]) -> Side<W> {
        let playable = self.vertices.without(first).without(second);
        let (mut neighbours, mut ends) = (vec![BitSet::EMPTY; self.undrawn.len()], Vec::new());
        for (border, set) in &self.faces {
            let set = *set & playable;
            set.iter().for_each(|vertex| neighbours[vertex] |= set.without(vertex));
            let mut steps = border.iter().zip(border.iter().cycle().skip(1));
            if steps.any(|(&a, &b)| (a, b) == (first, second) || (b, a) == (first, second)) {
                ends.push(set);
            }
        }
        Side { neighbours, ends: ends.try_into().expect("an edge has two sides"), playable }
    }
}
