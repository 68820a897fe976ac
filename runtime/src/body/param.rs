//! What the body's parameters have in common.

pub use crate::words::Param;

impl Param {
    /// 1 for the y of a pair, otherwise 0.
    #[inline]
    pub(crate) fn axis(self) -> usize {
        usize::from(matches!(self, Self::Y | Self::H | Self::Py | Self::Sy | Self::Vy | Self::Ay))
    }

    #[inline]
    pub(crate) fn steers_flight(self) -> bool {
        matches!(self, Self::Vx | Self::Vy | Self::Ax | Self::Ay)
    }
}
