//! Steps in the words of graph colouring: a cell is a vertex, a digit a colour, a house a clique.

use super::{Writer, digit, digits, list};
use crate::Shape;
use crate::logic::{Argument, Proof, Step, Technique};

impl Step {
    /// Why the step holds, for a picture in which its cells are marked. `is_surrounded` says that
    /// the cell to be filled has a neighbour with each of the other digits.
    pub fn graph_wording(&self, shape: Shape, is_surrounded: bool) -> String {
        let writer = Writer { step: self, side: shape.side() };
        match &self.argument {
            Argument::Pattern => return writer.pattern_in_graph(is_surrounded),
            Argument::Uniqueness { .. } => {
                "Otherwise the colours of the marked vertices could be exchanged among them with \
                 no edge in conflict, and the colouring would not be the only one."
            }
            Argument::Chain(_) => {
                "Along the dotted path, a vertex that takes a colour denies it to its neighbour, \
                 which forces the next choice. So one of the two ends holds."
            }
            Argument::Aligned(_) => {
                "The marked vertices cannot take colours that would leave none for a vertex that \
                 touches them all."
            }
            Argument::Proof(Proof::Cases(..)) => {
                "Each way to make the first choice forces one colour after another, and all end alike."
            }
            Argument::Cases(..) => {
                "Each way to make the first choice forces colours along one of the dotted paths, \
                 and all the paths end alike."
            }
            Argument::Contradiction(..) | Argument::Proof(Proof::Refutation(..)) => {
                "The opposite forces one colour after another, until a vertex has no colour left \
                 or a clique has no vertex for one."
            }
        }
        .into()
    }
}

impl Writer<'_> {
    fn pattern_in_graph(&self, is_surrounded: bool) -> String {
        use Technique::*;
        let Step { cells, houses, digits: all, placement, grade, .. } = self.step;
        let (count, colours) = (cells.len(), digits(all, "and"));
        let clique = |index: usize| format!("the clique of {}", houses[index]);
        match grade.technique {
            FullHouse => format!(
                "This is the last blank vertex in {}, so it touches every colour but {colours}.",
                clique(0)
            ),
            HiddenSingle => format!(
                "Every clique needs every colour, and only this vertex in {} can take {colours}.",
                clique(0)
            ),
            NakedSingle if is_surrounded => {
                format!("This vertex touches every colour but one, so it takes {colours}.")
            }
            NakedSingle => format!("Every colour but {colours} is ruled out for this vertex."),
            Pointing | Claiming | DirectPointing | DirectClaiming => {
                let (base, cover) = (clique(0), clique(1));
                let locked = format!(
                    "In {base}, colour {colours} fits only on vertices that are also in {cover}. \
                     The rest of that clique touches them all, and cannot take it."
                );
                match houses.len() {
                    2 => locked,
                    _ => format!("{locked} One vertex is left for it in {}.", clique(2)),
                }
            }
            NakedPair | NakedTriple | NakedQuad => format!(
                "These {count} vertices touch one another and have just {count} colours between \
                 them. They use up {colours} in {}.",
                clique(0)
            ),
            XWing | Swordfish | Jellyfish => {
                let (base, cover) = houses.split_at(houses.len() / 2);
                format!(
                    "The cliques of {} each need colour {colours}, and can get it only where they \
                     meet those of {}. That uses it up there.",
                    list(base, "and"),
                    list(cover, "and"),
                )
            }
            XyWing | XyzWing => format!(
                "Whichever colour {} takes, {} takes {}. No vertex that touches each of those can.",
                self.cell(cells[0]),
                self.cells(&cells[usize::from(grade.technique == XyWing)..], "or"),
                digit(all[2]),
            ),
            // The hidden subsets.
            _ => format!(
                "In {}, colours {colours} need these {count} vertices, which can take no other.{}",
                clique(0),
                placement.map_or(String::new(), |placed| {
                    format!(" One vertex is left for {}.", digit(placed.digit))
                }),
            ),
        }
    }
}
