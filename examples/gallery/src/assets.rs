//! Makes the pictures from SVG sheets and the sounds from notes, so that the gallery needs no files.

use kareta_examples::exhibit::drawings;
use kareta_macroquad::{Macroquad, Sheet};
use macroquad::prelude::Image;
use resvg::{tiny_skia::Pixmap, tiny_skia::Transform, usvg};
use std::{error::Error, f32::consts::TAU, io::Cursor};

/// No picture is taller than this.
const ROW: f32 = 1024.0;
const SAMPLE_RATE: u32 = 44_100;

/// Each sound's notes, as the first and last pitch in hertz and the length in seconds.
const SOUNDS: [(&str, &[[f32; 3]]); 7] = [
    ("click", &[[900.0, 600.0, 0.05]]),
    ("pop", &[[520.0, 70.0, 0.22]]),
    ("coin", &[[988.0, 988.0, 0.07], [1319.0, 1319.0, 0.2]]),
    ("hit", &[[220.0, 110.0, 0.1]]),
    ("laser", &[[1700.0, 240.0, 0.35]]),
    ("win", &[[523.0, 523.0, 0.1], [659.0, 659.0, 0.1], [784.0, 784.0, 0.1], [1047.0, 1047.0, 0.35]]),
    ("lose", &[[392.0, 392.0, 0.15], [311.0, 311.0, 0.15], [262.0, 196.0, 0.4]]),
];

/// Gives a host every picture of a sheet, with this many pixels to one of the sheet's.
pub fn add_pictures(host: &mut Macroquad, sheet: &str, density: f32) -> Result<(), Box<dyn Error>> {
    // Symbols show only where they are used: one under another, so that the sheet is parsed once.
    let drawings = drawings(sheet);
    let mut document = sheet.trim_end().trim_end_matches("</svg>").to_owned();
    for (row, drawing) in drawings.iter().enumerate() {
        let (size, y) = (drawing.picture.size, row as f32 * ROW);
        let (name, width, height) = (&drawing.name, size.x * drawing.picture.frames as f32, size.y);
        document += &format!(r##"<use href="#{name}" y="{y}" width="{width}" height="{height}"/>"##);
    }
    let tree =
        usvg::Tree::from_str(&(document + "</svg>"), &usvg::Options::default(), &usvg::Resolvers::default())?;
    for (row, drawing) in drawings.iter().enumerate() {
        let (frames, frame) = (drawing.picture.frames as u16, (drawing.picture.size * density).ceil());
        let (width, height, scale) = (frame.x as u16 * frames, frame.y as u16, frame / drawing.picture.size);
        let mut pixmap = Pixmap::new(width.into(), height.into()).ok_or("a symbol has no size")?;
        let onto_row = Transform::from_scale(scale.x, scale.y).pre_translate(0.0, row as f32 * -ROW);
        resvg::render(&tree, onto_row, &mut pixmap.as_mut());
        let image = Image { bytes: pixmap.take_demultiplied(), width, height };
        host.add_image(&drawing.name, image, Sheet::grid(frames, 1).density(density))?;
    }
    Ok(())
}

/// Gives a host every sound.
pub fn add_sounds(host: &mut Macroquad) -> Result<(), Box<dyn Error>> {
    for (name, notes) in SOUNDS {
        host.add_sound(name, &wav(notes)?)?;
    }
    Ok(())
}

fn wav(notes: &[[f32; 3]]) -> hound::Result<Vec<u8>> {
    let sample_format = hound::SampleFormat::Int;
    let spec = hound::WavSpec { channels: 1, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec)?;
    for &[first, last, length] in notes {
        for sample in 0..(length * SAMPLE_RATE as f32) as u32 {
            let time = sample as f32 / SAMPLE_RATE as f32;
            let phase = TAU * time * (first + (last - first) * time / length / 2.0);
            let loudness = (time / 0.003).min(1.0) * (1.0 - time / length).powi(2);
            writer.write_sample(((phase.sin() + 0.25 * (3.0 * phase).sin()) * loudness * 9000.0) as i16)?;
        }
    }
    writer.finalize()?;
    Ok(file.into_inner())
}

#[test]
fn every_sheet_is_drawn_at_its_own_size_and_every_sound_that_is_played_exists() {
    use kareta::Host;
    for entry in kareta_examples::entries() {
        let mut host = Macroquad::new();
        add_pictures(&mut host, entry.art, 1.0).unwrap();
        for drawing in drawings(entry.art) {
            assert_eq!(host.picture(&drawing.name), Some(drawing.picture), "{}", drawing.name);
        }
        for sound in entry.source.split("snd=\"").skip(1).filter_map(|rest| rest.split('"').next()) {
            assert!(SOUNDS.iter().any(|(name, _)| *name == sound), "{} plays {sound}", entry.name);
        }
    }
}
