//! Turns the checked model into Rust.

pub fn machine(_: &crate::model::Machine) -> proc_macro2::TokenStream {
    proc_macro2::TokenStream::new()
}
