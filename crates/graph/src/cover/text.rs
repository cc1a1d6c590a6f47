//! The text format of Knuth's DLX1, with the colours of DLX2 and the multiplicities of DLX3.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use ludograph_base::{Error, Result, bail, excerpt};

use super::Problem;

impl Problem {
    /// Appends the problem as text. It has a primary item, if it was read from text.
    #[doc(hidden)]
    pub fn write(&self, out: &mut String) {
        let name = |item| {
            let before = match self.multiplicity(item).into_inner() {
                _ if item == self.primary() => "| ".into(),
                (1, 1) => String::new(),
                (least, most) => format!("{least}:{most}|"),
            };
            before + &self.name(item)
        };
        let items = (0..self.items()).map(name).collect::<Vec<_>>().join(" ");
        let options = (0..self.options()).filter_map(|option| self.option_text(option));
        out.extend([items].into_iter().chain(options).map(|line| line + "\n"));
    }
}

impl FromStr for Problem {
    type Err = Error;

    /// Blank lines are skipped, and so are comments, which begin with `|`.
    fn from_str(text: &str) -> Result<Self> {
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        let mut lines = (1..)
            .zip(lines.map(str::trim))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('|'));
        let Some((number, line)) = lines.next() else {
            bail!("no items: the first line lists them, and each later line is an option");
        };
        let at = |number: u64| move |error: Error| error.at(format_args!("line {number}"));
        let (mut problem, items) = read_items(line).map_err(at(number))?;
        let mut option = Vec::new();
        for (number, line) in lines {
            option.clear();
            for word in line.split_whitespace() {
                let (name, color) =
                    word.split_once(':').map_or((word, None), |(n, c)| (n, Some(c)));
                option.push((*items.get(name).ok_or_else(|| at(number)(unknown(name)))?, color));
            }
            problem.add_colored_option(&option).map_err(at(number))?;
        }
        Ok(problem)
    }
}

fn read_items(line: &str) -> Result<(Problem, HashMap<&str, usize>)> {
    let names = || line.split_whitespace().filter(|&name| name != "|");
    let primary = line.split_whitespace().take_while(|&name| name != "|").count();
    let mut problem = Problem::new(primary, names().count() - primary)?;
    if line.split_whitespace().count() > problem.items() + 1 {
        bail!("`|` twice in the list of items");
    }
    let mut items = HashMap::new();
    for word in names() {
        let (times, name) = split_multiplicity(word).unwrap_or((1..=1, word));
        if name.contains([':', '|']) {
            bail!(
                "item {}: a name holds neither `:` nor `|`; put spaces around the `|` before \
                 secondary items, and write a multiplicity as 2|name or 1:3|name",
                excerpt(word)
            );
        }
        if name.contains(char::is_control) {
            bail!("item {} holds a control character; is this a text file?", excerpt(name));
        }
        if items.insert(name, items.len()).is_some() {
            bail!("item {} is listed twice", excerpt(name));
        }
        problem.names.push(name.into());
        if name != word {
            problem.set_multiplicity(items.len() - 1, times)?;
        }
    }
    Ok((problem, items))
}

/// The bounds and the name in `2|name` or `1:3|name`.
fn split_multiplicity(word: &str) -> Option<(RangeInclusive<u32>, &str)> {
    let (bounds, name) = word.split_once('|').filter(|(_, name)| !name.is_empty())?;
    let (least, most) = bounds.split_once(':').unwrap_or((bounds, bounds));
    Some((least.parse().ok()?..=most.parse().ok()?, name))
}

fn unknown(name: &str) -> Error {
    Error::new(format_args!("item {} is not in the list of items on the first line", excerpt(name)))
}
