//! How many answers are right, and how sure that figure is.

use ludograph_base::named;

use super::score::Marks;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    Correct,
    Wrong,
    /// No grid could be read from the answer.
    #[default]
    Unreadable,
}

named!(Verdict { Correct => "correct", Wrong => "wrong", Unreadable => "unreadable" });

/// The totals of some answers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Accuracy {
    pub answers: u64,
    pub correct: u64,
    pub unreadable: u64,
    pub keep_givens: u64,
    /// How many answers have a blank accuracy.
    pub with_blank_accuracy: u64,
    /// The sum of those, in millionths, so that the order of adding changes nothing.
    millionths: u64,
}

impl Accuracy {
    pub fn add(&mut self, verdict: Verdict, marks: &Marks) {
        self.answers += 1;
        self.correct += u64::from(verdict == Verdict::Correct);
        self.unreadable += u64::from(verdict == Verdict::Unreadable);
        self.keep_givens += u64::from(marks.keeps_givens);
        if let Some(share) = marks.blank_accuracy {
            self.with_blank_accuracy += 1;
            self.millionths += (share * 1e6).round() as u64;
        }
    }

    pub fn wrong(&self) -> u64 {
        self.answers - self.correct - self.unreadable
    }

    /// The share of all answers, the unreadable too, that is correct.
    pub fn share(&self) -> f64 {
        self.correct as f64 / self.answers as f64
    }

    /// Wilson's 95% interval, which stays useful for few answers and at 0% and 100%.
    pub fn interval(&self) -> [f64; 2] {
        const Z: f64 = 1.959_963_984_540_054;
        let (count, share) = (self.answers as f64, self.share());
        let centre = share + Z * Z / (2. * count);
        let margin = Z * (share * (1. - share) / count + Z * Z / (4. * count * count)).sqrt();
        [centre - margin, centre + margin].map(|end| (end / (1. + Z * Z / count)).clamp(0., 1.))
    }

    pub fn mean_blank_accuracy(&self) -> Option<f64> {
        let count = self.with_blank_accuracy;
        (count > 0).then(|| self.millionths as f64 / 1e6 / count as f64)
    }
}

#[test]
fn intervals_are_those_of_a_statistics_package() {
    // These are SciPy's `binomtest(correct, answers).proportion_ci(method="wilson")`.
    for (correct, answers, expected) in [
        (81, 263, [2553., 3662.]),
        (0, 20, [0., 1611.]),
        (1, 29, [61., 1718.]),
        (5, 5, [5655., 1e4]),
    ] {
        let interval = Accuracy { correct, answers, ..Accuracy::default() }.interval();
        assert_eq!(interval.map(|end| (end * 1e4).round()), expected);
    }
}
