//! Steps in plain words. A cell is named by row and column: r2c7.

mod graph;
mod proof;

use std::fmt::Display;

use super::step::{Argument, Candidate, Choice, Escape, Statement, Step};
use super::technique::Technique;
use crate::Shape;
use crate::grid::symbol;

/// A step in words.
pub struct Wording {
    /// The technique: `XY-wing`.
    pub title: String,
    /// Why the step holds, in sentences.
    pub reasons: Vec<String>,
    /// What to do: `Place 5 in r1c2.`
    pub conclusion: String,
}

impl Step {
    pub fn wording(&self, shape: Shape) -> Wording {
        let writer = Writer { step: self, side: shape.side() };
        let title = self.grade.technique.title();
        Wording { title, reasons: writer.reasons(), conclusion: writer.conclusion() }
    }
}

impl Technique {
    /// The name as it is written in a heading.
    #[doc(hidden)]
    pub fn title(self) -> String {
        let name = self.name();
        match name.split_once('_') {
            Some((letters @ ("x" | "y" | "xy" | "xyz"), rest)) => {
                format!("{}-{rest}", letters.to_uppercase())
            }
            _ => name[..1].to_uppercase() + &name[1..].replace('_', " "),
        }
    }
}

/// `a, b and c`
fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

fn digit(digit: u8) -> char {
    symbol(digit).into()
}

fn digits(all: &[u8], conjunction: &str) -> String {
    list(all.iter().copied().map(digit), conjunction)
}

struct Writer<'a> {
    step: &'a Step,
    side: usize,
}

