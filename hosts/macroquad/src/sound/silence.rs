//! The speaker of a build without the `sound` feature.

#[derive(Default)]
pub(crate) struct Device;

impl super::Speaker for Device {
    type Clip = ();
    type Playback = ();

    fn load(&mut self, _bytes: &[u8]) -> Result<((), f64), String> {
        Ok(((), 0.0))
    }

    fn play(&mut self, (): &(), _looped: bool, _volume: f32) {}

    fn set_volume(&mut self, (): &(), _volume: f32) {}

    fn stop(&mut self, (): ()) {}
}
