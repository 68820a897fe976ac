//! The box that dialogue appears in.

use super::Label;
use crate::{VIEW, art};
use kareta::{Cx, Host, ObjectId, Stage, machine};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

machine! {
    #[derive(Serialize, Deserialize)]
    pub struct Speech {
        /// Each with its speaker.
        pub pages: VecDeque<(String, String)> = VecDeque::new(),
        typed: usize,
    }
    obj "words": Label;
    /// Each line that begins with a name and a colon is a new page.
    event Say(String);
    event Next;

    st = "closed" {
        init { visible=false block=true w=(VIEW.x) h=(VIEW.y) }
        on   { ev=Say(text) do=(self.pages = pages(&text)) go="open" }
    }
    st = "open" {
        init  { visible=true }
        move  { dy=-12 t=160 ease=quad_out from }
        click { set { ev=Next } }
        on    { ev=Say(text) do=(self.pages.extend(pages(&text))) }

        st = "turning" {
            call { when=(self.pages.is_empty()) go="closed" }
            call { do=(self.typed = 0; self.show_speaker(cx)) play { snd="chirp" } go="typing" }
        }
        st = "typing" {
            set  { id=show obj="./words" ev=Show(self.typed_words()) }
            wait { t=30 do=(self.typed += 2) set=show loop=(self.words().len() / 2) go="reading" }
            on   { ev=Next go="reading" }
        }
        st = "reading" {
            set  { obj="./words" ev=Show(self.words().into()) }
            set  { obj="./more" par="visible" val=1 }
            exit { set { obj="./more" par="visible" val=0 } }
            on   { ev=Next do=(self.pages.pop_front();) go="turning" }
        }
    }
}

/// How many letters fit on a line.
const LINE: usize = 58;

fn pages(text: &str) -> VecDeque<(String, String)> {
    let mut pages = VecDeque::<(String, String)>::new();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let heading = line.split_once(": ").filter(|(name, _)| art::size(&name.to_lowercase()).is_some());
        if heading.is_some() || pages.is_empty() {
            pages.push_back((heading.map_or("", |it| it.0).into(), String::new()));
        }
        let Some((_, page)) = pages.back_mut() else { continue };
        for word in heading.map_or(line, |it| it.1).split_whitespace() {
            let used = page.lines().next_back().map_or(0, |line| line.chars().count());
            page.extend((used > 0).then_some(if used + word.chars().count() < LINE { ' ' } else { '\n' }));
            page.push_str(word);
        }
    }
    pages
}

impl Speech {
    pub(super) fn add<H: Host>(stage: &mut Stage<H>, hud: ObjectId) {
        let speech = stage.spawn(Self::default()).name("speech").parent(hud).id();
        stage.spawn_prop("panel").parent(speech).picture("panel").at(0.0, -94.0);
        stage.spawn_prop("more").parent(speech).picture("more").at(262.0, -66.0).with_param("visible", 0.0);
        let speaker = stage.spawn(Label::left(13.0)).name("speaker").parent(speech).at(-196.0, -121.0);
        speaker.with_param("green", 0.82).with_param("blue", 0.4);
        stage.spawn(Label::left(15.0)).name("words").parent(speech).at(-196.0, -87.0);
    }

    fn words(&self) -> &str {
        self.pages.front().map_or("", |page| &page.1)
    }

    /// The rest is blank, since a text is centred on its lines and would move up as they come.
    fn typed_words(&self) -> String {
        let shown = |(place, letter)| if place < self.typed || letter == '\n' { letter } else { ' ' };
        self.words().chars().enumerate().map(shown).collect()
    }

    fn show_speaker(&self, cx: &mut Cx<impl Host>) {
        let (speech, name) = (cx.id(), self.pages.front().map_or("", |page| &page.0));
        cx.signal_with("./speaker", "Show", name);
        cx.despawn("./portrait");
        if let Some(size) = art::size(&name.to_lowercase()).map(|size| size * 58.0 / size.max_element()) {
            let portrait = cx.spawn_prop("portrait").parent(speech).picture(name.to_lowercase());
            portrait.at(-240.0, -94.0).size(size.x, size.y);
        }
    }
}
