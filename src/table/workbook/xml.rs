//! Walks the elements of an XML part as it unpacks. Names are given without their prefixes.

use std::borrow::Cow;
use std::io::{BufReader, Read};
use std::str::FromStr;

use quick_xml::encoding::DecodingReader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::faults::damaged;
use crate::base::error::Result;

/// Far deeper than any spreadsheet nests. It bounds the recursion of the readers.
const MAX_DEPTH: usize = 100;

pub(super) struct Xml<'a> {
    reader: Reader<DecodingReader<BufReader<Box<dyn Read + 'a>>>>,
    buffer: Vec<u8>,
    /// How many elements are open.
    depth: usize,
}

/// The start tag of an element.
pub(super) struct Element {
    tag: BytesStart<'static>,
    depth: usize,
}

pub(super) enum Node {
    Element(Element),
    Text(String),
}

impl<'a> Xml<'a> {
    pub(super) fn new(part: impl Read + 'a) -> Self {
        let part: Box<dyn Read + 'a> = Box::new(part);
        let mut reader = Reader::from_reader(DecodingReader::new(BufReader::new(part)));
        reader.config_mut().expand_empty_elements = true;
        Self { reader, buffer: Vec::new(), depth: 0 }
    }

    /// The outermost element.
    pub(super) fn root(&mut self) -> Result<Element> {
        let document = Element { tag: BytesStart::new(""), depth: 0 };
        self.child(&document)?.ok_or_else(|| damaged("a part is empty"))
    }

    /// The next element or text directly inside `parent`. What is left of earlier children is skipped.
    pub(super) fn node(&mut self, parent: &Element) -> Result<Option<Node>> {
        while self.depth >= parent.depth {
            let is_child = self.depth == parent.depth;
            self.buffer.clear();
            let text = match self.reader.read_event_into(&mut self.buffer).map_err(damaged)? {
                Event::Start(_) if self.depth == MAX_DEPTH => return Err(damaged("it nests too deeply")),
                Event::Start(tag) => {
                    self.depth += 1;
                    if is_child {
                        return Ok(Some(Node::Element(Element { tag: tag.into_owned(), depth: self.depth })));
                    }
                    continue;
                }
                Event::End(_) => {
                    self.depth -= 1;
                    if self.depth == 0 {
                        // A part's checksum is compared only after its last byte.
                        std::io::copy(self.reader.get_mut(), &mut std::io::sink()).map_err(damaged)?;
                    }
                    continue;
                }
                Event::Eof => return Err(damaged("it stops before its end")),
                Event::Text(text) if is_child => text.xml10_content().into_owned(),
                Event::CData(text) if is_child => text.xml10_content().into_owned(),
                Event::GeneralRef(name) if is_child => {
                    unescape(&format!("&{};", &*name)).map_err(damaged)?.into_owned()
                }
                _ => continue,
            };
            return Ok(Some(Node::Text(text)));
        }
        Ok(None)
    }

    /// The next element directly inside `parent`.
    pub(super) fn child(&mut self, parent: &Element) -> Result<Option<Element>> {
        while let Some(node) = self.node(parent)? {
            if let Node::Element(element) = node {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// The next element called `name` directly inside `parent`.
    pub(super) fn child_named(&mut self, parent: &Element, name: &str) -> Result<Option<Element>> {
        while let Some(element) = self.child(parent)? {
            if element.name() == name {
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// The text directly inside `element`.
    pub(super) fn text(&mut self, element: &Element) -> Result<String> {
        let mut text = String::new();
        while let Some(node) = self.node(element)? {
            if let Node::Text(piece) = node {
                text += &piece;
            }
        }
        Ok(text)
    }
}

impl Element {
    pub(super) fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    /// The values of the attributes called `name`, under any prefix.
    pub(super) fn attributes(&self, name: &str) -> impl Iterator<Item = Cow<'_, str>> {
        let mut attributes = self.tag.attributes();
        // The search for repeated names is not needed, and a tag may have very many.
        attributes.with_checks(false);
        attributes
            .map_while(|attribute| attribute.ok())
            .filter(move |attribute| attribute.key.local_name().into_inner() == name)
            .filter_map(|attribute| attribute.normalized_value(XmlVersion::Implicit1_0).ok())
    }

    pub(super) fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        self.attributes(name).next()
    }

    pub(super) fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.attribute(name)?.trim().parse().ok()
    }

    /// Whether the attribute `name` has one of the `values`.
    pub(super) fn has(&self, name: &str, values: &[&str]) -> bool {
        self.attributes(name).any(|value| values.contains(&&*value))
    }
}
