//! The techniques and the scale on which they are rated.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use ludograph_base::{Error, Result, bail, named};

/// A difficulty on Sudoku Explainer's scale, which moves in tenths.
///
/// ```
/// # mod ludograph { pub use ludograph_base::*; pub use ludograph_sudoku as sudoku; }
/// let rating: ludograph::sudoku::Rating = "4.2".parse()?;
/// assert_eq!((rating.tenths(), rating.to_string()), (42, "4.2".into()));
/// # Ok::<(), ludograph::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rating(pub(crate) u8);

impl Rating {
    /// Above every puzzle's rating.
    #[doc(hidden)]
    pub const MAX: Self = Self(199);

    /// The rating times ten.
    #[inline]
    pub fn tenths(self) -> u32 {
        self.0.into()
    }

    /// Whether some puzzle may be rated so: a full grid, a technique or a longer form of one.
    pub(crate) fn is_on_the_scale(self) -> bool {
        matches!(self.0, 0 | 15 | 45..=54 | 56..=61 | 65..=104)
            || Technique::ALL.iter().any(|one| one.base_rating() == self && !one.is_deep())
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

impl FromStr for Rating {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
        match (whole.parse::<u8>(), tenth.as_bytes()) {
            (Ok(whole @ ..20), [tenth @ b'0'..=b'9']) => Ok(Self(whole * 10 + (tenth - b'0'))),
            _ => bail!("{text:?} is no rating; write a number below 20 such as 3 or 4.2"),
        }
    }
}

macro_rules! techniques {
    ($($variant:ident $tenths:literal $name:literal,)*) => {
        /// A way of deducing a digit or ruling one out. [`Self::ALL`] lists the easiest first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!("The technique named `", $name, "`.")] $variant,)*
        }

        named!(pub Technique { $($variant => $name),* });

        impl Technique {
            /// The rating of the technique's simplest form.
            pub fn base_rating(self) -> Rating {
                match self {
                    $(Self::$variant => Rating($tenths),)*
                }
            }
        }
    };
}

techniques! {
    FullHouse 10 "full_house",
    HiddenSingle 12 "hidden_single",
    DirectPointing 17 "direct_pointing",
    DirectClaiming 19 "direct_claiming",
    DirectHiddenPair 20 "direct_hidden_pair",
    NakedSingle 23 "naked_single",
    DirectHiddenTriple 25 "direct_hidden_triple",
    Pointing 26 "pointing",
    Claiming 28 "claiming",
    NakedPair 30 "naked_pair",
    XWing 32 "x_wing",
    HiddenPair 34 "hidden_pair",
    NakedTriple 36 "naked_triple",
    Swordfish 38 "swordfish",
    HiddenTriple 40 "hidden_triple",
    XyWing 42 "xy_wing",
    XyzWing 44 "xyz_wing",
    UniqueRectangle 45 "unique_rectangle",
    UniqueLoop 46 "unique_loop",
    NakedQuad 50 "naked_quad",
    Jellyfish 52 "jellyfish",
    HiddenQuad 54 "hidden_quad",
    BivalueGrave 56 "bivalue_grave",
    AlignedPairExclusion 62 "aligned_pair_exclusion",
    XCycle 65 "x_cycle",
    YCycle 65 "y_cycle",
    XChain 66 "x_chain",
    AlternatingCycle 70 "alternating_cycle",
    AlternatingChain 70 "alternating_chain",
    AlignedTripletExclusion 75 "aligned_triplet_exclusion",
    Nishio 75 "nishio",
    CellForcingChains 80 "cell_forcing_chains",
    HouseForcingChains 80 "house_forcing_chains",
    DynamicForcingChain 85 "dynamic_forcing_chain",
    DynamicPlusForcingChain 90 "dynamic_plus_forcing_chain",
    NestedChains 95 "nested_chains",
    NestedMultipleChains 100 "nested_multiple_chains",
    NestedDynamicChains 105 "nested_dynamic_chains",
}

/// How hard a step is. The technique breaks ties, so that the name reported with a rating does not
/// depend on which step was met first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grade {
    pub rating: Rating,
    pub technique: Technique,
}

impl Technique {
    /// A range that holds the ratings of all the technique's forms.
    pub(crate) fn ratings(self) -> RangeInclusive<Rating> {
        let extra = match self {
            Self::HiddenSingle => 3,
            Self::UniqueRectangle | Self::UniqueLoop | Self::BivalueGrave => 9,
            _ if self >= Self::XCycle => 19,
            _ => 0,
        };
        self.base_rating()..=self.grade_plus(extra).rating
    }

    /// Whether only the deep rating uses it.
    #[doc(hidden)]
    pub fn is_deep(self) -> bool {
        matches!(self, Self::AlignedPairExclusion | Self::AlignedTripletExclusion)
            || self > Self::DynamicForcingChain
    }

    pub(super) fn grade(self) -> Grade {
        self.grade_plus(0)
    }

    pub(super) fn grade_plus(self, tenths: usize) -> Grade {
        Grade { rating: Rating(self.base_rating().0 + tenths as u8), technique: self }
    }

    /// The grade of a chain of so many statements: a tenth more for each of 4, 6, 8, 12, 16, 24...
    /// that the statements between its ends exceed.
    pub(super) fn grade_of_chain(self, statements: usize) -> Grade {
        let marks = (1..).flat_map(|power| [2 << power, 3 << power]);
        self.grade_plus(marks.take_while(|mark| mark + 2 < statements).count())
    }
}
