//! A machine's graph: its states in a column, and its edges as arcs beside them.

use super::pen::{self, DIM, LINE, LIT, Pen, TEXT, WELL};
use kareta::Graph;
use macroquad::color::{BLACK, Color};
use macroquad::math::{Vec2, vec2};
use macroquad::shapes::{draw_circle, draw_line, draw_rectangle, draw_triangle};
use std::{collections::BTreeSet, f32::consts::PI, iter::successors};

const ROW: f32 = LINE + 7.0;
const BOX_WIDTH: f32 = 170.0;
const INDENT: f32 = 10.0;

/// Of a larger machine, only this many states around the current one are shown.
const MOST_ROWS: usize = 16;

pub fn draw(pen: &mut Pen, graph: &Graph, current: &[&str]) {
    let states = graph.states();
    let is_lit = |state: usize| current.contains(&states[state].name());
    let innermost = (0..states.len()).rfind(|&state| is_lit(state)).unwrap_or(graph.start());
    let first = innermost.saturating_sub(MOST_ROWS / 2).min(states.len().saturating_sub(MOST_ROWS));
    let shown = first..states.len().min(first + MOST_ROWS);
    let (left, room) = (pen.left + (pen.width - BOX_WIDTH) / 2.0, (pen.width - BOX_WIDTH) / 2.0);
    let middle = |state: usize| pen.top + ((state - first) as f32 + 0.5) * ROW;

    for state in shown.clone() {
        let depth = successors(states[state].parent(), |&outer| states[outer].parent()).count();
        let (indent, top) = (depth.min(6) as f32 * INDENT, middle(state) - LINE / 2.0);
        let (fill, ink) = if is_lit(state) { (LIT, BLACK) } else { (WELL, TEXT) };
        draw_rectangle(left + indent, top - 1.0, BOX_WIDTH - indent, LINE + 2.0, fill);
        let characters = (BOX_WIDTH - indent) as usize / 7 - 6;
        pen::label(&pen::cut(states[state].name(), characters), left + indent + 14.0, top, ink);
        if state == graph.start() {
            draw_circle(left + indent + 7.0, middle(state), 3.0, ink);
        }
    }

    // Sorted so that the lit ones are drawn last.
    let edges: BTreeSet<_> = graph.edges().map(|edge| (is_lit(edge.from), edge.from, edge.to)).collect();
    for (lit, from, to) in
        edges.into_iter().filter(|(_, from, to)| shown.contains(from) && shown.contains(to))
    {
        // Down on the right and up on the left, so that a cycle reads clockwise.
        let (x, side) = if to >= from { (left + BOX_WIDTH, 1.0) } else { (left, -1.0) };
        let bulge = side * (12.0 + 14.0 * from.abs_diff(to) as f32).min(room);
        // An edge leaves and arrives a little off the middle, so that a state's own arc has some height.
        let gap = if from == to { -5.0 } else { 4.0 * side };
        arc(vec2(x, middle(from) + gap), middle(to) - gap, bulge, if lit { LIT } else { DIM });
    }
    pen.top += shown.len() as f32 * ROW;
    if shown.len() < states.len() {
        pen.write(&format!("and {} more states", states.len() - shown.len()), DIM);
    }
}

/// Half an ellipse from `start` to the height `end`, with an arrowhead.
fn arc(start: Vec2, end: f32, bulge: f32, colour: Color) {
    const PIECES: u8 = 24;
    let point = |piece: u8| {
        let (sin, cos) = (PI * f32::from(piece) / f32::from(PIECES)).sin_cos();
        start + vec2(bulge * sin, (end - start.y) * (1.0 - cos) / 2.0)
    };
    for (from, to) in (0..PIECES).map(|piece| (point(piece), point(piece + 1))) {
        draw_line(from.x, from.y, to.x, to.y, 1.5, colour);
    }
    let (tip, back) = (vec2(start.x, end), 8.0 * bulge.signum());
    draw_triangle(tip, tip + vec2(back, -4.5), tip + vec2(back, 4.5), colour);
}
