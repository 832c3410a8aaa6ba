//! An option's typed value, with the spelling that it was given in.

use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::error::{Error, Result};

/// Text that has been read as a `T`, once. A job record keeps the spelling. A fault waits until the
/// value is used, as a later option may override this one.
#[derive(Debug, Clone)]
pub(crate) struct Parsed<T> {
    text: String,
    value: Result<T>,
}

impl<T: Clone> Parsed<T> {
    #[cfg(feature = "studio")]
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn value(&self) -> Result<T> {
        self.value.clone()
    }

    /// The value of an option that need not be given.
    pub(crate) fn optional(option: &Option<Self>) -> Result<Option<T>> {
        option.as_ref().map(Self::value).transpose()
    }
}

impl<T: FromStr<Err = Error>> From<String> for Parsed<T> {
    fn from(text: String) -> Self {
        Self { value: text.parse(), text }
    }
}

impl<T: FromStr<Err = Error>> From<&str> for Parsed<T> {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl<T> PartialEq for Parsed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl<T> Serialize for Parsed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

/// For a yes-or-no option that a job file may also set, so that its flag must be able to say no.
#[cfg(feature = "studio")]
pub(crate) trait Switch {
    /// The flag alone means yes, and `=false` after it means no.
    fn switch(self) -> Self;
}

#[cfg(feature = "studio")]
impl Switch for clap::Arg {
    fn switch(self) -> Self {
        let optional = self.num_args(0..=1).require_equals(true).default_missing_value("true");
        optional.value_name("BOOL").hide_possible_values(true)
    }
}
