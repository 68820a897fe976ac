//! Hashes a save's postcard encoding, which is specified byte for byte, without storing it.

use super::SaveError;
use postcard::ser_flavors::Flavor;
use serde::Serialize;

struct Fnv1a(u64);

impl Flavor for Fnv1a {
    type Output = u64;

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(self.0)
    }
}

pub fn of(save: &impl Serialize) -> Result<u64, SaveError> {
    postcard::serialize_with_flavor(save, Fnv1a(0xcbf2_9ce4_8422_2325)).map_err(|_| SaveError::Unhashable)
}
