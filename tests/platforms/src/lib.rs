//! A scene with randomness, easing, rotation, physics, collisions, dragging, rates, parents and fingers, without `std`.
#![no_std]

use core::time::Duration;
use kareta::{Actor, Canvas, Pointer, Save, Sprite, Stage, machine, vec2};
use serde::{Deserialize, Serialize};

type Machines = (Wheel, Fountain, Droplet, Token, Herald, Moth, Marble);

machine! {
    #[derive(Serialize, Deserialize)]
    struct Wheel;

    st = "swinging" {
        init  { w=120 h=30 }
        draw  { res="wheel" ft=70 c2=5 loop=-1 }
        rot   { da=(cx.random_range(-200.0..200.0)) t=700 ease=sine_in_out }
        rot   { ta=13 t=900 ease=elastic_out }
        rot   { vr=77 t=333 loop=-1 }
        scale { tx=1.7 ty=0.6 t=450 ease=expo_in_out }
        scale { tx=1 ty=1 t=650 ease=circ_out loop=-1 }
        move  { dx=(cx.random_range(-30.0..30.0)) dy=(cx.random() - 0.5) v=47 ease=bounce_out }
        move  { tx=0 t=300 ease=back_in_out loop=-1 }
    }
}

machine! {
    #[derive(Serialize, Deserialize)]
    struct Fountain { drags: u32 = 0 }

    st = "spouting" {
        init { w=400 h=400 }
        drag { do=(self.drags += 1) }
        wait { t=40 dt=25 do=(cx.spawn(Droplet::default()).name("droplet").picture("droplet").at(0.0, 80.0)) loop=-1 }
    }
}

machine! {
    #[derive(Serialize, Deserialize)]
    struct Droplet { bumps: u32 = 0 }

    st = "flying" {
        init  { w=6 h=9 }
        phys  { vx=(cx.random_range(-90.0..90.0)) vy=(cx.random_range(-330.0..-150.0)) ay=391 ty=90 go="fading" }
        rot   { vr=-410 }
        apply { obj="wheel" do=(self.bumps += 1; cx.set("vx", cx.body().position.x * 1.3)) }
        apply { obj="droplet" rm=4 ro=4 p=0.05 go="fading" }
    }
    st = "fading" { alpha { ta=0 va=0.003 ease=quint_out do=(cx.despawn(cx.id())) } }
}

machine! {
    #[derive(Serialize, Deserialize)]
    struct Token { flicks: u32 = 0 }

    st = "lying" {
        attach {}
        init   { x=-500 y=0 w=60 h=60 sx=1 sy=1 ang=0 block=true }
        throw  { flick force=0.3 do=(self.flicks += 1) go="riding" }
    }
    st = "riding" {
        attach { obj="wheel" }
        init   { rate=(cx.random_range(1.0..3.0)) ax=7 }
        phys   { t=250 go="lying" }
    }
}

machine! {
    #[derive(Serialize, Deserialize)]
    struct Herald;
    event Again(f32);

    st = "calling" {
        draw { text="{x:.3} {ang}" size=12 }
        on   { ev=Again(turn) init { ang=(turn) } }
        seq {
            move { dx=(cx.random()) t=130 ease=sine_out }
            wait { t=150 dt=60 with rot { da=33 t=90 } }
            set  { ev=Again(cx.random_range(0.0..90.0)) }
            on   { ev=_ }
            set  { ev=Again(1.5) }
            loop=-1
        }
    }
}

machine! {
    #[derive(Serialize, Deserialize)]
    struct Moth;

    st = "alive" {
        draw  { res="moth" }
        var   { name="reach" }
        tween { par=reach to=70 t=900 ease=steps(9) yoyo repeat=-1 }
        tween { par=y by=4 t=130 ease=bezier(0.7, -0.4, 0.2, 1.3) yoyo repeat=-1 }
        tint  { color="#f80" t=370 from delay=45 loop=-1 }

        st = "circling" {
            move { path=[(40, -9), (reach, 33), (-5, 21)] relative smooth orient v=190 repeat=1 }
            move { obj="wheel" arc=25 orient t=410 go="darting" }
        }
        st = "darting" {
            move { tx=(cx.random_range(-50.0..50.0)) ty=17 t=600 ease=spring(0.55) }
            rot  { obj="wheel" vr=700 }
            wait { t=170 dt=60 move=0 loop=4 go="circling" }
        }
    }
}

