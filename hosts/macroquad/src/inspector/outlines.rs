//! Boxes and pivots over the scene.

use super::pen::{self, DIM, LIT, MOVING, WAITING};
use kareta::inspect::{Inspection, Status};
use kareta::{Affine2, Vec2};
use macroquad::shapes::{draw_line, draw_rectangle};
use macroquad::text::measure_text;

/// Half the size of a pivot's cross, which can be picked even where there is no box.
const ARM: f32 = 5.0;

pub fn draw(objects: &[Inspection<'_>], picked: Option<usize>, to_window: Affine2) {
    for (index, object) in objects.iter().enumerate() {
        let is_waiting = object.chains.iter().any(|chain| matches!(chain.status, Status::Waiting { .. }));
        let (width, colour) = match object.graph {
            _ if picked == Some(index) => (2.5, LIT),
            Some(_) if is_waiting => (1.0, WAITING),
            Some(_) => (1.0, MOVING),
            None => (1.0, DIM),
        };
        let line = |from: Vec2, to: Vec2| draw_line(from.x, from.y, to.x, to.y, width, colour);
        let corners = object.corners.map(|corner| to_window.transform_point2(corner));
        (0..4).for_each(|side| line(corners[side], corners[(side + 1) % 4]));
        let pivot = to_window.transform_point2(object.pivot);
        [Vec2::X, Vec2::Y].into_iter().for_each(|axis| line(pivot - axis * ARM, pivot + axis * ARM));
        if let (true, Some(state)) = (picked == Some(index), object.states.last()) {
            let corner = corners.into_iter().fold(pivot - ARM, Vec2::min);
            let width = measure_text(state, None, pen::FONT_SIZE, 1.0).width;
            draw_rectangle(corner.x - 2.0, corner.y - pen::LINE, width + 4.0, pen::LINE - 1.0, pen::WELL);
            pen::label(state, corner.x, corner.y - pen::LINE, LIT);
        }
    }
}

/// The objects at a point of the window, smallest first. Unlike `Stage::pick`, it finds those that are paused
/// or not solid, which may be just why they are stuck.
pub fn under(objects: &[Inspection<'_>], point: Vec2, to_window: Affine2) -> Vec<usize> {
    let mut hits: Vec<(f32, usize)> = Vec::new();
    for (index, object) in objects.iter().enumerate() {
        let [origin, right, _, down] = object.corners.map(|corner| to_window.transform_point2(corner));
        let (across, along, offset) = (right - origin, down - origin, point - origin);
        let area = across.perp_dot(along);
        let parts = [offset.perp_dot(along), across.perp_dot(offset)];
        let is_inside = parts.iter().all(|part| (0.0..=1.0).contains(&(part / area)));
        if is_inside || to_window.transform_point2(object.pivot).distance(point) <= 2.0 * ARM {
            hits.push((area.abs(), index));
        }
    }
    hits.sort_by(|a, b| a.0.total_cmp(&b.0));
    hits.into_iter().map(|(_, index)| index).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use kareta::{Stage, vec2};

    #[test]
    fn picking_finds_turned_boxes_and_bare_pivots_smallest_first() {
        let mut stage: Stage = Stage::new();
        stage.spawn_prop("floor").size(200.0, 200.0).with_param("solid", 0.0);
        stage.spawn_prop("plank").size(100.0, 10.0).with_param("ang", 90.0);
        stage.spawn_prop("marker").at(80.0, 80.0);
        let objects: Vec<_> = stage.inspect_all().collect();
        let at = |x, y| under(&objects, vec2(x, y), Affine2::from_scale(Vec2::splat(2.0)));
        assert_eq!(at(0.0, 90.0), [1, 0]);
        assert_eq!(at(90.0, 0.0), [0]);
        assert_eq!(at(163.0, 160.0), [2, 0]);
        assert_eq!(at(201.0, 0.0), []);
    }
}
