//! The source panel, which lights the current states and scrolls to keep them in sight.

use crate::listing::{Row, rows};
use crate::pen::{Pen, rect};
use kareta::{Vec2, vec2};
use kareta_examples::exhibit::Status;
use kareta_examples::exhibit::palette::{GOLD, PANEL, SLATE, faded};
use macroquad::prelude::mouse_wheel;
use std::time::Duration;

const CORNER: Vec2 = vec2(696.0, 24.0);
const SIZE: Vec2 = vec2(560.0, 672.0);
const CELL: Vec2 = vec2(8.0, 17.0);
const MARGIN: Vec2 = vec2(20.0, 13.0);
const COLUMNS: usize = 65;
const VISIBLE_ROWS: usize = 38;

pub struct SourcePanel {
    #[cfg(feature = "live")]
    source: &'static str,
    rows: Vec<Row>,
    /// How brightly each row is lit, 0 to 1. It fades, so that a short state is seen.
    glow: Vec<f32>,
    top: usize,
    /// Until the reader scrolls.
    follows: bool,
}

impl SourcePanel {
    pub fn new(source: &'static str) -> Self {
        let rows = rows(source, COLUMNS);
        Self {
            #[cfg(feature = "live")]
            source,
            glow: vec![0.0; rows.len()],
            rows,
            top: 0,
            follows: true,
        }
    }

    /// Shows the file as it has been saved, if all that it shows is in one. `files` has each machine's.
    #[cfg(feature = "live")]
    pub fn follow(&mut self, mut files: impl Iterator<Item = (&'static kareta::Graph, String)>) {
        let is_shown = |graph: &kareta::Graph| self.rows.iter().any(|row| row.machine == graph.name());
        let Some((_, text)) = files.find(|(graph, _)| is_shown(graph)) else { return };
        if text != self.source && self.rows.iter().all(|row| text.contains(row.machine)) {
            *self = Self { top: self.top, follows: self.follows, ..Self::new(text.leak()) };
        }
    }

    pub fn frame(&mut self, pen: &Pen, states: &[Status], dt: Duration) {
        for (row, glow) in self.rows.iter().zip(&mut self.glow) {
            let is_lit = states.iter().any(|status| lights(status, row));
            *glow = if is_lit { 1.0 } else { (*glow - dt.as_secs_f32() * 5.0).max(0.0) };
        }
        self.scroll();
        self.draw(pen);
    }

    fn scroll(&mut self) {
        let wheel = mouse_wheel().1;
        if wheel != 0.0 {
            // Systems disagree on the size of a notch.
            self.top = self.top.saturating_add_signed(if wheel > 0.0 { -3 } else { 3 });
            self.follows = false;
        } else if let (true, Some(first)) = (self.follows, self.glow.iter().position(|glow| *glow == 1.0)) {
            let end = first + self.glow[first..].iter().take_while(|glow| **glow == 1.0).count();
            let wanted = self.top.max((end + 1).saturating_sub(VISIBLE_ROWS)).min(first.saturating_sub(3));
            self.top = if wanted > self.top {
                self.top + (wanted - self.top).div_ceil(4)
            } else {
                self.top - (self.top - wanted).div_ceil(4)
            };
        }
        self.top = self.top.min(self.rows.len().saturating_sub(VISIBLE_ROWS));
    }

    fn draw(&self, pen: &Pen) {
        rect(CORNER, SIZE, 14.0, PANEL);
        let shown = || {
            let rows = self.rows.iter().zip(&self.glow).skip(self.top).take(VISIBLE_ROWS);
            rows.enumerate().map(|(index, row)| (CORNER + vec2(0.0, MARGIN.y + index as f32 * CELL.y), row))
        };
        // Shapes, then text: each change of texture is another draw call.
        for (at, (_, &glow)) in shown() {
            rect(at, vec2(SIZE.x, CELL.y), 0.0, faded(SLATE, 0.55 * glow));
            rect(at, vec2(4.0, CELL.y), 0.0, faded(GOLD, glow));
        }
        if self.rows.len() > VISIBLE_ROWS {
            let step = (SIZE.y - 2.0 * MARGIN.y) / self.rows.len() as f32;
            let at = CORNER + vec2(SIZE.x - 10.0, MARGIN.y + self.top as f32 * step);
            rect(at, vec2(4.0, VISIBLE_ROWS as f32 * step), 2.0, SLATE);
        }
        for (at, (row, _)) in shown() {
            for (column, &(character, colour)) in
                row.cells.iter().enumerate().filter(|(_, cell)| cell.0 != ' ')
            {
                pen.code(character, at + vec2(MARGIN.x + column as f32 * CELL.x, CELL.y / 2.0), colour);
            }
        }
    }
}

/// Whether a row belongs to the current state or to one of its parents, and not to another child.
fn lights(status: &Status, row: &Row) -> bool {
    let states = status.graph.states();
    let current = states.iter().find(|state| state.name() == status.state);
    let mut lineage = std::iter::successors(current, |state| Some(&states[state.parent()?]));
    row.machine == status.graph.name() && lineage.any(|state| row.states.last() == Some(&state.name()))
}
