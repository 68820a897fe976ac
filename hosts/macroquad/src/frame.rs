//! The call that a game makes once a frame.

use crate::Macroquad;
use kareta::{Faults, Host, Stage};

/// A [`Host`] that has a [`Macroquad`] in it. [`impl_host!`](crate::impl_host) implements it.
pub trait MacroquadHost: Host {
    /// The part that talks to the window.
    fn macroquad(&mut self) -> &mut Macroquad;
}

impl MacroquadHost for Macroquad {
    fn macroquad(&mut self) -> &mut Macroquad {
        self
    }
}

/// Feeds the pointer to a stage, ticks it by the frame's time, and draws it over what is there.
/// In a debug build, F1 opens [the inspector](Macroquad::allow_inspector) on top.
///
/// # Errors
/// The faults of the tick. The frame was still drawn.
pub fn frame<H: MacroquadHost>(stage: &mut Stage<H>, host: &mut H) -> Result<(), Faults> {
    frame_with(stage, host, |stage, host| stage.draw(host.macroquad()))
}

/// Like [`frame`], but `draw` does the drawing, in stage pixels and through the camera. With a
/// [`Canvas`](kareta::Canvas) of its own, a game can draw some objects itself, in their order.
///
/// ```no_run
/// use kareta::{Canvas, Sprite, Stage};
/// use kareta_macroquad::{Macroquad, frame_with};
/// use macroquad::prelude::{GOLD, draw_circle};
///
/// struct Suns<'a>(&'a mut Macroquad);
///
/// impl Canvas for Suns<'_> {
///     fn draw(&mut self, sprite: &Sprite<'_>) {
///         let centre = sprite.transform.transform_point2(sprite.size / 2.0);
///         match sprite.res {
///             "sun" => draw_circle(centre.x, centre.y, sprite.size.x / 2.0, GOLD),
///             _ => self.0.draw(sprite),
///         }
///     }
/// }
///
/// let (mut stage, mut host) = (Stage::new(), Macroquad::new());
/// frame_with(&mut stage, &mut host, |stage, host| stage.draw(&mut Suns(host)))?;
/// # Ok::<(), kareta::Faults>(())
/// ```
///
/// # Errors
/// The faults of the tick. The frame was still drawn.
pub fn frame_with<H: MacroquadHost>(
    stage: &mut Stage<H>,
    host: &mut H,
    draw: impl FnOnce(&Stage<H>, &mut H),
) -> Result<(), Faults> {
    let window = host.macroquad();
    #[cfg(feature = "live")]
    window.reload(stage);
    if !window.pointers.is_pressed() {
        stage.end_loaded_press();
    }
    window.follow_camera(stage);
    window.pointer_inputs().into_iter().for_each(|input| stage.pointer(input));
    window.finger_inputs().into_iter().for_each(|(finger, input)| stage.touch(finger, input));
    let outcome = window.tick_time().map_or(Ok(()), |dt| stage.tick(dt, host));
    let window = host.macroquad();
    window.follow_camera(stage);
    let (view, camera) = (window.view, window.camera);
    view.through_camera(camera, || draw(stage, host));
    host.macroquad().draw_inspector(stage.inspect_all());
    outcome
}

/// Makes a game's own type a host, through the [`Macroquad`] in one of its fields.
///
/// Other methods of [`Host`] may follow in braces. A `transitioned` among them should pass the transition on
/// to the field, or the inspector will list none.
///
/// ```no_run
/// use kareta::Stage;
/// use kareta_macroquad::{Macroquad, frame, impl_host};
///
/// #[derive(Default)]
/// struct Game {
///     window: Macroquad,
///     paid: bool,
/// }
///
/// impl_host!(Game, window, {
///     fn purchased(&self, _product: &str) -> bool {
///         self.paid
///     }
/// });
///
/// let (mut stage, mut game) = (Stage::new(), Game::default());
/// frame(&mut stage, &mut game)?;
/// # Ok::<(), kareta::Faults>(())
/// ```
#[macro_export]
macro_rules! impl_host {
    ($game:ty, $field:tt $(, { $($methods:tt)* })? $(,)?) => {
        impl $crate::MacroquadHost for $game {
            fn macroquad(&mut self) -> &mut $crate::Macroquad {
                &mut self.$field
            }
        }

        impl $crate::__kareta::Host for $game {
            fn picture(&self, res: &str) -> ::core::option::Option<$crate::__kareta::Picture> {
                $crate::__kareta::Host::picture(&self.$field, res)
            }

            fn audio(&mut self) -> ::core::option::Option<&mut dyn $crate::__kareta::Audio> {
                $crate::__kareta::Host::audio(&mut self.$field)
            }

            $crate::__pass_on_transitions!($field $($($methods)*)?);

            $($($methods)*)?
        }
    };
}

/// Writes `transitioned`, unless it is among the tokens after the field.
#[doc(hidden)]
#[macro_export]
macro_rules! __pass_on_transitions {
    ($field:tt fn transitioned $($rest:tt)*) => {};
    ($field:tt $other:tt $($rest:tt)*) => {
        $crate::__pass_on_transitions!($field $($rest)*);
    };
    ($field:tt) => {
        fn transitioned(&mut self, transition: &$crate::__kareta::Transition<'_>) {
            $crate::__kareta::Host::transitioned(&mut self.$field, transition);
        }
    };
}

#[test]
fn a_games_own_transitioned_takes_the_place_of_the_generated_one() {
    struct Game(Macroquad, Vec<String>);

    impl_host!(Game, 0, {
        fn purchased(&self, _product: &str) -> bool {
            true
        }

        fn transitioned(&mut self, transition: &kareta::Transition<'_>) {
            self.1.push(transition.to.into());
        }
    });
    kareta::machine! {
        struct Lamp;
        st = "off" {}
    }

    let mut game = Game(Macroquad::new(), Vec::new());
    kareta::Actor::new(Lamp).tick(std::time::Duration::ZERO, &mut game).unwrap();
    assert_eq!(game.1, ["off"]);
}
