//! Texts and numbers.

use kareta::machine;
use serde::{Deserialize, Serialize};

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Label { pub text: String, size: f32, is_centred: bool }
    event Show(String);

    st = "shown" {
        draw { when=(self.is_centred) text=(self.text) size=(self.size) res="prose" }
        draw { text=(self.text) size=(self.size) res="prose" align=left }
        on   { ev=Show(text) do=(self.text = text) go="shown" }
    }
}

machine! {
    /// `total` changes at once, for the rules, and `shown` counts up to it.
    #[derive(Serialize, Deserialize)]
    pub struct Counter;
    event Add(f32);

    st = "counting" {
        var  { name="total" }
        var  { name="shown" val=total }
        draw { text="{shown}" size=15 res="prose" align=left }
        on {
            ev=Add(more)
            var   { name="total" val=(total + more) }
            tween { par=shown to=total t=500 ease=quad_out }
            scale { ds=0.3 t=90 yoyo }
        }
    }
}

impl Label {
    #[must_use]
    pub fn centred(text: &str, size: f32) -> Self {
        Self { text: text.into(), size, is_centred: true }
    }

    /// An empty one, whose lines will begin at its position.
    #[must_use]
    pub fn left(size: f32) -> Self {
        Self { text: String::new(), size, is_centred: false }
    }
}
