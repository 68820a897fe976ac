//! Reloads machines as their source files are saved.

use crate::built::address;
use crate::files::Files;
use crate::kept::lock;
use crate::outcome::Outcome;
use crate::reload::{install, program_of};
use crate::script_files::ScriptFiles;
use kareta::__private::live::{Reloadable, Reviser, Running};
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex, Weak};

/// Watches the source file of each machine that it meets, and reloads the machines when the file is saved.
///
/// It keeps each machine's latest good version, and gives it to every stage and actor that it polls.
///
/// ```no_run
/// # let mut stage = kareta::Stage::<()>::new();
/// let mut watcher = kareta_live::Watcher::new();
/// loop {
///     for outcome in watcher.poll(&mut stage) {
///         eprintln!("{outcome}");
///     }
///     // Tick and draw.
/// }
/// ```
pub struct Watcher {
    files: Arc<Mutex<Files>>,
    scripts: ScriptFiles,
    /// Lets a stage ask for a machine that it spawns for the first time, even in the middle of a tick.
    reviser: Reviser,
    /// By machine, the last version that a driver could not take, so that this is told once.
    refused: BTreeMap<usize, Weak<crate::program::Program>>,
}

impl Watcher {
    /// A watcher that has met no machine yet.
    #[must_use]
    pub fn new() -> Self {
        let files = Arc::new(Mutex::new(Files::default()));
        let shared = Arc::downgrade(&files);
        let reviser: Reviser = Arc::new(move |built| {
            let files = shared.upgrade()?;
            let mut files = lock(&files);
            files.update([built]);
            Some(files.latest(built)?)
        });
        Self { files, scripts: ScriptFiles::default(), reviser, refused: BTreeMap::new() }
    }

    /// Also watches each [`Script`](crate::Script) whose name is the path of a file, counted from this folder.
    pub fn watch_scripts(&mut self, folder: impl AsRef<Path>) {
        self.scripts.add_root(folder.as_ref());
    }

    /// Brings a [`Stage`](kareta::Stage) or an [`Actor`](kareta::Actor) up to date, and tells what has happened since
    /// the last call. Call it once a frame, before the tick. It never waits for a file.
    pub fn poll(&mut self, driver: &mut impl Reloadable) -> Vec<Outcome> {
        driver.set_reviser(&self.reviser);
        let (running, mut files) = (driver.running(), lock(&self.files));
        files.update(running.iter().map(|machine| machine.built));
        let is_new = |machine: &Running| {
            let latest = files.latest(machine.built)?;
            program_of(machine).is_none_or(|own| !Arc::ptr_eq(&own, &latest)).then_some(latest)
        };
        let edits: Vec<_> = running.iter().filter_map(is_new).collect();
        let mut outcomes = files.take_outcomes();
        if let Err(rejected) = install(driver, &running, &edits) {
            let mut is_news = false;
            for edit in &edits {
                let version = Arc::downgrade(edit);
                let before = self.refused.insert(address(edit.built()), version.clone());
                is_news |= before.is_none_or(|before| !before.ptr_eq(&version));
            }
            if is_news {
                outcomes.retain(|outcome| !matches!(outcome, Outcome::Reloaded(_)));
                files.note_refusal(edits[0].built(), rejected.clone());
                outcomes.push(Outcome::Rejected(rejected));
            }
        }
        self.scripts.poll(driver, &mut outcomes);
        outcomes
    }

    /// The text of a machine's source file, as it was when it was last found good.
    #[must_use]
    pub fn source(&self, machine: &'static kareta::Graph) -> Option<String> {
        lock(&self.files).good_text(machine.built())
    }

    /// Why the files that are rejected now were, for a game to show until they are mended.
    #[must_use]
    pub fn rejections(&self) -> Vec<crate::Rejected> {
        lock(&self.files).rejections().into_iter().chain(self.scripts.rejections()).collect()
    }
}

impl Default for Watcher {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watcher").finish_non_exhaustive()
    }
}
