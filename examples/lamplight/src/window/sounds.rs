//! Plays `assets/sounds.txt` into WAV files.

use kareta_macroquad::Macroquad;
use std::{collections::BTreeMap, error::Error, f32::consts::TAU, io::Cursor};

const SCORE: &str = include_str!("../../assets/sounds.txt");
const RATE: f32 = 22_050.0;

/// Takes a pitch in hertz, the seconds since the note began, and how much of the note has gone.
type Instrument = fn(f32, f32, f32) -> f32;

fn instrument(name: &str) -> Option<Instrument> {
    fn tone(pitch: f32, time: f32) -> f32 {
        (TAU * pitch * time).sin()
    }
    Some(match name {
        "bell" => |pitch, time, gone| {
            (tone(pitch, time) + 0.3 * tone(2.76 * pitch, time) * (1.0 - gone)) * (1.0 - gone).powi(2)
        },
        "pluck" => {
            |pitch, time, gone| (tone(pitch, time) + 0.4 * tone(3.0 * pitch, time)) * (1.0 - gone).powi(2)
        }
        "flute" => |pitch, time, gone| {
            0.5 * (tone(pitch, time) + 0.2 * tone(2.0 * pitch, time)) * (1.0 - gone * gone)
        },
        "bass" => {
            |pitch, time, gone| 0.8 * (tone(pitch, time) + 0.4 * tone(2.0 * pitch, time)) * (1.0 - gone)
        }
        "slide" => |pitch, time, gone| 0.6 * tone(pitch * (1.0 + gone / 2.0), time) * (1.0 - gone * gone),
        "noise" => {
            |pitch, time, gone| ((4.0 * pitch * time).floor().sin() * 4375.5).fract() * (1.0 - gone).powi(2)
        }
        _ => return None,
    })
}

/// Of a note such as `A4` or `F#5`.
fn pitch(note: &str) -> Option<f32> {
    let (name, octave) = note.split_at_checked(note.len() - 1)?;
    let step = "C C# D D# E F F# G G# A A# B".split(' ').position(|known| known == name)?;
    Some(440.0 * ((step as f32 - 9.0) / 12.0 + octave.parse::<f32>().ok()? - 4.0).exp2())
}

/// Each sound's samples, by name.
fn mix(score: &str) -> Result<BTreeMap<String, Vec<f32>>, Box<dyn Error>> {
    let mut sounds = BTreeMap::<String, Vec<f32>>::new();
    for line in score.replace("\n+", " ").lines().filter(|line| !line.starts_with("//")) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [name, voice, step, steps @ ..] = &words[..] else { continue };
        let voice = instrument(voice).ok_or(format!("there is no instrument `{voice}`"))?;
        let step = (step.parse::<f32>()? * RATE / 1000.0) as usize;
        let samples = sounds.entry((*name).into()).or_default();
        samples.resize(samples.len().max(step * steps.len()), 0.0);
        for (place, note) in steps.iter().enumerate().filter(|(_, note)| !["-", "."].contains(note)) {
            let pitch = pitch(note).ok_or(format!("`{note}` is not a note"))?;
            let length = step * (1 + steps[place + 1..].iter().take_while(|next| **next == "-").count());
            for (number, sample) in samples[step * place..][..length].iter_mut().enumerate() {
                let time = number as f32 / RATE;
                *sample += (time / 0.005).min(1.0) * voice(pitch, time, number as f32 / length as f32);
            }
        }
    }
    Ok(sounds)
}

pub fn add_all(host: &mut Macroquad) -> Result<(), Box<dyn Error>> {
    let sample_format = hound::SampleFormat::Int;
    let spec = hound::WavSpec { channels: 1, sample_rate: RATE as u32, bits_per_sample: 16, sample_format };
    for (name, samples) in mix(SCORE)? {
        let mut file = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut file, spec)?;
        samples.into_iter().try_for_each(|sample| writer.write_sample((sample * 8000.0) as i16))?;
        writer.finalize()?;
        host.add_sound(&name, file.get_ref())?;
    }
    host.set_volume(kareta::SoundKind::Music, 0.5);
    Ok(())
}

#[test]
fn every_sound_that_the_rooms_and_scripts_name_is_audible_and_does_not_clip() {
    assert_eq!((pitch("A4"), pitch("A2"), pitch("H2")), (Some(440.0), Some(110.0), None));
    let sounds = mix(SCORE).unwrap();
    let rooms = lamplight::content::Content::read(lamplight::FILES).unwrap().rooms;
    let played = lamplight::FILES.iter().flat_map(|file| file.1.split("snd=\"").skip(1));
    for name in played.filter_map(|rest| rest.split('"').next()).chain(rooms.iter().map(|it| &*it.0.music)) {
        assert!(sounds.contains_key(name), "{name}");
    }
    for (name, samples) in sounds {
        let peak = samples.into_iter().map(f32::abs).fold(0.0, f32::max);
        assert!((0.3..4.0).contains(&peak), "{name}: {peak}");
    }
}
