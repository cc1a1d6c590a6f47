//! Evaluation by search in the order of the prefix, with unit and pure literals (Cadoli,
//! Giovanardi and Schaerf, 1998). It checks the reductions; it does not learn clauses.

use ludograph_base::{Budget, Meter, OutOfBudget};

use super::{Formula, Literal};

enum Finding {
    Decided(bool),
    /// Values were set that lose nothing for their player.
    Progress,
    Branch(usize),
}

struct State<'a> {
    formula: &'a Formula,
    values: Vec<Option<bool>>,
    /// The variables set, each with whether its other value is still to be tried.
    trail: Vec<(usize, bool)>,
    /// For each variable, whether its negation and itself occur in an open clause.
    occurs: Vec<[bool; 2]>,
}

pub(super) fn evaluate(
    formula: &Formula,
    budget: &Budget,
    nodes: &mut u64,
) -> Result<bool, OutOfBudget> {
    let variables = formula.prefix.len();
    let mut state = State {
        formula,
        values: vec![None; variables],
        trail: Vec::new(),
        occurs: vec![[false; 2]; variables],
    };
    budget.check()?;
    let size = variables + formula.clauses.iter().map(|clause| clause.len() + 1).sum::<usize>();
    let mut meter = Meter::new(budget);
    loop {
        meter.spend(size + 1)?;
        *nodes += 1;
        match state.examine() {
            Finding::Progress => {}
            Finding::Branch(variable) => state.set(variable, false, true),
            // Go back to the last choice whose player loses by it and has another value to try.
            Finding::Decided(truth) => loop {
                let Some((variable, has_other)) = state.trail.pop() else { return Ok(truth) };
                state.values[variable] = None;
                if has_other && formula.prefix[variable].universal == truth {
                    state.set(variable, true, false);
                    break;
                }
            },
        }
    }
}

impl State<'_> {
    fn set(&mut self, variable: usize, value: bool, has_other: bool) {
        self.values[variable] = Some(value);
        self.trail.push((variable, has_other));
    }

    fn examine(&mut self) -> Finding {
        let (formula, before) = (self.formula, self.trail.len());
        let universal = |variable: usize| formula.prefix[variable].universal;
        self.occurs.fill([false; 2]);
        for clause in &formula.clauses {
            let tautology = || clause.windows(2).any(|pair| pair[0].variable == pair[1].variable);
            if clause.iter().any(|literal| self.values[literal.variable] == Some(literal.positive))
                || tautology()
            {
                continue;
            }
            // Literals are in the order of the prefix. Universal ones after the last existential
            // one will be made false.
            let open =
                clause.iter().rev().filter(|literal| self.values[literal.variable].is_none());
            let mut open = open.skip_while(|literal| universal(literal.variable));
            match (open.next(), open.next()) {
                (None, _) => return Finding::Decided(false),
                (Some(unit), None) => self.set(unit.variable, unit.positive, false),
                _ => clause.iter().for_each(|&Literal { variable, positive }| {
                    self.occurs[variable][usize::from(positive)] = true
                }),
            }
        }
        if self.trail.len() > before {
            return Finding::Progress;
        }
        let mut outermost = None;
        for variable in 0..self.values.len() {
            match (self.values[variable], self.occurs[variable]) {
                (Some(_), _) | (_, [false, false]) => {}
                (_, [true, true]) => outermost = outermost.or(Some(variable)),
                (_, [_, positive]) => self.set(variable, positive != universal(variable), false),
            }
        }
        if self.trail.len() > before {
            Finding::Progress
        } else {
            outermost.map_or(Finding::Decided(true), Finding::Branch)
        }
    }
}
