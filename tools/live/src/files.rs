//! The watched source files, and the latest good version of each machine in them.

use crate::blocks::{self, Block, are_alike};
use crate::built::{Built, address};
use crate::folders::{Folders, locate};
use crate::outcome::{Mistake, Outcome, Rejected, Reloaded};
use crate::program::Program;
use crate::{peers, reload::nameless};
use kareta::__private::live::Revision;
use kareta::Graph;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

struct Machine {
    built: &'static Graph,
    /// `None` if its file cannot be watched.
    path: Option<PathBuf>,
    /// Which of the file's blocks of its name it is, once that has been found.
    ordinal: Option<usize>,
    is_passed_over: bool,
    /// The last text of its block that was found to be the build's.
    unedited: String,
    /// `None` while its block is as it was compiled.
    latest: Option<Arc<Program>>,
}

#[derive(Default)]
struct File {
    /// As it was last read.
    text: Option<String>,
    good_text: Option<String>,
    rejection: Option<Rejected>,
}

#[derive(Default)]
pub struct Files {
    folders: Folders,
    files: BTreeMap<PathBuf, File>,
    /// In the order that they were met.
    machines: Vec<Machine>,
    /// By the address of the graph.
    indices: BTreeMap<usize, usize>,
    outcomes: Vec<Outcome>,
}

impl Files {
    pub fn latest(&self, built: &Graph) -> Option<Arc<Program>> {
        self.machines[*self.indices.get(&address(built))?].latest.clone()
    }

    pub fn good_text(&self, built: &Graph) -> Option<String> {
        self.files.get(self.machines[*self.indices.get(&address(built))?].path.as_ref()?)?.good_text.clone()
    }

    pub fn take_outcomes(&mut self) -> Vec<Outcome> {
        std::mem::take(&mut self.outcomes)
    }

    pub fn rejections(&self) -> Vec<Rejected> {
        self.files.values().filter_map(|file| file.rejection.clone()).collect()
    }

    /// Notes that a driver could not take a machine's latest version.
    pub fn note_refusal(&mut self, built: &Graph, rejected: Rejected) {
        let path = self.indices.get(&address(built)).and_then(|&index| self.machines[index].path.as_ref());
        if let Some(file) = path.and_then(|path| self.files.get_mut(path)) {
            file.rejection = Some(rejected);
        }
    }

    /// Reads the files that have been saved, and those of the machines that are new to it.
    pub fn update(&mut self, machines: impl IntoIterator<Item = &'static Graph>) {
        let mut with_new_machines = BTreeSet::new();
        let mut pending: Vec<&'static Graph> = machines.into_iter().collect();
        pending.reverse();
        while let Some(built) = pending.pop() {
            if !self.indices.contains_key(&address(built)) {
                with_new_machines.extend(self.meet(built));
                pending.extend(built.live.peers.iter().map(|peer| (peer.graph)()));
            }
        }
        let changed: BTreeSet<PathBuf> = self.folders.take_changed().into_iter().collect();
        let mut has_news = false;
        for path in changed.union(&with_new_machines) {
            has_news |= self.read(path, with_new_machines.contains(path));
        }
        // An edit that another file stood in the way of may be sound now.
        let rejected = self
            .files
            .iter()
            .filter(|(path, file)| has_news && file.rejection.is_some() && !changed.contains(*path));
        for path in rejected.map(|(path, _)| path.clone()).collect::<Vec<PathBuf>>() {
            self.read(&path, true);
        }
    }

    fn meet(&mut self, built: &'static Graph) -> Option<PathBuf> {
        let path = locate(built).ok_or_else(|| "its source file is not there".to_owned()).and_then(|path| {
            if !self.files.contains_key(&path) {
                self.folders.watch(&path).map_err(|error| error.to_string())?;
                self.files.insert(path.clone(), File::default());
            }
            Ok(path)
        });
        let path = path.map_err(|reason| self.outcomes.push(passed_over(built, &reason))).ok();
        self.indices.insert(address(built), self.machines.len());
        let (ordinal, is_passed_over, unedited, latest) = (None, false, String::new(), None);
        self.machines.push(Machine { built, path: path.clone(), ordinal, is_passed_over, unedited, latest });
        path
    }

