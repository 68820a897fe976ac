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
