//! The system's sound device.

use quad_snd::{AudioContext, PlaySoundParams, Playback, Sound};
use std::io::Cursor;

thread_local! {
    /// Its thread never ends, so all hosts share one, opened for the first sound.
    static CONTEXT: AudioContext = AudioContext::new();
}

#[derive(Default)]
pub(crate) struct Device;

pub(crate) struct Clip(Sound);

impl Drop for Clip {
    fn drop(&mut self) {
        // At the thread's end the context may be gone already, and its sounds with it.
        let _ = CONTEXT.try_with(|context| self.0.delete(context));
    }
}

impl super::Speaker for Device {
    type Clip = Clip;
    type Playback = Playback;

    fn load(&mut self, bytes: &[u8]) -> Result<(Clip, f64), String> {
        let seconds = length(bytes)?;
        Ok((Clip(CONTEXT.with(|context| Sound::load(context, bytes))), seconds))
    }

    fn play(&mut self, clip: &Clip, looped: bool, volume: f32) -> Playback {
        CONTEXT.with(|context| clip.0.play(context, PlaySoundParams { looped, volume }))
    }

    fn set_volume(&mut self, playback: &Playback, volume: f32) {
        CONTEXT.with(|context| playback.set_volume(context, volume));
    }

    fn stop(&mut self, playback: Playback) {
        CONTEXT.with(|context| playback.stop(context));
    }
}

/// Decodes the whole file first: quad-snd panics on a bad one, and hangs when it loops an empty one.
fn length(bytes: &[u8]) -> Result<f64, String> {
    let mut reader = audrey::Reader::new(Cursor::new(bytes))
        .map_err(|error| format!("it is not a whole WAV or Ogg Vorbis file ({error})"))?;
    let (channels, rate) = (reader.description().channel_count(), reader.description().sample_rate());
    if !(1..=2).contains(&channels) {
        return Err(format!("it has {channels} channels, and must be mono or stereo"));
    }
    if rate < 1000 {
        return Err(format!("its sample rate is {rate} Hz, and must be at least 1000"));
    }
    let samples = reader.samples::<f32>().try_fold(0.0, |count, sample| sample.map(|_| count + 1.0));
    let seconds =
        samples.map_err(|error| format!("it is damaged ({error})"))? / f64::from(channels) / f64::from(rate);
    if seconds < 0.001 { Err("it is empty".to_owned()) } else { Ok(seconds) }
}
