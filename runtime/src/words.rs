//! The notation's commands and parameters, as enums that are made from their one declaration.

kareta_macros::words!();

impl Kind {
    /// The inputs that make an object take a press.
    pub(crate) const PRESSABLE: [Self; 5] =
        [Self::Click, Self::Press, Self::Release, Self::Drag, Self::Throw];
    pub(crate) const CONTACTS: u64 = Self::Hit.bit() | Self::Part.bit();
    pub(crate) const TOUCH: u64 = Self::TouchIn.bit() | Self::TouchOut.bit();

    #[inline]
    pub(crate) const fn bit(self) -> u64 {
        1 << self as u32
    }

    #[inline]
    pub(crate) const fn is_among(self, kinds: u64) -> bool {
        self.bit() & kinds != 0
    }
}
