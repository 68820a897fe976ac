//! Where the save is kept: in a file, or in the browser's local storage.

use std::{error::Error, path::Path};

#[cfg(not(target_arch = "wasm32"))]
pub fn read(file: &Path) -> Option<String> {
    std::fs::read(file).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

/// By way of another file, so that a crash cannot leave half a save.
#[cfg(not(target_arch = "wasm32"))]
pub fn write(file: &Path, text: &str) -> Result<(), Box<dyn Error>> {
    let draft = file.with_added_extension("new");
    let written = std::fs::write(&draft, text).and_then(|()| std::fs::rename(&draft, file));
    Ok(written.map_err(|error| format!("{}: {error}", file.display()))?)
}

// `web/index.html` has these. They only read the program's memory.
#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code, reason = "Rust cannot check JavaScript's side")]
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn save_open() -> usize;
    safe fn save_byte(place: usize) -> u8;
    safe fn save_write(bytes: *const u8, length: usize) -> bool;
}

#[cfg(target_arch = "wasm32")]
pub fn read(_: &Path) -> Option<String> {
    let bytes = (0..save_open()).map(|place| save_byte(place)).collect();
    String::from_utf8(bytes).ok().filter(|text| !text.is_empty())
}

#[cfg(target_arch = "wasm32")]
pub fn write(_: &Path, text: &str) -> Result<(), Box<dyn Error>> {
    Ok(save_write(text.as_ptr(), text.len())
        .then_some(())
        .ok_or("the browser's storage is full or switched off")?)
}
