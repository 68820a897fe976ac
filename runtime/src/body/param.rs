//! What the body's parameters have in common.

pub use crate::words::Param;

impl Param {
    /// 1 for the y of a pair, otherwise 0.
    #[inline]
    pub(crate) fn axis(self) -> usize {
        usize::from(matches!(self, Self::Y | Self::H | Self::Py | Self::Sy | Self::Vy | Self::Ay))
    }

    pub(crate) const COLOURS: [Self; 3] = [Self::Red, Self::Green, Self::Blue];

    /// Whether a write to it matters beyond the object's own body.
    #[inline]
    pub(crate) fn affects_scene(self) -> bool {
        matches!(self, Self::Visible | Self::Block | Self::Rate)
    }

    #[inline]
    pub(crate) fn steers_flight(self) -> bool {
        matches!(self, Self::Vx | Self::Vy | Self::Ax | Self::Ay)
    }
}
