//! Fonts, shaping and ransom text.
