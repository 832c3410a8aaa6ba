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
        let mut rest = thousandths.unsigned_abs() % 1_000;
        if rest > 0 {
            self.0.push(b'.');
        }
        while rest > 0 {
            self.0.push(b'0' + (rest / 100) as u8);
            rest = rest % 100 * 10;
        }
        self.text(" ")
    }

    fn digits(&mut self, mut rest: u64) {
        let start = self.0.len();
        loop {
            self.0.push(b'0' + (rest % 10) as u8);
            rest /= 10;
            if rest == 0 {
                return self.0[start..].reverse();
            }
        }
    }
}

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