    /// With `anyway`, even if the text is the same. Returns whether a machine has a new version.
    fn read(&mut self, path: &Path, anyway: bool) -> bool {
        // While an editor saves, the file may be missing or empty for a moment. Another event follows.
        let Some(bytes) = std::fs::read(path).ok().filter(|bytes| !bytes.is_empty()) else { return false };
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let is_same = self.files[path].text.as_ref() == Some(&text);
        if is_same && !anyway {
            return false;
        }
        let verdict = self.take_up(path, &text);
        let file = self.files.entry(path.into()).or_default();
        let before = std::mem::replace(&mut file.rejection, verdict.clone().err());
        if verdict.is_ok() {
            file.good_text = Some(text.clone());
        }
        file.text = Some(text);
        match verdict {
            Err(rejected) if is_same && before.as_ref() == Some(&rejected) => {}
            Err(rejected) => self.outcomes.push(Outcome::Rejected(rejected)),
            Ok(edited) if !edited.is_empty() => {
                self.outcomes.push(Outcome::Reloaded(Reloaded(edited)));
                return true;
            }
            // The mistake has been undone.
            Ok(_) if before.is_some() => {
                let own = self
                    .machines
                    .iter()
                    .filter(|it| it.path.as_deref() == Some(path) && it.ordinal.is_some());
                self.outcomes.push(Outcome::Reloaded(Reloaded(own.map(|it| it.built.name()).collect())));
            }
            Ok(_) => {}
        }
        false
    }

    /// Takes all of a file's edits, or none. Returns the machines that have changed.
    fn take_up(&mut self, path: &Path, text: &str) -> Result<Vec<&'static str>, Rejected> {
        let own: Vec<usize> =
            (0..self.machines.len()).filter(|&n| self.machines[n].path.as_deref() == Some(path)).collect();
        let blocks = blocks::find(own.first().map_or("", |&n| self.machines[n].built.file()), text)?;
        if let Some(block) = blocks.iter().find(|block| block.name.is_none()) {
            return Err(nameless(&block.excerpt));
        }
        let (mut edits, mut mistakes) = (Vec::new(), Vec::new());
        for index in own {
            match self.machines[index].edit(&blocks, &mut self.outcomes) {
                Ok(edit) => edits.extend(edit),
                Err(rejected) => mistakes.extend(rejected.0),
            }
        }
        if mistakes.is_empty() {
            let all: Vec<&'static Graph> = self.machines.iter().map(|machine| machine.built).collect();
            mistakes = peers::check(&all, &edits, |built| self.latest(built).map_or(built, |it| it.graph()));
        }
        if !mistakes.is_empty() {
            return Err(Rejected(mistakes));
        }
        let mut edited = Vec::new();
        for edit in edits {
            let latest = &mut self.machines[self.indices[&address(edit.built())]].latest;
            // Otherwise only its lines have moved.
            if latest.as_ref().is_none_or(|old| old.text() != edit.text()) {
                edited.push(edit.built().name());
            }
            *latest = Some(edit);
        }
        Ok(edited)
    }
}

fn passed_over(built: &Graph, reason: &str) -> Outcome {
    Outcome::PassedOver(format!("{}: `{}` is not watched: {reason}", built.file(), built.name()))
}

impl Machine {
    /// Its new version, if its block is not the same as before.
    fn edit(
        &mut self,
        blocks: &[Block<'_>],
        outcomes: &mut Vec<Outcome>,
    ) -> Result<Option<Arc<Program>>, Rejected> {
        let (built, source) = (self.built, self.built.live.source);
        let named: Vec<&Block<'_>> = blocks.iter().filter(|block| block.name == Some(built.name())).collect();
        if self.ordinal.is_none() {
            self.ordinal = if named.len() == 1 {
                Some(0)
            } else {
                named.iter().position(|it| are_alike(it.excerpt.text, source))
            };
        }
        let Some(ordinal) = self.ordinal else {
            if !std::mem::replace(&mut self.is_passed_over, true) {
                let reason =
                    if named.is_empty() { IN_MACRO } else { "its file has several blocks of that name" };
                outcomes.push(passed_over(built, reason));
            }
            return Ok(None);
        };
        let Some(Block { excerpt, .. }) = named.get(ordinal) else {
            let message =
                format!("the block of `{}` is gone or renamed, which needs a rebuild", built.name());
            return Err(Mistake { file: built.file().into(), line: 1, column: 1, message }.into());
        };
        match &self.latest {
            Some(latest) if (latest.text(), latest.line) == (excerpt.text, excerpt.line) => Ok(None),
            None if self.unedited == excerpt.text || are_alike(excerpt.text, source) => {
                excerpt.text.clone_into(&mut self.unedited);
                Ok(None)
            }
            _ => Built::of(built)?.revise(excerpt).map(Some),
        }
    }
}

const IN_MACRO: &str = "its block is inside a `macro_rules!`, or is not in that file";
