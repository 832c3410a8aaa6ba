//! Looking up properties and references in the source, for what usvg does not keep or count.

use rustc_hash::FxHashMap;
use simplecss::{AttributeOperator, PseudoClass, StyleSheet};
use usvg::roxmltree::{Document, Node, NodeId};

use super::limits;
use super::source::tag;
use crate::base::error::{Error, Result};

pub(super) struct Styles<'a> {
    sheet: StyleSheet<'a>,
    ids: FxHashMap<&'a str, Node<'a, 'a>>,
}

/// The weight of each element that has been counted, which is zero while it is being counted.
type Weights = FxHashMap<NodeId, u64>;

impl<'a> Styles<'a> {
    pub(super) fn new(document: &'a Document<'a>) -> Result<Self> {
        let mut sheet = StyleSheet::new();
        let mut ids = FxHashMap::default();
        let mut elements = 0;
        for node in document.descendants().filter(Node::is_element) {
            elements += 1;
            if let Some(id) = node.attribute("id") {
                ids.entry(id).or_insert(node);
            }
            if tag(node) == Some("style") {
                for text in node.children().filter_map(|child| child.text()) {
                    sheet.parse_more(text);
                }
            }
        }
        limits::check_styles(sheet.rules.len(), elements)?;
        Ok(Self { sheet, ids })
    }

    /// What the element itself sets a property to.
    pub(super) fn own(&self, node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
        let declarations =
            node.attribute("style").unwrap_or_default().rsplit(';').filter_map(|it| it.split_once(':'));
        let inline = declarations.into_iter().find(|(own, _)| own.trim() == name).map(|(_, value)| value);
        let from_sheet = || {
            self.sheet.rules.iter().rev().find_map(|rule| {
                let declared = rule.declarations.iter().rfind(|declaration| declaration.name == name)?;
                rule.selector.matches(&Element(node)).then_some(declared.value)
            })
        };
        let value = inline.or_else(from_sheet).or_else(|| node.attribute(name))?;
        Some(value.trim_end_matches("!important").trim()).filter(|&value| value != "inherit")
    }

    pub(super) fn inherited(&self, node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
        node.ancestors().filter(Node::is_element).find_map(|node| self.own(node, name))
    }

    /// The element that `#id` or `url(#id)` refers to.
    pub(super) fn target(&self, reference: &str) -> Option<Node<'a, 'a>> {
        let id = reference.split_once('#')?.1.split([')', '"', '\'']).next()?;
        self.ids.get(id.trim()).copied()
    }

    /// Fails at a number that is too large, or if copies of copies would make more than `most` elements
    /// and curves, and gives the place.
    pub(super) fn check_reuse(&self, root: Node<'a, 'a>, most: u64) -> Result<(), (Node<'a, 'a>, Error)> {
        self.weight(root, 0, most, &mut Weights::default()).map(drop)
    }

    fn weight(
        &self,
        node: Node<'a, 'a>,
        depth: usize,
        most: u64,
        known: &mut Weights,
    ) -> Result<u64, (Node<'a, 'a>, Error)> {
        if let Some(&weight) = known.get(&node.id()) {
            return Ok(weight);
        }
        if depth > limits::DEEPEST {
            return Err((node, limits::too_deep()));
        }
        known.insert(node.id(), 0);
        let plain =
            node.attributes().filter(|it| it.namespace().is_none() && limits::MEASURES.contains(&it.name()));
        let styled =
            limits::MEASURES_IN_STYLES.into_iter().filter_map(|name| Some((name, self.own(node, name)?)));
        for (name, value) in plain.map(|it| (it.name(), it.value())).chain(styled) {
            limits::check_numbers(name, value).map_err(|error| (node, error))?;
        }
        let outline = node.attribute("d").or(node.attribute("points")).map_or(0, |data| data.len() / 4);
        let letters: usize =
            node.children().filter(Node::is_text).map(|text| text.text().unwrap_or("").trim().len()).sum();
        let mut weight = 1 + (outline + letters / 2) as u64;
        let effects = ["clip-path", "mask", "filter", "fill", "stroke"].map(|name| self.own(node, name));
        let references = effects.into_iter().flatten().filter(|value| value.contains("url("));
        let link = href(node).filter(|link| link.starts_with('#'));
        let targets = references.chain(link).filter_map(|reference| self.target(reference));
        for part in node.children().filter(Node::is_element).chain(targets) {
            weight = weight.saturating_add(self.weight(part, depth + 1, most, known)?);
        }
        // A marker may stand on every point of all that is inside.
        let markers = ["marker", "marker-start", "marker-mid", "marker-end"].map(|name| self.own(node, name));
        let points = weight;
        for (index, marker) in markers.into_iter().enumerate() {
            let Some(marker) = marker.and_then(|marker| self.target(marker)) else { continue };
            let is_one_end = index % 2 == 1 && !node.has_children() && link.is_none();
            let each = self.weight(marker, depth + 1, most, known)?;
            weight = weight.saturating_add(each.saturating_mul(if is_one_end { 1 } else { points }));
        }
        if weight > most {
            return Err((node, limits::too_much_reuse()));
        }
        known.insert(node.id(), weight);
        Ok(weight)
    }
}

/// What an element links to. A plain `href` comes before an `xlink:href`.
pub(super) fn href<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let links = node.attributes().filter(|attribute| attribute.name() == "href");
    links.min_by_key(|attribute| attribute.namespace().is_some()).map(|attribute| attribute.value().trim())
}

struct Element<'a>(Node<'a, 'a>);

impl simplecss::Element for Element<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
