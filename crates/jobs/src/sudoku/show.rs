//! `ludograph sudoku show`.

use clap::Args;
use ludograph_base::{Budget, Result};
use ludograph_batch::Context;
use ludograph_sudoku::draw::Picture;
use ludograph_sudoku::logic::{self, Board, Solutions};
use ludograph_sudoku::sheet::{self, Captioned, Drawing};
use ludograph_sudoku::solvers::SingleSolver;
use ludograph_sudoku::{Count, Puzzle};
use ludograph_variants::{Search, Variant};

use super::input::PuzzleArgs;
use crate::Call;
use crate::opener::Opener;
use crate::pages::{Page, PageArgs, Showable};
use crate::sources::Subject;

/// Draw puzzles as text or SVG
#[derive(Args)]
#[command(after_help = "Example:\n  ludograph sudoku show puzzles.txt --svg sheet.svg")]
pub struct Show {
    /// Pencil in the candidates that the givens leave
    #[arg(long)]
    candidates: bool,

    /// Fill in the solution, where there is just one
    #[arg(long, conflicts_with = "candidates")]
    solution: bool,

    #[command(flatten)]
    input: PuzzleArgs,

    #[command(flatten)]
    pages: PageArgs,
}

impl Show {
    pub(crate) fn run(&self, call: &Call) -> Result<()> {
        let mut solver = SingleSolver::default();
        self.pages.run(call, self, |heading, puzzle, draws| {
            if let Some(variant) = Variant::of(puzzle) {
                return self.variant_page(
                    variant,
                    draws.then_some(heading),
                    call.context.budget(None),
                );
            }
            let mut picture = Picture::of(puzzle).with_caption(heading.into());
            let mut note = puzzle.clash().map(|clash| format!("No solution: {clash}.\n"));
            if self.candidates {
                picture = picture.with_board(&Board::new(puzzle));
            } else if self.solution && note.is_none() {
                match logic::solutions(&mut solver, puzzle, &call.context.budget(None)) {
                    Ok(Solutions::One(solution)) => picture = picture.with_digits(&solution),
                    Ok(Solutions::None) => note = Some("No solution.\n".into()),
                    _ => note = Some("More than one solution.\n".into()),
                }
            }
            let text = picture.text() + &note.unwrap_or_default();
            let pictures = draws.then(|| Box::new(picture) as _).into_iter().collect();
            Page { pictures, ..Page::new(text) }
        })
    }

    /// The page has a picture if there is a `caption` for it.
    fn variant_page(
        &self,
        variant: &Variant,
        caption: Option<&str>,
        budget: Budget,
    ) -> Page<Box<dyn Drawing>> {
        let outcome = self.solution.then(|| Search::new(2, budget).run(variant));
        let (solution, note) = match outcome.map(|outcome| (outcome.count, outcome.solution)) {
            Some((Count::Exact(1), solution)) => (solution, ""),
            Some((Count::Exact(_), _)) => (None, "No solution.\n"),
            Some(_) => (None, "More than one solution.\n"),
            None if self.candidates => (None, "Candidates are not pencilled into a variant.\n"),
            None => (None, ""),
        };
        let notes = variant.notes().map(|notes| format!("Note: {notes}.\n")).unwrap_or_default();
        let picture = |caption: &str| {
            Box::new(Captioned(variant.figure(solution.as_ref()), caption.into())) as _
        };
        let pictures = caption.map(picture).into_iter().collect();
        Page { pictures, ..Page::new(variant.text(solution.as_ref()) + &notes + note) }
    }
}

/// Like the input flags alone, but with variants and their figures.
impl Showable for Show {
    type Record = Puzzle;
    type Picture = Box<dyn Drawing>;
    const SUBJECT: &Subject = PuzzleArgs::SUBJECT;
    const TITLE: &str = PuzzleArgs::TITLE;

    fn opener(&self, context: &Context) -> Opener<Puzzle> {
        self.input.with_variants().opener(context)
    }

    fn is_record(text: &str) -> bool {
        PuzzleArgs::is_record(text)
    }

    fn svg(pictures: &[Self::Picture]) -> String {
        sheet::svg(pictures.iter().map(|picture| &**picture))
    }
}