machine! {
    #[derive(Serialize, Deserialize)]
    struct Marble { radius: f32, hits: u32, partings: u32 }

    st = "rolling" {
        init { w=9 h=9 }
        draw { res="marble" }
        phys { ay=420 }
        wait { t=2s do=(let speed = cx.random_range(-80.0..80.0); cx.set_velocity([speed, -400.0])) loop=-1 }
        hit  { obj="wheel" rm=(self.radius) bounce=0.6 do=(self.hits += 1) }
        hit  { obj="marble" bounce=0.9 }
        hit  { x1=-120 x2=120 y2=130 bounce=0.3 }
        part { obj="droplet" do=(self.partings += 1) }
    }
}

/// Everything that has been seen, in order.
struct Digest(u64);

impl Digest {
    fn add(&mut self, bits: impl Into<u64>) {
        self.0 = (self.0.rotate_left(5) ^ bits.into()).wrapping_mul(0x517c_c1b7_2722_0a95);
    }
}

impl Canvas for Digest {
    fn draw(&mut self, sprite: &Sprite<'_>) {
        sprite.transform.to_cols_array().iter().for_each(|number| self.add(number.to_bits()));
        self.add(sprite.alpha.to_bits());
        sprite.tint.iter().for_each(|part| self.add(part.to_bits()));
        self.add(sprite.frame);
    }

    fn text_sprite(&mut self, text: &kareta::TextSprite<'_>) {
        text.text.bytes().for_each(|byte| self.add(byte));
    }
}

/// Hashes the checksum and the sprites of each of 600 frames, with a save and a load in every hundred.
///
/// # Panics
/// On a fault, or if nothing was hit, dragged or flicked.
#[must_use]
pub fn checksum() -> u64 {
    let (mut stage, mut actor, mut digest) = (Stage::with_seed(7), Actor::new(Wheel).with_seed(8), Digest(0));
    let wheel = stage.spawn(Wheel).name("wheel").id();
    stage.spawn(Wheel).name("wheel").parent(wheel).at(50.0, -20.0);
    let fountain = stage.spawn(Fountain::default()).parent(wheel).picture("fountain").id();
    let token = stage.spawn(Token::default()).picture("token").id();
    stage.spawn(Herald).parent(wheel);
    stage.spawn(Moth).parent(fountain);
    let marbles = [0.0, 5.0].map(|radius| {
        stage.spawn(Marble { radius, hits: 0, partings: 0 }).name("marble").at(radius * 4.0, -90.0).id()
    });
    stage.set_speed(1.1);
    let (frame_time, mut bumps) = (Duration::from_secs(1) / 60, 0);
    for frame in 0..600u16 {
        let at = vec2(f32::from(frame % 50) * 0.7, f32::from(frame % 31));
        stage.pointer(if frame % 50 == 1 { Pointer::Down(at) } else { Pointer::Move(at) });
        let input = match frame % 40 {
            10 => Pointer::Down,
            23 => Pointer::Up,
            _ => Pointer::Move,
        };
        stage.touch(3, input(vec2(-500.0 + f32::from(frame % 40) * 1.3, at.y * 0.1)));
        if frame % 70 == 69 {
            stage.set_param(wheel, "rate", 0.3 + f32::from(frame) / 400.0);
            actor.set_param("rate", f32::from(frame) / 300.0);
        }
        stage.tick(frame_time, &mut ()).unwrap();
        actor.tick(frame_time, &mut ()).unwrap();
        if frame % 100 == 99 {
            let bytes = postcard::to_allocvec(&stage.save::<Machines>().unwrap()).unwrap();
            stage = Stage::load(postcard::from_bytes::<Save<Machines>>(&bytes).unwrap()).unwrap();
        }
        digest.add(stage.checksum::<Machines>().unwrap());
        digest.add(actor.checksum().unwrap());
        stage.draw(&mut digest);
        bumps += stage.iter::<Droplet>().map(|(_, droplet)| droplet.bumps).sum::<u32>();
    }
    assert!(bumps > 0 && stage.data(fountain).unwrap().drags > 0 && stage.data(token).unwrap().flicks > 0);
    let marbles = marbles.map(|marble| stage.data(marble).unwrap());
    assert!(marbles.iter().any(|marble| marble.hits > 0) && marbles.iter().any(|marble| marble.partings > 0));
    digest.0
}
