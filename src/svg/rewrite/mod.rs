//! Writing the source again for usvg, with marks in place of its fields, pictures and flowed text.
//!
//! No cell of a table ever enters the source.

mod text;

use std::borrow::Cow;
use std::fmt::Write;

use percent_encoding::percent_decode_str;
use quick_xml::escape::escape;
use usvg::roxmltree::{NS_XML_URI, Node};

use super::artwork::Aspect;
use super::assets::Assets;
use super::fields::{FieldId, Fields, Subject, Use};
use super::left_out::{is_drawn, losses};
use super::paint::parse_color;
use super::slots::{Link, Slot, SlotKind, Slots};
use super::source::{Source, names, tag, text_of};
use super::style::{Styles, href};

const COLOR_PROPERTIES: [&str; 4] = ["fill", "stroke", "stop-color", "color"];
const SHAPES: [&str; 7] = ["rect", "circle", "ellipse", "path", "polygon", "polyline", "line"];
/// What these hold shows only if something refers to it.
const DEFINITIONS: [&str; 6] = ["defs", "symbol", "pattern", "marker", "mask", "filter"];

pub(super) struct Rewriter<'a> {
    source: &'a Source,
    styles: &'a Styles<'a>,
    assets: &'a Assets,
    fields: &'a mut dyn Fields,
    out: String,
    slots: Slots,
}

/// What an element takes from those around it.
#[derive(Clone, Copy, Default)]
struct Context {
    is_hidden: bool,
    is_definition: bool,
    /// A field that colours every shape inside.
    color: Option<FieldId>,
}

impl<'a> Rewriter<'a> {
    pub(super) fn rewrite(
        source: &'a Source,
        root: Node<'a, 'a>,
        styles: &'a Styles<'a>,
        assets: &'a Assets,
        fields: &'a mut dyn Fields,
    ) -> (String, Slots) {
        let mut rewriter =
            Self { source, styles, assets, fields, out: String::new(), slots: Slots::default() };
        rewriter.element(root, Context::default());
        (rewriter.out, rewriter.slots)
    }

    fn element(&mut self, node: Node<'a, 'a>, mut context: Context) {
        let Some(name) = tag(node) else { return };
        let named = self.named(node, name, context);
        let switch = ["display", "visibility"].into_iter().filter_map(|name| self.styles.own(node, name));
        let switch = match named {
            Some(Use::Shown(field)) => Some(field),
            _ => switch.filter_map(|value| self.fields.value(value)).next(),
        };
        context.is_hidden |= switch.is_none() && self.styles.own(node, "display") == Some("none");
        context.is_definition |= DEFINITIONS.contains(&name);
        self.report(node, context);
        if !is_drawn(name) {
            return;
        }
        let mut style = String::new();
        if let Some(Use::Color(field)) = named {
            context.color = Some(field);
        }
        if let Some(field) = context.color.filter(|_| SHAPES.contains(&name) || name == "stop") {
            style += &self.colored(node, field);
        }
        if let Some(field) = switch {
            style += ";display:inline !important;visibility:visible !important";
            self.open_slot(node, SlotKind::Shown(field), context);
        }
        match (name, named) {
            ("text" | "flowRoot", named) => self.text(node, named, &style, context),
            ("image", Some(Use::Picture(field))) => self.image(node, Some(field), &style, context),
            ("image" | "feImage", _) => self.image(node, None, &style, context),
            ("style", _) => {
                let sheet = self.with_tints(&text_of(node));
                self.open(node, name, &style, |_| true);
                _ = write!(self.out, ">{}</style>", escape(&sheet));
            }
            (_, Some(Use::Picture(field))) => {
                self.open_slot(node, SlotKind::Shape(field), context);
                self.open(node, name, &format!("{style};fill:#000 !important"), |_| true);
                self.out += "/></g>";
            }
            _ => {
                self.open(node, name, &style, |_| true);
                self.out.push('>');
                for child in node.children() {
                    self.element(child, context);
                }
                _ = write!(self.out, "</{name}>");
            }
        }
        if switch.is_some() {
            self.out += "</g>";
        }
    }

