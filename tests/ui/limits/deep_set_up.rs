//! Set-up lists that start one another too deep

kareta::machine! {
    struct Cart;
    st = "idle" {
        init { init=1 break } init { init=2 break } init { init=3 break }
        init { init=4 break } init { init=5 break } init { init=6 break }
        init { init=7 break } init { init=8 break } init { init=9 break }
        init { init=10 break } init { init=11 break } init { init=12 break }
        init { init=13 break } init { init=14 break } init { init=15 break }
        init { init=16 break } init { init=17 break } init { init=18 break }
        init { init=19 break } init { init=20 break } init { init=21 break }
        init { init=22 break } init { init=23 break } init { init=24 break }
        init { init=25 break } init { init=26 break } init { init=27 break }
        init { init=28 break } init { init=29 break } init { init=30 break }
        init { init=31 break } init { init=32 break } init { init=33 break }
        init {}
    }
}

fn main() {}
