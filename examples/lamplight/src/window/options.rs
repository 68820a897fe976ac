//! The command line.

use std::{path::PathBuf, process::exit};

const USAGE: &str = "usage: cargo run -p lamplight [--features sound] [-- OPTIONS]

  --save FILE      where the game is saved; by default .lamplight.json in your home folder
  --assets FOLDER  plays the rooms and scripts of this folder, in place of those that are built in
  --check          reads them, says what is wrong or what there is, and opens no window
  --trace          prints each transition";

pub struct Options {
    pub save: PathBuf,
    pub assets: Option<PathBuf>,
    pub only_checks: bool,
    pub traces: bool,
}

impl Options {
    /// Ends the program if they make no sense.
    pub fn read() -> Self {
        let mut options = Self {
            save: std::env::home_dir().unwrap_or_default().join(".lamplight.json"),
            assets: None,
            only_checks: false,
            traces: false,
        };
        let mut words = std::env::args_os().skip(1);
        while let Some(word) = words.next() {
            let word = word.to_string_lossy();
            let mut path = || words.next().unwrap_or_else(|| refuse(&format!("{word} needs a path"))).into();
            match &*word {
                "--save" => options.save = path(),
                "--assets" => options.assets = Some(path()),
                "--check" => options.only_checks = true,
                "--trace" => options.traces = true,
                "--help" | "-h" => {
                    println!("{USAGE}");
                    exit(0);
                }
                _ => refuse(&format!("There is no option {word}")),
            }
        }
        options
    }
}

fn refuse(reason: &str) -> ! {
    eprintln!("{reason}.\n\n{USAGE}");
    exit(2);
}
