//! The gallery's colours, as `0xRRGGBBAA`: a town at dusk. The art uses the same ones.

pub const NIGHT: u32 = 0x14152bff;
pub const PANEL: u32 = 0x1d1f3bff;
/// What an exhibit is drawn on.
pub const DUSK: u32 = 0x272a52ff;
pub const SLATE: u32 = 0x3b3f73ff;
pub const HAZE: u32 = 0x5c619cff;
pub const MIST: u32 = 0xa3a8d6ff;
pub const CREAM: u32 = 0xfff4e0ff;
pub const GOLD: u32 = 0xffcb5cff;
pub const ORANGE: u32 = 0xff9447ff;
pub const CORAL: u32 = 0xf7626bff;
pub const MINT: u32 = 0x5fdba7ff;
pub const SKY: u32 = 0x6cc3ffff;
pub const LILAC: u32 = 0xb79bffff;
pub const WOOD: u32 = 0xa8623fff;

/// The same colour with an opacity from 0 to 1.
#[must_use]
pub fn faded(colour: u32, alpha: f32) -> u32 {
    colour & !0xff | u32::from((alpha * 255.0) as u8)
}
