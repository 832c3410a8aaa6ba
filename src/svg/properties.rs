//! The properties of one named element, for a product that draws in that element's style.

use super::source::{Source, names};
use super::style::Styles;
use crate::base::error::Result;

impl Source {
    /// What the first element that `is_named` has for each of `properties`, and its line. Those that start
    /// with `data-` are its own attributes, and the others may be inherited.
    pub(crate) fn properties<const N: usize>(
        &self,
        is_named: impl Fn(&str) -> bool,
        properties: [&str; N],
    ) -> Result<Option<([Option<String>; N], usize)>> {
        let document = self.document()?;
        let styles = Styles::new(&document).map_err(|error| error.in_file(&self.name))?;
        let Some(node) = document.descendants().find(|&node| names(node).any(&is_named)) else {
            return Ok(None);
        };
        let value = |property: &str| match property {
            "width" | "rx" => styles.own(node, property),
            _ if property.starts_with("data-") => node.attribute(property),
            _ => styles.inherited(node, property),
        };
        Ok(Some((properties.map(|property| value(property).map(String::from)), self.line_of(node))))
    }
}
