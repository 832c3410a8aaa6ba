//! XLSX values as their number formats show them.
//!
//! `ssfmt` applies a format. It gets some rare ones wrong and panics on a few senseless ones, so it is
//! given only the kinds that it is known to get right. Any other leaves the plain value, with a note.

use std::borrow::Cow;
use std::collections::HashMap;

use ssfmt::ast::{DatePart, FormatPart, FormatType, FractionDenom};
use ssfmt::date_serial::date_to_serial;
use ssfmt::{DateSystem, FormatOptions, NumberFormat, Section};

use super::sheets::Content;

/// Excel's own limits are 255 characters, and about 250 formats.
const MAX_CHARACTERS: usize = 255;
const MAX_FORMATS: usize = 1_000;
/// The time for each cell grows with the square of this.
const MAX_PARTS: usize = 40;
/// The serial numbers of the days up to the end of the year 9999.
const DAYS: std::ops::RangeInclusive<f64> = 0.0..=2_958_465.0;

/// The number formats of a workbook.
pub(super) struct Formats {
    by_id: HashMap<u32, Format>,
    /// How many of them the file itself has defined.
    defined: usize,
    /// The id of the format of each cell style.
    styles: Vec<u32>,
    options: FormatOptions,
}

enum Format {
    General,
    /// `;;;`, the usual way to hide a cell.
    Invisible,
    /// The short date of whichever country the file is opened in.
    RegionalDate,
    Code(NumberFormat),
    Unsupported {
        is_date: bool,
    },
}

impl Formats {
    pub(super) fn new(dates_from_1904: bool) -> Self {
        let mut by_id = HashMap::new();
        for id in 0..=58 {
            let format = match id {
                14 | 22 => Format::RegionalDate,
                // ssfmt's table lacks the colon.
                47 => Format::new("mm:ss.0"),
                // East Asian dates, which differ from country to country.
                27..=36 | 50..=58 => Format::Unsupported { is_date: true },
                _ => {
                    ssfmt::format_code_from_id(id).map_or(Format::Unsupported { is_date: false }, Format::new)
                }
            };
            by_id.insert(id, format);
        }
        let date_system = if dates_from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
        let options = FormatOptions { date_system, ..FormatOptions::default() };
        Self { by_id, defined: 0, styles: Vec::new(), options }
    }

    pub(super) fn define(&mut self, id: u32, code: &str) {
        if self.defined < MAX_FORMATS {
            self.defined += 1;
            self.by_id.insert(id, Format::new(code));
        }
    }

    pub(super) fn add_style(&mut self, format_id: u32) {
        self.styles.push(format_id);
    }

    fn of_style(&self, style: usize) -> &Format {
        let id = self.styles.get(style).unwrap_or(&0);
        self.by_id.get(id).unwrap_or(&Format::Unsupported { is_date: false })
    }

    pub(super) fn text<'a>(&self, text: Cow<'a, str>, style: usize) -> Content<'a> {
        match self.of_style(style) {
            Format::Invisible => Content::EMPTY,
            Format::Code(code) if !text.is_empty() && code.sections().iter().any(adds_to_text) => {
                Content::Unformatted(text)
            }
            _ => Content::Text(text),
        }
    }

    pub(super) fn number(&self, stored: &str, style: usize) -> Content<'static> {
        match stored.parse::<f64>() {
            Ok(value) if value.is_finite() => self.apply(self.of_style(style), value),
            _ => Content::Text(stored.to_owned().into()),
        }
    }

    /// A date that is stored as `2027-03-14T09:30:00`, as in Strict XLSX.
    pub(super) fn iso_date(&self, stored: &str, style: usize) -> Content<'static> {
        match (serial(stored, self.options.date_system), self.of_style(style)) {
            (None, _) | (_, Format::General) => Content::Unformatted(stored.to_owned().into()),
            (Some(days), format) => self.apply(format, days),
        }
    }

    fn apply(&self, format: &Format, value: f64) -> Content<'static> {
        let is_date = match format {
            Format::General => return Content::Text(plain_number(value).into()),
            Format::Invisible => return Content::EMPTY,
            Format::RegionalDate if DAYS.contains(&value) => {
                return Content::RegionalDate(self.plain_date(value));
            }
            Format::RegionalDate => true,
            Format::Code(code) => match shown(code, value, &self.options) {
                Some(text) => return Content::Text(text.into()),
                None => code.is_date_format(),
            },
            Format::Unsupported { is_date } => *is_date,
        };
        let is_day = is_date && DAYS.contains(&value);
        let text = if is_day { self.plain_date(value) } else { plain_number(value) };
        Content::Unformatted(text.into())
    }

    fn plain_date(&self, days: f64) -> String {
        let code = match days {
            ..1.0 => "h:mm:ss",
            _ if days.fract() == 0.0 => "yyyy-mm-dd",
            _ => "yyyy-mm-dd h:mm:ss",
        };
        let text = ssfmt::format(days, code, &self.options).unwrap_or_else(|_| plain_number(days));
        text.strip_suffix(":00").unwrap_or(&text).into()
    }
}

