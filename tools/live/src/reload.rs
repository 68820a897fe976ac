//! Replaces a driver's machines from Rust source.

use crate::analysis::Excerpt;
use crate::blocks::{self, Block};
use crate::built::Built;
use crate::outcome::{Mistake, Rejected, Reloaded};
use crate::program::Program;
use crate::{peers, set_ups};
use kareta::__private::live::{Change, Reloadable, Revision, Running};
use kareta::{Graph, SaveError};
use std::any::Any;
use std::sync::Arc;

/// What mistakes outside any block are said to be in, if the driver's machines have no one file.
const UNNAMED: &str = "<source>";

/// Gives a [`Stage`](kareta::Stage) or an [`Actor`](kareta::Actor) the machines of some Rust source.
///
/// Each `machine!` block is matched, by its struct's name, to a machine that the driver has run; the others are passed
/// over. Objects go on where they are, with their timers and tweens running.
///
/// ```
/// use std::time::Duration;
///
/// kareta::machine! { struct Wheel; st = "turning" { rot { vr=90 } } }
///
/// let mut wheel = kareta::Actor::new(Wheel);
/// wheel.tick(Duration::from_secs(1), &mut ())?;
/// kareta_live::reload(&mut wheel, "machine! { struct Wheel; st = turning { rot { vr=10 } } }")?;
/// wheel.tick(Duration::from_secs(1), &mut ())?;
/// assert_eq!(wheel.body().angle, 100.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// A block has mistakes or needs a rebuild, or a name fits two machines or two blocks. Nothing has changed.
pub fn reload<D: Reloadable>(driver: &mut D, source: &str) -> Result<Reloaded, Rejected> {
    let running = driver.running();
    let mut files = running.iter().map(|machine| machine.built.file());
    let file = files.next().filter(|first| files.all(|other| other == *first)).unwrap_or(UNNAMED);
    let (blocks, mut edits, mut names) = (blocks::find(file, source)?, Vec::new(), Vec::new());
    let mut mistakes = Vec::new();
    for Block { name, excerpt } in &blocks {
        let Some(name) = name else { return Err(nameless(excerpt)) };
        let mut fitting = running.iter().filter(|machine| machine.built.name() == *name);
        let Some(machine) = fitting.next() else { continue };
        let excerpt = Excerpt { file: machine.built.file(), ..*excerpt };
        if fitting.next().is_some() || names.contains(&machine.built.name()) {
            let what = if names.contains(&machine.built.name()) { "blocks" } else { "machines on the stage" };
            return Err(excerpt
                .slip((0, format!("two {what} are named `{name}`, so the name cannot say which")))
                .into());
        }
        names.push(machine.built.name());
        let is_same = |it: &Arc<Program>| (it.text(), it.line) == (excerpt.text, excerpt.line);
        if !program_of(machine).is_some_and(|program| is_same(&program)) {
            match Built::of(machine.built).and_then(|built| built.revise(&excerpt)) {
                Ok(program) => edits.push(program),
                Err(rejected) => mistakes.extend(rejected.0),
            }
        }
    }
    if !mistakes.is_empty() {
        return Err(Rejected(mistakes));
    }
    let current = |built: &'static Graph| {
        let machine = running.iter().find(|machine| std::ptr::eq(machine.built, built));
        machine.and_then(|machine| machine.revision.as_ref()).map_or(built, |revision| revision.graph())
    };
    mistakes =
        peers::check(&running.iter().map(|machine| machine.built).collect::<Vec<_>>(), &edits, current);
    if !mistakes.is_empty() {
        return Err(Rejected(mistakes));
    }
    install(driver, &running, &edits)?;
    Ok(Reloaded(names))
}

/// The compiler's words for a block that has no struct.
pub fn nameless(excerpt: &Excerpt<'_>) -> Rejected {
    let fallback = || excerpt.slip((0, "this block has no struct".into())).into();
    excerpt.analyse("", |_| Ok(())).err().unwrap_or_else(fallback)
}

pub fn program_of(machine: &Running) -> Option<Arc<Program>> {
    as_program(machine.revision.clone()?)
}

pub fn as_program(revision: Arc<dyn Revision>) -> Option<Arc<Program>> {
    let revision: Arc<dyn Any + Send + Sync> = revision;
    revision.downcast().ok()
}

pub fn not_carried(file: &str, line: usize, error: &SaveError) -> Rejected {
    let message = format!("the running objects cannot be carried over: {error}");
    Mistake { file: file.into(), line, column: 1, message }.into()
}

/// Makes all of the edits, or none. Each is for one of the running machines.
pub fn install<D: Reloadable>(
    driver: &mut D,
    running: &[Running],
    edits: &[Arc<Program>],
) -> Result<(), Rejected> {
    let mut changes = Vec::new();
    for edit in edits {
        if let Some(mistake) = edit.needs_stage.as_ref().filter(|_| D::IS_ACTOR) {
            return Err(mistake.clone().into());
        }
        let built = edit.graph().built();
        let old = running.iter().find(|machine| std::ptr::eq(machine.built, built)).and_then(program_of);
        let old = old.map_or_else(|| Built::of(built).map(|built| built.program.clone()), Ok)?;
        changes.push(Change { program: edit.clone(), replaces: None, set_ups: set_ups::compare(&old, edit) });
    }
    let Some(first) = edits.first() else { return Ok(()) };
    driver.revise(&changes).map_err(|error| not_carried(first.graph().file, first.line, &error))
}
