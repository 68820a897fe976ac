//! A menu's buttons, or the bag's items, for keys and pointers alike.

use super::Label;
use crate::Key;
use kareta::{Cx, Host, machine, vec2};
use serde::{Deserialize, Serialize};

machine! {
    /// It sends its parent `Pointed` and `Chosen`, each with the option's name.
    #[derive(Serialize, Deserialize)]
    pub struct Chooser { options: Vec<String>, are_items: bool, cursor: usize }
    obj "choice": Choice;
    event Down(Key);
    event Point(usize);
    event Pick(usize);

    st = "open" {
        call { do=(self.lay_out(cx)) }
        set  { ev=Point(0) }
        on   { ev=Down(Key::Left | Key::Up) set { ev=Point(self.cursor + self.options.len() - 1) } }
        on   { ev=Down(Key::Right | Key::Down) set { ev=Point(self.cursor + 1) } }
        on   { ev=Down(Key::Action | Key::Jump) set { ev=Pick(self.cursor) } }
        on   { ev=Pick(number) do=(self.tell(cx, "Chosen", number)) }
        on {
            ev=Point(number) do=(self.cursor = number % self.options.len(); self.tell(cx, "Pointed", self.cursor))
            set  { obj="./choice" ev=Cursor(self.cursor) }
            play { snd="tick" }
        }
    }
}

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Choice { number: usize }
    obj "chooser": Chooser;
    event Cursor(usize);

    st = "shown" {
        touch_in { set { obj="chooser" ev=Point(self.number) } }
        click    { set { obj="chooser" ev=Pick(self.number) } }
        on       { ev=Cursor(number) when=(number == self.number) go="lit" }
        on       { ev=Cursor(_) go="dim" }

        st = "dim" { draw { c=0 } scale { ts=1 t=100 } }
        st = "lit" { draw { c=1 } scale { ts=1.1 t=250 ease=back_out } }
    }
}

impl Chooser {
    /// Buttons with these words, one under another.
    #[must_use]
    pub fn column(options: &[&str]) -> Self {
        Self { options: options.iter().map(|&it| it.into()).collect(), are_items: false, cursor: 0 }
    }

    /// Slots with these pictures, side by side.
    #[must_use]
    pub fn row(options: Vec<String>) -> Self {
        Self { options, are_items: true, cursor: 0 }
    }

    fn lay_out(&self, cx: &mut Cx<impl Host>) {
        let (step, picture) =
            if self.are_items { (vec2(50.0, 0.0), "slot") } else { (vec2(0.0, 38.0), "button") };
        let (chooser, middle) = (cx.id(), (self.options.len() as f32 - 1.0) / 2.0);
        for (number, option) in self.options.iter().enumerate() {
            let at = step * (number as f32 - middle);
            let choice = cx.spawn(Choice { number }).name("choice").parent(chooser).picture(picture);
            let choice = choice.at(at.x, at.y).id();
            if self.are_items {
                cx.spawn_prop("icon").parent(choice).picture(option);
            } else {
                cx.spawn(Label::centred(option, 16.0)).parent(choice);
            }
        }
    }

    fn tell(&self, cx: &mut Cx<impl Host>, event: &str, number: usize) {
        if let Some((owner, option)) = cx.parent().zip(self.options.get(number)) {
            cx.signal_with(owner, event, option);
        }
    }
}
