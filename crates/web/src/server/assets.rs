//! The page's files, built into the binary. No request reaches the file system.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

macro_rules! files {
    ($($name:literal)*) => { &[$((concat!("/", $name), include_str!(concat!("../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "index.html" "icon.svg" "base.css" "controls.css" "boards.css" "games.css" "narrow.css"
    "main.js" "api.js" "transport.js" "dom.js" "controls.js" "dialogs.js" "stage.js" "layouts.js"
    "session.js" "history.js" "store.js" "link.js" "record.js" "thought.js" "opponent.js"
    "sudoku.js" "sudoku-grid.js" "sudoku-graph.js" "sudoku-glyph.js" "sudoku-watch.js"
    "sudoku-open.js" "sudoku-position.js"
    "hex.js" "hex-board.js" "hex-review.js" "games.js" "games-board.js"
];

pub(crate) fn routes() -> Router {
    FILES.iter().fold(Router::new(), |router, &(path, content)| {
        let content_type = match path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        };
        let file = get(async move || ([(CONTENT_TYPE, content_type)], content));
        let router = if path == "/index.html" { router.route("/", file.clone()) } else { router };
        router.route(path, file)
    })
}
