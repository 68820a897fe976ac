//! Loading from memory, which needs no window. `.ci/gallery` loads files in one.

use kareta::{Host, Picture, Pointer, Stage, machine, vec2};
use kareta_macroquad::{Macroquad, Sheet, impl_host};
use macroquad::prelude::{Image, RED};
use std::{fs, time::Duration};

fn png(width: u16, height: u16) -> Vec<u8> {
    let path = format!("{}/{width}x{height}.png", env!("CARGO_TARGET_TMPDIR"));
    Image::gen_image_color(width, height, RED).export_png(&path);
    fs::read(path).unwrap()
}

#[test]
fn pictures_and_sheets_report_the_size_of_one_frame() {
    let (mut host, file) = (Macroquad::new(), png(64, 32));
    host.add_picture("whole", &file, Sheet::SINGLE).unwrap();
    host.add_picture("coin", &file, Sheet::grid(4, 2)).unwrap();
    host.add_picture("fine", &file, Sheet::grid(2, 1).density(4.0)).unwrap();
    assert_eq!(host.picture("whole"), Some(Picture::new([64.0, 32.0], 1)));
    assert_eq!(host.picture("coin"), Some(Picture::new([16.0, 16.0], 8)));
    assert_eq!(host.picture("fine"), Some(Picture::new([8.0, 8.0], 2)));
}

#[test]
fn a_corrupt_picture_is_named_and_the_old_one_stays() {
    let (mut host, good) = (Macroquad::new(), png(8, 8));
    host.add_picture("cart", &good, Sheet::SINGLE).unwrap();
    for bad in [&good[..40], b"not a picture", b""] {
        let error = host.add_picture("cart", bad, Sheet::SINGLE).unwrap_err();
        assert!(error.to_string().starts_with("cannot load \"cart\": "), "{error}");
    }
    assert_eq!(host.picture("cart"), Some(Picture::new([8.0, 8.0], 1)));
}

#[test]
fn a_sheet_must_fit_its_image() {
    let refusal = |image, sheet| Macroquad::new().add_image("coin", image, sheet).unwrap_err().to_string();
    let image = || Image::gen_image_color(10, 4, RED);
    assert!(refusal(image(), Sheet::grid(3, 1)).ends_with("10 by 4 pixels do not divide into 3 by 1 frames"));
    assert!(refusal(image(), Sheet::grid(1, 0)).contains("1 by 0 frames"));
    assert!(refusal(image(), Sheet::SINGLE.density(0.0)).contains("density is 0"));
    assert!(refusal(Image { width: 11, ..image() }, Sheet::SINGLE).contains("160 bytes"));
}

#[cfg(feature = "sound")]
fn wav(channels: u16, samples: u32) -> Vec<u8> {
    let sample_format = hound::SampleFormat::Int;
    let spec = hound::WavSpec { channels, sample_rate: 8000, bits_per_sample: 16, sample_format };
    let mut file = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    (0..samples).for_each(|sample| writer.write_sample(sample as i16).unwrap());
    writer.finalize().unwrap();
    file.into_inner()
}

/// At 44.1 kHz it has more samples than an `f32` can count, which quad-snd's resampler does not survive.
#[cfg(feature = "sound")]
#[test]
fn a_long_sound_at_another_rate_loads() {
    assert_eq!(Macroquad::new().add_sound("song", &wav(1, 381 * 8000)), Ok(()));
}

#[cfg(feature = "sound")]
#[test]
fn a_sound_that_cannot_be_played_is_refused() {
    let refusal = |bytes: &[u8]| Macroquad::new().add_sound("pop", bytes).unwrap_err().to_string();
    assert!(refusal(b"not a sound").starts_with("cannot load \"pop\": it is not a whole WAV"));
    assert!(refusal(&wav(1, 600)[..500]).contains("damaged"));
    assert!(refusal(&wav(3, 600)).contains("3 channels"));
    assert!(refusal(&wav(1, 0)).contains("empty"));
    assert_eq!(Macroquad::new().add_sound("pop", &wav(2, 600)), Ok(()));
}

#[derive(Default)]
struct Game {
    window: Macroquad,
    score: u32,
}

impl_host!(Game, window);

machine! {
    struct Target;
    host Game;
    st = "up" { draw { res="no art yet" } click { do=(cx.host.score += 1) } }
}

#[test]
fn a_placeholder_can_be_clicked_through_a_host_of_the_games_own() {
    let (mut stage, mut game) = (Stage::new(), Game::default());
    stage.spawn(Target);
    for x in [31.0, 33.0] {
        stage.pointer(Pointer::Down(vec2(x, 0.0)));
        stage.pointer(Pointer::Up(vec2(x, 0.0)));
    }
    stage.tick(Duration::ZERO, &mut game).unwrap();
    assert_eq!(game.score, 1);
}
