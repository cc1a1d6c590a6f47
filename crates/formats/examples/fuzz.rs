//! A mutation fuzzer for the readers.
//!
//! ```sh
//! cargo run -p ludograph-formats --example fuzz -- SECONDS SEED TARGET FOLDER...
//! ```
//!
//! It changes the sample files in the folders at random, and gives them to each reader whose name
//! begins with TARGET. It stops at the first input that makes one panic, hang or take too much
//! memory, and saves that as `fuzz-failure`. An input that draws a new message joins the samples,
//! which stands in for measuring coverage. To fuzz another reader, add a line to [`TARGETS`].

use std::alloc::{GlobalAlloc, Layout, System};
use std::collections::HashSet;
use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use ludograph_base::{Named, Random, Result};
use ludograph_formats::input::{Reader, Records, Source};
use ludograph_formats::sudoku::{self, FirstDigit, Format, Hints, Want};
use ludograph_formats::{dlx, graph, hex, precoloring, qdimacs, words};
use ludograph_sudoku::Shape;

/// Reads a source to its end, with flags chosen at random, and gives its first complaint.
type Target = fn(Source, &mut Random) -> Result<()>;

const TARGETS: &[(&str, Target)] = &[
    ("sudoku", |source, random| read_all(sudoku::open(source, &Hints::default())?, random)),
    ("sudoku-flags", sudoku_with_flags),
    ("graph", |source, random| read_all(graph::open(source, &graph::Hints::default())?, random)),
    ("graph-flags", |source, random| {
        let format = Some(graph::Format::ALL[random.below(graph::Format::ALL.len())]);
        read_all(graph::open(source, &graph::Hints { format, ..Default::default() })?, random)
    }),
    ("hex", |source, random| {
        let size = ["5", "19x3", ""][random.below(3)].parse().ok();
        read_all(hex::open(source, &hex::Hints { size, ..Default::default() })?, random)
    }),
    ("cover", |source, random| read_all(dlx::open(source)?, random)),
    ("qbf", |source, random| read_all(qdimacs::open(source)?, random)),
    ("words", |source, random| read_all(words::open(source, None)?, random)),
    ("precoloring", |source, _| precoloring::read(source).map(drop)),
];

/// This is time on the clock, so it is generous enough for a busy machine.
const MAX_TIME: Duration = Duration::from_secs(120);
const MAX_MEMORY: usize = 512 << 20;
const MAX_BYTES: usize = 256 << 10;
/// Pieces that mean something to some reader.
const PIECES: [&str; 40] = [
    "\n",
    "\r",
    "\r\n",
    "\n\n",
    " ",
    "\t",
    ",",
    ";",
    "|",
    "\"",
    "'",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    "<",
    ">",
    "\\",
    "\\\\",
    "&",
    ":",
    "#",
    "%",
    "+",
    "-",
    ".",
    "0",
    "1",
    "25",
    "65536",
    "4294967296",
    "99999999999999999999",
    "é",
    "│",
    "…",
    "\u{feff}",
    "```",
    "\0",
];

fn sudoku_with_flags(source: Source, random: &mut Random) -> Result<()> {
    let hints = Hints {
        format: Format::ALL.get(random.below(3 * Format::ALL.len())).copied(),
        shape: Shape::new(random.below(6), random.below(6)).ok(),
        first_digit: FirstDigit::ALL.get(random.below(12)).map(|first| first.1),
        column: ["1", "2", "2-82", "puzzle"].get(random.below(16)).map(|&column| column.into()),
        pad_zeros: random.below(4) == 0,
        ..Hints::default()
    };
    let want = [Want::Solutions, Want::Answers, Want::CopiesWithSolutions][random.below(3)];
    read_all(sudoku::open_entries(source, &hints, want)?, random)
}

fn read_all<T>(mut reader: Box<dyn Reader<T>>, random: &mut Random) -> Result<()> {
    let mut first_fault = None;
    while let Some(chunk) = reader.read(1 + random.below(50))? {
        let (count, mut records) = (chunk.count(), Records::new(random.below(2) == 0));
        chunk.parse(&mut records);
        assert_eq!(records.good.len() + records.faults.len(), count, "a record was lost");
        first_fault = first_fault.or(records.faults.pop());
    }
    first_fault.map_or(Ok(()), |(_, fault)| Err(fault.cause))
}

