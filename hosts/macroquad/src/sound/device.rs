//! The system's sound device.

use quad_snd::{AudioContext, PlaySoundParams, Playback, Sound};
use std::ops::RangeInclusive;

/// The sample rates that every browser takes, or the one that quad-snd's own mixer runs at.
const RATES: RangeInclusive<u32> = if cfg!(target_arch = "wasm32") { 8000..=96_000 } else { 44_100..=44_100 };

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
        let (wav, seconds) = super::decode::to_wav(bytes, RATES)?;
        Ok((Clip(CONTEXT.with(|context| Sound::load(context, &wav))), seconds))
    }

    #[cfg(target_arch = "wasm32")]
    fn is_decoded(&self, clip: &Clip) -> bool {
        clip.0.is_loaded()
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
