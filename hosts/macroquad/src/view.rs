//! Where the stage is in the window.

use kareta::{Affine2, Vec2, vec2};
use macroquad::camera::Camera;
use macroquad::prelude::{
    Camera2D, Mat4, Rect, RenderPass, screen_dpi_scale, screen_height, screen_width, set_camera,
    set_default_camera,
};

#[derive(Clone, Copy, Debug)]
pub(crate) enum View {
    Window,
    /// Without an area, in the whole window.
    Fitted {
        size: Vec2,
        area: Option<Rect>,
    },
}

/// A view as it is in this frame, in the screen's own pixels, which pointer events and viewports use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub(crate) top_left: Vec2,
    pub(crate) scale: f32,
    /// In stage pixels.
    pub(crate) size: Vec2,
}

impl Placement {
    /// Without a camera. With one, `through` goes on from here.
    pub(crate) fn to_stage(self, point: Vec2) -> Vec2 {
        (point - self.top_left) / self.scale
    }

    /// Takes a point of the view to what a camera shows there.
    pub(crate) fn through(self, camera: Option<Affine2>) -> Affine2 {
        camera.map_or(Affine2::IDENTITY, |camera| camera * Affine2::from_translation(self.size / -2.0))
    }

    pub(crate) fn shows(self, point: Vec2) -> bool {
        point.cmpge(Vec2::ZERO).all() && point.cmple(self.size).all()
    }
}

impl View {
    pub(crate) fn placement(self) -> Placement {
        self.place(vec2(screen_width(), screen_height()), screen_dpi_scale())
    }

    /// Takes the stage to the logical pixels that the default camera draws in.
    pub(crate) fn to_window(self, camera: Option<Affine2>) -> Affine2 {
        let (placement @ Placement { top_left, scale, .. }, dpi) = (self.placement(), screen_dpi_scale());
        Affine2::from_translation(top_left / dpi)
            * Affine2::from_scale(Vec2::splat(scale / dpi))
            * placement.through(camera).inverse()
    }

    fn place(self, window: Vec2, dpi: f32) -> Placement {
        let Self::Fitted { size, area } = self else {
            return Placement { top_left: Vec2::ZERO, scale: dpi, size: window };
        };
        let (corner, room) =
            area.map_or((Vec2::ZERO, window), |area| (vec2(area.x, area.y), vec2(area.w, area.h)));
        // A minimised window has no size.
        let (size, room) = (size.max(Vec2::ONE), room.max(Vec2::ONE));
        let scale = (room / size).min_element();
        Placement {
            top_left: ((corner + (room - size * scale) / 2.0) * dpi).round(),
            scale: scale * dpi,
            size,
        }
    }

    pub(crate) fn through_camera<T>(self, camera: Option<Affine2>, draw: impl FnOnce() -> T) -> T {
        if matches!(self, Self::Window) && camera.is_none() {
            return draw();
        }
        let placement @ Placement { top_left, scale, size } = self.placement();
        let extent = (size * scale).round();
        // A viewport is measured from the bottom of the window.
        let bottom = (screen_height() * screen_dpi_scale()).round() - top_left.y - extent.y;
        let view = Camera2D {
            target: (size / 2.0).to_array().into(),
            zoom: (2.0 / size).to_array().into(),
            viewport: Some((top_left.x as i32, bottom as i32, extent.x as i32, extent.y as i32)),
            ..Camera2D::default()
        };
        set_camera(&Lens { view, from_stage: placement.through(camera).inverse() });
        let drawn = draw();
        set_default_camera();
        drawn
    }
}

/// A `Camera2D` alone cannot follow an object that is sheared by its parents.
struct Lens {
    view: Camera2D,
    from_stage: Affine2,
}

impl Camera for Lens {
    fn matrix(&self) -> Mat4 {
        let [x, y, origin] = self.from_stage.to_cols_array_2d();
        let columns = [
            [x[0], x[1], 0.0, 0.0],
            [y[0], y[1], 0.0, 0.0],
            [0.0, 0.0, 1.0, 0.0],
            [origin[0], origin[1], 0.0, 1.0],
        ];
        self.view.matrix() * Mat4::from_cols_array_2d(&columns)
    }

    fn depth_enabled(&self) -> bool {
        false
    }

    fn render_pass(&self) -> Option<RenderPass> {
        None
    }

    fn viewport(&self) -> Option<(i32, i32, i32, i32)> {
        self.view.viewport
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Vec2 = vec2(400.0, 200.0);

    #[test]
    fn a_fitted_stage_is_centred_and_keeps_its_shape() {
        let placement = View::Fitted { size: SIZE, area: None }.place(vec2(800.0, 600.0), 1.0);
        assert_eq!(placement.to_stage(vec2(0.0, 100.0)), Vec2::ZERO);
        assert_eq!(placement.to_stage(vec2(800.0, 500.0)), SIZE);
    }

    #[test]
    fn an_area_is_in_logical_pixels_on_a_dense_screen() {
        let view = View::Fitted { size: SIZE, area: Some(Rect::new(10.0, 20.0, 200.0, 100.0)) };
        assert_eq!(view.place(vec2(800.0, 600.0), 2.0).to_stage(vec2(420.0, 240.0)), SIZE);
        assert_eq!(View::Window.place(vec2(800.0, 600.0), 2.0).to_stage(SIZE), SIZE / 2.0);
    }

    #[test]
    fn a_window_of_no_size_gives_finite_points() {
        assert!(View::Fitted { size: SIZE, area: None }.place(Vec2::ZERO, 1.0).to_stage(SIZE).is_finite());
    }
}
