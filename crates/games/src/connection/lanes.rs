//! Sixteen numbers at a time, and logarithms that are the same on every platform.

pub(crate) const LANES: usize = 16;
pub(crate) type Lanes = [f32; LANES];
pub(crate) const ZERO: Lanes = [0.0; LANES];

#[inline(always)]
pub(crate) fn each(lane: impl Fn(usize) -> f32) -> Lanes {
    let mut lanes = ZERO;
    for (index, value) in lanes.iter_mut().enumerate() {
        *value = lane(index);
    }
    lanes
}

#[inline(always)]
pub(crate) fn add(a: Lanes, b: Lanes) -> Lanes {
    each(|lane| a[lane] + b[lane])
}

#[inline(always)]
pub(crate) fn times(a: Lanes, b: Lanes) -> Lanes {
    each(|lane| a[lane] * b[lane])
}

#[inline(always)]
pub(crate) fn scale(a: Lanes, factor: f32) -> Lanes {
    each(|lane| a[lane] * factor)
}

/// `a` with zero in the lanes up to `last`.
#[inline(always)]
pub(crate) fn after(a: Lanes, last: usize) -> Lanes {
    each(|lane| if lane as u32 > last as u32 { a[lane] } else { 0.0 })
}

#[inline(always)]
pub(crate) fn sum(mut a: Lanes) -> f32 {
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            a[lane] += a[lane + half];
        }
    }
    a[0]
}

/// The base-2 logarithm of a positive number, to within 0.01: the exponent, and a parabola
/// through the mantissa.
#[inline(always)]
pub(crate) fn log2(value: f32) -> f32 {
    let bits = value.to_bits();
    let fraction = (bits & 0x7f_ffff) as f32 / (1 << 23) as f32;
    ((bits >> 23) as i32 - 127) as f32 + fraction + 0.3466 * fraction * (1.0 - fraction)
}

/// The inverse of [`log2`], to within 1%, for powers within 100 of zero.
#[inline(always)]
pub(crate) fn exp2(power: f32) -> f32 {
    let biased = power.clamp(-100.0, 100.0) + 127.0;
    let whole = biased as u32;
    let fraction = biased - whole as f32;
    f32::from_bits(whole << 23) * (1.0 + fraction - 0.3431 * fraction * (1.0 - fraction))
}
