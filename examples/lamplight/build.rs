//! Lists the files under `assets/`, so that the program holds them all and runs from anywhere.

use std::{env, error::Error, fmt::Write, fs, path::Path};

fn list(folder: &Path, prefix: &str, rows: &mut String) -> Result<(), Box<dyn Error>> {
    let mut entries = fs::read_dir(folder)?.collect::<Result<Vec<_>, _>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().display()));
        if path.is_dir() {
            list(&path, &format!("{name}/"), rows)?;
        } else if path.extension().is_some_and(|it| it == "kareta" || it == "txt" || it == "svg") {
            writeln!(rows, "({name:?}, include_str!({:?})),", path.display().to_string())?;
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=assets");
    let mut rows = String::new();
    list(&Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("assets"), "", &mut rows)?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("files.rs"), format!("&[{rows}]"))?)
}
