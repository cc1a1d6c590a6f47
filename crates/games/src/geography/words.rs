//! The game with place names: each must begin with the last letter of the one before.

use std::collections::{BTreeSet, HashMap, HashSet};

use ludograph_base::{Budget, Error, OutOfBudget, Result, bail, excerpt};

use super::{Edge, Game, Solution, Solver, report};

/// Latin letters that count as the first of their group.
const ACCENTS: &str = "aàáâãäåāăą cçćč dďđ eèéêëēėęě gğģ iìíîïīįı kķ lļľł nñńņň oòóôõöøōő rř sśşšșß tţťț uùúûüūůűų yýÿ zźżž σς";

/// Distinct names, each an arc from its first letter to its last.
#[derive(Clone, Debug)]
pub struct Words {
    pub names: Vec<String>,
    arcs: Vec<Edge>,
    letters: usize,
}

fn plain(letter: char) -> char {
    let group = ACCENTS.split(' ').find(|group| group.contains(letter));
    group.and_then(|group| group.chars().next()).unwrap_or(letter)
}

impl Words {
    /// A name a line. Case and accents do not matter, nor does anything that is not a letter.
    pub fn parse(text: &str) -> Result<Self> {
        let (mut names, mut arcs, mut seen, mut letters) =
            (Vec::new(), Vec::new(), HashSet::new(), HashMap::new());
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            let name =
                line.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(line);
            let lower = name.to_lowercase();
            if line.is_empty() || line.starts_with('#') || !seen.insert(lower.clone()) {
                continue;
            }
            let own = || lower.chars().filter(|letter| letter.is_alphabetic()).map(plain);
            let (Some(first), Some(last)) = (own().next(), own().next_back()) else {
                bail!("line {number}: {} has no letter", excerpt(name));
            };
            let [from, to] = [first, last].map(|letter| {
                let fresh = letters.len();
                *letters.entry(letter).or_insert(fresh)
            });
            names.push(name.into());
            arcs.push((from, to));
        }
        if names.is_empty() {
            bail!("there are no names");
        }
        Ok(Self { names, arcs, letters: letters.len() })
    }

    /// Whether the name at `next` begins with the last letter of the one at `said`.
    #[doc(hidden)]
    pub fn may_follow(&self, said: usize, next: usize) -> bool {
        self.arcs[said].1 == self.arcs[next].0
    }
}

impl Solver {
    /// The game after the name `said`, or from the start, when any name may be said. The moves
    /// index `words.names`. The rule must be the edge rule.
    pub fn solve_words(
        &mut self,
        words: &Words,
        said: Option<&str>,
        budget: &Budget,
    ) -> Result<Result<Solution, OutOfBudget>> {
        let find = |said: &str| {
            let lower = said.to_lowercase();
            let index = words.names.iter().position(|name| name.to_lowercase() == lower);
            index.ok_or_else(|| Error::new(format_args!("{} is not in the list", excerpt(said))))
        };
        let said = said.map(find).transpose()?;
        let unsaid = (0..words.arcs.len()).filter(|&index| Some(index) != said);
        let game = Game {
            vertices: words.letters,
            edges: unsaid.clone().map(|index| words.arcs[index]).collect(),
            two_way: false,
        };
        let mut moves = game.edges.clone();
        let mut seen = BTreeSet::new();
        moves
            .retain(|&arc| said.is_none_or(|said| words.arcs[said].1 == arc.0) && seen.insert(arc));
        // A name whose last letter begins few others is the quickest to settle.
        let mut replies = vec![0; words.letters];
        game.edges.iter().for_each(|&(from, _)| replies[from] += 1);
        moves.sort_by_key(|&(_, to)| replies[to]);
        let wins = report(self.winning(&game, moves, budget))?;
        Ok(wins.map(|wins| {
            self.solution(unsaid.filter(|&index| wins.contains(&words.arcs[index])).collect())
        }))
    }
}
