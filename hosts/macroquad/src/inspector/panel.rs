//! The panel about the picked object.

use super::pen::{DIM, LIT, MOVING, Pen, TEXT, WAITING};
use super::{Inspector, chart};
use kareta::Graph;
use kareta::inspect::{Inspection, Status};
use macroquad::color::Color;
use macroquad::shapes::draw_rectangle;
use macroquad::window::{screen_height, screen_width};

pub const WIDTH: f32 = 380.0;
const MARGIN: f32 = 10.0;
const BACKGROUND: Color = Color::new(0.05, 0.06, 0.1, 0.94);
const TRANSITIONS_SHOWN: usize = 8;

/// Returns how much higher it is than the window.
pub fn draw(inspector: &Inspector, picked: Option<&Inspection<'_>>) -> f32 {
    let left = if inspector.panel_on_left { 0.0 } else { screen_width() - WIDTH };
    draw_rectangle(left, 0.0, WIDTH, screen_height(), BACKGROUND);
    let pen = &mut Pen { left: left + MARGIN, width: WIDTH - 2.0 * MARGIN, top: MARGIN - inspector.scroll };
    pen.write("F1 close  F2 pause  F3 step  F4/right click pick", DIM);
    if inspector.paused {
        pen.write("PAUSED", WAITING);
    }
    match picked {
        Some(object) => describe(pen, object),
        None if inspector.picked.is_some() => pen.write("The picked object is gone.", TEXT),
        None => pen.write("There is no machine to pick.", TEXT),
    }

    let machine = picked.map(|object| object.graph.map_or("", Graph::name));
    let recent = inspector.records.iter().filter(|record| {
        inspector.picked.is_some_and(|pick| pick.object == record.object)
            && machine.is_none_or(|machine| machine == record.machine)
    });
    pen.heading("Transitions, latest first");
    recent.take(TRANSITIONS_SHOWN).for_each(|record| pen.write(&record.text, TEXT));
    (pen.top + inspector.scroll + MARGIN - screen_height()).max(0.0)
}

fn describe(pen: &mut Pen, object: &Inspection<'_>) {
    pen.write(object.to_string().lines().next().unwrap_or_default(), LIT);
    pen.write(&format!("pivot at {:.1}, {:.1}", object.pivot.x, object.pivot.y), TEXT);
    let Some(graph) = object.graph else { return };
    pen.heading(graph.file());
    chart::draw(pen, graph, &object.states);

    pen.heading(if object.chains.is_empty() { "No chain runs" } else { "Chains, by source line" });
    for chain in &object.chains {
        let (part, colour) = match chain.status {
            Status::Running { progress, .. } => (progress, MOVING),
            Status::Waiting { .. } => (1.0, WAITING),
            _ => (1.0, MOVING),
        };
        pen.write(&format!("{:>4} {chain}", chain.command.line), colour);
        pen.bar(part, colour);
    }
    pen.heading(if object.inputs.is_empty() { "No input is handled" } else { "Inputs" });
    object.inputs.iter().for_each(|input| pen.write(&format!("{:>4} {input}", input.line), TEXT));

    pen.heading("Vars and data");
    object.vars.iter().for_each(|(name, value)| pen.write(&format!("{name} = {value}"), TEXT));
    object.data.iter().for_each(|data| pen.write(&format!("{data:?}"), TEXT));
}
