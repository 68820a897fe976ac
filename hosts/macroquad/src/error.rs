//! Why a picture or a sound could not be loaded.

use std::fmt;

/// A picture or a sound that is missing or corrupt. It displays as the file's name and the reason.
#[derive(Clone, PartialEq, Eq)]
pub struct LoadError {
    file: String,
    reason: String,
}

impl LoadError {
    pub(crate) fn new(file: &str, reason: impl fmt::Display) -> Self {
        Self { file: file.to_owned(), reason: reason.to_string() }
    }

    /// The file's path or, for data in memory, the name that it was to have.
    #[must_use]
    pub fn file(&self) -> &str {
        &self.file
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot load \"{}\": {}", self.file, self.reason)
    }
}

// `main` prints the error that it returns with `Debug`.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LoadError {}

/// The cause alone: macroquad displays its errors as their `Debug` form.
pub(crate) fn cause(error: macroquad::Error) -> String {
    use macroquad::{Error, miniquad::fs};
    match error {
        Error::FileError { kind: fs::Error::IOError(error), .. } => error.to_string(),
        Error::FileError { kind: fs::Error::DownloadFailed, .. } => "the download failed".to_owned(),
        Error::ImageError(error) => error.to_string(),
        other => other.to_string(),
    }
}

pub(crate) async fn read(path: &str) -> Result<Vec<u8>, LoadError> {
    macroquad::file::load_file(path).await.map_err(|error| LoadError::new(path, cause(error)))
}