impl Writer<'_> {
    fn cell(&self, cell: usize) -> String {
        format!("r{}c{}", cell / self.side + 1, cell % self.side + 1)
    }

    fn cells(&self, cells: &[usize], conjunction: &str) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), conjunction)
    }

    fn fact(&self, candidate: Candidate, holds: bool) -> String {
        let verb = if holds { "is" } else { "is not" };
        format!("{} {verb} {}", self.cell(candidate.cell), digit(candidate.digit))
    }

    fn conclusion(&self) -> String {
        if let Some(placed) = self.step.placement {
            return format!("Place {} in {}.", digit(placed.digit), self.cell(placed.cell));
        }
        // Digits that leave the same cells are named together.
        let mut groups: Vec<(Vec<u8>, Vec<usize>)> = Vec::new();
        for digit in 1..=self.side as u8 {
            let gone = self.step.eliminations.iter().filter(|gone| gone.digit == digit);
            let mut cells: Vec<usize> = gone.map(|gone| gone.cell).collect();
            cells.sort_unstable();
            match groups.iter_mut().find(|group| group.1 == cells) {
                Some(group) => group.0.push(digit),
                None if cells.is_empty() => {}
                None => groups.push((vec![digit], cells)),
            }
        }
        let parts: Vec<String> = groups
            .iter()
            .map(|(gone, cells)| {
                format!("{} from {}", digits(gone, "and"), self.cells(cells, "and"))
            })
            .collect();
        format!("Remove {}.", parts.join("; "))
    }

    fn reasons(&self) -> Vec<String> {
        match &self.step.argument {
            Argument::Pattern => vec![self.pattern()],
            Argument::Uniqueness { escapes, then } => self.uniqueness(escapes, then),
            Argument::Chain(chain) => {
                let ends = [chain[0], chain[chain.len() - 1]].map(|s| self.fact(s.candidate, true));
                let so = match ends {
                    [first, last] if first == last => format!("So {first}."),
                    [first, last] => format!("So {first} or {last}."),
                };
                vec![self.chain(chain), so]
            }
            Argument::Cases(choice, cases) => {
                let starts = cases.iter().map(|case| case[0].candidate);
                let opening = self.alternatives(*choice, starts);
                [opening].into_iter().chain(cases.iter().map(|case| self.chain(case))).collect()
            }
            Argument::Contradiction(proof, choice) => self.contradiction(proof, *choice),
            Argument::Aligned(peers) => vec![format!(
                "The digits of {} must leave one for each of {}, which see them all.",
                self.cells(&self.step.cells, "and"),
                self.cells(peers, "and"),
            )],
            Argument::Proof(proof) => self.proof(proof),
        }
    }

    fn alternatives(&self, choice: Choice, members: impl Iterator<Item = Candidate>) -> String {
        match choice {
            Choice::Cell(cell) => {
                format!("{} is {}.", self.cell(cell), list(members.map(|m| digit(m.digit)), "or"))
            }
            Choice::Place(house, d) => {
                let cells = list(members.map(|member| self.cell(member.cell)), "or");
                format!("In {house}, {} goes in {cells}.", digit(d))
            }
        }
    }

    fn emptiness(&self, emptied: Choice) -> String {
        match emptied {
            Choice::Cell(cell) => format!("{} has no candidate left", self.cell(cell)),
            Choice::Place(house, d) => format!("{} has no place left in {house}", digit(d)),
        }
    }

    fn pattern(&self) -> String {
        use Technique::*;
        let Step { cells, houses, digits: all, placement, grade, .. } = self.step;
        let (these, those) = (self.cells(cells, "and"), digits(all, "and"));
        match grade.technique {
            FullHouse => format!("{these} is the last blank in {}.", houses[0]),
            HiddenSingle => format!("In {}, {those} fits only in {these}.", houses[0]),
            NakedSingle => format!("{these} has no other candidate than {those}."),
            Pointing | Claiming | DirectPointing | DirectClaiming => {
                let (base, cover) = (houses[0], houses[1]);
                let locked = format!(
                    "In {base}, {those} fits only in {these}, so it is nowhere else in {cover}."
                );
                match houses.get(2) {
                    Some(other) => format!("{locked} That leaves it one place in {other}."),
                    None => locked,
                }
            }
            NakedPair | NakedTriple | NakedQuad => {
                format!("{these} hold only {those}, so no other cell in {} does.", houses[0])
            }
            XWing | Swordfish | Jellyfish => {
                let (base, cover) = houses.split_at(houses.len() / 2);
                let (base, cover) = (list(base, "and"), list(cover, "and"));
                format!("In {base}, {those} fits only in {cover}, so it is nowhere else in those.")
            }
            XyWing | XyzWing => {
                let [pivot, first, second] = [0, 1, 2].map(|i| self.cell(cells[i]));
                let [x, y, z] = [0, 1, 2].map(|i| digit(all[i]));
                let (held, holders) = match grade.technique {
                    XyWing => (&all[..2], &cells[1..]),
                    _ => (&all[..], &cells[..]),
                };
                format!(
                    "{pivot} is {}. If it is {x}, {first} is {z}; if it is {y}, {second} is {z}. \
                     So {} is {z}.",
                    digits(held, "or"),
                    self.cells(holders, "or"),
                )
            }
            // The hidden subsets. The remaining techniques have an argument of their own.
            _ => {
                let hidden = format!("In {}, {those} fit only in {these}", houses[0]);
                match placement {
                    Some(placed) => {
                        format!(
                            "{hidden}. That leaves one place there for {}.",
                            digit(placed.digit)
                        )
                    }
                    None => format!("{hidden}, so those cells hold nothing else."),
                }
            }
        }
    }

    fn uniqueness(&self, escapes: &[Candidate], then: &Escape) -> Vec<String> {
        let Step { cells, houses, digits: pair, .. } = self.step;
        let facts = list(escapes.iter().map(|&escape| self.fact(escape, true)), "or");
        let danger = if pair.is_empty() {
            format!(
                "Unless {facts}, every blank has two candidates and every candidate appears twice \
                 in each of its houses, which cannot give exactly one solution."
            )
        } else {
            format!(
                "If {} held only {}, the two could be swapped for a second solution. So {facts}.",
                self.cells(cells, "and"),
                digits(pair, "and"),
            )
        };
        let mut holders: Vec<usize> = escapes.iter().map(|escape| escape.cell).collect();
        holders.dedup();
        let holders = self.cells(&holders, "and");
        let sequel = match then {
            Escape::OneCell => None,
            Escape::OneDigit => {
                Some(format!("No cell that sees {holders} can be {}.", digit(escapes[0].digit)))
            }
            Escape::Naked { cells, digits: used } => Some(format!(
                "That cell, with {}, uses up {} in {}.",
                self.cells(cells, "and"),
                digits(used, "and"),
                houses[0],
            )),
            Escape::Hidden { cells, digits: needy } if cells.is_empty() => Some(format!(
                "In {}, {} fits only in {holders}, so it takes the other of them.",
                houses[0],
                digits(needy, "and"),
            )),
            Escape::Hidden { cells, digits: needy } => Some(format!(
                "In {}, that leaves for {} only {} and the other of {holders}.",
                houses[0],
                digits(needy, "and"),
                self.cells(cells, "and"),
            )),
        };
        [danger].into_iter().chain(sequel).collect()
    }

    /// A statement, and for a true one the choice that leaves nothing else.
    fn consequence(&self, statement: &Statement) -> String {
        let fact = self.fact(statement.candidate, statement.holds);
        match statement.within.filter(|_| statement.holds) {
            Some(Choice::Cell(_)) => format!("{fact} (its last candidate)"),
            Some(Choice::Place(house, _)) => format!("{fact} (its last place in {house})"),
            None => fact,
        }
    }

    fn chain(&self, chain: &[Statement]) -> String {
        let links: Vec<String> = chain[1..].iter().map(|link| self.consequence(link)).collect();
        format!("If {}, then {}.", self.consequence(&chain[0]), links.join(", so "))
    }

    /// Only the placements are told: what each rules out is plain to see.
    fn contradiction(&self, proof: &[Statement], emptied: Choice) -> Vec<String> {
        let placed = proof[1..].iter().filter(|statement| statement.holds);
        let placed = list(placed.map(|statement| self.consequence(statement)), "and");
        vec![
            format!("Suppose {}.", self.consequence(&proof[0])),
            format!("Then, in turn, {placed}."),
            format!("Now {}.", self.emptiness(emptied)),
        ]
    }
}
