//! The operators and objects that a file has thousands of, formatted from whole numbers.
//!
//! pdf-writer finds the shortest digits for each `f32`, and gives strings in hex. For text that
//! differs on every page, that takes longer than all the rest.

use super::resources::Resource;

/// Part of a content stream, or of the file.
#[derive(Default)]
pub(super) struct Tokens(pub(super) Vec<u8>);

/// The nearest whole number of thousandths.
#[inline]
pub(super) fn thousandths(value: f32) -> i64 {
    (f64::from(value) * 1e3 + 0.5f64.copysign(value.into())) as i64
}

impl Tokens {
    #[inline(always)]
    pub(super) fn text(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    pub(super) fn name(&mut self, resource: Resource) -> &mut Self {
        self.0.push(b'/');
        resource.with_name(|name| self.0.extend_from_slice(name.0));
        self.text(" ")
    }

    /// A whole number, with nothing after it.
    pub(super) fn integer(&mut self, value: i64) -> &mut Self {
        if value < 0 {
            self.0.push(b'-');
        }
        self.digits(value.unsigned_abs());
        self
    }

    /// A number that is given in thousandths, and a space.
    pub(super) fn decimal(&mut self, thousandths: i64) -> &mut Self {
        if thousandths < 0 {
            self.0.push(b'-');
        }
        self.digits(thousandths.unsigned_abs() / 1_000);
        self.push_word(FRACTIONS[(thousandths.unsigned_abs() % 1_000) as usize]);
        self
    }

    #[inline]
    fn digits(&mut self, value: u64) {
        if value < 1_000 { self.push_word(WHOLE_NUMBERS[value as usize]) } else { self.many_digits(value) }
    }

    fn many_digits(&mut self, value: u64) {
        self.digits(value / 1_000);
        self.0.extend([100, 10, 1].map(|place| digit((value % 1_000) as usize, place)));
    }

    /// One store, whatever the length, and no branch on it.
    #[inline(always)]
    fn push_word(&mut self, word: Word) {
        let end = self.0.len() + usize::from(word[7]);
        self.0.extend_from_slice(&word);
        self.0.truncate(end);
    }
}

/// A few bytes, with their count in the last.
type Word = [u8; 8];

const fn digit(value: usize, place: usize) -> u8 {
    b'0' + (value / place % 10) as u8
}

static WHOLE_NUMBERS: [Word; 1_000] = {
    let mut words = [[0; 8]; 1_000];
    let mut value = 0;
    while value < 1_000 {
        let [a, b, c] = [digit(value, 100), digit(value, 10), digit(value, 1)];
        words[value] = match value {
            0..10 => [c, 0, 0, 0, 0, 0, 0, 1],
            10..100 => [b, c, 0, 0, 0, 0, 0, 2],
            _ => [a, b, c, 0, 0, 0, 0, 3],
        };
        value += 1;
    }
    words
};

/// By thousandths: the point and what follows it, and a space.
static FRACTIONS: [Word; 1_000] = {
    let mut words = [[0; 8]; 1_000];
    let mut value = 0;
    while value < 1_000 {
        words[value] = match [digit(value, 100), digit(value, 10), digit(value, 1)] {
            [b'0', b'0', b'0'] => [b' ', 0, 0, 0, 0, 0, 0, 1],
            [a, b'0', b'0'] => [b'.', a, b' ', 0, 0, 0, 0, 3],
            [a, b, b'0'] => [b'.', a, b, b' ', 0, 0, 0, 4],
            [a, b, c] => [b'.', a, b, c, b' ', 0, 0, 5],
        };
        value += 1;
    }
    words
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_reads_as_the_standard_library_writes_it() {
        for value in (-2_100..2_100).chain([999_999_999, -1_000_000_000]) {
            let mut tokens = Tokens::default();
            tokens.decimal(value).integer(value);
            assert_eq!(String::from_utf8(tokens.0).unwrap(), format!("{} {value}", value as f64 / 1e3));
        }
    }
}
