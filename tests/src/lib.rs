//! Helpers that the behaviour tests share.

#[cfg(doctest)]
mod manual;
