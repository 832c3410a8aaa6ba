//! Writing text again, with its paragraphs noted and a token for each element that a field replaces.

use std::fmt::Write;

use quick_xml::escape::escape;
use usvg::roxmltree::Node;

use super::{Context, Rewriter, SHAPES};
use crate::svg::fields::Use;
use crate::svg::flow::{self, Case, Flow, LINE_END, Paragraph, Wrapping};
use crate::svg::slots::SlotKind;
use crate::svg::source::{tag, text_of};

/// The state of the text that is being written.
#[derive(Default)]
struct Writing {
    flow: Flow,
    /// Whether the last of the flow's paragraphs is still open.
    is_in_paragraph: bool,
    /// Inside an element that a field replaces, the token until it has been written, and then nothing.
    replacement: Option<String>,
    has_field: bool,
}

impl<'a> Rewriter<'a> {
    /// Writes a `text` or a `flowRoot` as a `text`, inside a mark if it has a field or wraps.
    pub(super) fn text(&mut self, node: Node<'a, 'a>, named: Option<Use>, style: &str, context: Context) {
        let (wrapping, shape) = flow::wrapping(self.styles, node);
        let mut writing = Writing { has_field: self.fields.is_in(&text_of(node)), ..Writing::default() };
        writing.flow =
            Flow { wrapping, sample_lines: 1, case: Case::of(self.styles, node), ..Flow::default() };
        if let Some(Use::Text(token)) = named {
            let starts_line =
                |child: &Node| child.has_attribute("y") || child.has_attribute("dy") || is_line(*child);
            let mut lines: Vec<_> =
                node.children().filter(starts_line).map(|child| child.attribute("y")).collect();
            lines.dedup_by(|a, b| a.is_some() && a == b);
            writing.flow.sample_lines = lines.len().max(1);
            writing.replacement = Some(token);
            writing.has_field = true;
        }
        let outer = std::mem::take(&mut self.out);
        self.open(node, "text", style, |_| true);
        self.out.push('>');
        self.text_content(node, &mut writing, context);
        let text = std::mem::replace(&mut self.out, outer) + "</text>";
        if !writing.has_field && (wrapping == Wrapping::None || text_of(node).trim().is_empty()) {
            self.out += &text;
            return;
        }
        self.open_slot(node, SlotKind::Text(writing.flow), context);
        if let Some(shape) = shape {
            _ = write!(
                self.out,
                r#"<g transform="{}">"#,
                escape(node.attribute("transform").unwrap_or_default())
            );
            let plain = "display:inline !important;fill:#000 !important;filter:none !important;clip-path:none !important";
            self.open(shape, tag(shape).filter(|name| SHAPES.contains(name)).unwrap_or("g"), plain, |name| {
                name != "id"
            });
            self.out += "/></g>";
        }
        self.out += &text;
        self.out += "</g>";
    }

    fn text_content(&mut self, node: Node<'a, 'a>, writing: &mut Writing, context: Context) {
        let wraps = writing.flow.wrapping != Wrapping::None;
        for child in node.children() {
            if child.is_text() && !matches!(tag(node), Some("flowRoot" | "flowDiv")) {
                self.words(child.text().unwrap_or_default(), node, writing);
            }
            let Some(own) = tag(child) else { continue };
            let name = match own {
                "flowPara" | "flowSpan" | "flowDiv" | "flowLine" => "tspan",
                "tspan" | "textPath" | "tref" | "a" => own,
                _ => {
                    self.report(child, context);
                    continue;
                }
            };
            self.report(child, context);
            let is_replaced = writing.replacement.is_some();
            if let Some(Use::Text(token)) = self.named(child, own, context).filter(|_| !is_replaced) {
                writing.replacement = Some(token);
                writing.has_field = true;
            }
            let is_placing = |name: &str| matches!(name, "x" | "y" | "dx" | "dy" | "rotate");
            self.open(child, name, "", |name| !wraps || !is_placing(name));
            self.out.push('>');
            self.text_content(child, writing, context);
            let ends_line = matches!(own, "flowPara" | "flowLine") || wraps && is_line(child);
            if ends_line && !is_replaced && child.next_sibling_element().is_some() {
                self.end_line(child, writing);
            }
            _ = write!(self.out, "</{name}>");
            if !is_replaced {
                writing.replacement = None;
            }
        }
        // An element that a field names may have had no words to replace.
        if writing.replacement.as_ref().is_some_and(|token| !token.is_empty())
            && text_of(node).trim().is_empty()
            && tag(node).is_some_and(|name| node.has_attribute("id") || matches!(name, "text" | "flowRoot"))
        {
            self.words("?", node, writing);
        }
    }

    fn words(&mut self, words: &str, parent: Node<'a, 'a>, writing: &mut Writing) {
        let words = match &mut writing.replacement {
            Some(_) if words.trim().is_empty() => return,
            Some(token) => std::mem::take(token),
            // The case of a field's text changes with each row.
            None if writing.has_field => words.into(),
            None => Case::of(self.styles, parent).apply(words),
        };
        let keeps_ends =
            writing.flow.wrapping != Wrapping::None && flow::keeps_line_ends(self.styles, parent);
        for (index, line) in words.split(|c| c == LINE_END || keeps_ends && c == '\n').enumerate() {
            if index > 0 {
                self.end_line(parent, writing);
            }
            if !writing.is_in_paragraph && !line.trim().is_empty() {
                writing.flow.paragraphs.push(Paragraph::of(self.styles, parent));
                writing.is_in_paragraph = true;
            }
            self.out += &escape(line);
        }
    }

    fn end_line(&mut self, node: Node<'a, 'a>, writing: &mut Writing) {
        if !std::mem::take(&mut writing.is_in_paragraph) {
            writing.flow.paragraphs.push(Paragraph::of(self.styles, node));
        }
        self.out.push(LINE_END);
    }
}

/// Whether Inkscape has marked a span as a line that the user typed.
fn is_line(node: Node) -> bool {
    node.attributes().any(|attribute| attribute.name() == "role" && attribute.value() == "line")
}
