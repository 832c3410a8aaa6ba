//! The sizes of playing cards.

use super::size::parse_size;
use crate::base::error::{Error, Result};
use crate::base::message::Mention;
use crate::base::wording::{quoted, suggestion};
use crate::frame::Size;

const SIZES: [(&str, Size); 4] = [
    ("poker", Size::new(180.0, 252.0)),
    ("bridge", Size::new(162.0, 252.0)),
    ("mini", Size::new(126.0, 180.0)),
    ("tarot", Size::new(198.0, 342.0)),
];

/// Reads `poker` or `63x88mm`. A named size lies on its side if `is_wide`.
pub(crate) fn card_size(typed: &str, is_wide: bool) -> Result<Size> {
    let name = typed.trim().to_lowercase();
    if let Some(&(_, size)) = SIZES.iter().find(|(known, _)| *known == name) {
        return Ok(if is_wide { size.turned() } else { size });
    }
    if name.contains(|character: char| character.is_ascii_digit()) {
        return parse_size(&name).map_err(|error| error.after(Mention::Option("size")));
    }
    let nearest = suggestion(&name, SIZES.map(|(known, _)| known));
    Err(Error::new(format!("there is no card size {}", quoted(typed)))
        .with_hint(format!("{nearest} (or give a size, such as 63x88mm)")))
}
