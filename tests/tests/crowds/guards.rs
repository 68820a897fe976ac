use crate::{Log, play};
use kareta::{ObjectId, Stage, machine};

machine! {
    struct Customer;
    host Log;
    st = "queueing" { wait { if=!0 go="served" } if { obj="customer" st="served" } }
    st = "served" { wait { t=10 do=(cx.host.objects.push(cx.id())) go="gone" } }
    st = "gone" {}
}

#[test]
fn a_queue_is_served_in_spawn_order_past_those_who_are_paused_or_gone() {
    let (mut stage, mut log) = (Stage::new(), Log::default());
    let all: Vec<ObjectId> = (0..40).map(|_| stage.spawn(Customer).name("customer").id().into()).collect();
    assert_eq!(play(&mut stage, &mut log, 25), all[..2]);
    stage.pause(all[3]);
    stage.despawn(all[4]);
    assert_eq!(play(&mut stage, &mut log, 30), [all[2], all[5], all[6]]);
    stage.resume(all[3]);
    assert_eq!(play(&mut stage, &mut log, 1000), [&[all[7], all[3]], &all[8..]].concat());
}

machine! {
    struct Mechanic;
    host Log;
    st = "idle" { wait { if=!0 do=(cx.host.objects.push(cx.id())) go="done" } if { obj="wheel" st="broken" } }
    st = "done" {}
}

#[test]
fn a_scopes_first_member_wakes_those_inside_it_whether_they_are_few_or_many() {
    for (outside, props) in [(30, 0), (0, 30)] {
        let (mut stage, mut log) = (Stage::new(), Log::default());
        stage.spawn_prop("wheel").state("broken");
        let cart = stage.spawn_prop("cart").id();
        let inside: ObjectId = stage.spawn(Mechanic).parent(cart).id().into();
        (0..outside).for_each(|_| _ = stage.spawn(Mechanic));
        (0..props).for_each(|_| _ = stage.spawn_prop("bolt").parent(cart));
        assert_eq!(play(&mut stage, &mut log, 10), []);
        stage.spawn_prop("wheel").parent(cart).state("sound");
        assert_eq!(play(&mut stage, &mut log, 10), [inside]);
    }
}

machine! {
    struct Bidder { limit: f32, bid: f32 }
    host Log;
    st = "bidding" {
        step { if=!0 do=({ cx.set("x", self.bid); cx.host.objects.push(cx.id()) }) }
        if   { obj="bidder" par="x" op=">" val=(self.limit) }
    }
}

#[test]
fn each_poll_sees_what_those_before_it_have_just_written() {
    let (mut stage, mut log, mut rng) = (Stage::new(), Log::default(), fastrand::Rng::with_seed(1));
    let mut bidders = Vec::new();
    for n in 0..60 {
        let (limit, bid, x) =
            (f32::from(rng.u8(..120)), f32::from(rng.u8(..100)), f32::from(rng.u8(..2 + n)));
        let id: ObjectId = stage.spawn(Bidder { limit, bid }).name("bidder").at(x, 0.0).id().into();
        bidders.push((id, limit, bid, x));
    }
    for _ in 0..4 {
        let mut expected = Vec::new();
        for n in 0..bidders.len() {
            let (id, limit, bid, _) = bidders[n];
            if bidders.iter().all(|other| other.3 <= limit) {
                bidders[n].3 = bid;
                expected.push(id);
            }
        }
        assert!(!expected.is_empty() && expected.len() < bidders.len());
        assert_eq!(play(&mut stage, &mut log, 10), expected);
    }
}
