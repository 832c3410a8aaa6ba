//! Reading an SVG from its source to its parts, with the pictures that it links.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use percent_encoding::percent_decode_str;

use super::artwork::{Artwork, Aspect};
use super::assets::Assets;
use super::build::{Builder, Context, Hole};
use super::fields::{Fields, NoFields};
use super::filter::View;
use super::fonts::Fonts;
use super::left_out::listening;
use super::limits;
use super::paint::Palette;
use super::part::{Ink, Part, Role, Unfilled};
use super::rewrite::Rewriter;
use super::slots::{Link, SlotKind, Slots};
use super::source::Source;
use super::style::Styles;
use crate::base::error::{Error, Result};
use crate::base::on_demand::seldom_used;
use crate::base::wording::quoted;
use crate::draw::{self, Frame, Group, Image, Point, Rect, Size, Transform};
use crate::files::FileKind;
use crate::frame::Illustration;

/// SVG has 96 units to the inch.
const POINTS_TO_A_UNIT: f32 = 0.75;
/// What the filters of an SVG that is used as a picture get along its longer side.
const PICTURE_PIXELS: f32 = 1_200.0;

pub(crate) struct Drawing {
    /// In points.
    pub(crate) size: Size,
    pub(crate) parts: Vec<Part>,
    pub(crate) holes: Vec<Hole>,
    pub(super) work: u64,
}

impl Drawing {
    pub(crate) fn new(source: &Source, assets: &Assets, fields: &mut dyn Fields) -> Result<Self> {
        Self::nested(source, assets, fields, 0)
    }

    /// A page of `size` that a picture covers.
    pub(crate) fn of_picture(picture: &Artwork, size: Size) -> Self {
        let frame = picture.placed(Rect::at(Point::ZERO, size), Aspect::COVER);
        let parts = vec![Part::leaf(Ink::Frame(frame), Vec::new(), Role::Picture)];
        Self { size, parts, holes: Vec::new(), work: picture.work }
    }

    /// `depth` counts the drawings that this one is a picture in.
    fn nested(source: &Source, assets: &Assets, fields: &mut dyn Fields, depth: usize) -> Result<Self> {
        seldom_used();
        let document = source.document()?;
        let root = document.root_element();
        let styles = Styles::new(&document).map_err(|error| error.in_file(&source.name))?;
        (styles.check_reuse(root, limits::most_work(&source.text)))
            .map_err(|(node, error)| error.within(source.place(source.line_of(node))))?;
        let (text, slots) = Rewriter::rewrite(source, root, &styles, assets, fields);
        let fonts = Fonts::new(assets);
        let (tree, pictures) = parse(&text, source, &slots, &fonts, assets, depth)?;

        let size = Size::new(tree.size().width() * POINTS_TO_A_UNIT, tree.size().height() * POINTS_TO_A_UNIT);
        let mut builder = Builder {
            source,
            assets,
            fields,
            fonts: &fonts,
            slots: &slots,
            pictures: &pictures,
            page: Rect::at(Point::ZERO, size),
            palette: Palette::new(&slots),
            holes: Vec::new(),
            reached: vec![false; slots.all.len()],
            work: 0,
        };
        let parts =
            builder.children(tree.root().children(), Context::new(Transform::scale(POINTS_TO_A_UNIT)))?;
        for (slot, is_reached) in slots.all.iter().zip(builder.reached) {
            if slot.is_expected && !is_reached && !matches!(slot.kind, SlotKind::Image(Link::Fixed(_), _)) {
                let what = "a field or flowed text that cannot be drawn there, as in a clip or with no size";
                assets.left_out(&source.place(slot.line), what);
            }
        }
        Ok(Self { size, parts, holes: builder.holes, work: builder.work })
    }

    /// The drawing as a picture, whose size is in SVG's units as that of pixels is.
    fn into_artwork(self) -> Result<Artwork> {
        let area = Rect::at(Point::ZERO, self.size);
        let resolution = PICTURE_PIXELS / area.width.max(area.height);
        let inside =
            Part::draw_all(&self.parts, &Unfilled, View { area, resolution: (resolution, resolution) })?;
        let mut frame = Frame::new();
        frame.group(Group::new(inside).clip(draw::Path::rect(area)));
        let size = Size::new(area.width / POINTS_TO_A_UNIT, area.height / POINTS_TO_A_UNIT);
        Ok(Artwork {
            frame: frame.transformed(Transform::scale(1.0 / POINTS_TO_A_UNIT)),
            size,
            work: self.work,
        })
    }
}

