//! What drawing asks of the allocator, once a stage has been drawn and ticked.

use allocation_counter::measure;
use kareta::{Canvas, ObjectId, Sprite, Stage, TextSprite, machine};
use std::time::Duration;

const FRAME: Duration = Duration::from_nanos(16_666_667);

/// More than are ever sorted on the stack.
const COUNT: usize = 600;

machine! {
    struct Token;
    st = "plain" { draw { res="token" } move { dx=9 t=100 } move { dx=-9 t=100 loop=-1 } }
    st = "eased" {
        draw  { res="token" }
        rot   { da=90 t=100 ease=back_out loop=-1 }
        scale { ts=2 t=200 ease=quad_in_out } scale { ts=1 t=200 loop=-1 }
        alpha { ta=0.5 t=50 ease=sine_in } alpha { ta=1 t=50 loop=-1 }
    }
    st = "tinted" { draw { res="token" ft=50 c2=3 loop=-1 } tint { color="#f80" t=200 yoyo loop=-1 } }
    st = "text" { draw { text="at {x:.2}" } move { dx=9 t=100 loop=-1 } }
    st = "shuffled" { draw { res="token" } tween { par=z by=5 t=200 yoyo loop=-1 } }
}

#[derive(Default)]
struct Tally(usize);

impl Canvas for Tally {
    fn draw(&mut self, _: &Sprite<'_>) {
        self.0 += 1;
    }

    fn text_sprite(&mut self, _: &TextSprite<'_>) {
        self.0 += 1;
    }
}

/// Adds siblings whose layers are in no order.
fn add(stage: &mut Stage, state: TokenState, parent: Option<ObjectId>) -> ObjectId {
    let mut add_one = |n: usize| {
        let token = stage.spawn(Token).state(state).with_param("z", (n * 7 % 11) as f32);
        if let Some(parent) = parent { token.parent(parent).id().id() } else { token.id().id() }
    };
    (0..COUNT).map(&mut add_one).collect::<Vec<_>>()[0]
}

/// Counts the allocations of a second of ticks and drawings, after one in which every buffer finds its size.
fn steady_allocations(stage: &mut Stage, objects: usize) -> u64 {
    let mut play = || {
        for _ in 0..60 {
            let mut drawn = Tally::default();
            stage.tick(FRAME, &mut ()).unwrap();
            stage.draw(&mut drawn);
            assert_eq!(drawn.0, objects);
        }
    };
    play();
    measure(play).count_total
}

#[test]
fn a_steady_drawing_allocates_nothing() {
    use TokenState::{Eased, Plain, Shuffled, Text, Tinted};
    for state in [Plain, Eased, Tinted, Text, Shuffled] {
        let mut stage = Stage::new();
        add(&mut stage, state, None);
        assert_eq!(steady_allocations(&mut stage, COUNT), 0, "{state}");
    }
}

#[test]
fn a_steady_drawing_of_a_tree_allocates_nothing() {
    use TokenState::{Eased, Plain, Text, Tinted};
    let (mut stage, mut parent) = (Stage::new(), None);
    for state in [Eased, Tinted, Text, Plain] {
        parent = Some(add(&mut stage, state, parent));
    }
    assert_eq!(steady_allocations(&mut stage, 4 * COUNT), 0);
}

#[test]
fn only_the_first_drawing_sorts_on_the_heap() {
    let mut stage = Stage::new();
    add(&mut stage, TokenState::Plain, None);
    let frames = [(); 2].map(|()| {
        stage.tick(FRAME, &mut ()).unwrap();
        measure(|| stage.draw(&mut Tally::default())).count_total
    });
    assert_eq!(frames, [1, 0]);
}
