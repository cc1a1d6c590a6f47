//! What the input called each vertex.

use std::borrow::Cow;
use std::sync::Arc;

use ludograph_base::{Result, bail, excerpt};

/// Solvers number vertices from 0; answers are given in the user's own terms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Names {
    #[default]
    FromZero,
    FromOne,
    Listed(Arc<[String]>),
}

impl Names {
    /// The vertex's name, if that is a number by construction.
    #[inline]
    pub fn number(&self, vertex: usize) -> Option<usize> {
        match self {
            Self::FromZero => Some(vertex),
            Self::FromOne => Some(vertex + 1),
            Self::Listed(_) => None,
        }
    }

    pub fn of(&self, vertex: usize) -> Cow<'_, str> {
        match self {
            Self::Listed(names) => Cow::Borrowed(&names[vertex]),
            _ => Cow::Owned(self.number(vertex).unwrap_or_default().to_string()),
        }
    }

    /// The vertex called `name`, among the first `vertices`.
    pub fn find(&self, name: &str, vertices: usize) -> Option<usize> {
        let whole = &*without_decimals(name);
        let vertex = match self {
            Self::FromZero => whole.parse().ok()?,
            Self::FromOne => whole.parse::<usize>().ok()?.checked_sub(1)?,
            // Where names are text, as in DOT, `1` and `1.0` may both be vertices.
            Self::Listed(names) => [name, whole]
                .iter()
                .find_map(|name| names.iter().position(|listed| listed == name))?,
        };
        (vertex < vertices).then_some(vertex)
    }

    /// The vertex where Geography starts: the one so named, or else the first.
    pub fn start(&self, name: Option<&str>, vertices: usize) -> Result<usize> {
        match name {
            Some(name) if let Some(vertex) = self.find(name, vertices) => Ok(vertex),
            Some(name) => bail!("there is no vertex {} to start from", excerpt(name)),
            None if vertices == 0 => bail!("there is no vertex to start from"),
            None => Ok(0),
        }
    }
}

/// A whole number as it was before a spreadsheet or a data frame made it `7.0` or `7E+00`.
pub fn without_decimals(name: &str) -> Cow<'_, str> {
    let point_zero = name.split_once('.').is_some_and(|(_, decimals)| decimals.ends_with('0'));
    let spelled = point_zero || name.contains("E+") || name.contains("e+");
    match spelled.then(|| name.parse::<f64>()) {
        Some(Ok(number)) if number.fract() == 0.0 && number.abs() < 1e6 => {
            number.to_string().into()
        }
        _ => name.into(),
    }
}
