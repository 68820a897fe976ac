//! Crowded scenes whose objects come, go, jump and hide, often several times in the moment of a contact.

use crate::cast::{Ball, Court, Drifter, Log, note};
use crate::random::{corners, depth, scenes};
use fastrand::Rng;
use kareta::{Cx, ObjectId, Stage, machine};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::time::Duration;

machine! {
    #[derive(Serialize, Deserialize)]
    struct Imp { pranks: u32 = 12 }
    host Log;

    st = "about" {
        phys {}
        wait { t=20 do=(self.prank(cx)) loop=-1 }
        hit  { obj="wall" do=(note(cx, true); self.prank(cx)) }
        part { obj="wall" do=(note(cx, false); self.prank(cx)) }
    }
}

impl Imp {
    fn prank(&mut self, cx: &mut Cx<Log>) {
        let Some(left) = self.pranks.checked_sub(1) else { return };
        self.pranks = left;
        let walls = Vec::from_iter(cx.find("wall"));
        let any = walls.get(cx.random_below(walls.len() as u32 + 1) as usize).copied();
        let victim = [any, cx.hit(), Some(cx.id())][cx.random_below(3) as usize].unwrap_or(cx.id());
        let (spread, switch) = (cx.random_range(-40.0..40.0), cx.random_below(3).min(1) as f32);
        let cart = cx.find("cart").next().unwrap();
        match cx.random_below(13) {
            0 => cx.despawn(victim),
            1 => _ = cx.spawn(Imp { pranks: left / 2 }).name("wall").at(spread, 0.0).size(20.0, 20.0),
            2 => _ = cx.spawn_prop("wall").at(0.0, spread).size(30.0, 8.0),
            3 => cx.set_param(victim, "x", spread),
            4 => cx.set_param(victim, "y", spread * 3.0),
            5 => cx.set_param(victim, "solid", switch),
            6 => cx.set_param(victim, "visible", switch),
            7 => cx.set_param(victim, "w", spread.abs() + 1.0),
            8 => cx.pause(victim),
            9 => cx.resume("wall"),
            10 => cx.attach(victim, cart),
            11 => cx.detach(victim),
            _ => cx.set_param(victim, "vx", spread * 20.0),
        }
    }
}

type Machines = (Imp, Ball, Drifter);

fn scene(rng: &mut Rng) -> Court {
    let mut court = Court { stage: Stage::with_seed(rng.u64(..)), log: Log::default() };
    court.stage.spawn(Drifter).name("cart").with_param("vy", 30.0);
    for _ in 0..6 {
        let [x, y, vx] = [60.0, 60.0, 400.0 * f32::from(rng.bool())].map(|most| (rng.f32() - 0.5) * most);
        court.stage.spawn(Imp::default()).name("wall").at(x, y).size(20.0, 20.0).with_param("vx", vx);
    }
    court.ball(0.0, rng.f32() / 2.0, &[("y", -45.0), ("ay", 3000.0)]);
    court
}

/// The pairs that overlap by the imps' own account, in which each `hit` and `part` must take turns.
fn overlaps(court: &Court, ball: ObjectId) -> BTreeSet<(ObjectId, ObjectId)> {
    let mut pairs = BTreeSet::new();
    for entry in court.log.0.iter().filter(|entry| entry.own != ball) {
        let pair = (entry.own, entry.other.unwrap());
        assert!(if entry.is_hit { pairs.insert(pair) } else { pairs.remove(&pair) }, "{entry:?}");
    }
    pairs
}

fn assert_overlaps_are_known(court: &Court, seed: u64) {
    let stage = &court.stage;
    let known = overlaps(court, stage.iter::<Ball>().next().unwrap().0.id());
    let is_present = |id: ObjectId| stage.param(id, "visible") == Some(1.0) && !stage.is_paused(id);
    // In the cart, the name would mean only those beside it.
    let imps = stage.iter::<Imp>().map(|(imp, _)| imp.id());
    for own in imps.filter(|&imp| is_present(imp) && stage.parent(imp).is_none()) {
        let touched = known.iter().filter(|pair| pair.0 == own).map(|pair| pair.1);
        for other in stage.find("wall").chain(touched).filter(|&other| other != own) {
            let is_there = is_present(other) && stage.param(other, "solid") == Some(1.0);
            let depth = if is_there { depth(corners(stage, own), 0.0, corners(stage, other)) } else { -1.0 };
            let wrong_by = if known.contains(&(own, other)) { -depth } else { depth };
            assert!(wrong_by < 0.1, "seed {seed}, {:?}, {own:?} and {other:?}: {depth}", stage.now());
        }
    }
}

#[test]
fn each_overlap_begins_and_ends_once_under_any_cutting_of_time_and_any_save() {
    let (whole, mut contacts) = (Duration::from_millis(250), 0);
    for seed in scenes(150) {
        let mut rng = Rng::with_seed(seed);
        let mut plain = scene(&mut rng);
        let mut cut = Court { stage: plain.stage.clone(), log: Log::default() };
        // A prank may find its victim gone, or a prop with no velocity.
        drop(plain.stage.tick(whole, &mut plain.log));
        while cut.stage.now() < whole {
            let tick = Duration::from_micros(rng.u64(..30_000)).min(whole - cut.stage.now());
            drop(cut.stage.tick(tick, &mut cut.log));
            assert_overlaps_are_known(&cut, seed);
            if rng.u8(..4) == 0 {
                cut.stage = Stage::load(cut.stage.save::<Machines>().unwrap()).unwrap();
            }
        }
        let difference = plain.log.0.iter().zip(&cut.log.0).find(|(plain, cut)| plain != cut);
        assert_eq!((difference, plain.log.0.len()), (None, cut.log.0.len()), "seed {seed}");
        assert_eq!(plain.stage.checksum::<Machines>(), cut.stage.checksum::<Machines>(), "seed {seed}");
        contacts += plain.log.0.len();
    }
    assert!(contacts > 3000, "{contacts}");
}