impl Format {
    fn new(code: &str) -> Self {
        if code.chars().count() > MAX_CHARACTERS {
            return Self::Unsupported { is_date: false };
        }
        let lower = code.trim().to_ascii_lowercase();
        // A language or a colour before `General` changes no digit.
        let bare = match lower.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            Some((tag, rest)) if tag.starts_with("$-") || tag.chars().all(char::is_alphabetic) => rest,
            _ => &lower,
        };
        if matches!(bare, "general" | "general;@") || matches!(&*lower, "" | "@") {
            return Self::General;
        }
        if lower == ";;;" {
            return Self::Invisible;
        }
        // ssfmt drops the number from `"No. "General`, and panics on `]General`.
        if lower.contains("general") {
            return Self::Unsupported { is_date: false };
        }
        match NumberFormat::parse(code) {
            Ok(format) if format.sections().iter().all(|section| is_supported(section, &lower)) => {
                Self::Code(format)
            }
            parsed => Self::Unsupported { is_date: parsed.is_ok_and(|format| format.is_date_format()) },
        }
    }
}

fn is_supported(section: &Section, code: &str) -> bool {
    // The codes for other numerals, and for a Japanese weekday.
    let is_east_asian = ["[dbnum", "[natnum", "aaa"].iter().any(|mark| code.contains(mark));
    if is_east_asian || section.parts.len() > MAX_PARTS {
        false
    } else if section.has_date_parts() {
        is_supported_date(section, code)
    } else {
        is_supported_number(&section.parts)
    }
}

/// Gregorian dates, with any names of months and days in English.
fn is_supported_date(section: &Section, code: &str) -> bool {
    let mut has_names = false;
    let mut is_english = true;
    for part in &section.parts {
        match part {
            FormatPart::DatePart(DatePart::SubSecond(4..)) | FormatPart::Skip(_) => return false,
            FormatPart::DatePart(
                DatePart::MonthAbbr
                | DatePart::MonthFull
                | DatePart::MonthLetter
                | DatePart::DayAbbr
                | DatePart::DayFull,
            ) => has_names = true,
            // The code for a Japanese era.
            FormatPart::Literal(letter) if matches!(&**letter, "g" | "G") => return false,
            FormatPart::Locale(locale) => match locale.lcid {
                // The upper bytes choose a calendar and numerals, and the lowest ten bits a language.
                Some(id) if id & 0xfefe_0000 != 0 => return false,
                Some(id) => is_english = matches!(id & 0x3ff, 0 | 9),
                None => is_english = code.contains("[$-en") || code.contains("[$-x-sys"),
            },
            _ => {}
        }
    }
    is_english || !has_names
}

/// Not exponents, thousands as a unit, more than ten decimals, or a fraction with words beside it.
fn is_supported_number(parts: &[FormatPart]) -> bool {
    let is_digit = |part: &&FormatPart| matches!(part, FormatPart::Digit(_));
    let decimals = parts.iter().skip_while(|part| **part != FormatPart::DecimalPoint).filter(is_digit);
    let percent_signs = parts.iter().filter(|part| **part == FormatPart::Percent);
    let mut after_digits = parts.iter().rev().take_while(|part| !is_digit(part));
    if decimals.count() > 10
        || percent_signs.count() > 1
        || after_digits.any(|part| *part == FormatPart::ThousandsSeparator)
    {
        return false;
    }
    parts.iter().all(|part| match part {
        FormatPart::Scientific { .. } => false,
        FormatPart::Fraction { denominator, .. } => {
            let is_small =
                matches!(denominator, FractionDenom::UpToDigits(1..=4) | FractionDenom::Fixed(1..=10_000));
            is_small && parts.iter().all(|other| other == part || is_padding(other))
        }
        _ => true,
    })
}

