//! `ludograph hex htp`: the Hex Text Protocol, which is the Go Text Protocol with Hex's cells.

use std::io::{BufRead, Read, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Duration;

use clap::{Args, value_parser};
use ludograph_base::{Budget, Error, Result, bail};
use ludograph_batch::thread_pool;
use ludograph_formats::hex::Move;
use ludograph_games::hex::draw::Picture;
use ludograph_games::hex::{Algorithm, Color, Goal, Position, Prover, Resources, Size, insight};

use super::spaced;
use crate::Call;
use crate::flags::seconds;

const LINE_LIMIT: u64 = 1 << 16;

/// How far the input is read ahead of the running command, in search of `# interrupt`.
const WAITING_COMMANDS: usize = 1024;

const COMMANDS: [&str; 22] = [
    "all_legal_moves",
    "boardsize",
    "clear_board",
    "dfpn-clear-tt",
    "dfpn-solve-state",
    "dfpn-solver-find-winning",
    "final_score",
    "genmove",
    "gogui-interrupt",
    "hexgui-analyze_commands",
    "known_command",
    "list_commands",
    "mustplay",
    "name",
    "param_dfpn",
    "play",
    "protocol_version",
    "quit",
    "reg_genmove",
    "showboard",
    "undo",
    "version",
];

/// HexGui's menu: the kind of answer, the label and the command, where `%m` is the player to move.
const ANALYSES: &str = "string/Solve/dfpn-solve-state %m
plist/Winning moves/dfpn-solver-find-winning %m
plist/Mustplay/mustplay %m
param/Solver settings/param_dfpn";

/// Play and solve for HexGui and other programs that speak the Hex Text Protocol
#[derive(Args)]
#[command(after_help = "Example:\n  ludograph hex htp --time-limit 2")]
pub struct Htp {
    /// Think for at most this long in `genmove`
    #[arg(long, value_name = "SECS", default_value = "5", value_parser = seconds)]
    time_limit: Duration,

    /// Give up solving after this long; `param_dfpn timelimit` changes it
    #[arg(long, value_name = "SECS", default_value = "60", value_parser = seconds)]
    timeout: Duration,

    /// Search threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=4096))]
    threads: Option<u16>,

    /// Bound the search tables
    #[arg(long, value_name = "MB", default_value_t = 1024)]
    #[arg(value_parser = value_parser!(u32).range(1..=1 << 24))]
    memory: u32,
}

/// One line of input, in lower case and without its comment.
struct Request {
    id: String,
    words: Vec<String>,
    /// Set once a later line says `# interrupt`.
    interrupted: Arc<AtomicBool>,
}

struct Engine {
    solver: Prover,
    position: Position,
    history: Vec<Position>,
    time_limit: Duration,
    timeout: Option<Duration>,
}

impl Htp {
    pub(crate) fn run(&self, _: &Call) -> Result<()> {
        // Zero asks rayon for a thread a core.
        let pool = thread_pool(self.threads.map_or(0, usize::from))?;
        let resources = Resources::new(self.memory as usize, pool.current_num_threads());
        let mut engine = Engine {
            solver: Prover::new(Algorithm::default(), resources),
            position: Position::new(Size::new(11, 11)?),
            history: Vec::new(),
            time_limit: self.time_limit,
            timeout: Some(self.timeout),
        };
        let (sender, requests) = sync_channel(WAITING_COMMANDS);
        // The thread is not joined, as it may be waiting for input when the output fails.
        std::thread::Builder::new().spawn(move || {
            read_requests(&sender).unwrap_or_else(|error| _ = sender.send(Err(error)));
        })?;
        let mut output = std::io::stdout().lock();
        for request in requests {
            let Request { id, words, interrupted } = request?;
            let words: Vec<&str> = words.iter().map(String::as_str).collect();
            let reply = match pool.install(|| engine.answer(&words, &interrupted)) {
                Ok(answer) => format!("={id} {answer}\n\n"),
                Err(error) => format!("?{id} {error}\n\n"),
            };
            output.write_all(reply.as_bytes())?;
            output.flush()?;
        }
        Ok(())
    }
}

/// Reads commands up to `quit`, while earlier ones run. The line `# interrupt` ends the searches
/// of all that came before it.
fn read_requests(sender: &SyncSender<Result<Request>>) -> Result<()> {
    let (mut input, mut interrupted) = (std::io::stdin().lock(), Arc::<AtomicBool>::default());
    loop {
        let mut line = Vec::new();
        match input.by_ref().take(LINE_LIMIT).read_until(b'\n', &mut line)? as u64 {
            0 => return Ok(()),
            LINE_LIMIT => bail!("a command is longer than {LINE_LIMIT} bytes"),
            _ => {}
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        let (command, comment) = line.split_once('#').unwrap_or((&line, ""));
        let mut words: Vec<String> = command.split_whitespace().map(String::from).collect();
        let id = match words.first() {
            None if comment.trim() == "interrupt" => {
                std::mem::take(&mut interrupted).store(true, Relaxed);
                continue;
            }
            None => continue,
            Some(first) if first.parse::<u64>().is_ok() => words.remove(0),
            Some(_) => String::new(),
        };
        let is_last = words == ["quit"];
        let request = Request { id, words, interrupted: interrupted.clone() };
        if sender.send(Ok(request)).is_err() || is_last {
            return Ok(());
        }
    }
}

impl Engine {
    fn answer(&mut self, words: &[&str], interrupted: &AtomicBool) -> Result<String> {
        let budget = |time| Budget::from(time).or_until(interrupted);
        Ok(match *words {
            ["protocol_version"] => "2".into(),
            ["name"] => "Ludograph".into(),
            ["version"] => env!("CARGO_PKG_VERSION").into(),
            ["list_commands"] => COMMANDS.join("\n"),
            ["known_command", name] => COMMANDS.contains(&name).to_string(),
            ["hexgui-analyze_commands"] => ANALYSES.into(),
            ["showboard"] => format!("\n{}", Picture::of(&self.position).text().trim_end()),
            ["all_legal_moves", ..] => spaced(&self.position.empty_cells().collect::<Vec<_>>()),
            ["final_score"] => match self.position.winner() {
                Some(Color::Black) => "B+".into(),
                Some(Color::White) => "W+".into(),
                None => bail!("cannot score"),
            },
            [command @ ("genmove" | "reg_genmove"), color] => {
                let position = self.turn_of(&[color])?;
                let cell = self.solver.choose_move(&position, &budget(Some(self.time_limit)));
                let chosen = cell.map_or("resign".into(), |cell| cell.to_string());
                if command == "genmove" {
                    self.play(position.to_move(), &chosen)?;
                }
                chosen
            }
            ["dfpn-solve-state", ref color @ ..] => {
                let report =
                    self.solver.solve(&self.turn_of(color)?, Goal::Winner, &budget(self.timeout));
                report.winner.map_or("unknown", Color::name).into()
            }
            ["dfpn-solver-find-winning", ref color @ ..] => {
                let report =
                    self.solver.solve(&self.turn_of(color)?, Goal::AllMoves, &budget(self.timeout));
                if !report.complete {
                    bail!("the time ran out; winning so far: {}", spaced(&report.winning));
                }
                spaced(&report.winning)
            }
            ["mustplay", ref color @ ..] => spaced(&insight::mustplay(&self.turn_of(color)?)),
            ["param_dfpn"] => {
                format!("\n[string] timelimit {}", self.timeout.unwrap_or_default().as_secs_f64())
            }
            _ => self.obey(words).map(|()| String::new())?,
        })
    }

    /// The commands that have no answer.
    fn obey(&mut self, words: &[&str]) -> Result<()> {
        match *words {
            ["boardsize", side] => self.start(side.parse()?),
            ["boardsize", columns, rows] => self.start(format!("{columns}x{rows}").parse()?),
            ["clear_board"] => self.start(self.position.size()),
            ["play", color, move_] => self.play(color.parse()?, move_)?,
            ["undo"] => {
                self.position = self.history.pop().ok_or_else(|| Error::new("cannot undo"))?
            }
            ["param_dfpn", "timelimit", "0"] => self.timeout = None,
            ["param_dfpn", "timelimit", time] => {
                self.timeout = Some(seconds(time).map_err(Error::new)?)
            }
            // Nothing is drawn while solving, and no table outlives a command.
            ["param_dfpn", "use_guifx", _] | ["dfpn-clear-tt" | "gogui-interrupt" | "quit"] => {}
            [name, ..] if COMMANDS.contains(&name) => bail!("wrong arguments for {name}"),
            _ => bail!("unknown command"),
        }
        Ok(())
    }

    fn start(&mut self, size: Size) {
        self.position = Position::new(size);
        self.history.clear();
    }

    /// The position with the turn given to the colour in `arguments`, if there is one.
    fn turn_of(&self, arguments: &[&str]) -> Result<Position> {
        let mut position = self.position;
        if let Some(color) = arguments.first() {
            position.set_to_move(color.parse()?);
        }
        Ok(position)
    }

    /// Colours need not alternate: HexGui sets up positions this way.
    fn play(&mut self, color: Color, move_: &str) -> Result<()> {
        let mut next = self.position;
        next.set_to_move(color);
        let named = Move::named(move_)?;
        named.apply(&mut next)?;
        // HexGui sends no `undo` for a resignation, so that is not a move to take back.
        if named != Move::End {
            self.history.push(std::mem::replace(&mut self.position, next));
        }
        Ok(())
    }
}