    /// What the names of an element make of it. A group around one text or image only lends it its own.
    fn named(&mut self, node: Node<'a, 'a>, name: &str, context: Context) -> Option<Use> {
        let lends = |group: Node| {
            let mut children = group.children().filter_map(tag).filter(|name| is_drawn(name));
            tag(group) == Some("g")
                && matches!((children.next(), children.next()), (Some("text" | "flowRoot" | "image"), None))
        };
        let is_clip = node.parent().and_then(tag) == Some("clipPath");
        let text;
        let subject = match name {
            "text" | "flowRoot" | "tspan" | "flowPara" | "flowSpan" | "textPath" => {
                text = text_of(node);
                Subject::Text(&text)
            }
            "image" => Subject::Image,
            "stop" => Subject::Shape,
            _ if context.is_definition || is_clip => return None,
            "g" | "use" | "a" if !lends(node) => Subject::Group,
            _ if SHAPES.contains(&name) => Subject::Shape,
            _ => return None,
        };
        let lender = node.parent().filter(|&parent| lends(parent));
        let names: Vec<&str> = names(node).chain(lender.into_iter().flat_map(names)).collect();
        self.fields.named(&names, subject).filter(|found| name != "stop" || matches!(found, Use::Color(_)))
    }

    /// Tells of what is lost of an element, and of tokens in it that are no fields.
    fn report(&mut self, node: Node<'a, 'a>, context: Context) {
        if context.is_hidden {
            return;
        }
        let line = self.source.line_of(node);
        // A definition that is lost is reported where it is used.
        let mut lost = if context.is_definition && !tag(node).is_some_and(is_drawn) {
            Vec::new()
        } else {
            losses(self.styles, node)
        };
        if matches!(tag(node), Some("text" | "flowRoot")) {
            self.fields.check(&text_of(node), line);
        }
        let plain = node
            .attributes()
            .filter(|attribute| attribute.namespace().is_none() && attribute.name() != "style");
        let declared =
            node.attribute("style").unwrap_or_default().split(';').filter_map(|it| it.split_once(':'));
        let link = href(node).filter(|link| !link.starts_with("data:")).map(|link| ("href", link));
        for (name, value) in
            plain.map(|attribute| (attribute.name(), attribute.value())).chain(declared).chain(link)
        {
            let name = name.trim();
            if !value.contains(['{', '%'])
                || value.starts_with("data:")
                || name == "id"
                || name.starts_with(['-'])
            {
                continue;
            }
            if name.starts_with("data-") || name.starts_with("aria-") {
                continue;
            }
            self.fields.check(value, line);
            let takes_field =
                COLOR_PROPERTIES.contains(&name) || matches!(name, "href" | "display" | "visibility");
            if !takes_field && self.fields.is_in(value) {
                lost.push(format!(
                    "the field in {name:.40}, as fields fill only text, pictures, colours and display"
                ));
            }
        }
        for loss in lost {
            self.assets.left_out(&self.source.place(line), &loss);
        }
    }

    fn slot(&self, node: Node, kind: SlotKind, context: Context) -> Slot {
        Slot {
            line: self.source.line_of(node),
            is_expected: !context.is_hidden && !context.is_definition,
            kind,
        }
    }

