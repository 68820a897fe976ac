//! Lets a machine's vars and body parameters drive any component, resource or asset.

use std::sync::Arc;
use std::{fmt, ptr};

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use kareta::__private::embedding::{Forecast, Par};
use kareta::Graph;

use crate::outbox::Outbox;

const MOST_PARAMS: usize = 4;

type Values = [f32; MOST_PARAMS];

/// Returns whether its target was there.
type WriteFn = dyn Fn(&mut World, Entity, Values) -> bool + Send + Sync;

#[derive(Clone)]
enum Writer {
    /// A closure that captures nothing has no memory to free, which spares each write two atomic counts.
    Static(&'static WriteFn),
    Counted(Arc<WriteFn>),
}

impl Writer {
    fn new(write: impl Fn(&mut World, Entity, Values) -> bool + Send + Sync + 'static) -> Self {
        match size_of_val(&write) {
            0 => Self::Static(Box::leak(Box::new(write))),
            _ => Self::Counted(Arc::new(write)),
        }
    }

    fn get(&self) -> &WriteFn {
        match self {
            Self::Static(write) => *write,
            Self::Counted(write) => &**write,
        }
    }
}

/// Has vars or body parameters of this entity's machine drive something else. It works on a stage's entities too.
///
/// Each closure runs after the first tick, and after any other that has changed its values. If its target is
/// missing, such as an asset that is still loading, it is tried again.
///
/// ```
/// # use bevy::prelude::*;
/// # use kareta_bevy::{Bind, StateMachine};
/// kareta::machine! {
///     struct Beacon;
///     st = "pulsing" { var { name="glow" } tween { par=glow to=9000 t=1s yoyo repeat=-1 } }
/// }
///
/// fn spawn(mut commands: Commands) {
///     let glow = Bind::component("glow", |light: &mut PointLight, glow| light.intensity = glow);
///     commands.spawn((PointLight::default(), StateMachine::new(Beacon), glow));
/// }
/// ```
#[derive(Component, Clone, Default)]
pub struct Bind(Vec<Wire>);

struct Wire {
    names: Vec<&'static str>,
    writer: Writer,
    written: Option<Values>,
    /// What the names mean, in the machine that has this graph.
    pars: Option<(&'static Graph, [Option<Par>; MOST_PARAMS])>,
    has_warned: bool,
}

/// A copy has written nothing yet.
impl Clone for Wire {
    fn clone(&self) -> Self {
        Self { names: self.names.clone(), writer: self.writer.clone(), written: None, ..*self }
    }
}

/// What a [`Bind`] reads: one name, which gives an `f32`, or an array of up to four, which gives an array.
pub trait Params: 'static {
    /// What the closure is given.
    type Values;

    #[doc(hidden)]
    fn names(&self) -> Vec<&'static str>;

    #[doc(hidden)]
    fn values(values: Values) -> Self::Values;
}

impl Params for &'static str {
    type Values = f32;

    fn names(&self) -> Vec<&'static str> {
        vec![self]
    }

    fn values(values: Values) -> f32 {
        values[0]
    }
}

impl<const N: usize> Params for [&'static str; N] {
    type Values = [f32; N];

    fn names(&self) -> Vec<&'static str> {
        const { assert!(N <= MOST_PARAMS, "a binding reads up to four values; join several with `and`") };
        self.to_vec()
    }

    fn values(values: Values) -> [f32; N] {
        std::array::from_fn(|n| values[n])
    }
}

impl Bind {
    /// Drives a component of this entity.
    pub fn component<P: Params, C: Component<Mutability = Mutable>>(
        params: P,
        write: impl Fn(&mut C, P::Values) + Send + Sync + 'static,
    ) -> Self {
        Self::new(params, move |world, own, values| {
            world.get_mut::<C>(own).map(|mut it| write(&mut it, values))
        })
    }

    /// Drives a component of another entity.
    pub fn component_of<P: Params, C: Component<Mutability = Mutable>>(
        entity: Entity,
        params: P,
        write: impl Fn(&mut C, P::Values) + Send + Sync + 'static,
    ) -> Self {
        Self::new(params, move |world, _, values| {
            world.get_mut::<C>(entity).map(|mut it| write(&mut it, values))
        })
    }

