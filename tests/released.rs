//! Every item that version 0.1.0 exports, used as a program written against it may use it.
//!
//! Most of this file tests by compiling: a lost item, a changed signature or a lost trait is a
//! compile error. It also compiles against that version, so never edit it to make a change pass.

use std::borrow::Cow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{ControlFlow, Range, RangeInclusive};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::time::Duration;

use ludograph::games::{geography, hex, kayles};
use ludograph::graph::{Graph, Multigraph, color};
use ludograph::sudoku::{
    self, Answer, Candidates, CanonicalForm, ClueSymmetry, Difficulty, Generated, Generator, Grid,
    Puzzle, Rating, Recipe, Shape, Technique,
};
use ludograph::{Budget, Error, OutOfBudget, cover};

/// The result of a search that may refuse its input, and may run out of time.
type Searched<T> = Result<Result<T, OutOfBudget>, Error>;

/// Requires each type to have the traits.
macro_rules! implement {
    ($($type:ty),+ => $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

/// Requires each function to have the signature.
macro_rules! signatures {
    ($($function:path: $signature:ty;)+) => {
        $(#[allow(clippy::type_complexity)] const _: $signature = $function;)+
    };
}

/// Requires a struct to have the public fields.
macro_rules! fields {
    ($type:ty { $($field:ident: $field_type:ty),+ $(,)? }) => {
        $(const _: fn($type) -> $field_type = |value| value.$field;)+
    };
}

/// Requires an enum to have the variants, which `ALL` lists and `FromStr` reads under these names.
macro_rules! choices {
    ($type:ty { $($variant:ident = $name:literal),+ $(,)? }) => {
        implement!($type => Value + Copy + Hash + Display + FromStr<Err = Error>);
        const _: fn($type) -> &'static str = <$type>::name;
        const _: &[$type] = <$type>::ALL;
        for (choice, name) in [$((<$type>::$variant, $name)),+] {
            assert!(<$type>::ALL.contains(&choice), "{name}");
            assert_eq!((choice.name(), &*choice.to_string()), (name, name));
            assert_eq!(name.parse(), Ok(choice));
        }
    };
}

/// What every released type has. No signature shows these, yet users' code depends on them.
trait Shared: Debug + Send + Sync + Unpin + 'static {}
impl<T: Debug + Send + Sync + Unpin + 'static> Shared for T {}

trait Settings: Shared + Clone + Default + UnwindSafe + RefUnwindSafe {}
impl<T: Shared + Clone + Default + UnwindSafe + RefUnwindSafe> Settings for T {}

trait Value: Shared + Clone + Eq + UnwindSafe + RefUnwindSafe {}
impl<T: Shared + Clone + Eq + UnwindSafe + RefUnwindSafe> Value for T {}

mod shared {
    use super::*;

    implement!(Budget => Settings + Copy + From<Option<Duration>>);
    implement!(Error => Value + std::error::Error + From<std::io::Error>);
    implement!(OutOfBudget => Value + std::error::Error + Copy);
    signatures! {
        Budget::unlimited: fn() -> Budget;
        Budget::within: fn(Duration) -> Budget;
        Budget::check: fn(&Budget) -> Result<(), OutOfBudget>;
    }
    const _: OutOfBudget = OutOfBudget;
}

mod sudoku_items {
    use sudoku::{Algorithm, Count, Solver};

    use super::*;

    implement!(Answer, CanonicalForm, Generated, Recipe => Value);
    implement!(Count, Difficulty => Value + Copy);
    implement!(Candidates => Value + Display + Hash);
    implement!(Puzzle => Value + Display + Hash + From<Grid> + From<Candidates>);
    implement!(Grid, Rating, Technique => Value + Display + Hash + Ord + FromStr<Err = Error>);
    implement!(Shape, Rating => Value + Copy + Hash + Ord);
    implement!(Recipe, ClueSymmetry => Settings);
    implement!(Generator => Shared + UnwindSafe + RefUnwindSafe);
    implement!(Solver => Shared + Default);
    signatures! {
        Shape::new: fn(usize, usize) -> Result<Shape, Error>;
        Shape::with_side: fn(usize) -> Result<Shape, Error>;
        Shape::box_rows: fn(Shape) -> usize;
        Shape::box_columns: fn(Shape) -> usize;
        Shape::side: fn(Shape) -> usize;
        Shape::cells: fn(Shape) -> usize;
        Grid::new: fn(Shape, &[u8]) -> Result<Grid, Error>;
        Grid::empty: fn(Shape) -> Grid;
        Grid::shape: fn(&Grid) -> Shape;
        Grid::cells: fn(&Grid) -> &[u8];
        Grid::clues: fn(&Grid) -> usize;
        Grid::canonical_form: fn(&Grid) -> Result<CanonicalForm, Error>;
        Candidates::new: fn(Shape, &[u32]) -> Result<Candidates, Error>;
        Candidates::shape: fn(&Candidates) -> Shape;
        Candidates::masks: fn(&Candidates) -> &[u32];
        Puzzle::Givens: fn(Grid) -> Puzzle;
        Puzzle::Pencilmarks: fn(Candidates) -> Puzzle;
        Puzzle::shape: fn(&Puzzle) -> Shape;
        Puzzle::candidates: fn(&Puzzle) -> Candidates;
        Puzzle::is_solved_by: fn(&Puzzle, &Grid) -> bool;
        Solver::new: fn() -> Solver;
        Solver::with_algorithm: fn(Solver, Algorithm) -> Solver;
        Solver::with_algorithm: fn(Solver, Option<Algorithm>) -> Solver;
        Solver::with_timeout: fn(Solver, Duration) -> Solver;
        Solver::with_timeout: fn(Solver, Option<Duration>) -> Solver;
        Solver::solve: fn(&mut Solver, &[Puzzle]) -> Vec<Answer>;
        Solver::solve_first: fn(&mut Solver, &[Puzzle]) -> Vec<Answer>;
        Solver::count: fn(&mut Solver, &[Puzzle], u64) -> Vec<Count>;
        Answer::Unique: fn(Grid) -> Answer;
        Answer::Solved: fn(Grid) -> Answer;
        Count::Exact: fn(u64) -> Count;
        Count::AtLeast: fn(u64) -> Count;
        Count::OutOfBudget: fn(u64) -> Count;
        Count::GaveUp: fn(u64) -> Count;
        Generator::new: fn(Recipe, u64) -> Result<Generator, Error>;
        Generator::generate: fn(&Generator, Range<u64>, &Budget) -> Vec<Result<Generated, OutOfBudget>>;
        sudoku::rate: fn(&Puzzle, &Budget) -> Result<Difficulty, OutOfBudget>;
        Rating::tenths: fn(Rating) -> u32;
        Technique::base_rating: fn(Technique) -> Rating;
    }
    fields!(CanonicalForm { grid: Grid, automorphisms: u128 });
    fields!(Generated { puzzle: Grid, solution: Grid, rating: Option<Rating> });
    fields!(Generated { minimal: Option<bool>, minimal_under_symmetry: Option<bool> });
    fields!(Recipe { shape: Shape, symmetry: ClueSymmetry, pattern: Option<Vec<bool>> });
    fields!(Recipe { clues: Option<RangeInclusive<usize>>, rating: Option<RangeInclusive<Rating>> });
    const _: Shape = Shape::CLASSIC;
    const _: [Answer; 4] =
        [Answer::Multiple, Answer::Unsolvable, Answer::OutOfBudget, Answer::GaveUp];
    const _: [Difficulty; 3] = [Difficulty::Beyond, Difficulty::Multiple, Difficulty::Unsolvable];

    fn _rated(difficulty: Difficulty) -> Option<(Rating, Option<Technique>, usize)> {
        let Difficulty::Rated { rating, technique, steps, .. } = difficulty else { return None };
        Some((rating, technique, steps))
    }

    #[test]
    fn choices_keep_their_names() {
        choices!(Algorithm {
            Sliced = "sliced", Bitcover = "bitcover", Hybrid = "hybrid", Sat = "sat", Dlx = "dlx",
            Dsatur = "dsatur", DsaturDegree = "dsatur-degree", DsaturSewell = "dsatur-sewell",
            DsaturPass = "dsatur-pass", DsaturCliques = "dsatur-cliques", Matching = "matching",
            Pencil = "pencil", FewestFirst = "fewest-first", Backtrack = "backtrack",
            Greedy = "greedy",
        });
        choices!(ClueSymmetry {
            None = "none", Rotate180 = "rotate180", Rotate90 = "rotate90", Mirror = "mirror",
            Flip = "flip", MirrorFlip = "mirror-flip", Diagonal = "diagonal",
            Antidiagonal = "antidiagonal", Diagonals = "diagonals", Full = "full",
        });
        choices!(Technique {
            FullHouse = "full_house", HiddenSingle = "hidden_single",
            DirectPointing = "direct_pointing", DirectClaiming = "direct_claiming",
            DirectHiddenPair = "direct_hidden_pair", NakedSingle = "naked_single",
            DirectHiddenTriple = "direct_hidden_triple", Pointing = "pointing",
            Claiming = "claiming", NakedPair = "naked_pair", XWing = "x_wing",
            HiddenPair = "hidden_pair", NakedTriple = "naked_triple", Swordfish = "swordfish",
            HiddenTriple = "hidden_triple", XyWing = "xy_wing", XyzWing = "xyz_wing",
            UniqueRectangle = "unique_rectangle", UniqueLoop = "unique_loop",
            NakedQuad = "naked_quad", Jellyfish = "jellyfish", HiddenQuad = "hidden_quad",
            BivalueGrave = "bivalue_grave", XCycle = "x_cycle", YCycle = "y_cycle",
            XChain = "x_chain", AlternatingCycle = "alternating_cycle",
            AlternatingChain = "alternating_chain", Nishio = "nishio",
            CellForcingChains = "cell_forcing_chains", HouseForcingChains = "house_forcing_chains",
            DynamicForcingChain = "dynamic_forcing_chain",
        });
    }
}

mod graph_items {
    use color::{Algorithm, Options, Solution};

    use super::*;

    implement!(Graph, Multigraph => Value + FromStr<Err = Error>);
    implement!(Multigraph => for<'a> From<&'a Graph>);
    implement!(Options, Algorithm => Settings);
    implement!(Solution => Value);
    signatures! {
        Graph::from_edges: fn(usize, Vec<(usize, usize)>) -> Result<Graph, Error>;
        Graph::family: fn(&str) -> Result<Graph, Error>;
        Graph::vertices: fn(&Graph) -> usize;
        Graph::name: fn(&Graph, usize) -> Cow<'_, str>;
        Multigraph::from_arcs: fn(usize, Vec<(usize, usize)>) -> Result<Multigraph, Error>;
        Multigraph::undirected: fn(Multigraph) -> Multigraph;
        Multigraph::is_directed: fn(&Multigraph) -> bool;
        Multigraph::vertices: fn(&Multigraph) -> usize;
        Multigraph::name: fn(&Multigraph, usize) -> Cow<'_, str>;
        color::solve: fn(&Graph, &Options, &Budget) -> Solution;
    }
    fields!(Options { algorithm: Algorithm });
    fields!(Solution { lower: usize, upper: usize, coloring: Vec<u16>, nodes: u64 });
    const _: () = assert!(Graph::MAX_VERTICES >= 16_384_usize);

    #[test]
    fn edges_come_and_go_as_iterators() {
        fn listed<T>(items: impl Iterator<Item = T> + Send + Sync) -> Vec<T> {
            items.collect()
        }
        let path = Graph::from_edges(3, (0..2).map(|a| (a + 1, a))).unwrap();
        assert_eq!(listed::<(usize, usize)>(path.edges()), [(0, 1), (1, 2)]);
        assert_eq!(listed::<usize>(path.neighbors(1)), [0, 2]);
        let arcs = Multigraph::from_arcs(3, (0..2).map(|a| (a + 1, a))).unwrap();
        assert_eq!(listed::<(usize, usize)>(arcs.edges()), [(1, 0), (2, 1)]);
    }

    #[test]
    fn choices_keep_their_names() {
        choices!(Algorithm {
            Auto = "auto", Dsatur = "dsatur", DsaturDegree = "dsatur-degree",
            DsaturSewell = "dsatur-sewell", DsaturPass = "dsatur-pass",
            DsaturCliques = "dsatur-cliques",
        });
    }
}

mod cover_items {
    use cover::{Algorithm, Count, Options, Problem, Status};

    use super::*;

    implement!(Problem => Value + Default + FromStr<Err = Error>);
    implement!(Options => Settings);
    implement!(Count => Value + Copy);
    implement!(Status => Value + Copy + Hash);
    signatures! {
        Problem::new: fn(usize, usize) -> Result<Problem, Error>;
        Problem::add_option: fn(&mut Problem, &[usize]) -> Result<(), Error>;
        Problem::items: fn(&Problem) -> usize;
        Problem::options: fn(&Problem) -> usize;
        Problem::option_text: fn(&Problem, usize) -> Option<String>;
        cover::count: fn(&Problem, &Options, &Budget) -> Result<Count, Error>;
    }
    fields!(Options { algorithm: Option<Algorithm>, limit: Option<u64> });
    fields!(Count { status: Status, solutions: u64, nodes: u64 });
    const _: [Status; 3] = [Status::Exact, Status::AtLeast, Status::OutOfBudget];

    /// The visitor need not be `Send`.
    fn _list(
        (problem, options, budget): (&Problem, &Options, &Budget),
        found: impl FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<Count, Error> {
        cover::list(problem, options, budget, found)
    }

    #[test]
    fn choices_keep_their_names() {
        choices!(Algorithm { Bitcover = "bitcover", Dlx = "dlx" });
    }
}

mod hex_items {
    use hex::{Algorithm, Cell, Color, Options, Position, Size, Solution, Solver};

    use super::*;

    implement!(Cell, Color, Size => Value + Copy + Hash + Display + FromStr<Err = Error>);
    implement!(Cell => Ord);
    implement!(Position => Value + Copy + Hash);
    implement!(Options, Algorithm => Settings);
    implement!(Solution => Value);
    implement!(Solver => Shared + UnwindSafe + RefUnwindSafe);
    signatures! {
        Color::opponent: fn(Color) -> Color;
        Color::name: fn(Color) -> &'static str;
        Cell::new: fn(usize, usize) -> Result<Cell, Error>;
        Cell::column: fn(Cell) -> usize;
        Cell::row: fn(Cell) -> usize;
        Size::new: fn(usize, usize) -> Result<Size, Error>;
        Size::columns: fn(Size) -> usize;
        Size::rows: fn(Size) -> usize;
        Position::new: fn(Size) -> Position;
        Position::size: fn(&Position) -> Size;
        Position::to_move: fn(&Position) -> Color;
        Position::set_to_move: fn(&mut Position, Color);
        Position::stone: fn(&Position, Cell) -> Option<Color>;
        Position::place: fn(&mut Position, Color, Cell) -> Result<(), Error>;
        Position::play: fn(&mut Position, Cell) -> Result<(), Error>;
        Position::winner: fn(&Position) -> Option<Color>;
        Solver::new: fn(Options) -> Solver;
        Solver::solve: fn(&mut Solver, &Position, &Budget) -> Result<Solution, OutOfBudget>;
        Solver::nodes: fn(&Solver) -> u64;
    }
    fields!(Options { algorithm: Algorithm, all_moves: bool, memory_mb: usize, parallel: bool });
    fields!(Solution { winner: Color, winning_moves: Vec<Cell> });
    const _: () = assert!(Size::MAX_SIDE >= 19_usize);

    /// Users may match on the colours without a wildcard.
    const _: fn(Color) = |(Color::Black | Color::White)| ();

    #[test]
    fn choices_keep_their_names() {
        choices!(Algorithm { Dfpn = "dfpn", Dfs = "dfs", Plain = "plain" });
    }
}

mod kayles_items {
    use kayles::{Algorithm, Options, Solution, Solver};

    use super::*;

    implement!(Options, Algorithm => Settings);
    implement!(Solution => Value);
    implement!(Solver => Shared);
    signatures! {
        Solver::new: fn(Options) -> Solver;
        Solver::solve: fn(&mut Solver, &Graph, &Budget) -> Searched<Solution>;
        Solver::move_values: fn(&mut Solver, &Graph, &Budget) -> Searched<Vec<u32>>;
        Solver::nodes: fn(&Solver) -> u64;
    }
    fields!(Options { algorithm: Algorithm, winner_only: bool, all_moves: bool });
    fields!(Options { memory_mb: usize, parallel: bool });
    fields!(Solution { first_wins: bool, grundy: Option<u32>, winning_moves: Vec<usize> });
    const _: () = assert!(kayles::MAX_VERTICES >= 512_usize);

    #[test]
    fn choices_keep_their_names() {
        choices!(Algorithm {
            Auto = "auto", Heap = "heap", Isomorphism = "isomorphism", Plain = "plain",
        });
    }
}

mod geography_items {
    use geography::{Algorithm, Options, Rule, Solution, Solver};

    use super::*;

    implement!(Options, Algorithm, Rule => Settings);
    implement!(Solution => Value);
    implement!(Solver => Shared);
    signatures! {
        Solver::new: fn(Options) -> Solver;
        Solver::solve: fn(&mut Solver, &Multigraph, usize, &Budget) -> Searched<Solution>;
        Solver::nodes: fn(&Solver) -> u64;
    }
    fields!(Options { rule: Rule, algorithm: Algorithm, all_moves: bool, memory_mb: usize });
    fields!(Solution { first_wins: bool, winning_moves: Vec<usize> });

    #[test]
    fn choices_keep_their_names() {
        choices!(Algorithm { Auto = "auto", Plain = "plain" });
        choices!(Rule { Edge = "edge", Vertex = "vertex" });
    }
}
