//! Each object's random stream. Everything derives from `Rng::u64`, the one method that a test pins.

use fastrand::Rng;

/// A generator's state.
#[derive(Clone, Copy, Debug)]
pub struct Stream(pub u64);

impl Stream {
    /// The stream of the object at `place` in spawn order.
    pub fn new(seed: u64, place: u64) -> Self {
        // Scrambled twice, so that neither near seeds nor near places give overlapping streams.
        Self(Self(Self(seed).bits() ^ place).bits())
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        let mut rng = Rng::with_seed(self.0);
        let bits = rng.u64(..);
        self.0 = rng.get_seed();
        bits
    }

    /// From 0 up to but excluding 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// From 0 up to but excluding `bound`.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::Stream;

    /// Replays depend on this stream, so it is restated here from wyrand's definition.
    #[test]
    fn the_stream_is_wyrand() {
        let (mut stream, mut state) = (Stream(7), 7u64);
        for _ in 0..100 {
            state = state.wrapping_add(0x2d35_8dcc_aa6c_78a5);
            let product = u128::from(state) * u128::from(state ^ 0x8bb8_4b93_962e_acc9);
            assert_eq!(stream.bits(), product as u64 ^ (product >> 64) as u64);
        }
    }
}
