//! The ways in which a list says that one of its lines is the free cell.

const NAMES: [&str; 5] = ["free space", "free square", "free cell", "free spot", "freespace"];

/// Where a line stands, which decides whether the bare word "free" is vocabulary.
#[derive(Debug, Clone, Copy)]
pub(super) struct Context {
    /// It is the first line, or the middle one of 25.
    pub(super) is_at_usual_place: bool,
    pub(super) follows_small_letters: bool,
    /// The list is laid out as a card, with the letters of its columns on top.
    pub(super) is_card: bool,
}

/// What the free cell says, if `text` is its name ("Free space") or is marked as it
/// ("Sunrise (Free Space)", "Free space: Sunrise").
pub(super) fn named_by(text: &str, context: Context) -> Option<&str> {
    let bare = |text: &str| {
        let text = text.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
        text.split(|c: char| c.is_whitespace() || c == '-' || c == '_').collect::<Vec<_>>().join(" ")
    };
    let is_name = |text: &str| NAMES.contains(&bare(text).as_str());
    if !text.as_bytes().windows(4).any(|word| word.eq_ignore_ascii_case(b"free")) {
        return None;
    }
    if is_name(text) {
        return Some(text);
    }
    if bare(text) == "free" {
        let is_shouted = text == "FREE" && (context.is_at_usual_place || context.follows_small_letters);
        return (is_shouted || context.is_card || text.len() > 4).then_some(text);
    }
    for (open, close) in [('(', ')'), ('[', ']'), ('{', '}')] {
        let last = text.strip_suffix(close).and_then(|rest| rest.rsplit_once(open));
        let first =
            text.strip_prefix(open).and_then(|rest| rest.split_once(close)).map(|(mark, name)| (name, mark));
        for (name, mark) in last.into_iter().chain(first) {
            if is_name(mark) || bare(mark) == "free" {
                return Some(name.trim());
            }
        }
    }
    for joint in [":", " - ", " – ", " — ", " = "] {
        let last = text.rsplit_once(joint);
        let first = text.split_once(joint).map(|(mark, name)| (name, mark));
        for (name, mark) in last.into_iter().chain(first) {
            if is_name(mark) || mark.trim() == "FREE" && context.follows_small_letters {
                return Some(name.trim());
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIDWAY: Context = Context { is_at_usual_place: false, follows_small_letters: true, is_card: false };

    #[test]
    fn a_marked_line_gives_its_own_words_to_the_free_cell() {
        let marked = [
            "Sunrise (Free Space)",
            "Sunrise [FREE]",
            "(free square) Sunrise",
            "Free space: Sunrise",
            "Sunrise - FREE SPACE!",
            "FREE: Sunrise",
        ];
        for text in marked {
            assert_eq!(named_by(text, MIDWAY), Some("Sunrise"), "{text}");
        }
    }

    #[test]
    fn other_uses_of_the_word_are_entries() {
        for text in
            ["free", "Free parking", "Sugar-free", "Cake (gluten free)", "No free space left", "Set: free"]
        {
            assert_eq!(named_by(text, MIDWAY), None, "{text}");
        }
        assert_eq!(named_by("FREE", Context { follows_small_letters: false, ..MIDWAY }), None);
        assert_eq!(named_by("FREE", MIDWAY), Some("FREE"));
    }
}
