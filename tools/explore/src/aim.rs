//! Where to point: a part of a box that nothing covers, and a place where there is nothing.

use kareta::explore::{self, Figure, Outline};
use kareta::{ObjectId, Stage, Vec2, vec2};

/// A box is cut into so many strips each way, besides the cuts at its neighbours' corners.
const STRIPS: u8 = 8;

/// The gap that is left around an object that is put down on nothing, in pixels.
const GAP: f32 = 8.0;

const DIRECTIONS: [[f32; 2]; 8] =
    [[0., -1.], [0., 1.], [1., 0.], [-1., 0.], [1., -1.], [-1., -1.], [1., 1.], [-1., 1.]];

/// The middle of each cell of a grid on a box, nearest to its centre first. No upright neighbour's side crosses a cell.
fn cells(own: &Outline, neighbours: &[&Figure]) -> Vec<Vec2> {
    let middles = |axis: usize| {
        let (along, across) = (own.arms[axis], own.arms[1 - axis]);
        let corners = neighbours.iter().flat_map(|Figure { outline, .. }| {
            let [a, b] = outline.arms;
            [a + b, a - b, b - a, -a - b].map(|corner| outline.centre() + corner - own.centre())
        });
        let cuts = corners.map(|corner| corner.perp_dot(across) / along.perp_dot(across));
        let strips = (0..=STRIPS).map(|strip| f32::from(strip) * 2.0 / f32::from(STRIPS) - 1.0);
        let mut cuts: Vec<f32> = cuts.filter(|cut| cut.abs() < 1.0).chain(strips).collect();
        cuts.sort_by(f32::total_cmp);
        cuts.dedup();
        cuts.windows(2).map(|pair| along * pair[0].midpoint(pair[1])).collect::<Vec<Vec2>>()
    };
    let (columns, rows) = (middles(0), middles(1));
    let mut offsets: Vec<Vec2> = columns.iter().flat_map(|&x| rows.iter().map(move |&y| x + y)).collect();
    offsets.sort_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    offsets.into_iter().map(|offset| own.centre() + offset).collect()
}

/// Who else may answer a pointer that is meant for one object.
#[derive(Clone, Copy)]
pub enum Rivals {
    /// Those in front that take presses, unless their guards let it through.
    Presses,
    Drops,
    /// All that listen, in front or behind.
    Hovering,
}

/// Points at which the pointer reaches an object: one with no rivals or else one for each set of them, fewest first.
pub fn points<H>(stage: &Stage<H>, figures: &[Figure], own: &Figure, rivals: Rivals) -> Vec<Vec2> {
    let centre = own.outline.centre();
    if !own.outline.contains(centre) {
        return Vec::new();
    }
    let is_near =
        |other: &&Figure| other.id != own.id && other.is_felt() && other.outline.overlaps(&own.outline);
    let neighbours: Vec<&Figure> = figures.iter().filter(is_near).collect();
    if neighbours.is_empty() {
        return vec![centre];
    }
    let count_rivals = |point: Vec2| {
        let reached = explore::reached(stage, point);
        let in_front = &reached[..reached.iter().position(|&id| id == own.id)?];
        let is_rival = |other: &&&Figure| match rivals {
            Rivals::Presses => other.takes_presses() && in_front.contains(&other.id),
            Rivals::Drops => other.takes_drops() && in_front.contains(&other.id),
            Rivals::Hovering => other.takes_hovering() && reached.contains(&other.id),
        };
        Some(neighbours.iter().filter(is_rival).count())
    };
    let others = std::iter::once_with(|| cells(&own.outline, &neighbours)).flatten();
    let (mut regions, mut found) = (Vec::<Vec<bool>>::new(), Vec::new());
    for point in [centre].into_iter().chain(others) {
        let region = || neighbours.iter().map(|other| other.outline.contains(point));
        if regions.iter().any(|known| known.iter().copied().eq(region())) {
            continue;
        }
        regions.push(region().collect());
        match count_rivals(point) {
            Some(0) => return vec![point],
            count => found.extend(count.map(|count| (count, point))),
        }
    }
    found.sort_by_key(|&(count, _)| count);
    found.into_iter().map(|(_, point)| point).collect()
}

/// A place for the centre of `own` at which it overlaps `target` and none of `others`.
pub fn only_on(own: &Outline, target: &Outline, others: &[&Figure]) -> Option<Vec2> {
    let reach = own.reach() + target.reach();
    let offsets =
        [0.5, 0.95].into_iter().flat_map(|part| DIRECTIONS.map(|way| Vec2::from(way) * reach * part));
    offsets.map(|offset| target.centre() + offset).find(|&centre| {
        let moved = own.centred_at(centre);
        moved.overlaps(target) && !others.iter().any(|other| moved.overlaps(&other.outline))
    })
}

/// Where things were when the search began. Empty places are counted from there, and not from where an object is
/// now, or else it could be carried on and on.
#[derive(Default)]
pub struct Floor {
    homes: Vec<(ObjectId, Vec2)>,
    /// The corners of the box around all the objects.
    bounds: [Vec2; 2],
}

impl Floor {
    pub fn of<H>(stage: &Stage<H>) -> Self {
        let boxes: Vec<(ObjectId, Outline)> =
            stage.bodies().filter_map(|(id, _)| Some((id, Outline::of(stage, id)?))).collect();
        let spans = boxes.iter().map(|(_, it)| [it.centre() - it.reach(), it.centre() + it.reach()]);
        let bounds = spans.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
        Self { homes: boxes.into_iter().map(|(id, outline)| (id, outline.centre())).collect(), bounds }
    }

    /// Places for the centre of an object at which it overlaps none of `others`; those among the scenery first.
    pub fn empty_places(&self, own: &Figure, others: &[&Figure]) -> impl Iterator<Item = Vec2> {
        let [low, high] = self.bounds;
        let home = self.homes.iter().find(|home| home.0 == own.id).map_or(low.midpoint(high), |home| home.1);
        // Rounded, so that an object that pulses has few places.
        let stride = (own.outline.reach() * 2.0 / GAP).ceil() * GAP + vec2(GAP, GAP);
        let rings = (0..16).map(|ring| f32::from(1_u16 << ring));
        let places = rings.flat_map(move |ring| DIRECTIONS.map(|way| home + Vec2::from(way) * stride * ring));
        let is_inside = move |place: &Vec2| place.clamp(low, high) == *place;
        let places = places.clone().filter(is_inside).chain(places.filter(move |place| !is_inside(place)));
        let is_empty = move |&place: &Vec2| {
            !others.iter().any(|other| own.outline.centred_at(place).overlaps(&other.outline))
        };
        places.filter(is_empty).take(DIRECTIONS.len())
    }
}
