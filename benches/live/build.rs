//! Writes a source file of 50 machines, which the benchmark then edits.

use std::{env, fs, path::Path};

const MACHINE: &str = r#"
kareta::machine! {
    struct NAME { laps: u32 = 0 }
    st = "patrol" {
        init  { w=16 h=16 }
        draw  { res="guard" }
        move  { dx=100 t=1000 ease=quad_out }
        move  { dx=-100 t=1000 do=(self.laps += 1) loop=-1 }
        rot   { vr=90 }
        click { go="alert" }
    }
    st = "alert" {
        scale { tx=2 ty=2 t=200 }
        wait  { t=500 if=0 go="patrol" }
        if    { par="sx" op=">" val=1 }
    }
}
"#;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let names = || (0..50).map(|number| format!("Guard{number}"));
    let machines: String = names().map(|name| MACHINE.replace("NAME", &name)).collect();
    let spawners: String =
        names().map(|name| format!("|stage| stage.spawn({name}::default()).id().into(),")).collect();
    let source =
        format!("{machines}const SPAWNERS: [fn(&mut Stage) -> kareta::ObjectId; 50] = [{spawners}];");
    let folder = env::var_os("OUT_DIR").unwrap();
    for name in ["guards.rs", "guards.txt"] {
        fs::write(Path::new(&folder).join(name), &source).unwrap();
    }
}
