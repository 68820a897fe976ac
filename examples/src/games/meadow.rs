//! A scrolling world under a fixed interface: a camera, a modal menu, slow motion, and a rock to carry and throw.

use kareta::{Cx, Host, ObjectId, Stage, machine};

machine! {
    /// It changes parent twice, and moves on the screen neither time.
    pub struct Rock;
    obj "bat": Bat;

    st = "lying" { click { go="carried" } }
    st = "carried" {
        attach  { obj="hero" }
        move    { tx=0 ty=-48 t=300 ease=quad_out }
        drag    { y2=0 }
        throw   { flick force=0.7 go="flying" }
        release { go="carried" }
    }
    st = "flying" {
        attach { obj="world" }
        phys   { ay=900 ty=GROUND go="landed" }
        rot    { vr=400 }
        apply  { obj="bat" st="hit" }
        apply  { x1=40 x2=(WIDTH - 40.0) do=(cx.set("vx", 0.0)) }
    }
    st = "landed" {
        play { snd="hit" }
        set  { obj="camera" st="shaking" }
        call { go="lying" }
    }
}

machine! {
    /// The buttons and the menu are its children, so they stand still while the world scrolls and shakes.
    pub struct Camera;

    st = "following" {
        step { do=(follow_hero(cx)) }

        st = "steady" { move { ty=200 t=40 } }
        st = "shaking" {
            move { ty=209 t=30 }
            move { ty=193 t=50 loop=3 go="steady" }
        }
    }
}

machine! {
    /// While it is open, the world's clock stands and the pointer reaches nothing behind it.
    pub struct Menu;
    event Toggle;

    st = "closed" {
        init { visible=false al=0 }
        set  { obj="world" par="rate" val=1 }
        on   { ev=Toggle go="open" }
    }
    st = "open" {
        init  { visible=true block=true }
        set   { obj="world" par="rate" val=0 }
        alpha { ta=1 t=150 }
        on    { ev=Toggle go="closed" }
    }
}

machine! {
    /// The bats' parent. Rates multiply, so slow motion outlasts a pause.
    pub struct Flock;
    event Toggle;

    st = "quick" { init { rate=1 } on { ev=Toggle go="slow" } }
    st = "slow" { init { rate=0.15 } on { ev=Toggle go="quick" } }
}

machine! {
    pub struct Bat { reach: f32 }

    st = "hunting" {
        draw  { res="bat" ft=120 loop=-1 }
        alpha { ta=1 t=300 }
        move  { tx=(self.reach + 110.0) t=1300 ease=sine_in_out }
        move  { tx=(self.reach - 110.0) t=1300 ease=sine_in_out loop=-1 }
    }
    st = "hit" {
        init  { solid=0 }
        play  { snd="pop" }
        rot   { da=720 t=600 }
        alpha { ta=0 t=600 }
        wait  { t=3s do=(cx.set("solid", 1.0)) go="hunting" }
    }
}

machine! {
    pub struct Hero { goal: f32 = 0.0 }
    event Walk(f32);

    st = "awake" {
        on { ev=Walk(x) do=(self.goal = x.clamp(40.0, WIDTH - 40.0)) go="walking" }

        st = "standing" { draw { res="hero" } }
        st = "walking" {
            draw { res="hero" ft=110 loop=-1 }
            move { tx=(self.goal) v=260 go="standing" }
        }
    }
}

machine! {
    /// The whole backdrop, which sends the hero to where it is clicked.
    pub struct World;
    obj "hero": Hero;

    st = "open" {
        click { set { obj="hero" ev=Walk(cx.pointer().unwrap_or_default().x) } }
    }
}

machine! {
    pub struct Button { toggles: &'static str }

    st = "ready" {
        click { do=(cx.signal(self.toggles, "Toggle")) }

        st = "idle" { scale { ts=1 t=100 } over { go="lit" } }
        st = "lit" { scale { ts=1.15 t=100 } touch_out { go="idle" } }
    }
}

const WIDTH: f32 = 1600.0;
/// Where the rock comes to rest. The hero is above it, so a throw always comes down to it.
const GROUND: f32 = 326.0;

fn follow_hero(cx: &mut Cx<impl Host>) {
    let hero = cx.find("hero").next().and_then(|hero| cx.body_of(hero));
    cx.set("x", hero.map_or(0.0, |hero| hero.position.x).clamp(320.0, WIDTH - 320.0));
}

/// Fills a stage, and returns its camera.
pub fn build<H: Host>(stage: &mut Stage<H>) -> ObjectId {
    // Its pivot is its top left corner, so its children have the stage's coordinates.
    let world =
        stage.spawn(World).name("world").size(WIDTH, 400.0).with_param("px", 0.0).with_param("py", 0.0).id();
    for x in [320.0, 959.0, 1598.0] {
        stage.spawn_prop("backdrop").parent(world).picture("meadow").at(x, 200.0);
    }
    let flock = stage.spawn(Flock).name("flock").parent(world).id();
    for (reach, y) in [(400.0, 130.0), (720.0, 170.0), (1000.0, 110.0), (1320.0, 150.0)] {
        stage.spawn(Bat { reach }).name("bat").parent(flock).at(reach - y / 2.0, y);
    }
    stage.spawn(Hero::default()).name("hero").parent(world).at(200.0, 312.0);
    stage.spawn(Rock).name("rock").parent(world).picture("rock").at(420.0, GROUND);

    let camera = stage.spawn(Camera).name("camera").at(320.0, 200.0).id();
    stage.spawn(Button { toggles: "flock" }).parent(camera).picture("slow").at(228.0, -166.0);
    stage.spawn(Button { toggles: "menu" }).parent(camera).picture("pause").at(284.0, -166.0);
    let menu = stage.spawn(Menu).name("menu").parent(camera).picture("menu").id();
    stage.spawn(Button { toggles: "menu" }).parent(menu).picture("resume").at(0.0, 28.0);
    camera.id()
}
