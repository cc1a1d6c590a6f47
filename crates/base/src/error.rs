//! The one error type.

use std::fmt::{self, Display};

/// Why an input, an option or a file was refused, in words for the user.
///
/// The message names the place first and the cause last: `puzzles.txt: line 2: 80 cells, 81
/// expected`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: Box<str>,
    closed_pipe: bool,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error with this message.
    #[doc(hidden)]
    pub fn new(cause: impl Display) -> Self {
        Self { message: cause.to_string().into(), closed_pipe: false }
    }

    /// Puts a place, such as a file or a line, before the message.
    #[doc(hidden)]
    pub fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {self}").into(), ..self }
    }

    /// Whether a write failed because the reader closed the pipe, as `head` does.
    #[doc(hidden)]
    pub fn is_closed_pipe(&self) -> bool {
        self.closed_pipe
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self { closed_pipe: error.kind() == std::io::ErrorKind::BrokenPipe, ..Self::new(error) }
    }
}

/// A piece of the input, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    let cut = text.char_indices().nth(30).map_or(text.len(), |(at, _)| at);
    format!("{:?}{}", &text[..cut], if cut < text.len() { "..." } else { "" })
}

/// Returns an [`Error`] with a formatted message.
#[macro_export]
macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::Error::new(format_args!($($message)*)))
    };
}
