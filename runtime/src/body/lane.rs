//! Which values a motion changes.

use super::Param;
use crate::words::Kind;

/// The values that one kind of process moves together. A lane has at most one motion at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Position,
    Angle,
    Alpha,
    Scale,
}

impl Lane {
    pub(super) const ALL: [Self; 4] = [Self::Position, Self::Angle, Self::Alpha, Self::Scale];

    pub(super) fn params(self) -> &'static [Param] {
        match self {
            Self::Position => &[Param::X, Param::Y],
            Self::Angle => &[Param::Ang],
            Self::Alpha => &[Param::Al],
            Self::Scale => &[Param::Sx, Param::Sy],
        }
    }

    pub(super) fn holding(param: Param) -> Option<Self> {
        Self::ALL.into_iter().find(|lane| lane.params().contains(&param))
    }

    #[inline]
    pub fn of(kind: Kind) -> Option<Self> {
        match kind {
            Kind::Move => Some(Self::Position),
            Kind::Rot => Some(Self::Angle),
            Kind::Alpha => Some(Self::Alpha),
            Kind::Scale => Some(Self::Scale),
            _ => None,
        }
    }
}
