//! Public machines under the strictest conditions: no `std`, a renamed dependency, and pedantic lints.
#![no_std]
#![deny(missing_docs, missing_debug_implementations, unreachable_pub, unused, unused_qualifications)]
#![deny(clippy::all, clippy::pedantic, clippy::nursery)]

pub use engine::machine;

const CREAK_MS: u32 = 400;

machine! {
    /// Swings open when knocked on hard enough.
    pub struct Gate {
        /// The force of all knocks so far.
        pub knocks: u32 = 0,
    }
    /// Someone knocks, this hard.
    event Knock(u32);
    event Reset;

    /// Closed.
    st = "shut" {
        var { name="wear" val=0 }
        on { ev=Knock(force) when=(force > 1) do=(self.knocks += force) go="open" }
    }
    st = "open" {
        history;
        on { ev=Reset go="shut" }
        st = "swinging" { rot { ta=90 t=CREAK_MS ease=quad_out go="wide" } }
        st = "wide" { var { name="wear" val=(wear + 1.0) } }
    }
}

machine! {
    /// Uses every command.
    pub struct Everything(
        /// How many ticks it has seen.
        pub u8 = 0
    );
    obj "gate": Gate;

    st = "set-up" {
        init { x=1 y=123456.789 ang=3.14159 }
        draw { res="hero" ft=50 c1=0 c2=3 loop=1 }
        set { obj="gate" st="open" }
        set { obj="gate" par="wear" val=2 }
        set { obj="gate" ev=Knock(2) }
        var { name="Home" obj="gate" par="x" }
        play { snd="hum" loop volume=0.5 }
        call { if=(0&1)|!2 go="processes" p=0.5 }
        if { obj="gate" st="shut" }
        if { par="Home" op="<" val=3 when=(self.0 > 1) }
        if { Guest="gate" curScr="menu" buy="gold" }
    }
    st = "processes" {
        wait { t=100 dt=50 go="inputs" }
        move { tx=Home dy=(self.0) v=40 loop=-1 }
        rot { vr=90 }
        alpha { ta=0 t=1s }
        scale { dx=1 vs=2 ease=(|time| time * time) }
        phys { vy=-100 ay=300 ty=0 }
    }
    st = "inputs" {
        click { go="set-up" }
        press {} release {} touch_in {} touch_out {} over {}
        drag { x1=0 x2=100 }
        drop { obj="gate" }
        throw { force=2 }
        apply { obj="gate" rm=4 ev=Reset }
        step { do=(self.0 = self.0.wrapping_add(1)) }
        exit { do=(let time = cx.time_in_state(); self.0 = u8::from(time.is_zero());) }
    }
}