/// Whether a section puts words around a cell's text, as `"Mr "@` does.
fn adds_to_text(section: &Section) -> bool {
    let is_words = |part: &FormatPart| *part != FormatPart::TextPlaceholder && !is_padding(part);
    section.has_text_placeholder() && section.parts.iter().any(is_words)
}

fn is_padding(part: &FormatPart) -> bool {
    match part {
        FormatPart::Literal(text) | FormatPart::EscapedLiteral(text) => text.trim().is_empty(),
        _ => matches!(part, FormatPart::Skip(_) | FormatPart::Fill(_)),
    }
}

/// The text of `value`, if it is within what ssfmt can do with the format.
fn shown(format: &NumberFormat, value: f64, options: &FormatOptions) -> Option<String> {
    let sections = format.sections();
    let has_fraction = sections.iter().any(|section| section.metadata.format_type == FormatType::Fraction);
    let fits = if format.is_date_format() {
        DAYS.contains(&value)
    } else {
        value.abs() < if has_fraction { 1e5 } else { 1e15 }
    };
    // Under a condition, ssfmt loses the minus sign.
    if !fits || format.has_condition() && value < 0.0 {
        return None;
    }
    // The sections are for positive numbers, negative ones and zero.
    let index = if value < 0.0 { 1 } else { 2 * usize::from(value == 0.0) };
    let section =
        sections.get(index).filter(|section| !section.has_text_placeholder()).or(sections.first())?;
    if adds_to_text(section) {
        return None;
    }
    if section.parts.is_empty() && sections.len() > 1 && !format.has_condition() {
        return Some(String::new());
    }
    // 1.005 is stored as a hair less, but a spreadsheet rounds it up.
    let is_decimal =
        value.fract() != 0.0 && !(has_fraction || format.is_date_format() || format.has_condition());
    let nudged = if is_decimal { value * (1.0 + 2.0 * f64::EPSILON) } else { value };
    let text = format.try_format(nudged, options).ok()?;
    // A negative number that rounds to zero has no sign.
    let is_zero = value < 0.0 && sections.len() == 1 && !text.contains(|digit| matches!(digit, '1'..='9'));
    let text = if is_zero { text.trim_start_matches('-') } else { &text };
    // The spaces that line up a column of fractions would part the sign from its number.
    Some(match text.strip_prefix('-') {
        Some(fraction) if has_fraction => format!("-{}", fraction.trim()),
        _ => text.trim().into(),
    })
}

/// Fifteen digits, as a spreadsheet keeps: 0.1 + 0.2 is 0.3 there.
fn plain_number(value: f64) -> String {
    format!("{value:.14e}").parse().unwrap_or(value).to_string()
}

