//! Machines from text files.

use crate::analysis::Excerpt;
use crate::blocks::unmarked;
use crate::graph::Origin;
use crate::outcome::Rejected;
use crate::pieces;
use crate::program::Program;
use kareta::__private::live::{Interpreted, Loader, PoolId, Roster, Scene, Scripted};
use kareta::{Graph, Host, Machines, MachinesOn, SaveError, Spawn, Stage};
use kareta_notation::model::{Fields, Machine};
use kareta_notation::tokens::visible;
use proc_macro2::Span;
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
pub struct Script(Arc<dyn Interpreted>);

impl Script {
    /// Reads the inside of a block, whose `struct` line is optional. `name` is the machine's, and the file's in messages.
    ///
    /// # Errors
    /// What the compiler would refuse, any Rust, or a text of more than 1 MiB.
    pub fn parse(name: &str, text: &str) -> Result<Self, Rejected> {
        // So that a save and its checksum do not depend on which editor wrote the file.
        let text = unmarked(text);
        let plain = (text.len() <= crate::analysis::LONGEST).then(|| text.replace("\r\n", "\n"));
        let excerpt = Excerpt::whole(name, plain.as_deref().map_or(text, str::trim_end));
        excerpt.analyse("struct Script;", |plan| {
            let (links, mut rust) = pieces::without_rust(plan);
            rust.extend(declared_rust(plan.machine));
            rust.sort_by_key(Span::start);
            let mistakes = rust.into_iter().map(|span| excerpt.mistake(span, NO_RUST));
            match mistakes.collect::<Vec<_>>() {
                none if none.is_empty() => {
                    Ok(Self(Arc::new(Program::new(plan, &links, &excerpt, Origin::Script(name)))))
                }
                mistakes => Err(Rejected(mistakes)),
            }
        })
    }

    /// Adds an object that runs it, and enters its first state in the next tick.
    pub fn spawn<'a, H>(&self, stage: &'a mut Stage<H>) -> Spawn<'a, Scripted> {
        stage.__spawn_script(&self.0)
    }

    /// Its states and edges.
    #[must_use]
    pub fn graph(&self) -> &'static Graph {
        self.0.described()
    }
}

const NO_RUST: &str =
    "this needs Rust, which a script cannot have; use numbers, vars and events without payload";

/// Where fields and lines name Rust's types.
fn declared_rust(machine: &Machine) -> impl Iterator<Item = Span> {
    let fields = match &machine.item.fields {
        Fields::Unit => &[][..],
        Fields::Named(fields) | Fields::Tuple(fields) => fields,
    };
    let types = fields.iter().map(|field| &field.ty).chain(&machine.host);
    let types = types.chain(machine.peers.iter().map(|peer| &peer.ty));
    let types = types.chain(machine.events.iter().filter_map(|event| event.payload.first()));
    types.filter_map(|ty| Some(visible(ty).first()?.span()))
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
        loader
            .enlist_scripts(|name, text| Self::parse(name, text).map(|it| it.0).map_err(|it| it.to_string()))
    }
}
