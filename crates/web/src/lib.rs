//! The page, and the two ways in which it reaches `ludograph_play`: through the local server, or
//! as WebAssembly on a static site.
//!
//! `page/` holds the page's files. `site/` holds those that `scripts/build-site` adds or replaces.

#[cfg(not(target_arch = "wasm32"))]
mod server;
#[cfg(target_arch = "wasm32")]
mod wasm;

#[cfg(not(target_arch = "wasm32"))]
pub use server::Server;
