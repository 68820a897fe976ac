//! The names of the body's parameters.

macro_rules! params {
    ($($param:ident $name:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Param {
            $($param),*
        }

        impl Param {
            #[cfg(feature = "serde")]
            pub(crate) const ALL: &[Self] = &[$(Self::$param),*];

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$param => $name),*
                }
            }

            #[inline]
            pub(crate) fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$param),)*
                    _ => None,
                }
            }
        }
    };
}

params! {
    X "x" Y "y" W "w" H "h" Px "px" Py "py" Sx "sx" Sy "sy" Ang "ang" Al "al"
    V "v" Vr "vr" Vx "vx" Vy "vy" Ax "ax" Ay "ay" Solid "solid" Z "z"
}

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
