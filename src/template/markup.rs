//! The markup of a cell: `**bold**`, `*italic*`, `:icon:` and `![](picture.png)`. All else is text.

use crate::svg::Emphasis;

const LONGEST_ICON_NAME: usize = 40;
const LONGEST_PICTURE: usize = 400;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Run<'a> {
    Text(&'a str, Emphasis),
    /// By its name, and whole with its colons in case there is none.
    Icon {
        name: &'a str,
        whole: &'a str,
        emphasis: Emphasis,
    },
    /// By its file.
    Picture(&'a str),
}

enum Token<'a> {
    Run(Run<'a>),
    /// Stars, and which kinds of emphasis they have been found to start or end.
    Stars(&'a str, Emphasis),
}

/// Whether a cell is surely all plain text.
pub(super) fn is_plain(cell: &str) -> bool {
    !cell.bytes().fold(false, |any, byte| any | matches!(byte, b'*' | b':' | b'['))
}

pub(crate) fn parse(cell: &str) -> Vec<Run<'_>> {
    let mut emphasis = Emphasis::default();
    let mut runs = Vec::new();
    for token in tokens(cell) {
        match token {
            Token::Run(Run::Text(text, _)) => runs.push(Run::Text(text, emphasis)),
            Token::Run(Run::Icon { name, whole, .. }) => runs.push(Run::Icon { name, whole, emphasis }),
            Token::Run(picture) => runs.push(picture),
            Token::Stars(stars, Emphasis { bold, italic }) => {
                runs.push(Run::Text(&stars[2 * usize::from(bold) + usize::from(italic)..], emphasis));
                emphasis = Emphasis { bold: emphasis.bold != bold, italic: emphasis.italic != italic };
            }
        }
    }
    runs.retain(|run| !matches!(run, Run::Text("", _)));
    runs
}

fn tokens(cell: &str) -> Vec<Token<'_>> {
    let text = |text| Token::Run(Run::Text(text, Emphasis::default()));
    let mut tokens = Vec::new();
    // The stars that have opened bold, and those that have opened italic.
    let mut opened: [Option<usize>; 2] = [None; 2];
    let mut done = 0;
    let mut at = 0;
    while let Some(skipped) = cell[at..].find(['*', ':', '!', '\\']) {
        at += skipped;
        let rest = &cell[at..];
        let stars = rest.len() - rest.trim_start_matches('*').len();
        let (length, token) = match (stars, icon(rest).or_else(|| picture(rest))) {
            (1..=3, _) => (stars, Token::Stars(&rest[..stars], Emphasis::default())),
            (_, Some((length, run))) => (length, Token::Run(run)),
            _ if rest.starts_with("\\*") => (2, text("*")),
            _ => {
                at += stars.max(1);
                continue;
            }
        };
        tokens.extend([text(&cell[done..at]), token]);
        let sides = [cell[..at].chars().next_back(), rest[length..].chars().next()];
        pair(&mut tokens, &mut opened, sides);
        at += length;
        done = at;
    }
    tokens.push(text(&cell[done..]));
    tokens
}

/// If the last token is stars, lets them close or open emphasis, as the characters on their `sides` allow.
fn pair(tokens: &mut [Token], opened: &mut [Option<usize>; 2], sides: [Option<char>; 2]) {
    let last = tokens.len() - 1;
    let Token::Stars(stars, _) = tokens[last] else { return };
    let [ink_before, ink_after] = sides.map(|side| side.is_some_and(|side| !side.is_whitespace()));
    // The stars of 2*3*4 multiply.
    let is_in_a_word = sides.iter().all(|side| side.is_some_and(|side| side.is_ascii_alphanumeric()));
    for (kind, is_wanted) in [stars.len() >= 2, stars.len() % 2 == 1 && !is_in_a_word].into_iter().enumerate()
    {
        match opened[kind] {
            Some(first) if is_wanted && ink_before => {
                for end in [first, last] {
                    if let Token::Stars(_, emphasis) = &mut tokens[end] {
                        *[&mut emphasis.bold, &mut emphasis.italic][kind] = true;
                    }
                }
                opened[kind] = None;
            }
            _ if is_wanted && ink_after => opened[kind] = Some(last),
            _ => {}
        }
    }
}

fn icon(text: &str) -> Option<(usize, Run<'_>)> {
    let rest = text.strip_prefix(':').filter(|rest| rest.starts_with(char::is_alphabetic))?;
    let (length, _) = rest
        .char_indices()
        .take(LONGEST_ICON_NAME)
        .find(|&(_, c)| !c.is_alphanumeric() && c != '_' && c != '-')?;
    let whole = text.get(..length + 2).filter(|whole| whole.ends_with(':'))?;
    Some((whole.len(), Run::Icon { name: &rest[..length], whole, emphasis: Emphasis::default() }))
}

fn picture(text: &str) -> Option<(usize, Run<'_>)> {
    text.strip_prefix("![")?;
    let whole = &text[..text.bytes().take(LONGEST_PICTURE).position(|byte| byte == b')')?];
    let (_, file) =
        whole.split_once("](").filter(|(words, file)| !words.contains(']') && !file.trim().is_empty())?;
    Some((whole.len() + 1, Run::Picture(file.trim())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(cell: &str) -> String {
        let show = |run| match run {
            Run::Text(text, Emphasis { bold: false, italic: false }) => text.to_owned(),
            Run::Text(text, Emphasis { bold, italic }) => {
                format!("<{}{}|{text}>", "b".repeat(bold.into()), "i".repeat(italic.into()))
            }
            Run::Icon { name, .. } => format!("<icon {name}>"),
            Run::Picture(file) => format!("<file {file}>"),
        };
        parse(cell).into_iter().map(show).collect()
    }

    #[test]
    fn emphasis_and_icons_are_read() {
        assert_eq!(
            shown("**Pay** 2 :coin:, *then* ***draw***."),
            "<b|Pay> 2 <icon coin>, <i|then> <bi|draw>."
        );
        assert_eq!(shown("**a *b* c** これは*太*い"), "<b|a ><bi|b><b| c> これは<i|太>い");
        assert_eq!(shown("![a gem](art/gem 2.png)!"), "<file art/gem 2.png>!");
        assert_eq!(shown(r"\*not\* this"), "*not* this");
    }

    #[test]
    fn all_else_stays_text() {
        for cell in [
            "2*3*4",
            "5* hotel, 4* room",
            "a * b * c",
            "**open",
            "****",
            "10:30:45",
            "<b>&amp;</b> _a_ # [x](y) ![]()",
            r"C:\new",
            "é:é",
        ] {
            assert_eq!(shown(cell), cell);
        }
    }
}
