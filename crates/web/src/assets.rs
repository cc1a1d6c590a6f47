//! The page's files, built into the binary. No request reaches the file system.

use super::http::Response;

macro_rules! files {
    ($($name:literal)*) => { &[$((concat!("/", $name), include_str!(concat!("page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "index.html" "icon.svg" "base.css" "controls.css" "boards.css" "games.css" "narrow.css"
    "main.js" "api.js" "thought.js" "dom.js" "dialogs.js" "stage.js" "layouts.js" "link.js"
    "sudoku.js" "sudoku-grid.js" "sudoku-graph.js" "sudoku-glyph.js" "sudoku-watch.js"
    "sudoku-open.js"
    "hex.js" "hex-board.js" "games.js" "games-board.js"
];

pub(super) fn find(path: &str) -> Option<Response> {
    let path = if path == "/" { "/index.html" } else { path };
    let (_, content) = FILES.iter().find(|(name, _)| *name == path)?;
    let content_type = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(Response::fixed(content_type, content))
}
