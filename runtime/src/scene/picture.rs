//! Draws a scene, and keeps the order for that up to date.

use super::Scene;
use super::space::Layout;
use super::tree::Reader;
use crate::Canvas;

impl Scene {
    pub fn draw(&self, canvas: &mut (impl Canvas + ?Sized)) {
        self.space.drawing.draw(&self.layout(), &|id, name| self.param(id, name), canvas);
    }

    /// Must end a tick. It does nothing until the scene has been drawn.
    #[inline]
    pub fn prepare_drawing(&mut self) {
        if self.space.drawing.is_wanted() {
            self.update_drawing();
        }
    }

    fn update_drawing(&mut self) {
        let (drawing, changes) = (&mut self.space.drawing, &mut self.tree.changes);
        let afresh = changes.begin(Reader::Drawing);
        drawing.changed.extend(core::iter::from_fn(|| changes.take(Reader::Drawing)));
        drawing.update(&Layout::new(&self.tree, &self.names, &self.pointer, self.now), afresh);
    }
}
