//! Shorter wordings of entries, which still tell each from all the others.

use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;

use crate::bingo::deck::entry::Entry;

const ELLIPSIS: &str = "…";
/// What marks the end of a song's title as being about its release, and not its name.
const RELEASE_WORDS: [&str; 26] = [
    "remaster",
    "remastered",
    "remasterizado",
    "version",
    "edit",
    "mix",
    "remix",
    "mono",
    "stereo",
    "live",
    "acoustic",
    "single",
    "feat",
    "ft",
    "featuring",
    "with",
    "from",
    "soundtrack",
    "deluxe",
    "bonus",
    "anniversary",
    "recorded",
    "demo",
    "explicit",
    "edition",
    "instrumental",
];

/// Each song's title without what follows it about its release, unless two songs would then be alike.
pub(super) fn bare_titles(entries: &[Entry]) -> Vec<Option<&str>> {
    let key = |entry: &Entry, title: &str| (title.to_lowercase(), entry.detail.clone());
    let bare: Vec<&str> = entries.iter().map(|entry| bare_title(&entry.text)).collect();
    let mut uses: FxHashMap<_, usize> = FxHashMap::default();
    for (entry, title) in entries.iter().zip(&bare) {
        *uses.entry(key(entry, title)).or_default() += 1;
    }
    let kept = |(entry, title): (&Entry, _)| {
        Some(title).filter(|&title| title != entry.text && uses[&key(entry, title)] == 1)
    };
    entries.iter().zip(bare).map(kept).collect()
}

fn bare_title(mut title: &str) -> &str {
    loop {
        let start = match title.chars().last() {
            Some(')') => title.rfind(" ("),
            Some(']') => title.rfind(" ["),
            _ => None,
        };
        let dash = [" - ", " – ", " — "].into_iter().filter_map(|dash| title.rfind(dash)).max();
        let is_about_release = |&at: &usize| {
            let end = title[at..].to_lowercase();
            at > 0 && end.split(|sign: char| !sign.is_alphabetic()).any(|word| RELEASE_WORDS.contains(&word))
        };
        // In "Artist - Live Forever" the end is the song. A release names a year, or ends in one of the words.
        let is_no_title = |&at: &usize| {
            let end = title[at..].to_lowercase();
            let last = end.trim_end_matches(|sign: char| !sign.is_alphabetic()).rsplit([' ', '(']).next();
            end.contains("remaster")
                || end.contains(" live at ")
                || end.contains(" from \"")
                || last.is_some_and(|word| RELEASE_WORDS.contains(&word))
        };
        match start.filter(is_about_release).or(dash.filter(is_about_release).filter(is_no_title)) {
            Some(at) => title = title[..at].trim_end(),
            None => return title,
        }
    }
}

/// For each of `texts`, how many graphemes it shares with the other that starts most like it.
pub(super) fn shared_starts(texts: &[&str]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..texts.len()).collect();
    order.sort_by_key(|&index| texts[index]);
    let mut shared = vec![0; texts.len()];
    for pair in order.windows(2).filter(|pair| texts[pair[0]] != texts[pair[1]]) {
        let both = texts[pair[0]].graphemes(true).zip(texts[pair[1]].graphemes(true));
        let count = both.take_while(|(one, other)| one == other).count();
        for &index in pair.iter() {
            shared[index] = shared[index].max(count);
        }
    }
    shared
}

/// `text` in about `most` graphemes, which show where it differs after the `shared` ones.
pub(super) fn shortened(text: &str, most: usize, shared: usize) -> String {
    let graphemes: Vec<&str> = text.graphemes(true).collect();
    if graphemes.len() <= most {
        return text.into();
    }
    let is_space = |at: usize| graphemes[at] == " ";
    // It ends with a whole word, unless that loses much, or what must be shown.
    let piece = |from: usize, to: usize, needed: usize| {
        let to = to.min(graphemes.len());
        let whole =
            (to.saturating_sub(8).max(needed + 1)..=to).rfind(|&at| at == graphemes.len() || is_space(at));
        let end = whole.unwrap_or(to);
        let words = graphemes[from..end].concat();
        if end == graphemes.len() {
            words
        } else {
            words.trim_end_matches([' ', ',', ';', ':', '(', '-']).to_owned() + ELLIPSIS
        }
    };
    if shared + 2 < most {
        return piece(0, most, shared.max(most / 2));
    }
    let differs = shared.min(graphemes.len() - 1);
    let tail = most.div_ceil(2);
    let earliest = differs.saturating_sub(tail / 2).min(graphemes.len() - tail);
    let start = (earliest..differs).find(|&at| is_space(at)).map_or(earliest, |space| space + 1);
    format!("{} {}", piece(0, (most - tail).max(1), most / 4), piece(start, start + tail, differs))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_about_a_release_is_dropped_and_only_if_songs_still_differ() {
        for (title, bare) in [
            ("Tide - Remastered 2012", "Tide"),
            ("Tide (feat. Moss) - Radio Edit", "Tide"),
            ("Tide [Live at the Mill]", "Tide"),
            ("Tide (Out Again)", "Tide (Out Again)"),
            ("The Owls - Live Again", "The Owls - Live Again"),
        ] {
            assert_eq!(bare_title(title), bare);
        }
        let entries = ["Tide - Live", "Tide - 2011 Remaster", "Reed - Live"];
        let entries = entries.map(|text| Entry { text: text.into(), ..Entry::default() });
        assert_eq!(bare_titles(&entries), [None, None, Some("Reed")]);
    }

    #[test]
    fn texts_that_start_alike_show_where_they_differ() {
        let texts =
            ["north", "south"].map(|end| format!("The long and winding path that leads to the {end} gate"));
        let shared = shared_starts(&[&texts[0], &texts[1], "Another"]);
        assert_eq!(shared, [44, 44, 0]);
        assert_eq!(shortened(&texts[0], 26, 0), "The long and winding path…");
        assert_eq!(shortened(&texts[1], 26, shared[1]), "The long and… the south…");
    }
}