/// usvg's tree for the rewritten `text`, and the picture of each slot that has one and shows.
fn parse(
    text: &str,
    source: &Source,
    slots: &Slots,
    fonts: &Fonts,
    assets: &Assets,
    depth: usize,
) -> Result<(usvg::Tree, Vec<Option<Arc<Artwork>>>)> {
    let pictures: Vec<OnceLock<Result<Arc<Artwork>>>> = slots.all.iter().map(|_| OnceLock::new()).collect();
    let resolve = |link: &str, _: &usvg::Options, _: &usvg::Resolvers| {
        let index = slots.of_link(link)?;
        let size = match &slots.all[index].kind {
            SlotKind::Image(Link::Fixed(link), _) => {
                pictures[index].get_or_init(|| linked(link, source, assets, depth)).as_ref().ok()?.size
            }
            _ => Size::new(100.0, 100.0),
        };
        Some(Slots::placeholder(index, size))
    };
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(resolve),
    };
    let resolvers = usvg::Resolvers { image_href, font: fonts };
    let options = usvg::Options {
        font_family: "sans-serif".into(),
        // Marks add levels of their own.
        max_depth: 4 * limits::DEEPEST as u32,
        ..Default::default()
    };
    let (tree, complaints) = listening(|| usvg::Tree::from_str(text, &options, &resolvers));
    drop(resolvers);
    let tree = tree.map_err(|cause| {
        let error = match cause {
            usvg::Error::InvalidSize => Error::new("the drawing has no size")
                .with_hint("give its svg element a width and a height, or a viewBox"),
            usvg::Error::ElementsLimitReached
            | usvg::Error::ParsingFailed(usvg::roxmltree::Error::NodesLimitReached) => {
                limits::too_much_reuse()
            }
            _ => Error::new(cause.to_string()).with_hint("save it again from the program that made it"),
        };
        error.in_file(&source.name)
    })?;
    let mut found = Vec::with_capacity(pictures.len());
    for (picture, slot) in pictures.into_iter().zip(&slots.all) {
        found.push(picture.into_inner().transpose().map_err(|error| error.within(source.place(slot.line)))?);
    }
    for complaint in complaints {
        let warning = Error::new(format!("part of it was passed over: {complaint}"));
        assets.warn(
            warning.within(source.name.display()).with_hint("see whether the result has all that it should"),
        );
    }
    Ok((tree, found))
}

/// The picture that a drawing's own link holds or names.
fn linked(link: &str, source: &Source, assets: &Assets, depth: usize) -> Result<Arc<Artwork>> {
    if let Ok(url) = data_url::DataUrl::process(link) {
        let (bytes, _) = url.decode_to_vec().map_err(|_| {
            Error::new("the embedded picture is damaged")
                .in_content()
                .with_hint("embed it again, or link to its file")
        })?;
        let picture = match Source::is_svg(&bytes) {
            true => {
                vector(&Source::new(&bytes, Path::new("the embedded SVG"), &source.folder)?, assets, depth)?
            }
            false => raster(&Image::from_bytes(bytes)?, assets),
        };
        return Ok(Arc::new(picture));
    }
    find_picture(link, &[&source.folder], assets, depth)
}

/// Whether `text` is a web address.
pub(crate) fn is_address(text: &str) -> bool {
    let has_scheme = |(scheme, _): (&str, &str)| {
        scheme.len() > 1 && scheme != "file" && scheme.bytes().all(|byte| byte.is_ascii_alphabetic())
    };
    text.split_once("://").is_some_and(has_scheme) || text.starts_with("//") || text.starts_with("\\\\")
}

/// The picture file `name`, from the first of `folders` that has it.
pub(crate) fn open_picture(name: &str, folders: &[&Path], assets: &Assets) -> Result<Arc<Artwork>> {
    find_picture(name, folders, assets, 0)
}

/// The drawing in `source` as a picture, for a product that draws with the engine's own frames.
pub(crate) fn open_drawing(source: &Source, assets: &Assets) -> Result<Illustration> {
    let Artwork { frame, size, .. } = vector(source, assets, 0)?;
    Ok(Illustration::Drawing(
        Arc::new(frame.into_model().map_err(|error| error.in_file(&source.name))?),
        size,
    ))
}

fn find_picture(name: &str, folders: &[&Path], assets: &Assets, depth: usize) -> Result<Arc<Artwork>> {
    let own = name.strip_prefix("file://").unwrap_or(name);
    if is_address(own) {
        return Err(Error::new(format!("{} is an address, and dauber fetches nothing", quoted(name)))
            .with_hint("save the picture, and name its file; for a QR code, label the element qr:COLUMN"));
    }
    // A link has %20 for a space, and one from Windows has backslashes.
    let spellings = [own.to_owned(), percent_decode_str(own).decode_utf8_lossy().replace('\\', "/")];
    let paths: Vec<PathBuf> =
        folders.iter().flat_map(|folder| spellings.iter().map(|name| folder.join(name))).collect();
    let Some(path) = paths.iter().find(|path| matches!(assets.files.kind(path), Ok(FileKind::File(_))))
    else {
        let folder = folders
            .first()
            .filter(|folder| !folder.as_os_str().is_empty())
            .map_or(Path::new("."), |folder| folder);
        return Err(Error::new(format!("there is no picture {}", quoted(name)))
            .of_kind(crate::base::error::ErrorKind::Read)
            .with_hint(format!("check its name, which is taken from the folder {}", folder.display())));
    };
    assets.picture(path, || {
        let mut opening = Vec::new();
        let read = assets.files.open(path).and_then(|file| file.take(256).read_to_end(&mut opening));
        read.map_err(|cause| Error::reading(path, cause))?;
        match Source::is_svg(&opening) {
            true => vector(&Source::read(&*assets.files, path)?, assets, depth),
            false => Ok(raster(&Image::open_in(assets.files.clone(), path)?, assets)),
        }
    })
}

fn raster(image: &Image, assets: &Assets) -> Artwork {
    if let Some(warning) = image.warning() {
        assets.warn(warning.clone());
    }
    Artwork::of_image(image)
}

fn vector(source: &Source, assets: &Assets, depth: usize) -> Result<Artwork> {
    if depth == limits::DEEPEST_PICTURE {
        return Err(Error::too_large(format!("SVG pictures are nested over the limit of {depth} deep"))
            .with_hint("look for a drawing that links to itself"));
    }
    Drawing::nested(source, assets, &mut NoFields, depth + 1)?.into_artwork()
}
