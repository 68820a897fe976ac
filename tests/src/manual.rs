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
    package_readme: "runtime/README.md",
    contact: "docs/contact.md",
    diagrams: "docs/diagrams.md",
    explore: "docs/explore.md",
    faults: "docs/faults.md",
    hosts: "docs/hosts.md",
    inspector: "docs/inspector.md",
    #[cfg(feature = "interpreted")]
    live: "docs/live.md",
    machines: "docs/machines.md",
    motion: "docs/motion.md",
    patches: "docs/patches.md",
    pausing: "docs/pausing.md",
    pictures: "docs/pictures.md",
    pointer: "docs/pointer.md",
    recipes: "docs/recipes.md",
    rollback: "docs/rollback.md",
    rust: "docs/rust.md",
    saves: "docs/saves.md",
    scenes: "docs/scenes.md",
    #[cfg(feature = "interpreted")]
    scripts: "docs/scripts.md",
    sequences: "docs/sequences.md",
    sound: "docs/sound.md",
    text: "docs/text.md",
    timing: "docs/timing.md",
}
