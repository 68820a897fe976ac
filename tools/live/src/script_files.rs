//! The watched files of scripts, and the latest good version of each.

use crate::folders::Folders;
use crate::outcome::{Outcome, Rejected, Reloaded};
use crate::script::{Script, install};
use kareta::__private::live::Reloadable;
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

#[derive(Default)]
struct File {
    /// `None` if it cannot be watched.
    path: Option<PathBuf>,
    /// As it was last read.
    text: String,
    latest: Option<Script>,
    rejection: Option<Rejected>,
}

#[derive(Default)]
pub struct ScriptFiles {
    roots: Vec<PathBuf>,
    folders: Folders,
    /// By the script's name.
    files: BTreeMap<&'static str, File>,
}

impl ScriptFiles {
    pub fn add_root(&mut self, folder: &Path) {
        self.roots.push(folder.into());
        self.files.retain(|_, file| file.path.is_some());
    }

    pub fn rejections(&self) -> impl Iterator<Item = Rejected> {
        self.files.values().filter_map(|file| file.rejection.clone())
    }

    pub fn poll(&mut self, driver: &mut impl Reloadable, outcomes: &mut Vec<Outcome>) {
        if self.roots.is_empty() {
            return;
        }
        let changed = self.folders.take_changed();
        for (name, file) in &mut self.files {
            if file.path.as_ref().is_some_and(|path| changed.contains(path)) {
                outcomes.extend(file.read(name));
            }
        }
        for running in driver.scripts() {
            let name = running.graph().name;
            if !self.files.contains_key(name) {
                let path = self.watch(name).map_err(|reason| {
                    outcomes
                        .push(Outcome::PassedOver(format!("the script `{name}` is not watched: {reason}")));
                });
                let file = self.files.entry(name).or_insert(File { path: path.ok(), ..File::default() });
                let outcome = file.read(name);
                outcomes.extend(
                    outcome.filter(|_| file.latest.as_ref().is_none_or(|it| it.text() != running.text())),
                );
            }
        }
        let latest: Vec<&Script> = self.files.values().filter_map(|file| file.latest.as_ref()).collect();
        outcomes.extend(install(driver, &latest).err().map(Outcome::Rejected));
    }

    fn watch(&mut self, name: &str) -> Result<PathBuf, String> {
        // A name may come from a save, so it must not lead out of the folders.
        let is_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        let mut paths =
            self.roots.iter().filter(|_| is_inside).filter_map(|it| it.join(name).canonicalize().ok());
        let path = paths.find(|path| path.is_file()).ok_or("no watched folder has a file of that name")?;
        self.folders.watch(&path).map_err(|error| error.to_string())?;
        Ok(path)
    }
}

impl File {
    /// `None` if there is nothing new.
    fn read(&mut self, name: &'static str) -> Option<Outcome> {
        // While an editor saves, the file may be missing or empty for a moment. Another event follows.
        let bytes = std::fs::read(self.path.as_ref()?).ok().filter(|bytes| !bytes.is_empty())?;
        self.text = Some(String::from_utf8_lossy(&bytes).into_owned()).filter(|text| *text != self.text)?;
        let parsed = Script::parse(name, &self.text);
        self.rejection = parsed.clone().err();
        Some(parsed.map_or_else(Outcome::Rejected, |script| {
            self.latest = Some(script);
            Outcome::Reloaded(Reloaded(vec![name]))
        }))
    }
}
