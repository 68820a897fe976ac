kareta::machine! {
    struct Belt;
    st = "running" { drag {} move { dx=10 t=1s loop=-1 } }
}

kareta::machine! {
    struct Hatch;
    st = "shut" { wait { t=3600s go="open" } }
    st = "open" {}
}
