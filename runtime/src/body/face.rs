//! What drawing needs of a body's details, small enough to keep a copy of for every object.

use super::{Animation, BodyView};
use crate::host::{Picture, Sprite};
use crate::id::ObjectId;
use glam::{Affine2, Vec2, Vec4};

/// It holds until the body is changed, and while the body is not `DETAILED`.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    /// NaN follows the picture.
    size: Vec2,
    /// NaN follows the centre of a box that follows the picture.
    pivot: Vec2,
    z: f32,
    frame: u32,
}

impl Face {
    /// Stands for a body whose details must be read each time.
    pub const VARYING: Self = Self { size: Vec2::NAN, pivot: Vec2::NAN, z: 0.0, frame: u32::MAX };

    pub fn of(view: &BodyView<'_>) -> Self {
        let (details, frame) = (view.details, view.details.animation.first);
        if details.hidden || details.colour != [1.0; 3] || details.animation != Animation::still(frame) {
            return Self::VARYING;
        }
        let pack = |values: [Option<f32>; 2]| values.map(|value| value.unwrap_or(f32::NAN)).into();
        let face = Self { size: pack(details.size), pivot: pack(details.pivot), z: details.z, frame };
        if face.size.is_nan() { face } else { Self { pivot: face.pivot_in(face.size), ..face } }
    }

    #[inline]
    fn pivot_in(&self, size: Vec2) -> Vec2 {
        Vec2::select(self.pivot.is_nan_mask(), size / 2.0, self.pivot)
    }

    /// Whether it shows one frame, with no tint.
    #[inline]
    pub fn is_steady(&self) -> bool {
        self.frame != u32::MAX
    }

    /// Bit for bit what [`BodyView::sprite`] gives.
    #[inline]
    pub fn sprite<'a>(
        &self,
        object: ObjectId,
        res: &'a str,
        picture: Option<Picture>,
        to_stage: Affine2,
        shade: Vec4,
    ) -> Sprite<'a> {
        let Self { mut size, mut pivot, .. } = *self;
        if size.is_nan() {
            size = Vec2::select(size.is_nan_mask(), picture.map_or(Vec2::ZERO, |picture| picture.size), size);
            pivot = self.pivot_in(size);
        }
        let transform = to_stage * Affine2::from_translation(-pivot);
        Sprite {
            object,
            res,
            frame: self.frame,
            transform,
            size,
            alpha: shade.w,
            tint: shade.truncate().into(),
            z: self.z,
        }
    }
}
