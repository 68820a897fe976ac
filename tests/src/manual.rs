//! Compiles the Rust snippets of the manual as doctests.

macro_rules! pages {
    ($($(#[$when:meta])* $name:ident: $path:literal,)*) => {$(
        $(#[$when])*
        #[doc = include_str!(concat!("../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme: "README.md",
    rollback: "docs/rollback.md",
    saves: "docs/saves.md",
    package_readme: "runtime/README.md",
    contact: "docs/contact.md",
    diagrams: "docs/diagrams.md",
    explore: "docs/explore.md",
    games: "docs/games.md",
    inspector: "docs/inspector.md",
    #[cfg(feature = "interpreted")]
    live: "docs/live.md",
    motion: "docs/motion.md",
    notation: "docs/notation.md",
    rust: "docs/rust.md",
    scenes: "docs/scenes.md",
    #[cfg(feature = "interpreted")]
    scripts: "docs/scripts.md",
    sequences: "docs/sequences.md",
    text: "docs/text.md",
    timing: "docs/timing.md",
}
