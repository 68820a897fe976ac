//! The mouse and the fingers, with their presses.

use super::error::{Checked, require};
use super::exact::{Exact, both, point};
use super::format::{self, Pair};
use crate::scene::{Grab, Pointer, PointerId, PointerState, Press, Queued, Scene, Spot};
use alloc::vec::Vec;
use glam::Vec2;

pub fn pair(at: Vec2) -> Pair {
    at.to_array().map(Exact)
}

pub fn press(pointers: &PointerState, spot: &Spot) -> Option<format::Press> {
    let Press { object, origin, grab, dragged } = spot.press?;
    let grab = grab.map(|grab| [grab.object, grab.pointer].map(pair));
    let trail = pointers.trails.of(spot.id).map(|(time, at)| (Exact(time), pair(at))).collect();
    Some(format::Press { object, origin: pair(origin), grab, dragged, trail })
}

/// `None` if the mouse is all there is to tell.
pub fn touch(scene: &Scene) -> Option<format::Touch> {
    let (pointers, mouse) = (&scene.pointer, scene.pointer.mouse());
    let finger = |spot: &Spot| {
        let PointerId::Finger(id) = spot.id else { return None };
        let (position, press) = (pair(spot.position?), press(pointers, spot));
        Some(format::Finger { id: Exact(id), position, press, swallowed: spot.swallowed })
    };
    let fingers: Vec<_> = pointers.spots().filter_map(finger).collect();
    let live = pointers.hovers().iter().filter(|hover| scene.index(hover.0).is_some());
    let hovers: Vec<_> = live.map(|&(object, finger)| (object, Exact(finger))).collect();
    let (latest, swallowed) = (pointers.position(), mouse.swallowed);
    let is_plain = fingers.is_empty() && hovers.is_empty() && !swallowed && latest == mouse.position;
    (!is_plain).then(|| format::Touch { fingers, latest: latest.map(pair), swallowed, hovers })
}

fn at(saved: Pair) -> Checked<Vec2> {
    point(saved, "the pointer's position").map(Into::into)
}

/// Must follow the queued calls.
pub fn restore(scene: &mut Scene, saved: &format::Stage) -> Checked {
    scene.pointer.set_position(PointerId::Mouse, saved.pointer.map(at).transpose()?);
    saved.press.iter().try_for_each(|press| restore_press(scene, PointerId::Mouse, press))?;
    if let Some(format::Touch { fingers, latest, swallowed, hovers }) = &saved.touch {
        scene.pointer.set_swallowed(PointerId::Mouse, *swallowed);
        for finger in fingers {
            let who = PointerId::Finger(finger.id.0);
            let is_new = scene.pointer.spot(who).is_none() && scene.pointer.admit(who);
            require(is_new, "a finger is listed twice, or there are too many")?;
            scene.pointer.set_position(who, Some(at(finger.position)?));
            scene.pointer.set_swallowed(who, finger.swallowed);
            scene.pointer.note_loaded(finger.id.0);
            finger.press.iter().try_for_each(|press| restore_press(scene, who, press))?;
        }
        for &(object, finger) in hovers {
            scene.pointer.note_hover(object, Some(PointerId::Finger(finger.0)));
        }
        scene.pointer.set_latest(latest.map(at).transpose()?);
    }
    for call in scene.queue.calls() {
        if let Queued::Pointer(PointerId::Finger(finger), Pointer::Down(_)) = *call {
            scene.pointer.note_loaded(finger);
        }
    }
    Ok(())
}

fn restore_press(scene: &mut Scene, who: PointerId, saved: &format::Press) -> Checked {
    let format::Press { object, origin, grab, dragged, ref trail } = *saved;
    let is_paused = scene.index(object).is_some_and(|index| scene.is_paused(index));
    require(!is_paused, "it is both paused and pressed").map_err(|error| error.of(object))?;
    require(scene.pointer.presser(object).is_none(), "it is pressed twice")
        .map_err(|error| error.of(object))?;
    let grab = grab.map(|grab| both(grab, at)).transpose()?.map(|[object, pointer]| Grab { object, pointer });
    scene.pointer.begin_press(who, Press { object, origin: at(origin)?, grab, dragged });
    let mut earliest = 0;
    for &(time, position) in trail {
        earliest = time.within(earliest..=scene.now(), "a time of the pointer's trail")?;
        scene.pointer.trails.add(who, earliest, at(position)?);
    }
    Ok(())
}
