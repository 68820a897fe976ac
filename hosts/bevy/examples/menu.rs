//! Buttons that pop up one after another, and only then answer the pointer. The last one quits.

mod shared;

use bevy::prelude::*;
use kareta_bevy::{RealClock, StateMachine, Transitioned};

kareta::machine! {
    struct MenuButton { delay: u32 }

    st = "arriving" {
        init  { sx=0 sy=0 }
        scale { ts=1 delay=(self.delay) t=700 ease=bounce_out go="plain" }
    }
    st = "plain" {
        scale { ts=1 t=200 }
        tint  { color="#3a7" t=200 }
        over  { go="lit" }
    }
    st = "lit" {
        scale     { ts=1.1 t=200 ease=back_out }
        tint      { color="#5c9" t=200 }
        touch_out { go="plain" }
        click     { go="chosen" }
    }
    st = "chosen" {
        init { color="#fff" }
        wait { t=120 go="plain" }
    }
}

fn main() -> AppExit {
    shared::app(720, 400).add_systems(Startup, spawn).run()
}

fn spawn(mut commands: Commands) {
    commands.spawn(Camera2d);
    let centred =
        Node { align_items: AlignItems::Center, justify_content: JustifyContent::Center, ..default() };
    let column = Node {
        width: percent(100),
        height: percent(100),
        flex_direction: FlexDirection::Column,
        row_gap: px(16),
        ..centred.clone()
    };
    let menu = commands.spawn(column).id();

    for (label, delay) in [("Resume", 0), ("Options", 250), ("Credits", 500), ("Leave", 750)] {
        let node = Node { width: px(260), height: px(64), ..centred.clone() };
        let look = (node, BackgroundColor(Color::srgb_u8(51, 170, 119)), children![Text::new(label)]);
        commands.spawn((look, StateMachine::new(MenuButton { delay }), RealClock, ChildOf(menu))).observe(
            move |change: On<Transitioned>, mut exit: MessageWriter<AppExit>| {
                if change.entered::<MenuButton>() == Some(MenuButtonState::Chosen) {
                    info!("{label}");
                    exit.write_batch((label == "Leave").then_some(AppExit::Success));
                }
            },
        );
    }
}
