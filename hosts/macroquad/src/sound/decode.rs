//! Checks a sound file, and turns it into one that the device is sure to play.
//!
//! quad-snd panics on a bad file, hangs when it loops an empty one, and reads past the end of a long one that
//! it has to resample. On the web it never says that a browser refused a file, as some do Ogg Vorbis.

use std::{borrow::Cow, io::Cursor, ops::RangeInclusive};

/// A WAV file holds 4 GiB, which is a little more than this at the highest rate that a device asks for.
const LONGEST_HOURS: f64 = 3.0;

/// A WAV file at one of `rates`, and its length in seconds.
pub(super) fn to_wav(bytes: &[u8], rates: RangeInclusive<u32>) -> Result<(Cow<'_, [u8]>, f64), String> {
    let mut reader = audrey::Reader::new(Cursor::new(bytes))
        .map_err(|error| format!("it is not a whole WAV or Ogg Vorbis file ({error})"))?;
    let (channels, rate) = (reader.description().channel_count(), reader.description().sample_rate());
    if !(1..=2).contains(&channels) {
        return Err(format!("it has {channels} channels, and must be mono or stereo"));
    }
    if rate < 1000 {
        return Err(format!("its sample rate is {rate} Hz, and must be at least 1000"));
    }
    let samples: Vec<i16> =
        reader.samples().collect::<Result<_, _>>().map_err(|error| format!("it is damaged ({error})"))?;
    let seconds = samples.len() as f64 / f64::from(channels) / f64::from(rate);
    if seconds < 0.001 {
        return Err("it is empty".to_owned());
    }
    if seconds > LONGEST_HOURS * 3600.0 {
        return Err(format!("it lasts more than {LONGEST_HOURS} hours"));
    }
    if reader.format() == audrey::Format::Wav && rates.contains(&rate) {
        return Ok((bytes.into(), seconds));
    }
    let wav = resample(&samples, channels as u16, rate, rate.clamp(*rates.start(), *rates.end()));
    Ok((wav.map_err(|error| error.to_string())?.into(), seconds))
}

/// Interpolates linearly. Positions are whole numbers, since an `f32` cannot count a long sound's samples.
fn resample(samples: &[i16], channels: u16, from: u32, to: u32) -> hound::Result<Vec<u8>> {
    let sample_format = hound::SampleFormat::Int;
    let spec = hound::WavSpec { channels, sample_rate: to, bits_per_sample: 16, sample_format };
    let (channels, from, to) = (usize::from(channels), i64::from(from), i64::from(to));
    let frames = samples.len() / channels;
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec)?;
    for frame in 0..frames as i64 * to / from {
        let (before, part) = ((frame * from / to) as usize, frame * from % to);
        let after = (before + 1).min(frames - 1);
        for channel in 0..channels {
            let first = i64::from(samples[before * channels + channel]);
            let second = i64::from(samples[after * channels + channel]);
            writer.write_sample((first + (second - first) * part / to) as i16)?;
        }
    }
    writer.finalize()?;
    Ok(file.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wav(samples: &[i16], channels: u16, rate: u32) -> Vec<u8> {
        resample(samples, channels, rate, rate).unwrap()
    }

    fn converted(file: &[u8], to: u32) -> Vec<i16> {
        let reader = hound::WavReader::new(Cursor::new(to_wav(file, to..=to).unwrap().0)).unwrap();
        assert_eq!(reader.spec().sample_rate, to);
        reader.into_samples().map(Result::unwrap).collect()
    }

    #[test]
    fn each_channel_is_interpolated_by_itself() {
        let file = wav(&[0, i16::MIN, 100, i16::MAX - 1], 2, 1000);
        assert_eq!(converted(&file, 2000), [0, i16::MIN, 50, -1, 100, i16::MAX - 1, 100, i16::MAX - 1]);
        assert_eq!(converted(&wav(&[0, 10, 20, 30, 40, 50], 1, 3000), 2000), [0, 15, 30, 45]);
    }

    #[test]
    fn a_wav_at_a_rate_that_the_device_takes_is_left_as_it_is() {
        let file = wav(&[7; 500], 1, 1000);
        assert_eq!(to_wav(&file, 1000..=2000), Ok((file.as_slice().into(), 0.5)));
    }

    #[test]
    fn a_sound_of_more_than_three_hours_is_refused() {
        let file = wav(&vec![0; 3 * 3600 * 1000 + 1], 1, 1000);
        assert_eq!(to_wav(&file, 44_100..=44_100), Err("it lasts more than 3 hours".to_owned()));
    }
}
