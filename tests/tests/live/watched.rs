kareta::machine! {
    struct Fan;
    st = "on" { rot { vr=10 } }
}

kareta::machine! {
    struct Fuse;
    st = "lit" { wait { t=100 go="out" } }
    st = "out" {}
}

macro_rules! sign {
    () => {
        kareta::machine! { struct Sign; st = "up" {} }
    };
}
sign!();
