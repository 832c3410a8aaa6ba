//! Sprite sheets of playing cards.
