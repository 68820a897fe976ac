//! States nested too deep

kareta::machine! {
    struct Cart;
    st = s0 { st = s1 { st = s2 { st = s3 { st = s4 { st = s5 { st = s6 { st = s7 {
    st = s8 { st = s9 { st = s10 { st = s11 { st = s12 { st = s13 { st = s14 { st = s15 {
    st = s16 { st = s17 { st = s18 { st = s19 { st = s20 { st = s21 { st = s22 { st = s23 {
    st = s24 { st = s25 { st = s26 { st = s27 { st = s28 { st = s29 { st = s30 { st = s31 {
    st = s32 {
    }}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}
}

fn main() {}
