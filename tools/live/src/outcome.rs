//! What came of an edit.

use std::fmt::{self, Debug, Display};

/// One thing that is wrong with a text, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The machine's source file, or a script's name.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// For a mistake in the notation, the compiler's own words.
    pub message: String,
}

impl Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}: {}", self.file, self.line, self.column, self.message)
    }
}

/// A text that was refused. Nothing has changed. It is shown as one line for each mistake.
#[derive(Clone, PartialEq, Eq)]
pub struct Rejected(pub(crate) Vec<Mistake>);

impl Rejected {
    /// There is at least one.
    #[must_use]
    pub fn mistakes(&self) -> &[Mistake] {
        &self.0
    }
}

impl From<Mistake> for Rejected {
    fn from(mistake: Mistake) -> Self {
        Self(vec![mistake])
    }
}

impl Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Mistake::to_string).collect::<Vec<_>>().join("\n"))
    }
}

/// The same as `Display`, since this is what `unwrap` and a `main` that returns an error print.
impl Debug for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Rejected {}

/// The machines that now run a text's version. It is shown as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reloaded(pub(crate) Vec<&'static str>);

impl Reloaded {
    /// Their structs' names.
    #[must_use]
    pub fn machines(&self) -> &[&'static str] {
        &self.0
    }
}

impl Display for Reloaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.is_empty() {
            true => f.write_str("reloaded nothing: no block names a running machine"),
            false => write!(f, "reloaded `{}`", self.0.join("`, `")),
        }
    }
}

/// What a [`Watcher`](crate::Watcher) has to tell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A file was saved, and its machines are as it says.
    Reloaded(Reloaded),
    /// A file was saved with mistakes. The game goes on with the last good version.
    Rejected(Rejected),
    /// A machine cannot be watched, for this reason. It is told once.
    PassedOver(String),
}

impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reloaded(reloaded) => Display::fmt(reloaded, f),
            Self::Rejected(rejected) => Display::fmt(rejected, f),
            Self::PassedOver(reason) => f.write_str(reason),
        }
    }
}
