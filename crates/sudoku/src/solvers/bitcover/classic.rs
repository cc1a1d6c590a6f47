//! The deductions about one digit on a 9x9 grid, by table look-up.

use super::geometry::{Geometry, Pruned, Size};

/// The 9x9 grid. Its triads in a band or a stack form a 3x3 matrix, small enough to look up.
#[derive(Clone, Copy)]
pub(super) struct Classic;

/// For each 3x3 matrix of bits, the entries that lie on some permutation within it. Entry
/// (i, j) is bit `3 * i + j` of the index, and `unit << (i * down + j * across)` of the result.
const fn permutations(unit: u32, down: usize, across: usize) -> [u32; 512] {
    const ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let mut table = [0; 512];
    let mut step = 0;
    while step < 6 * 512 {
        let (matrix, [a, b, c]) = (step / 6, ORDERS[step % 6]);
        if matrix >> a & matrix >> (3 + b) & matrix >> (6 + c) & 1 == 1 {
            table[matrix] |= unit << (a * across)
                | unit << (down + b * across)
                | unit << (2 * down + c * across);
        }
        step += 1;
    }
    table
}

/// From (box, row) to the cells of a band.
static BAND: [u32; 512] = permutations(0b111, 3, 9);
/// From (band, column) to three bits in each of three rows.
static STACK: [u32; 512] = permutations(1, 9, 1);

impl Geometry for Classic {
    type Word = u32;

    #[inline(always)]
    fn size(self) -> Size {
        const { Size::new(3, 3) }
    }

    #[inline(always)]
    fn prune(self, words: &mut [u32]) -> Pruned {
        // The columns that each band holds, as the rows of one word.
        let columns_of = |words: &[u32]| {
            (0..3).fold(0, |all, band| all | self.fold(words[band]).0 << (9 * band))
        };
        let (columns, mut kept, mut possible) = (columns_of(words), 0, true);
        for stack in 0..3 {
            let bits = columns >> (3 * stack) & 0o007_007_007;
            kept |= STACK[(bits | bits >> 6 | bits >> 12) as usize & 511] << (3 * stack);
        }
        for (band, word) in words[..3].iter_mut().enumerate() {
            *word &= self.unfold(kept >> (9 * band) & 511);
            let held = (*word | *word >> 1 | *word >> 2) & 0o111_111_111;
            *word &= BAND[(held | held >> 8 | held >> 16) as usize & 511];
            possible &= *word != 0;
        }
        Pruned { possible, settled: columns_of(words) == kept }
    }
}

#[test]
fn the_tables_reach_the_same_fixed_point_as_the_arithmetic() {
    fn settle(geometry: impl Geometry<Word = u32>, mut words: [u32; 3]) -> Option<[u32; 3]> {
        loop {
            match geometry.prune(&mut words) {
                Pruned { possible: false, .. } => return None,
                Pruned { settled: true, .. } => return Some(words),
                _ => {}
            }
        }
    }
    let mut random = ludograph_base::Random::new(1);
    let mut narrowed = 0;
    for _ in 0..20_000 {
        let words = [(); 3].map(|()| (random.bits() & (random.bits() | random.bits())) as u32 >> 5);
        let expected = settle(super::geometry::Any(0, Size::new(3, 3)), words);
        assert_eq!(settle(Classic, words), expected);
        narrowed += u32::from(expected.is_some_and(|left| left != words));
    }
    assert!(narrowed > 1000);
}
