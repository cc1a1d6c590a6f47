//! Enums whose variants users choose by name, such as a family's algorithms.

use crate::bail;
use crate::error::{Result, excerpt};

/// The one list of a choice's names. Flags, help, `compare` and the agreement tests all read it.
pub trait Named: Copy + Send + Sync + 'static {
    const ALL: &[Self];

    fn name(self) -> &'static str;

    fn names() -> Vec<&'static str> {
        Self::ALL.iter().map(|one| one.name()).collect()
    }

    fn from_name(name: &str) -> Result<Self> {
        match Self::ALL.iter().find(|one| one.name() == name) {
            Some(&one) => Ok(one),
            None => bail!("{} is unknown; choose from {}", excerpt(name), Self::names().join(", ")),
        }
    }
}

/// Implements [`Named`], `Display` and `FromStr` from a list that must hold every variant. With
/// `pub`, the type also gets its own `ALL` and `name`, since the library does not export the trait.
#[macro_export]
macro_rules! named {
    (pub $type:ident $list:tt) => {
        $crate::named!($type $list);

        impl $type {
            /// Every choice. Later versions may add more, or reorder them.
            pub const ALL: &[Self] = <Self as $crate::Named>::ALL;

            /// The name that the command line uses, `Display` writes and `FromStr` reads.
            pub fn name(self) -> &'static str {
                $crate::Named::name(self)
            }
        }
    };
    ($type:ident { $($variant:ident => $name:literal),* $(,)? }) => {
        impl $crate::Named for $type {
            const ALL: &[Self] = &[$(Self::$variant),*];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),*
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::Named::name(*self))
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(name: &str) -> std::result::Result<Self, $crate::Error> {
                $crate::Named::from_name(name)
            }
        }
    };
}
