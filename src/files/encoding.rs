//! Users' bytes as text, in the encoding that they name, that the file declares, or that is guessed.

use encoding_rs::Encoding;

use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::on_demand::seldom_used;
use crate::base::wording::quoted;

/// What is known about a text file before it is read.
#[derive(Debug, Clone, Default)]
pub(crate) struct Decoding {
    /// The encoding that the user has named. A byte order mark overrules it.
    pub(crate) named: Option<&'static Encoding>,
    /// The user's country, such as `GB`. It tips a guess towards the encodings that are used there.
    pub(crate) region: Option<String>,
}

/// A decoded file. Its lines end in `\n`.
#[derive(Debug)]
pub(crate) struct Text {
    pub(crate) text: String,
    /// A warning, if the encoding was guessed or some bytes could not be read.
    pub(crate) doubt: Option<Error>,
}

impl Decoding {
    /// `label` is a name such as `windows-1252`, `latin2` or `shift_jis`.
    pub(crate) fn new(label: Option<&str>, region: Option<String>) -> Result<Self> {
        let find = |label: &str| {
            Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
                Error::new(format!("there is no encoding {}", quoted(label)))
                    .with_hint("give a name such as utf-8, windows-1252, iso-8859-2, macintosh or shift_jis")
            })
        };
        Ok(Self { named: label.map(find).transpose()?, region })
    }

    pub(crate) fn decode(&self, bytes: &[u8]) -> Text {
        let known = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(self.named);
        let encoding = known.unwrap_or_else(|| self.guess(bytes));
        let (text, _, is_damaged) = encoding.decode(bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let name = encoding.name();
        let line_with = |wanted: fn(char) -> bool| {
            let (number, line) = (1..).zip(text.lines()).find(|(_, line)| line.contains(wanted))?;
            Some(format!("line {number} reads {}", quoted(line.trim())))
        };
        let message = if is_damaged {
            line_with(|c| c == char::REPLACEMENT_CHARACTER)
                .map(|line| format!("it is not all {name}: {line}"))
        } else if known.is_none() && encoding != encoding_rs::UTF_8 {
            let sample = line_with(|c| !c.is_ascii()).map_or_else(String::new, |line| format!(", so {line}"));
            Some(format!("guessed the encoding {name}{sample}"))
        } else {
            None
        };
        let hint = message!(
            "if that is wrong, name the encoding with {encoding}, or save the file as UTF-8",
            encoding
        );
        Text { doubt: message.map(|message| Error::new(message).with_hint(hint)), text }
    }

    /// As [`Decoding::decode`], for a file that is read beside the one whose encoding was named.
    pub(crate) fn decode_unless_utf8(&self, bytes: &[u8]) -> Text {
        if is_utf8(bytes) { Self::default().decode(bytes) } else { self.decode(bytes) }
    }

    fn guess(&self, bytes: &[u8]) -> &'static Encoding {
        // The detector knows no UTF-16, in which every space and line end has a zero byte.
        let zeros = |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
        let even = zeros(0);
        let odd = zeros(1);
        if bytes.len().is_multiple_of(2) && even.max(odd) * 64 > bytes.len() {
            return if odd > even { encoding_rs::UTF_16LE } else { encoding_rs::UTF_16BE };
        }
        if std::str::from_utf8(bytes).is_ok() {
            return encoding_rs::UTF_8;
        }
        seldom_used();
        let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(self.domain().as_deref().map(str::as_bytes), chardetng::Utf8Detection::Deny)
    }

    /// The region as the detector takes it: the last part of a web address there.
    fn domain(&self) -> Option<String> {
        let region = self.region.as_deref()?.to_ascii_lowercase();
        let is_letters = region.bytes().all(|byte| byte.is_ascii_lowercase());
        is_letters.then(|| if region == "gb" { "uk".into() } else { region })
    }
}

fn is_utf8(bytes: &[u8]) -> bool {
    !bytes.contains(&0) && std::str::from_utf8(bytes).is_ok()
}

/// Text whose encoding is of no consequence to the cards: a typed line, or a file that is only compared.
#[cfg(feature = "studio")]
pub(crate) fn decode_text(bytes: &[u8]) -> String {
    Decoding::default().decode(bytes).text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_reads_the_same_however_it_was_saved_and_only_a_guess_is_reported() {
        let utf16: Vec<u8> = "café crème\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let marked = [&[0xFF, 0xFE], &utf16[..]].concat();
        let saved: [(&[u8], bool); 5] = [
            (&utf16, true),
            (&marked, false),
            ("\u{feff}café crème\n".as_bytes(), false),
            ("café crème\n".as_bytes(), false),
            (b"caf\xE9 cr\xE8me\r", true),
        ];
        for (bytes, is_guess) in saved {
            let Text { text, doubt } = Decoding::default().decode(bytes);
            assert_eq!((text.as_str(), doubt.is_some()), ("café crème\n", is_guess));
        }
    }

    #[test]
    fn the_region_tips_a_guess_and_a_name_settles_it() {
        let read = |label, region: &str| {
            Decoding::new(label, Some(region.into())).unwrap().decode(b"cat\n\xA35 note")
        };
        let british = read(None, "GB");
        assert_eq!(british.text, "cat\n£5 note");
        assert_eq!(
            british.doubt.unwrap().message(),
            "guessed the encoding windows-1252, so line 2 reads \"£5 note\""
        );
        assert_eq!(read(None, "PL").text, "cat\nŁ5 note");
        assert!(read(None, "É.").doubt.is_some());
        let named = read(Some("Latin2"), "GB");
        assert_eq!((named.text.as_str(), named.doubt), ("cat\nŁ5 note", None));
        assert!(
            read(Some("utf-8"), "GB").doubt.unwrap().message().starts_with("it is not all UTF-8: line 2")
        );
    }
}
