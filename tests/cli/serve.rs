//! `ludograph serve`: its guards, its limits and its answers. tests/browser plays the page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{command, run};

const PUZZLE: &str =
    "..1........2.3...4...5..6.75..14.....7.....2.....78..98.7..9...4...6.3........5..";
const SOLUTION: &str =
    "741986235652731984983524617598142763374695821126378459837259146415867392269413578";

struct Server {
    child: Child,
    host: String,
}

struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Server {
    fn start(options: &[&str]) -> Self {
        let mut child = command(&[&["serve", "--port", "0"], options].concat()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, host: address.split('/').nth(2).unwrap().into() }
    }

    fn send(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn head(&self, line: &str, headers: &str) -> String {
        format!("{line} HTTP/1.1\r\nHost: {}\r\n{headers}\r\n", self.host)
    }

    fn get(&self, path: &str, headers: &str) -> Reply {
        reply(self.send(&self.head(&format!("GET {path}"), headers)))
    }

    fn post(&self, route: &str, body: impl ToString) -> TcpStream {
        let body = body.to_string();
        let headers =
            format!("Content-Type: application/json\r\nContent-Length: {}\r\n", body.len());
        self.send(&(self.head(&format!("POST /api/{route}"), &headers) + &body))
    }

    #[track_caller]
    fn ask(&self, route: &str, question: &Value) -> Value {
        let reply = reply(self.post(route, question));
        assert_eq!(reply.status, 200, "{}", reply.body);
        serde_json::from_str(&reply.body).unwrap()
    }

    /// The fields that stand for a puzzle with nothing entered.
    fn position(&self, text: &str) -> Value {
        let puzzle = self.ask("sudoku/read", &json!({ "text": text }));
        let (digits, notes) =
            (&puzzle["givens"], vec![0; puzzle["givens"].as_array().unwrap().len()]);
        json!({ "box": puzzle["box"], "allowed": puzzle["allowed"], "digits": digits, "notes": notes })
    }

    /// Takes hints until none is left, and gives their titles.
    fn follow_hints(&self, position: &mut Value) -> Vec<String> {
        let mut titles = Vec::new();
        loop {
            let hint = self.ask("sudoku/hint", position);
            titles.push(hint["title"].as_str().unwrap().to_string());
            let Some(after) = hint["after"].as_object() else { return titles };
            position.as_object_mut().unwrap().extend(after.clone());
            assert!(titles.len() < 999, "the hints go round in circles");
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn reply(mut stream: TcpStream) -> Reply {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    Reply { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
}

fn text_of(digits: &Value) -> String {
    digits.as_array().unwrap().iter().map(Value::to_string).collect()
}

/// A search that no time limit here is long enough for.
fn endless() -> Value {
    json!({ "game": "kayles", "family": "grid:16x16", "moves": [] })
}

#[test]
fn serves_its_own_files_on_loopback_and_no_others() {
    let server = Server::start(&[]);
    assert!(server.host.starts_with("127.0.0.1:"));
    let page = server.get("/?from=bookmark", "");
    assert!(page.body.contains("<title>Ludograph") && page.head.contains("default-src 'self'"));
    for file in std::fs::read_dir("crates/web/src/page").unwrap().map(Result::unwrap) {
        let served = server.get(&format!("/{}", file.file_name().display()), "");
        assert_eq!(served.body, std::fs::read_to_string(file.path()).unwrap());
    }
    for path in ["/Cargo.toml", "/../Cargo.toml", "/%2e%2e/mod.rs", "/api/"] {
        assert_eq!(server.get(path, "").status, 404, "{path}");
    }
    assert_eq!(reply(server.send(&server.head("HEAD /", ""))).body, "");
    assert_eq!(server.get("/api/sudoku/read", "").status, 405);
    assert_eq!(reply(server.post("sudoku/read", json!({ "text": "Cargo.toml" }))).status, 400);

    let port = server.host.rsplit(':').next().unwrap();
    assert!(run(&["serve", "--port", port], "").expect(2).err.contains("try another --port"));
}

#[test]
fn refuses_other_hosts_and_origins() {
    let server = Server::start(&[]);
    let status =
        |headers: &str| reply(server.send(&format!("GET / HTTP/1.1\r\n{headers}\r\n"))).status;
    assert_eq!(status("Host: localhost:1\r\nOrigin: http://localhost:1\r\n"), 200);
    assert_eq!(status("Host: localhost:1\r\nOrigin: http://localhost:2\r\n"), 403);
    assert_eq!(status("Host: localhost:1\r\nOrigin: null\r\n"), 403);
    assert_eq!(status("Host: site.test\r\nOrigin: http://site.test\r\n"), 403);
    assert_eq!(status("Host: localhost\r\nHost: site.test\r\n"), 400);
    assert_eq!(status(""), 403);
    let form =
        server.head("POST /api/sudoku/read", "Content-Type: text/plain\r\nContent-Length: 0\r\n");
    assert_eq!(reply(server.send(&form)).status, 415);
}

#[test]
fn refuses_what_is_too_large_or_malformed() {
    let server = Server::start(&[]);
    let status = |headers: &str| {
        let headers = format!("Content-Type: application/json\r\n{headers}\r\n");
        reply(server.send(&server.head("POST /api/sudoku/read", &headers))).status
    };
    assert_eq!(status("Content-Length: 262145"), 413);
    assert_eq!(status("Transfer-Encoding: chunked"), 411);
    assert_eq!(status(&format!("Cookie: {}", "x".repeat(33 << 10))), 431);
    assert_eq!(reply(server.post("sudoku/read", " ".repeat(300_000))).status, 413);
    assert_eq!(reply(server.send("\x16\x03\x01 hello\r\n\r\n")).status, 400);

    let kayles =
        |family: &str, moves| json!({ "game": "kayles", "family": family, "moves": moves });
    let off_the_graph = json!({ "game": "geography", "family": "path:3", "start": 3, "moves": [] });
    for (route, question, cause) in [
        ("sudoku/read", "[".repeat(9999).into(), "not a JSON object"),
        ("sudoku/read", json!({ "text": "PK\u{3}\u{4}" }), "control characters"),
        ("sudoku/read", json!({ "text": "" }), "no puzzle"),
        ("sudoku/new", json!({ "seed": 1, "clues": 16 }), "at least 17"),
        ("sudoku/check", json!({ "box": [9, 9], "allowed": [] }), "25x25"),
        ("sudoku/hint", json!({ "box": [2, 2], "allowed": [15] }), "16 expected"),
        ("hex/position", json!({ "size": "20" }), "19"),
        ("hex/position", json!({ "size": "2", "black": ["a1"], "moves": ["a1"] }), "twice"),
        ("hex/move", json!({ "size": "1", "black": ["a1"] }), "over"),
        ("graph/position", kayles("complete:16000", vec![]), "256 vertices"),
        ("graph/position", product(), "line 1: more edges than the limit of 16384"),
        ("graph/position", kayles("path:3", vec![0, 1]), "move 2 is not legal"),
        ("graph/position", off_the_graph, "there is no vertex 3"),
        ("graph/move", kayles("path:3", vec![1]), "over"),
    ] {
        let reply = reply(server.post(route, question));
        assert!(reply.status == 400 && reply.body.contains(cause), "{route}: {}", reply.body);
    }
}

#[test]
fn slow_clients_lose_their_connections() {
    let server = Server::start(&[]);
    let mut dripping = server.send("GET /");
    let idle: Vec<_> = (0..63).map(|_| server.send("")).collect();
    let waiting = server.send(&server.head("GET /", ""));
    waiting.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
    assert!(waiting.peek(&mut [0]).is_err(), "a 65th connection was served");
    waiting.set_read_timeout(Some(Duration::from_secs(60))).unwrap();

    dripping.set_read_timeout(Some(Duration::from_millis(100))).unwrap();
    let is_answered = |_: &u32| dripping.write_all(b"a").is_ok() && dripping.peek(&mut [0]).is_ok();
    assert!((0..600).find(is_answered).is_some());
    assert_eq!((reply(dripping).status, reply(waiting).status), (408, 200));
    assert!(idle.into_iter().all(|mut stream| stream.read(&mut [0]).unwrap() == 0));
}

#[test]
fn searches_block_nothing_and_end_when_dropped() {
    let server = Server::start(&["--timeout", "600"]);
    let searches: Vec<_> = (0..4).map(|_| server.post("graph/solve", endless())).collect();
    let small = json!({ "game": "kayles", "family": "path:3", "moves": [] });
    let comes_to =
        |status| (0..200).any(|_| reply(server.post("graph/solve", &small)).status == status);
    assert!(comes_to(503));
    assert_eq!(server.ask("sudoku/hint", &server.position(PUZZLE))["title"], "Hidden single");
    drop(searches);
    assert!(comes_to(200));
}

#[test]
fn a_search_that_runs_out_of_time_gives_no_verdict() {
    let server = Server::start(&["--timeout", "0.1"]);
    let mut greedy = endless();
    greedy["seconds"] = 1e9.into();
    assert_eq!(server.ask("graph/solve", &greedy)["values"], Value::Null);
    assert!(server.ask("graph/move", &greedy)["move"].is_u64());
    assert_eq!(server.ask("hex/solve", &json!({ "size": "13" }))["winner"], Value::Null);
    assert!(server.ask("hex/move", &json!({ "size": "19" }))["move"].is_string());
}

#[test]
fn says_what_it_assumed_of_a_pasted_text() {
    let server = Server::start(&[]);
    let read = |text: &str| server.ask("sudoku/read", &json!({ "text": text }));
    assert_eq!(read(PUZZLE)["remark"], "");
    let two = read(&format!("{PUZZLE}\n{SOLUTION}\n"));
    assert_eq!([&two["text"], &two["remark"]], [PUZZLE, "only the first puzzle is shown"]);
}

#[test]
fn hints_mend_mistakes_and_reach_the_solution() {
    let server = Server::start(&[]);
    let mut position = server.position(PUZZLE);
    // Neither clashes, and the 7 is right.
    (position["digits"][0], position["digits"][1]) = (7.into(), 3.into());
    let hint = server.ask("sudoku/hint", &position);
    assert_eq!((&hint["mistake"], &hint["cells"]), (&json!(true), &json!([1])));

    position["digits"][1] = 0.into();
    position["notes"] = server.ask("sudoku/check", &position)["candidates"].take();
    position["notes"][1] = 0b100.into();
    assert!(
        server.ask("sudoku/hint", &position)["grid"].as_str().unwrap().contains("notes in r1c2")
    );

    let titles = server.follow_hints(&mut position);
    assert_eq!(titles.iter().filter(|title| title.contains("istake")).count(), 1, "{titles:?}");
    assert_eq!(text_of(&position["digits"]), SOLUTION);
}

#[test]
fn hints_own_up_to_a_puzzle_without_one_solution() {
    let server = Server::start(&[]);
    let mut empty = server.position(&".".repeat(36));
    assert_eq!(server.follow_hints(&mut empty)[0], "A free choice");
    assert_eq!(server.ask("sudoku/check", &empty)["solved"], true);
    let mut clashing = server.position(&format!("11{}", ".".repeat(14)));
    assert_eq!(server.follow_hints(&mut clashing), ["No solution"]);
}

#[test]
fn traces_are_bounded_and_replay_to_the_solution() {
    let server = Server::start(&[]);
    let position = server.position(PUZZLE);
    let traces = server.ask("sudoku/trace", &position);
    let [in_order, fewest, dsatur] = &traces.as_array().unwrap()[..] else { panic!("{traces}") };
    assert_eq!(in_order["steps"].as_array().unwrap().len(), 50_000);
    assert_eq!(in_order["whole"], false);
    for trace in [fewest, dsatur] {
        let mut digits = position["digits"].clone();
        for step in trace["steps"].as_array().unwrap() {
            digits[step[0].as_u64().unwrap() as usize] = step[1].clone();
        }
        assert_eq!((text_of(&digits), &trace["whole"]), (SOLUTION.into(), &json!(true)));
    }
}

/// A move wins just if it leaves no winning move, whichever way a game goes.
#[test]
fn values_agree_with_the_moves_that_the_page_may_make() {
    fn mover_wins(server: &Server, question: &Value) -> bool {
        let answer = server.ask("graph/solve", question);
        let wins = |worth: &Value| {
            let mut next = question.clone();
            next["moves"].as_array_mut().unwrap().push(worth["vertex"].clone());
            assert_eq!(worth["wins"], !mover_wins(server, &next), "{next}");
            worth["wins"] == true
        };
        answer["values"].as_array().unwrap().iter().filter(|worth| wins(worth)).count() > 0
    }
    let server = Server::start(&[]);
    let words = "Oslo\nOttawa\nAthens\nSan José\nAnkara\nEssen\nNice";
    mover_wins(&server, &json!({ "game": "geography", "words": words, "moves": [] }));
    let edges = "a>b; b>c; c>a; b>b; c>d; c>d; d>b; e>a";
    for (game, rule) in [("kayles", "edge"), ("geography", "edge"), ("geography", "vertex")] {
        for (kind, arrow) in [("graph", "--"), ("digraph", "->")] {
            let graph = format!("{kind} {{ {} }}", edges.replace('>', arrow));
            mover_wins(
                &server,
                &json!({ "game": game, "rule": rule, "graph": graph, "moves": [] }),
            );
        }
    }
}

#[test]
fn a_pasted_game_of_hex_replays_to_the_position_that_the_command_reads() {
    let server = Server::start(&[]);
    // White moves twice, and stones come and go between the moves.
    let text = "(;GM[11]SZ[4]AB[a1];W[b2];W[c3];AE[a1]AB[d4];B[a4])";
    let mut game = server.ask("hex/read", &json!({ "text": text, "size": "9" }));
    game["setup"]["moves"] = game["moves"].take();
    let board = server.ask("hex/position", &game["setup"]);
    let found = ["columns", "black", "white", "turn"].map(|field| &board[field]);
    assert_eq!(json!(found), json!([4, ["a4", "d4"], ["b2", "c3"], "white"]));
}

#[test]
fn a_list_of_names_is_told_from_a_graph_or_refused() {
    let server = Server::start(&[]);
    for (text, expected) in [
        ("Oslo\nOttawa\nAthens", r#""names":true"#),
        ("Oslo\nNew York\nSt. John's\nPort-au-Prince", r#""names":true"#),
        ("a b\nb c", r#""names":false"#),
        ("Oslo -> Ottawa\nOttawa -> Athens", r#""names":false"#),
        ("DQc", r#""names":false"#),
        ("San Jose\nSan Diego", "names, or of edges"),
        ("Paris Lyon\nLyon Nice\nNice Paris", "names, or of edges"),
    ] {
        let question = json!({ "game": "geography", "text": text, "reading": "either" });
        let body = reply(server.post("graph/read", question)).body;
        assert!(body.contains(expected), "{text}: {body}");
    }
}

/// A short text that stands for 64 million edges.
fn product() -> Value {
    let side: String = (0..8000).map(|vertex| format!("{vertex} ")).collect();
    json!({ "game": "kayles", "graph": format!("graph {{ {{{side}}} -- {{{side}}} }}"), "moves": [] })
}
