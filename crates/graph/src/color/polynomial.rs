//! Numbers of colourings, as polynomials in the number of colours.

use std::fmt;

use num_bigint::BigInt;

/// How many colours there are: a number, or the variable of the polynomial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colors {
    Exactly(u64),
    Variable,
}

impl Colors {
    pub(super) fn exceed(self, number: usize) -> bool {
        !matches!(self, Self::Exactly(colors) if colors <= number as u64)
    }
}

/// Coefficients from the constant up; a count has one. It prints from the highest down.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Polynomial(pub(super) Vec<BigInt>);

impl Polynomial {
    pub(super) fn one() -> Self {
        Self(vec![1.into()])
    }

    pub(super) fn is_zero(&self) -> bool {
        self.0.iter().all(|coefficient| coefficient.bits() == 0)
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.iter().map(|coefficient| 48 + coefficient.bits() as usize / 8).sum()
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), BigInt::ZERO);
        self.0.iter_mut().zip(&other.0).for_each(|(sum, term)| *sum += term);
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        let mut product = vec![BigInt::ZERO; (self.0.len() + other.0.len()).saturating_sub(1)];
        for (shift, factor) in other.0.iter().enumerate() {
            product[shift..].iter_mut().zip(&self.0).for_each(|(sum, term)| *sum += term * factor);
        }
        Self(product)
    }

    pub(super) fn times_colors_less(&self, colors: Colors, less: usize) -> Self {
        self.times(&Self(match colors {
            Colors::Exactly(colors) => vec![colors.saturating_sub(less as u64).into()],
            Colors::Variable => vec![-BigInt::from(less), 1.into()],
        }))
    }
}

impl fmt::Display for Polynomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut coefficients =
            self.0.iter().rev().skip_while(|coefficient| coefficient.bits() == 0);
        write!(f, "{}", coefficients.next().unwrap_or(&BigInt::ZERO))?;
        coefficients.try_for_each(|coefficient| write!(f, " {coefficient}"))
    }
}
