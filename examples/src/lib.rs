//! The scenes and games that the tour and the gallery play.