    /// Drives a resource.
    pub fn resource<P: Params, R: Resource<Mutability = Mutable>>(
        params: P,
        write: impl Fn(&mut R, P::Values) + Send + Sync + 'static,
    ) -> Self {
        Self::new(params, move |world, _, values| {
            world.get_resource_mut::<R>().map(|mut it| write(&mut it, values))
        })
    }

    /// Drives an asset, and so all that use it.
    pub fn asset<P: Params, A: Asset>(
        handle: &Handle<A>,
        params: P,
        write: impl Fn(&mut A, P::Values) + Send + Sync + 'static,
    ) -> Self {
        let handle = handle.clone();
        Self::new(params, move |world, _, values| {
            world.get_resource_mut::<Assets<A>>()?.get_mut(&handle).map(|it| write(it.into_inner(), values))
        })
    }

    /// Both, in this order.
    #[must_use]
    pub fn and(mut self, mut other: Self) -> Self {
        self.0.append(&mut other.0);
        self
    }

    fn new<P: Params>(
        params: P,
        write: impl Fn(&mut World, Entity, P::Values) -> Option<()> + Send + Sync + 'static,
    ) -> Self {
        let writer = Writer::new(move |world, own, values| write(world, own, P::values(values)).is_some());
        Self(vec![Wire { names: params.names(), writer, written: None, pars: None, has_warned: false }])
    }

    pub(crate) fn is_behind(&self) -> bool {
        self.0.iter().any(|wire| wire.written.is_none())
    }

    pub(crate) fn resolve(&mut self, graph: &'static Graph, par: impl Fn(&str) -> Option<Par>) {
        for wire in self.0.iter_mut().filter(|wire| !wire.pars.is_some_and(|(own, _)| ptr::eq(own, graph))) {
            wire.pars = Some((graph, std::array::from_fn(|n| par(wire.names.get(n)?))));
        }
    }

    /// Follows a tick in which only time has passed. Returns `false` if it needs the actor's own values.
    #[inline]
    pub(crate) fn follow_forecast(
        &mut self,
        graph: &Graph,
        forecast: &Forecast,
        entity: Entity,
        outbox: &mut Outbox,
    ) -> bool {
        self.0.iter_mut().enumerate().all(|(number, wire)| {
            let pars = wire.pars.as_ref().filter(|(own, _)| ptr::eq(*own, graph));
            let (Some((_, pars)), Some(written)) = (pars, &mut wire.written) else { return false };
            let mut values = *written;
            for (par, value) in pars.iter().flatten().zip(&mut values) {
                *value = forecast.par(*par).unwrap_or(*value);
            }
            if std::mem::replace(written, values) != values {
                outbox.writes.push(Write { entity, writer: wire.writer.clone(), values, number });
            }
            true
        })
    }

    pub(crate) fn follow(
        &mut self,
        machine: &str,
        param: impl Fn(&str) -> Option<f32>,
        entity: Entity,
        outbox: &mut Outbox,
    ) {
        for (number, wire) in self.0.iter_mut().enumerate() {
            let mut values = [0.0; MOST_PARAMS];
            let mut slots = wire.names.iter().zip(&mut values);
            match slots.try_for_each(|(name, slot)| param(name).map(|value| *slot = value).ok_or(name)) {
                Ok(()) if wire.written.replace(values) != Some(values) => {
                    outbox.writes.push(Write { entity, writer: wire.writer.clone(), values, number });
                }
                Err(name) if !std::mem::replace(&mut wire.has_warned, true) => {
                    warn!(
                        "{entity}: a `Bind` reads {name:?}, but `{machine}` has no var or body parameter of that name"
                    );
                }
                _ => {}
            }
        }
    }
}

impl fmt::Debug for Bind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Bind").field(&Vec::from_iter(self.0.iter().map(|wire| &wire.names))).finish()
    }
}

pub struct Write {
    entity: Entity,
    writer: Writer,
    values: Values,
    number: usize,
}

impl Write {
    pub fn apply(self, world: &mut World) {
        if !self.writer.get()(world, self.entity, self.values)
            && let Some(mut bind) = world.get_mut::<Bind>(self.entity)
            && let Some(wire) = bind.bypass_change_detection().0.get_mut(self.number)
        {
            wire.written = None;
        }
    }
}