    /// Opens the group that marks `node`. It has the same id, so that a clone takes the mark along.
    fn open_slot(&mut self, node: Node, kind: SlotKind, context: Context) {
        let opacity = self.slots.add_group(self.slot(node, kind, context));
        let id = escape(node.attribute("id").unwrap_or_default());
        _ = write!(self.out, r#"<g id="{id}" style="opacity:{opacity} !important">"#);
    }

    /// Writes a tag up to its end, with those of its attributes that are `kept`, and more `style`.
    fn open(&mut self, node: Node<'a, 'a>, name: &str, style: &str, kept: impl Fn(&str) -> bool) {
        _ = write!(self.out, "<{name}");
        if node.parent_element().is_none() {
            self.out += r#" xmlns="http://www.w3.org/2000/svg""#;
        }
        for attribute in node.attributes().filter(|attribute| kept(attribute.name())) {
            let name = attribute.name();
            let value = attribute.value();
            match (attribute.namespace(), name) {
                (Some(NS_XML_URI), "space") => self.attribute("xml:space", value),
                (Some(_), _) | (_, "style" | "href") => {}
                _ if COLOR_PROPERTIES.contains(&name) => {
                    let value = self.with_tint(value);
                    self.attribute(name, &value);
                }
                _ => self.attribute(name, value),
            }
        }
        if let Some(link) = href(node).filter(|_| kept("href")) {
            self.attribute("href", link);
        }
        let own = self.with_tints(node.attribute("style").unwrap_or_default());
        // What is added goes first, as the parser gives up at the first thing that it cannot read.
        let style = format!("{};{own}", style.trim_start_matches(';'));
        if style != ";" {
            self.attribute("style", style.trim_start_matches(';'));
        }
    }

    fn attribute(&mut self, name: &str, value: &str) {
        _ = write!(self.out, r#" {name}="{}""#, escape(value));
    }

    fn with_tint<'v>(&mut self, value: &'v str) -> Cow<'v, str> {
        match self.fields.value(value.trim()) {
            Some(field) => self.slots.add_tint(field, parse_color(value)).into(),
            None => value.into(),
        }
    }

    /// Declarations or a style sheet, with a mark for each colour that holds a field.
    fn with_tints(&mut self, mut rest: &str) -> String {
        let mut marked = String::with_capacity(rest.len());
        while let Some((before, after)) = rest.split_once(':') {
            let name = before.trim_end().rsplit(|c: char| !c.is_ascii_alphabetic() && c != '-').next();
            marked.extend([before, ":"]);
            rest = after;
            if name.is_some_and(|name| COLOR_PROPERTIES.contains(&name)) {
                let mut depth = 0;
                let end = after.find(|c| {
                    depth += i32::from(c == '{') - i32::from(c == '}');
                    depth < 0 || c == ';' || c == '!'
                });
                let (value, next) = after.split_at(end.unwrap_or(after.len()));
                marked += &self.with_tint(value);
                rest = next;
            }
        }
        marked + rest
    }

    /// The style that gives a shape the colour of `field`: its fill, or its stroke if it has no fill.
    fn colored(&mut self, node: Node<'a, 'a>, field: FieldId) -> String {
        let is_outline = self.styles.inherited(node, "fill") == Some("none") || tag(node) == Some("line");
        let property = match tag(node) {
            Some("stop") => "stop-color",
            _ if is_outline => "stroke",
            _ => "fill",
        };
        let usual = self.styles.inherited(node, property).and_then(parse_color);
        format!(";{property}:{} !important", self.slots.add_tint(field, usual))
    }

    fn image(&mut self, node: Node<'a, 'a>, field: Option<FieldId>, style: &str, context: Context) {
        let name = tag(node).unwrap_or_default();
        let link = href(node).unwrap_or_default();
        if link.starts_with('#') && name == "feImage" {
            self.open(node, name, style, |_| true);
            self.out += "/>";
            return;
        }
        // Inkscape writes a brace in a link as %7B.
        let decoded = percent_decode_str(link).decode_utf8_lossy();
        let in_link = (!link.starts_with("data:"))
            .then(|| self.fields.value(link).or_else(|| self.fields.value(&decoded)));
        let link = match in_link.flatten().or(field) {
            Some(field) => Link::Field(field),
            // A token that names no column has been reported.
            None if link.is_empty() || decoded.contains("{{") || link.contains("%VAR_") => return,
            None => Link::Fixed(link.into()),
        };
        let aspect = Aspect::parse(node.attribute("preserveAspectRatio"));
        let link = self.slots.add_image(self.slot(node, SlotKind::Image(link, aspect), context));
        self.open(node, name, style, |name| !matches!(name, "href" | "preserveAspectRatio"));
        _ = write!(self.out, r#" href="{link}" preserveAspectRatio="none"/>"#);
    }
}
