//! Machines from text files.

use crate::analysis::Excerpt;
use crate::blocks::unmarked;
use crate::graph::Origin;
use crate::outcome::Rejected;
use crate::program::Program;
use crate::reload::{as_program, not_carried};
use crate::{plain, set_ups};
use kareta::__private::live::{
    Change, Interpreted, Loader, PoolId, Reloadable, Revision, Roster, Scene, Scripted,
};
use kareta::{Graph, Host, Machines, MachinesOn, SaveError, Spawn, Stage};
use serde::{de::MapAccess, ser::SerializeMap};
use std::sync::Arc;

/// A machine with no Rust, from a text: a level, a dialogue or a mod. A clone is cheap.
///
/// To save its objects, list `Script` among the machines of the `Save`. The save then holds each script's text once.
///
/// ```
/// use kareta::Stage;
/// use kareta_live::Script;
/// use std::time::Duration;
///
/// let text = r#"
///     event Knock;
///     st = "shut" { on { ev=Knock go="open" } }
///     st = "open" { move { dy=-64 t=400 } }
/// "#;
/// let door = Script::parse("door", text)?;
///
/// let mut stage = Stage::new();
/// let id = door.spawn(&mut stage).name("door").at(10.0, 0.0).id();
/// stage.signal(id, "Knock");
/// stage.tick(Duration::from_millis(100), &mut ())?;
/// assert_eq!(stage.param(id, "y"), Some(-16.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Script(Arc<Program>);

impl Script {
    /// Reads the inside of a block, whose `struct` line is optional. `name` is the machine's, and the file's in messages.
    ///
    /// # Errors
    /// What the compiler would refuse, Rust other than payloads and their patterns, or a text of more than 1 MiB.
    pub fn parse(name: &str, text: &str) -> Result<Self, Rejected> {
        // So that a save and its checksum do not depend on which editor wrote the file.
        let text = unmarked(text);
        let plain = (text.len() <= crate::analysis::LONGEST).then(|| text.replace("\r\n", "\n"));
        let excerpt = Excerpt::whole(name, plain.as_deref().map_or(text, str::trim_end));
        excerpt.analyse("struct Script;", |plan| {
            let links = plain::link(plan, &excerpt)?;
            Ok(Self(Arc::new(Program::new(plan, &links, &excerpt, Origin::Script(name)))))
        })
    }

    /// Adds an object that runs it, and enters its first state in the next tick.
    pub fn spawn<'a, H>(&self, stage: &'a mut Stage<H>) -> Spawn<'a, Scripted> {
        stage.__spawn_script(&self.program())
    }

    /// Gives this version to every object of a stage that runs a script of the same name, by the rules of a live
    /// edit. After `Stage::load`, it brings an older save's scripts up to date.
    ///
    /// # Errors
    /// The stage is in the middle of a tick that a panic has ended. Nothing has changed.
    pub fn reload<H>(&self, stage: &mut Stage<H>) -> Result<(), Rejected> {
        install(stage, &[self])
    }

    pub(crate) fn name(&self) -> &'static str {
        self.0.graph().name
    }

    pub(crate) fn text(&self) -> &str {
        self.0.text()
    }

    fn program(&self) -> Arc<dyn Interpreted> {
        self.0.clone()
    }

    /// Its states and edges.
    #[must_use]
    pub fn graph(&self) -> &'static Graph {
        self.0.described()
    }
}

/// Makes all of the reloads, or none.
pub(crate) fn install(driver: &mut impl Reloadable, scripts: &[&Script]) -> Result<(), Rejected> {
    let changes = driver.scripts().into_iter().filter_map(|running| {
        let Script(new) = scripts.iter().find(|script| script.name() == running.graph().name)?;
        let old = as_program(running.clone()).filter(|old| old.text() != new.text())?;
        Some(Change { program: new.clone(), replaces: Some(running), set_ups: set_ups::compare(&old, new) })
    });
    let changes: Vec<Change> = changes.collect();
    let Some(first) = changes.first() else { return Ok(()) };
    driver.revise(&changes).map_err(|error| not_carried(first.program.graph().file, 1, &error))
}

/// The stage itself holds all that a save needs of scripts.
impl Machines for Script {
    type Casts = ();

    fn list(roster: &mut Roster) {
        roster.has_scripts = true;
    }

    fn gather(_: &Scene, _: &[(PoolId, u32)]) {}

    fn present((): &(), _: &mut Vec<&'static str>) {}

    fn write<S: SerializeMap>((): &(), _: &str, _: &mut S) -> Result<(), S::Error> {
        Ok(())
    }

    fn read<'de, A: MapAccess<'de>>((): &mut (), _: &str, _: &mut A) -> Result<bool, A::Error> {
        Ok(false)
    }
}

impl<H: Host> MachinesOn<H> for Script {
    fn restore((): (), loader: &mut Loader<'_, H>) -> Result<(), SaveError> {
        loader.enlist_scripts(|name, text| {
            Self::parse(name, text).map(|it| it.program()).map_err(|it| it.to_string())
        })
    }
}
