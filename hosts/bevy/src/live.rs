//! Reloads machines as their files are saved.

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, Window};
use kareta_live::{Outcome, Reloadable, Watcher};

#[derive(Resource, Default)]
struct Live(Watcher);

pub fn watch(app: &mut App) {
    if cfg!(debug_assertions) {
        app.init_resource::<Live>().add_systems(PostUpdate, show_rejection);
    }
}

pub fn reload(world: &mut World, driver: &mut impl Reloadable) {
    let Some(mut live) = world.get_resource_mut::<Live>() else { return };
    for outcome in live.0.poll(driver) {
        match outcome {
            Outcome::Reloaded(_) => info!("{outcome}"),
            _ => warn!("{outcome}"),
        }
    }
}

/// In the title bar, since a game need not have Bevy's text or a camera that would show it.
fn show_rejection(
    live: Res<Live>,
    mut windows: Query<&mut Window, With<PrimaryWindow>>,
    mut own_title: Local<Option<String>>,
) {
    let Ok(mut window) = windows.single_mut() else { return };
    match live.0.rejections().first().map(|rejected| rejected.mistakes()[0].to_string()) {
        Some(message) if window.title != message => {
            own_title.get_or_insert(std::mem::replace(&mut window.title, message));
        }
        Some(_) => {}
        None => own_title.take().into_iter().for_each(|title| window.title = title),
    }
}
