use ludograph_base::{Budget, Random};
use ludograph_sudoku::Count;
use ludograph_sudoku::figure::Element;

use super::{count, parse};
use crate::Style::*;
use crate::{Generator, Geometry, Kind, Solution, Style, Variant};

fn generate(side: usize, styles: &[Style], seed: u64) -> (Variant, Solution) {
    let generator = Generator::new(Geometry::new(side).unwrap(), styles).unwrap();
    let made = generator.generate(&mut Random::new(seed), Budget::unlimited()).unwrap();
    (made.puzzle, made.solution)
}

#[test]
fn a_generated_puzzle_has_one_solution_and_reads_back() {
    let alone = [Killer, Jigsaw, Diagonal, Windoku, AntiKnight, AntiKing, Thermo, Arrow, Kropki];
    let mut cases: Vec<(usize, Vec<Style>)> = alone.map(|style| (9, vec![style])).into();
    cases.extend([
        (4, vec![Killer]),
        (6, vec![Killer, Jigsaw]),
        (7, vec![Jigsaw]),
        (9, vec![Thermo, Arrow, Kropki, AntiKing]),
        (9, vec![Killer, Diagonal]),
        (12, vec![Killer]),
    ]);
    for (seed, (side, styles)) in (0..).zip(cases) {
        let (puzzle, solution) = generate(side, &styles, seed);
        assert!(puzzle.is_solved_by(&solution.0) && !puzzle.rules().is_empty(), "{styles:?}");
        let read = parse(&puzzle.to_iss().unwrap());
        assert_eq!(
            (read.candidates(), read.rules().len()),
            (puzzle.candidates(), puzzle.rules().len())
        );
        assert!(read.is_solved_by(&solution.0), "{styles:?}");
        assert_eq!(count(&read, 2), Count::Exact(1), "{styles:?}");
    }
}

#[test]
fn a_killer_has_no_givens_and_its_cages_cover_the_grid() {
    for seed in 0..20 {
        let (puzzle, _) = generate(9, &[Killer], seed);
        assert_eq!(puzzle.givens(), [0; 81]);
        assert!(
            puzzle
                .rules()
                .iter()
                .all(|rule| matches!(rule.kind, Kind::Cage(Some(_))) && rule.cells.len() > 1)
        );
        let mut cells: Vec<u8> =
            puzzle.rules().iter().flat_map(|rule| rule.cells.clone()).collect();
        cells.sort();
        assert!(cells.into_iter().eq(0..81));
    }
}

#[test]
fn a_jigsaw_is_not_the_boxes() {
    let (puzzle, _) = generate(9, &[Jigsaw], 1);
    let boxes = puzzle.geometry().boxes();
    assert!(!puzzle.has_boxes());
    assert!(puzzle.regions().filter(|region| boxes.iter().any(|one| one == region)).count() < 3);
}

#[test]
fn styles_that_no_grid_obeys_are_refused() {
    let refusal = |side, styles| {
        Generator::new(Geometry::new(side).unwrap(), styles).unwrap_err().to_string()
    };
    assert_eq!(refusal(4, &[AntiKing]), "no 4x4 grid obeys these variants together");
    assert_eq!(refusal(7, &[Windoku]), "a 7x7 grid has no boxes, and so no windows");
}

#[test]
fn a_figure_shows_the_clues_and_names_what_it_cannot_draw() {
    let puzzle = parse(
        ".Cage~12~R1C1~R1C2.X~R2C1~R2C2.Sandwich~0~C3.AntiKnight.Zipper~R5C1~R5C2~R5C3.~R9C9_7",
    );
    let texts: Vec<_> = (puzzle.figure(None).elements.into_iter())
        .filter_map(|element| match element {
            Element::Text { text, centre, .. } => Some((text, centre.map(f32::floor))),
            _ => None,
        })
        .collect();
    let expected = [
        ("12", [0., 0.]),
        ("X", [1., 1.]),
        ("0", [2., -1.]),
        ("Not drawn: anti-knight, zipper line", [4., 10.]),
        ("7", [8., 8.]),
    ];
    assert_eq!(texts, expected.map(|(text, cell)| (text.to_string(), cell)));
}
