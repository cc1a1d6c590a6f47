use ludograph_base::Random;

use super::*;
use crate::symmetry::{Symmetry, shifted_grid};

const SOLUTION: &str =
    "741986235652731984983524617598142763374695821126378459837259146415867392269413578";

/// Every order of `side` lines that keeps each group of `group` neighbours together.
fn line_orders(side: usize, group: usize) -> Vec<Vec<usize>> {
    let mut orders = vec![vec![]];
    for place in 0..side {
        let longer = |order: &Vec<usize>| -> Vec<Vec<usize>> {
            let fits = |line: &usize| {
                !order.contains(line)
                    && (place % group == 0 || line / group == order[place - 1] / group)
            };
            (0..side).filter(fits).map(|line| [order, &[line][..]].concat()).collect()
        };
        orders = orders.iter().flat_map(longer).collect();
    }
    orders
}

/// Tries every cell symmetry, labelling digits in order of appearance.
fn exhaustive(grid: &Grid) -> CanonicalForm {
    let (shape, side) = (grid.shape(), grid.shape().side());
    let row_orders = line_orders(side, shape.box_rows());
    let column_orders = line_orders(side, shape.box_columns());
    let views = if shape.box_rows() == shape.box_columns() { 2 } else { 1 };
    let (mut least, mut automorphisms) = (vec![u8::MAX; shape.cells()], 0);
    let mut image = Vec::new();
    for (down, across) in [(side, 1), (1, side)].into_iter().take(views) {
        for rows in &row_orders {
            'symmetry: for columns in &column_orders {
                let (mut labels, mut used) = ([0; 26], 0);
                image.clear();
                for row in rows {
                    for column in columns {
                        let digit = usize::from(grid.cells()[row * down + column * across]);
                        if digit != 0 && labels[digit] == 0 {
                            used += 1;
                            labels[digit] = used;
                        }
                        image.push(labels[digit]);
                    }
                    if image[..] > least[..image.len()] {
                        continue 'symmetry;
                    }
                }
                automorphisms = if image == least { automorphisms + 1 } else { 1 };
                least.clone_from(&image);
            }
        }
    }
    CanonicalForm { grid: Grid::new(shape, &least).unwrap(), automorphisms }
}

/// `full` with a random share of its cells kept, at times with blank lines or clashing digits.
fn sample(full: &Grid, random: &mut Random) -> Grid {
    let side = full.shape().side();
    let mut grid = Symmetry::random(full.shape(), random).grid(full);
    let (kept, kind) = (1 + random.below(10), random.below(5));
    let (lines, digits) = (random.bits(), 1 + random.below(side));
    for (index, cell) in grid.cells_mut().iter_mut().enumerate() {
        let on_blank_line = lines >> (index / side) & lines >> (32 + index % side) & 1 == 0;
        if random.below(10) >= kept || kind == 0 && on_blank_line {
            *cell = 0;
        } else if kind == 1 {
            *cell = 1 + random.below(digits) as u8;
        }
    }
    grid
}

fn form(text: &str) -> CanonicalForm {
    text.parse::<Grid>().unwrap().canonical_form().unwrap()
}

#[test]
fn agrees_with_exhaustive_search() {
    let (mut random, mut canonicalizer) = (Random::new(3), Canonicalizer::default());
    let shifted = |rows, columns| shifted_grid(Shape::new(rows, columns).unwrap());
    for (full, samples) in [
        (shifted(2, 2), 3000),
        (shifted(2, 3), 500),
        (shifted(3, 2), 500),
        (shifted(2, 4), 6),
        (shifted(3, 3), 4),
        (SOLUTION.parse().unwrap(), 8),
    ] {
        for _ in 0..samples {
            let grid = sample(&full, &mut random);
            assert_eq!(canonicalizer.form(&grid).unwrap(), exhaustive(&grid), "{grid}");
        }
    }
}

#[test]
fn symmetries_keep_the_form() {
    let (mut random, mut canonicalizer) = (Random::new(4), Canonicalizer::default());
    for (full, samples) in [(SOLUTION.parse().unwrap(), 3000), (shifted_grid(Shape::CLASSIC), 500)]
    {
        for _ in 0..samples {
            let grid = sample(&full, &mut random);
            let image = Symmetry::random(grid.shape(), &mut random).grid(&grid);
            let form = canonicalizer.form(&grid).unwrap();
            assert_eq!(canonicalizer.form(&image).unwrap(), form, "{grid}");
            assert_eq!(canonicalizer.classic(image.as_classic().unwrap()), form.grid.cells());
        }
    }
}

#[test]
fn large_grids_have_forms() {
    let mut random = Random::new(5);
    for (side, kept) in [(12, 4), (12, 10), (16, 4), (16, 8), (16, 10), (25, 5)] {
        let shape = Shape::with_side(side).unwrap();
        let mut grid = shifted_grid(shape);
        grid.cells_mut().iter_mut().for_each(|cell| *cell *= u8::from(random.below(10) < kept));
        let image = Symmetry::random(shape, &mut random).grid(&grid);
        let form = grid.canonical_form().unwrap();
        assert_eq!(image.canonical_form().unwrap(), form, "{grid}");
        assert_eq!(form.grid.clues(), grid.clues());
    }
}

#[test]
fn puzzles_of_an_automorphic_grid_share_a_form() {
    assert_eq!(
        form(".4........6...7....9.8..4.2.24..5.3.5..3............51.....872....51..63..84..1.."),
        form("8........2...7....6..5..98...13...........4.198..1...3....5..79...1.43.2.5.8...4."),
    );
}

#[test]
fn counts_known_automorphisms() {
    assert_eq!(form(&".".repeat(81)).automorphisms, 3_359_232);
    assert_eq!(form(&format!("5{}", ".".repeat(80))).automorphisms, 3_359_232 / 81);
    assert_eq!(form(&".".repeat(625)).automorphisms, 2 * 120u128.pow(12));
    let most = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
    assert_eq!(form(most).automorphisms, 648);
    assert_eq!(form(most).grid.to_string(), most);
    // Every symmetry ties here, so levels overflow and are searched in parts.
    assert_eq!(form(&"7".repeat(81)).automorphisms, 3_359_232);
}

#[test]
fn gives_up_on_a_large_grid_where_everything_ties() {
    assert!("1".repeat(625).parse::<Grid>().unwrap().canonical_form().is_err());
}
