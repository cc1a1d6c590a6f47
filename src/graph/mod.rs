//! Graphs, their file formats, named families and colouring.
//!
//! A [`Graph`] is what Kayles and colouring take, and a [`Multigraph`] what Geography takes. Both
//! are read from graph6, DIMACS, DOT or a list of edges.
//!
//! ```
//! use ludograph::graph::Graph;
//!
//! let triangle: Graph = "Bw".parse()?;
//! assert_eq!(triangle, Graph::family("cycle:3")?);
//!
//! let map: Graph = "France Spain\nSpain Portugal".parse()?;
//! assert_eq!(map.neighbors(2).map(|next| map.name(next)).collect::<Vec<_>>(), ["Spain"]);
//! # Ok::<(), ludograph::Error>(())
//! ```

pub mod color;
mod family;
pub(crate) mod formats;
mod multi;
mod names;
mod simple;

pub(crate) use family::{Family, Member};
pub use multi::Multigraph;
pub(crate) use names::{Names, without_decimals};
pub use simple::Graph;
