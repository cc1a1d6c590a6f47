//! Unpacking a file on a thread of its own, ahead of its reader.

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::{self, JoinHandle};

use super::{Bytes, Gauge, Source};

const PIECE: usize = 256 << 10;
/// How many pieces may wait. They cover the time that a worker takes to wake.
const WAITING: usize = 8;

/// What the thread sends: bytes, or an error after the last bytes.
type Piece = io::Result<Vec<u8>>;

struct Ahead {
    piece: Cursor<Vec<u8>>,
    gauge: Arc<Gauge>,
    thread: Option<(Receiver<Piece>, JoinHandle<()>)>,
}

impl Source {
    /// Moves the unpacking to another thread, if there is any, and a thread to spare. A pipe is
    /// left alone, as a thread that waits on one cannot be stopped.
    pub(crate) fn unpack_ahead(mut self) -> io::Result<Self> {
        if self.has_spare_thread && self.layers > 0 && self.gauge.stored.is_some() {
            self.bytes = Box::new(Ahead::new(self.bytes, self.gauge.clone())?);
            self.has_spare_thread = false;
        }
        Ok(self)
    }
}

impl Ahead {
    fn new(mut bytes: Bytes, gauge: Arc<Gauge>) -> io::Result<Self> {
        let (sender, receiver) = sync_channel(WAITING);
        let shared = gauge.clone();
        let thread = thread::Builder::new().spawn(move || {
            loop {
                let mut piece = Vec::with_capacity(PIECE);
                let read = bytes.by_ref().take(PIECE as u64).read_to_end(&mut piece);
                shared.ahead.fetch_add(piece.len() as u64, Relaxed);
                let is_taken = !piece.is_empty() && sender.send(Ok(piece)).is_ok();
                match read {
                    Ok(PIECE) if is_taken => {}
                    Ok(_) => return,
                    Err(error) => return drop(sender.send(Err(error))),
                }
            }
        })?;
        Ok(Self { piece: Cursor::default(), gauge, thread: Some((receiver, thread)) })
    }

    /// Waits for the thread to end, which it does when it next has a piece that nobody takes.
    fn stop(&mut self) -> thread::Result<()> {
        self.thread.take().map_or(Ok(()), |(receiver, thread)| {
            drop(receiver);
            thread.join()
        })
    }
}

impl Read for Ahead {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.piece.position() == self.piece.get_ref().len() as u64 {
            match self.thread.as_ref().and_then(|(receiver, _)| receiver.recv().ok()) {
                Some(piece) => self.piece = Cursor::new(piece?),
                // A panic must not pass for the end of the file.
                None => self.stop().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            }
        }
        let length = self.piece.read(buffer)?;
        self.gauge.ahead.fetch_sub(length as u64, Relaxed);
        Ok(length)
    }
}

impl Drop for Ahead {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}

#[test]
fn the_bytes_before_an_error_arrive_first() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("broken"))
        }
    }
    for length in [0, 5, PIECE, 3 * PIECE + 1] {
        let text: Vec<u8> = (0..length).map(|index| (index % 251) as u8).collect();
        let ends: [(Bytes, bool); 2] = [(Box::new(io::empty()), true), (Box::new(Broken), false)];
        for (end, is_whole) in ends {
            let (bytes, mut back) = (Box::new(Cursor::new(text.clone()).chain(end)), Vec::new());
            let read = Ahead::new(bytes, Arc::default()).unwrap().read_to_end(&mut back);
            assert!(back == text && read.is_ok() == is_whole);
        }
    }
    // Dropping the reader ends a thread that would never end by itself.
    drop(Ahead::new(Box::new(io::repeat(0)), Arc::default()));
}
