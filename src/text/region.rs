//! Which region's forms of the Han characters suit a job, judged from all of its text.
//!
//! Unicode gives one code to characters that China, Japan and Korea draw differently, so fonts come
//! in regional versions, and two of them on one card look like a misprint.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use encoding_rs::{BIG5, EUC_JP, EUC_KR, GBK};
use rustc_hash::FxHashSet;
use unicode_script::{Script, UnicodeScript};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Region {
    #[default]
    China,
    Taiwan,
    Japan,
    Korea,
    HongKong,
}

/// Of regions that suit a text equally, the earlier is taken.
const REGIONS: [Region; 5] = [Region::China, Region::Taiwan, Region::Japan, Region::Korea, Region::HongKong];

impl Region {
    /// The region that a font family was drawn for, where its name tells.
    pub(super) fn of_family(family: &str) -> Option<Self> {
        match (family, family.rsplit(' ').next()?) {
            ("Microsoft YaHei", _) | (_, "SC" | "CN") => Some(Self::China),
            ("Microsoft JhengHei", _) | (_, "TC" | "TW") => Some(Self::Taiwan),
            ("Hiragino Sans" | "Yu Gothic" | "Meiryo" | "Source Han Sans", _) | (_, "JP") => {
                Some(Self::Japan)
            }
            ("Apple SD Gothic Neo" | "Malgun Gothic" | "Source Han Sans K", _) | (_, "KR") => {
                Some(Self::Korea)
            }
            (_, "HK" | "HC") => Some(Self::HongKong),
            _ => None,
        }
    }

    /// The one region that writes in `script`.
    fn of_script(script: Script) -> Option<Self> {
        match script {
            Script::Hiragana | Script::Katakana => Some(Self::Japan),
            Script::Hangul => Some(Self::Korea),
            Script::Bopomofo => Some(Self::Taiwan),
            _ => None,
        }
    }

    pub(super) fn noto_family(self) -> &'static str {
        match self {
            Self::China => "Noto Sans CJK SC",
            Self::Taiwan => "Noto Sans CJK TC",
            Self::Japan => "Noto Sans CJK JP",
            Self::Korea => "Noto Sans CJK KR",
            Self::HongKong => "Noto Sans CJK HK",
        }
    }

    /// Whether the region's own character set holds `character`.
    fn writes(self, character: char) -> bool {
        static SETS: LazyLock<[FxHashSet<char>; 5]> = LazyLock::new(|| REGIONS.map(Region::character_set));
        SETS[self as usize].contains(&character)
    }

    /// GB 2312, Big5, JIS X 0208, KS X 1001 or Big5-HKSCS, found by decoding each of its codes.
    fn character_set(self) -> FxHashSet<char> {
        let (encoding, first_bytes, lowest_second) = match self {
            Self::China => (GBK, 0xA1..=0xF7, 0xA1),
            Self::Taiwan => (BIG5, 0xA1..=0xF9, 0x40),
            Self::Japan => (EUC_JP, 0xA1..=0xFC, 0xA1),
            Self::Korea => (EUC_KR, 0xA1..=0xFD, 0xA1),
            Self::HongKong => (BIG5, 0x87..=0xFE, 0x40),
        };
        let mut codes = Vec::new();
        for first in first_bytes {
            for second in lowest_second..=0xFE {
                codes.extend([first, second]);
            }
        }
        encoding.decode_without_bom_handling(&codes).0.chars().collect()
    }
}

/// Whether fonts for `script` come in regional versions.
pub(super) fn is_cjk(script: Script) -> bool {
    script == Script::Han || Region::of_script(script).is_some()
}

/// What a job's Chinese, Japanese and Korean text asks of a font.
#[derive(Debug, Default)]
pub(super) struct CjkText {
    pub(super) region: Region,
    /// Its Han characters, and its letters of the region's own script.
    pub(super) letters: BTreeSet<char>,
}

impl CjkText {
    /// Takes the region that accounts for the most letters of `texts`, whatever their order.
    pub(super) fn survey<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut scores = [0usize; REGIONS.len()];
        let mut letters = BTreeSet::new();
        for text in texts.into_iter().filter(|text| !text.is_ascii()) {
            let own: Vec<char> = text.chars().filter(|character| is_cjk(character.script())).collect();
            // Han characters beside kana, hangul or bopomofo are in that script's language.
            let language = own.iter().find_map(|letter| Region::of_script(letter.script()));
            for letter in own {
                let known = Region::of_script(letter.script()).or(language);
                for region in REGIONS {
                    if known.map_or_else(|| region.writes(letter), |known| known == region) {
                        scores[region as usize] += 1;
                    }
                }
                letters.insert(letter);
            }
        }
        let most = REGIONS.into_iter().min_by_key(|&region| std::cmp::Reverse(scores[region as usize]));
        let region = most.unwrap_or_default();
        letters.retain(|letter| Region::of_script(letter.script()).is_none_or(|own| own == region));
        Self { region, letters }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_region_follows_the_whole_text_in_any_order() {
        for (texts, region) in [
            (&["東京", "夜に駆ける", "春夏秋冬"][..], Region::Japan),
            (&["東京", "桜坂", "渋谷駅"], Region::Japan),
            (&["中文", "你好", "さくら", "ビンゴ"], Region::Japan),
            (&["大韓民國", "사랑"], Region::Korea),
            (&["中文", "ㄅㄆㄇ"], Region::Taiwan),
            (&["臺灣", "說話", "你好"], Region::Taiwan),
            (&["我哋", "喺邊度", "你好"], Region::HongKong),
            (&["我们", "欢乐颂", "东风破", "恋の歌"], Region::China),
            (&["一二三", "Abba"], Region::China),
        ] {
            assert_eq!(CjkText::survey(texts.iter().copied()).region, region, "{texts:?}");
            assert_eq!(CjkText::survey(texts.iter().copied().rev()).region, region, "{texts:?}");
        }
    }
}
