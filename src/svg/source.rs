//! The text of an SVG file, and places in it.

use std::path::{Path, PathBuf};

use usvg::roxmltree::{self, Document, Node, ParsingOptions};

use super::limits;
use crate::base::error::{Error, Result};
use crate::base::on_demand::seldom_used;
use crate::base::wording::grouped;
use crate::files::encoding::Decoding;
use crate::files::{Files, read_stream};

const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
const GZIP: [u8; 2] = [0x1F, 0x8B];

pub(crate) struct Source {
    /// What messages call it.
    pub(crate) name: PathBuf,
    /// Where the pictures that it links lie.
    pub(crate) folder: PathBuf,
    pub(super) text: String,
    /// Where each line after the first starts.
    line_starts: Vec<usize>,
}

/// All in a drawing that could be a field.
#[derive(Default)]
pub(crate) struct Words {
    /// Each text, and each short attribute.
    pub(crate) texts: Vec<String>,
    /// Ids and labels.
    pub(crate) names: Vec<String>,
}

impl Source {
    pub(crate) fn read(files: &dyn Files, path: &Path) -> Result<Self> {
        let bytes = files.read(path, limits::MOST_BYTES, "an SVG")?;
        Self::new(&bytes, files.label(path), path.parent().unwrap_or(Path::new("")))
    }

    pub(crate) fn new(bytes: &[u8], name: &Path, folder: &Path) -> Result<Self> {
        seldom_used();
        let unzipped;
        let bytes = if bytes.starts_with(&GZIP) {
            unzipped = read_stream(flate2::read::GzDecoder::new(bytes), name, limits::MOST_BYTES, "an SVG")?;
            &unzipped
        } else {
            bytes
        };
        let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(100)]);
        let declared = opening.split_once("encoding=").and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
        let text = Decoding::new(declared, None).unwrap_or_default().decode_unless_utf8(bytes).text;
        let line_starts = text.match_indices('\n').map(|(at, _)| at + 1).collect();
        let source = Self { name: name.into(), folder: folder.into(), text, line_starts };
        if !source.text.trim_start().starts_with('<') {
            let error = Error::new("it is not an SVG drawing");
            return Err(error
                .with_hint("save the design as SVG; the template comes before the table")
                .in_file(name));
        }
        limits::check_markup(&source.text)
            .map_err(|(at, error)| error.within(source.place(source.line_at(at))))?;
        Ok(source)
    }

    /// Whether a file that opens with these bytes is meant to be an SVG.
    pub(crate) fn is_svg(opening: &[u8]) -> bool {
        let text = opening.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(opening).trim_ascii_start();
        text.starts_with(b"<") || opening.starts_with(&GZIP)
    }

    pub(super) fn document(&self) -> Result<Document<'_>> {
        seldom_used();
        let options =
            ParsingOptions { allow_dtd: true, nodes_limit: limits::MOST_NODES, ..Default::default() };
        // Some programs put a blank line before the declaration, where XML allows none.
        let blank = self.text.len() - self.text.trim_start().len();
        let document = Document::parse_with_options(&self.text[blank..], options).map_err(|cause| {
            let lines = self.line_at(blank) - 1;
            let error = match cause {
                roxmltree::Error::NodesLimitReached => return limits::too_many_nodes().in_file(&self.name),
                roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
                    Error::new("the file ends before the drawing does")
                        .within(self.place(self.line_starts.len() + 1))
                }
                _ => Error::new(format!("the XML is broken: {:.200}", cause.to_string()))
                    .within(self.place(lines + cause.pos().row as usize)),
            };
            error.in_content().with_hint("mend it there, or save it again from the program that made it")
        })?;
        if tag(document.root_element()) != Some("svg") {
            return Err(Error::new("it is XML, but not an SVG drawing")
                .with_hint("save the design as SVG")
                .in_file(&self.name));
        }
        Ok(document)
    }

    pub(crate) fn words(&self) -> Result<Words> {
        const LONGEST_VALUE: usize = 2_000;
        let document = self.document()?;
        let mut words = Words::default();
        for node in document.descendants() {
            match tag(node) {
                None => continue,
                Some("text" | "flowRoot" | "style") => words.texts.push(text_of(node)),
                Some(_) => {}
            }
            let values = node.attributes().map(|attribute| attribute.value());
            words.texts.extend(values.filter(|value| value.len() <= LONGEST_VALUE).map(String::from));
            words.names.extend(names(node).map(String::from));
        }
        Ok(words)
    }

    fn line_at(&self, byte: usize) -> usize {
        1 + self.line_starts.partition_point(|&start| start <= byte)
    }

    pub(super) fn line_of(&self, node: Node) -> usize {
        self.line_at(self.text.len() - node.document().input_text().len() + node.range().start)
    }

    /// The file and a line of it, as messages give them.
    pub(crate) fn place(&self, line: usize) -> String {
        format!("{}, line {}", self.name.display(), grouped(line as u64))
    }
}

/// The name of an element, if it is one of SVG's and not an editor's own.
pub(super) fn tag<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let is_svg = node.is_element() && matches!(node.tag_name().namespace(), None | Some(SVG_NAMESPACE));
    is_svg.then(|| node.tag_name().name())
}

/// What an element is called: by its label in Inkscape, Illustrator or Affinity, and by its id.
pub(super) fn names<'a>(node: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    let named =
        move |wanted: &'static str| node.attributes().filter(move |attribute| attribute.name() == wanted);
    ["label", "data-name", "id"].into_iter().flat_map(named).map(|attribute| attribute.value())
}

/// All the text inside an element, but for its title and description.
pub(super) fn text_of(node: Node) -> String {
    let shows =
        |text: &Node| text.is_text() && !matches!(text.parent().and_then(tag), Some("title" | "desc"));
    node.descendants().filter(shows).filter_map(|text| text.text()).collect()
}
