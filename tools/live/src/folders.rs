//! Finds source files, and says which of them the system reports as changed.

use crate::kept::lock;
use kareta::Graph;
use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// The compiler names a file from the root of its workspace, which is the package's folder or one around it.
pub fn locate(graph: &Graph) -> Option<PathBuf> {
    let starts = graph.live.package.map(PathBuf::from).into_iter().chain(std::env::current_dir().ok());
    let starts: Vec<PathBuf> = starts.collect();
    let mut folders = starts.iter().flat_map(|start| start.ancestors());
    folders.find_map(|folder| folder.join(graph.file()).canonicalize().ok())
}

/// An editor may replace a file by renaming another, so it is the folders that are watched.
#[derive(Default)]
pub struct Folders {
    system: Option<RecommendedWatcher>,
    watched: BTreeSet<PathBuf>,
    /// Each file, and whether it has changed.
    files: Arc<Mutex<BTreeMap<PathBuf, bool>>>,
}

impl Folders {
    pub fn watch(&mut self, file: &Path) -> notify::Result<()> {
        lock(&self.files).insert(file.into(), false);
        let system = match &mut self.system {
            Some(system) => system,
            none => {
                let files = self.files.clone();
                none.insert(notify::recommended_watcher(move |event| note(&mut lock(&files), &event))?)
            }
        };
        if let Some(folder) = file.parent().filter(|folder| !self.watched.contains(*folder)) {
            system.watch(folder, RecursiveMode::NonRecursive)?;
            self.watched.insert(folder.into());
        }
        Ok(())
    }

    pub fn take_changed(&mut self) -> Vec<PathBuf> {
        let mut files = lock(&self.files);
        files
            .iter_mut()
            .filter_map(|(file, has_changed)| std::mem::take(has_changed).then(|| file.clone()))
            .collect()
    }
}

fn note(files: &mut BTreeMap<PathBuf, bool>, event: &notify::Result<Event>) {
    let paths = match event {
        Ok(Event { kind: EventKind::Access(access), .. })
            if *access != AccessKind::Close(AccessMode::Write) =>
        {
            return;
        }
        Ok(event) if !event.need_rescan() => Some(&event.paths),
        // Events have been lost.
        _ => None,
    };
    files
        .iter_mut()
        .for_each(|(file, has_changed)| *has_changed |= paths.is_none_or(|paths| paths.contains(file)));
}
