//! The axes of charts: their scales and ticks.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scale {
    Linear,
    Log,
    /// The logarithm of one more than the value, for counts that may be 0.
    Count,
}

impl Scale {
    fn apply(self, value: f64) -> f64 {
        match self {
            Self::Linear => value,
            Self::Log => value.max(1e-12).log10(),
            Self::Count => (1. + value).log10(),
        }
    }
}

pub(super) struct Axis {
    pub(super) title: String,
    scale: Scale,
    /// There are at least two ticks. The first and the last are the ends of the axis.
    pub(super) ticks: Vec<f64>,
    pub(super) label: fn(f64) -> String,
}

impl Axis {
    /// An axis with round ends that holds all `values`. A linear one steps by at least `unit`.
    pub(super) fn new(
        title: impl Into<String>,
        scale: Scale,
        values: impl Iterator<Item = f64>,
        unit: f64,
        label: fn(f64) -> String,
    ) -> Self {
        let values = values.filter(|&value| value > 0. || scale != Scale::Log);
        let range = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (least, most) = range.unwrap_or((1., 1.));
        let steps = |from: f64, to: f64, step: f64| {
            let first = (from / step).floor();
            let count = ((to / step).ceil() - first).max(1.) as usize;
            (0..=count).map(move |index| (first + index as f64) * step)
        };
        let powers = |from: f64, to: f64| {
            let step = ((to - from) / 8.).ceil().max(1.);
            steps(from, to, step).map(|power| 10f64.powf(power))
        };
        let ticks = match scale {
            Scale::Linear => {
                let rough = ((most - least) / 7.).max(unit);
                let power = 10f64.powf(rough.log10().floor());
                let step = [1., 2., 5., 10.]
                    .map(|step| step * power)
                    .into_iter()
                    .find(|&step| step >= rough);
                steps(least, most, step.unwrap_or(rough)).collect()
            }
            Scale::Log => powers(least.log10(), most.log10()).collect(),
            Scale::Count if least < 1. => {
                [0.].into_iter().chain(powers(0., most.max(1.).log10())).collect()
            }
            Scale::Count => powers(least.log10(), most.log10()).collect(),
        };
        Self { title: title.into(), scale, ticks, label }
    }

    /// Where a value lies between two coordinates.
    pub(super) fn place(&self, value: f64, from: f64, to: f64) -> f64 {
        let [first, value, last] =
            [self.ticks[0], value, self.ticks[self.ticks.len() - 1]].map(|x| self.scale.apply(x));
        from + ((value - first) / (last - first)).clamp(0., 1.) * (to - from)
    }
}

#[test]
fn an_axis_holds_its_values_between_round_ends() {
    let ticks = |scale, values: &[f64]| {
        Axis::new("", scale, values.iter().copied(), 1., |_| String::new()).ticks
    };
    assert_eq!(ticks(Scale::Log, &[0., 30., 2000.]), [10., 100., 1000., 10_000.]);
    assert_eq!(ticks(Scale::Log, &[]), [1., 10.]);
    assert_eq!(ticks(Scale::Count, &[0., 42.]), [0., 1., 10., 100.]);
    assert_eq!(ticks(Scale::Linear, &[17., 37.]), [15., 20., 25., 30., 35., 40.]);
    assert_eq!(ticks(Scale::Linear, &[17.]), [17., 18.]);
}