fn mutate(bytes: &mut Vec<u8>, other: &[u8], random: &mut Random) {
    let span = |length: usize, random: &mut Random| {
        let (start, most) = (random.below(length + 1), [2, 16, 200, length + 1][random.below(4)]);
        start..length.min(start + random.below(most))
    };
    let own = span(bytes.len(), random);
    let piece = PIECES[random.below(PIECES.len())].as_bytes();
    let (removed, added) = match random.below(8) {
        0 => (own, Vec::new()),
        1 => (own.start..bytes.len(), Vec::new()),
        2 => (own.start..bytes.len().min(own.start + 1), vec![random.bits() as u8]),
        3 => (own.start..own.start, piece.into()),
        4 => (own, piece.into()),
        5 => (own, other[span(other.len(), random)].into()),
        6 => {
            let times = [2, 3, 30, 1000][random.below(4)].min(MAX_BYTES / (own.len() + 1));
            (own.clone(), bytes[own].repeat(times))
        }
        _ => {
            let old = bytes.get(own.start).copied().unwrap_or_default();
            (0..bytes.len(), bytes.split(|&byte| byte == old).collect::<Vec<_>>().join(piece))
        }
    };
    bytes.splice(removed, added);
    bytes.truncate(MAX_BYTES);
}

fn add_samples(path: &Path, samples: &mut Vec<(String, Vec<u8>)>) -> std::io::Result<()> {
    if path.is_dir() {
        return fs::read_dir(path)?.try_for_each(|entry| add_samples(&entry?.path(), samples));
    }
    let bytes = fs::read(path)?;
    samples.extend((bytes.len() <= 16 << 10).then(|| (path.display().to_string(), bytes)));
    Ok(())
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [seconds, seed, wanted, folders @ ..] = &arguments[..] else {
        return Err("expected SECONDS SEED TARGET FOLDER...".into());
    };
    let (limit, mut random) = (Duration::from_secs(seconds.parse()?), Random::new(seed.parse()?));
    let targets: Vec<_> = TARGETS.iter().filter(|target| target.0.starts_with(wanted)).collect();
    let mut samples = Vec::new();
    folders.iter().try_for_each(|folder| add_samples(folder.as_ref(), &mut samples))?;
    samples.sort();
    if targets.is_empty() || samples.is_empty() {
        return Err("no such target, or no samples".into());
    }

    // The readers run on a thread of their own, so that this one can tell when they hang.
    let (cases, inbox) = mpsc::channel::<(Target, String, Vec<u8>, u64)>();
    let (outbox, outcomes) = mpsc::channel();
    thread::spawn(move || {
        inbox.into_iter().try_for_each(|(target, name, bytes, seed)| {
            let source = Source::from_bytes(&name, bytes);
            outbox.send(source.and_then(|source| target(source, &mut Random::new(seed))))
        })
    });
    let (start, mut messages, mut count) = (Instant::now(), HashSet::new(), 0);
    let given = samples.len();
    while start.elapsed() < limit {
        let pool = [given, samples.len()][random.below(2)];
        let (name, mut bytes) = samples[random.below(pool)].clone();
        for _ in 0..[1, 1, 2, 4, 8][random.below(5)] {
            mutate(&mut bytes, &samples[random.below(samples.len())].1, &mut random);
        }
        let &(target_name, target) = targets[random.below(targets.len())];
        PEAK.store(IN_USE.load(Relaxed), Relaxed);
        cases.send((target, name.clone(), bytes.clone(), random.bits()))?;
        count += 1;
        let failure = match outcomes.recv_timeout(MAX_TIME) {
            Err(RecvTimeoutError::Timeout) => "hangs",
            Err(RecvTimeoutError::Disconnected) => "panics",
            Ok(_) if PEAK.load(Relaxed) > MAX_MEMORY => "takes too much memory",
            Ok(outcome) => {
                let message = outcome.err().map(|error| error.to_string()).unwrap_or_default();
                let kind: String =
                    message.chars().filter(char::is_ascii_lowercase).take(20).collect();
                if bytes.len() <= 16 << 10 && messages.len() < 2000 && messages.insert(kind) {
                    samples.push((name, bytes));
                }
                continue;
            }
        };
        fs::write("fuzz-failure", bytes)?;
        eprintln!("{target_name} {failure} on input {count}, made from {name}; see fuzz-failure");
        return Ok(ExitCode::FAILURE);
    }
    eprintln!("{count} inputs, {} kinds of message, no failure", messages.len());
    Ok(ExitCode::SUCCESS)
}

static IN_USE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

// SAFETY: Every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(IN_USE.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        // SAFETY: The caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: The pointer came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}
