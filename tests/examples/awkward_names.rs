//! Writes diagrams whose names could pass for DOT, Mermaid, Markdown or HTML, for `.ci/diagrams`.

use kareta::{graph::Diagram, machine};
use std::{env, error::Error, fs, path::PathBuf};

machine! {
    /// Every state has an edge, so that every name is in the transition table.
    pub struct Awkward { level: u32 = 0 }
    start "日本語";

    st = "say \"hi\"" { click { go="a --> b" } }
    st = "a --> b" { click { go="[*]" } }
    st = "[*]" { click { go="{x} [y](z) [[fork]]" } }
    st = "{x} [y](z) [[fork]]" {
        history;
        click { go="{x} [y](z) [[fork]]" }
        press { go="тыква" }
        st = "тыква" { click { go="مرحبا" } }
        st = "مرحبا" {
            release { go="{x} [y](z) [[fork]]" }
            st = "日本語" { click { go="<b>bold</b> <script>alert(1)</script>" } }
        }
    }
    st = "<b>bold</b> <script>alert(1)</script>" { click { go="&lt; & #35; &#36;" } }
    st = "&lt; & #35; &#36;" { click { go="back\\slash \\N \\" } }
    st = "back\\slash \\N \\" { click { go="two\nlines\0" } }
    st = "two\nlines\0" { click { go="turn direction LR" } }
    st = "turn direction LR" { click { go="**a** _b_ `c` | ~~d~~ $$e$$" } }
    st = "**a** _b_ `c` | ~~d~~ $$e$$" { click { go="%%{init: {}}%% <<choice>>" } }
    st = "%%{init: {}}%% <<choice>>" { click { go="1. style x:#f00; fa:fa-car" } }
    st = "1. style x:#f00; fa:fa-car" { click { go="" } }
    st = "" { click { go="https://example.org it's -- 🎃..." } }
    st = "https://example.org it's -- 🎃..." { click { go="end note" } }
    st = "end note" {
        if    { obj="\"q\" --> <i>" st="]; x -> y" }
        click { if=0 go="end note" }
        press { when=(self.level < 1 || "\"}" == "*/") go="end note" }
        set   { obj="\"q\" --> <i>" st="]; x -> y" }
    }
}

machine! {
    /// It reaches into the other one.
    pub struct Meddler;
    st = "idle" {
        set { obj="<u>\"it\"</u>" st="مرحبا" }
        set { obj="<u>\"it\"</u>" par="x" val=1 }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args().nth(1).ok_or("usage: awkward_names FOLDER")?);
    let both = Diagram::new().machine(Meddler::GRAPH).object("<u>\"it\"</u>", Awkward::GRAPH);
    fs::write(folder.join("one.dot"), Awkward::GRAPH.to_dot())?;
    fs::write(folder.join("one.mmd"), Awkward::GRAPH.to_mermaid())?;
    fs::write(folder.join("both.dot"), both.to_dot())?;
    fs::write(folder.join("both.mmd"), both.to_mermaid())?;
    Ok(())
}