/// The serial number of an ISO date, time, or both.
fn serial(text: &str, system: DateSystem) -> Option<f64> {
    let (date, time) = match text.trim_end_matches('Z').split_once('T') {
        Some(both) => both,
        None if text.contains(':') => ("", text),
        None => (text, ""),
    };
    let mut days = 0.0;
    if !date.is_empty() {
        let numbers: Vec<u32> =
            date.splitn(3, '-').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        let [year @ 1900..=9999, month @ 1..=12, day @ 1..=31] = numbers[..] else { return None };
        days = date_to_serial(year as i32, month, day, system);
    }
    for (number, in_a_day) in time.split_terminator(':').zip([24.0, 1_440.0, 86_400.0]) {
        days += number.parse::<f64>().ok()? / in_a_day;
    }
    DAYS.contains(&days).then_some(days)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// The text, with a `!` before it if it gets a note.
    fn read(code: &str, value: f64) -> String {
        let mut formats = Formats::new(false);
        formats.define(164, code);
        formats.add_style(164);
        match formats.number(&value.to_string(), 0) {
            Content::Text(text) => text.split_whitespace().collect::<Vec<_>>().join(" "),
            Content::Unformatted(text) => format!("!{text}"),
            _ => panic!("{code}"),
        }
    }

    const LEAP_DAY: f64 = 45_351.562_5;
    const ACCOUNTS: &str = r#"_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)"#;

    #[test]
    fn numbers_and_dates_read_as_shown() {
        for (code, value, text) in [
            ("General", 0.1 + 0.2, "0.3"),
            ("[$-409]General", 123_456_789_012.0, "123456789012"),
            ("@", 5.5, "5.5"),
            ("0%", 0.25, "25%"),
            ("0%", 0.285, "29%"),
            ("0.0%", 0.125, "12.5%"),
            ("# ?/?", 0.5, "1/2"),
            (r"#\ ??/??", 1.75, "1 3/4"),
            ("# ?/?", 0.3, "2/7"),
            ("# ?/?", 2.0, "2"),
            ("# ?/8", -0.5, "-4/8"),
            ("\"£\"#,##0.00", 5.0, "£5.00"),
            ("[$£-809]#,##0.00", 1.005, "£1.01"),
            (r"#,##0.00\ [$€-407]", -1_234.5, "-1,234.50 €"),
            (ACCOUNTS, -5.0, "$(5.00)"),
            ("#,##0", 1_037.0, "1,037"),
            ("000", 7.0, "007"),
            ("0.0", -0.04, "0.0"),
            ("0\"°C\"", -5.0, "-5°C"),
            ("0;-0;;@", 3.0, "3"),
            ("0;-0;;@", 0.0, ""),
            (";;;", 3.0, ""),
            (r"[<=9999999]###\-####;\(###\)\ ###\-####", 5_551_234.0, "555-1234"),
            ("dd.mm.yyyy", LEAP_DAY, "29.02.2024"),
            (r"[$-809]dddd\ d\ mmmm;@", LEAP_DAY, "Thursday 29 February"),
            ("[$-40C]dd/mm/yy", LEAP_DAY, "29/02/24"),
            ("h:mm AM/PM", LEAP_DAY, "1:30 PM"),
            ("[h]:mm", 1.5, "36:00"),
        ] {
            assert_eq!(read(code, value), text, "{code}");
        }
    }

    #[test]
    fn a_format_that_would_come_out_wrong_leaves_the_plain_value() {
        for (code, value, text) in [
            ("# ?/?\" cup\"", 0.5, "!0.5"),
            ("?/?", 5e9, "!5000000000"),
            ("\"No. \"General", 5.0, "!5"),
            ("\"No. \"@", 5.0, "!5"),
            ("]General", 5.0, "!5"),
            ("0,\"K\"", 1_500.0, "!1500"),
            ("0.00E+00", 99_999.0, "!99999"),
            ("0.000000000000", 0.125, "!0.125"),
            ("#,##0", 1e21, "!1000000000000000000000"),
            ("[<0]0.0;0", -5.0, "!-5"),
            ("[$-40C]d mmmm yyyy", 45_351.0, "!2024-02-29"),
            ("[$-411]ggge", LEAP_DAY, "!2024-02-29 13:30"),
            ("[$-1070000]d/m/yy", 45_351.0, "!2024-02-29"),
            (&format!("s.{}", "0".repeat(32)), 0.5, "!12:00"),
            ("aaa", 45_351.0, "!45351"),
            ("yyyy", -1.0, "!-1"),
            (&"0".repeat(256), 1.0, "!1"),
        ] {
            assert_eq!(read(code, value), text, "{code}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(5_000) })]

        #[test]
        fn any_format_gives_a_short_text(
            code in r#"([\[\]0#?/.,;%"\\_*@$ <=:\-19dmyhsebBé€İ]|0{9}|\?{5}|General|AM/PM|A/P|E\+|\[h\]|\[\$-|\[Color){0,14}"#,
            value in prop_oneof![-2.0..2.0, 0.0..4e6, prop::num::f64::NORMAL],
        ) {
            prop_assert!(read(&code, value).len() < 1_000);
        }
    }
}
