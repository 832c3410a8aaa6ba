//! Lazy images: what is read when, and what a PDF gets.

use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};

use super::resample::{Pixels, resample};
use super::{Finish, MAX_PIXELS, Picture};
use crate::base::error::ErrorKind;
use crate::base::simd::Simd;
use crate::files::{FileKind, Files, ReadSeek};
use crate::frame::{Embedded, Image, ImageSource, Jpeg};

fn photo(width: u32, height: u32) -> DynamicImage {
    let noise = |x: u32, y: u32| (x * x * 7_919 + y * y * 1_009).wrapping_mul(0x9E37_79B1).to_be_bytes();
    RgbImage::from_fn(width, height, |x, y| Rgb(*noise(x, y).first_chunk().unwrap())).into()
}

fn encoded(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn segment(marker: u8, body: &[u8]) -> Vec<u8> {
    [&[0xFF, marker][..], &(body.len() as u16 + 2).to_be_bytes(), body].concat()
}

/// `jpeg` with `segments` before its own.
fn with(jpeg: &[u8], segments: &[u8]) -> Vec<u8> {
    [&jpeg[..2], segments, &jpeg[2..]].concat()
}

fn exif(orientation: u8) -> Vec<u8> {
    segment(
        0xE1,
        &[
            &b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..],
            &[orientation],
            b"\0\0\0\0\0\0secret",
        ]
        .concat(),
    )
}

fn picture(bytes: &[u8]) -> Picture {
    Picture::from_bytes(bytes.into(), Path::new("a"), 1_000_000).unwrap()
}

fn jpeg_for_pdf(picture: &Picture) -> Option<Jpeg> {
    match picture.for_pdf().unwrap() {
        Embedded::Jpeg(jpeg) => Some(jpeg),
        Embedded::Bitmap(_) => None,
    }
}

/// One file under every name, which counts the bytes that are read from it.
#[derive(Default)]
struct Watched {
    bytes: Mutex<Vec<u8>>,
    count: Arc<AtomicUsize>,
}

struct Reader(Cursor<Vec<u8>>, Arc<AtomicUsize>);

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count, Ordering::Relaxed))
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

impl Files for Watched {
    fn open(&self, _: &Path) -> io::Result<Box<dyn ReadSeek>> {
        Ok(Box::new(Reader(Cursor::new(self.bytes.lock().unwrap().clone()), self.count.clone())))
    }

    fn kind(&self, _: &Path) -> io::Result<FileKind> {
        Ok(FileKind::File(self.bytes.lock().unwrap().len() as u64))
    }

    fn list(&self, _: &Path) -> io::Result<Vec<PathBuf>> {
        Err(io::ErrorKind::NotADirectory.into())
    }
}

#[test]
fn only_the_header_is_read_until_the_pixels_are_needed() {
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP, ImageFormat::Bmp] {
        let bytes = encoded(&photo(400, 300), format);
        let files = Arc::new(Watched { bytes: bytes.clone().into(), ..Watched::default() });
        let image = Image::new(Picture::open(files.clone(), Path::new("a")).unwrap());
        assert_eq!(image.source().size(), (400, 300));
        assert!(files.count.load(Ordering::Relaxed) < bytes.len() / 3, "{format:?}");
        assert!(
            image.source().bitmap().unwrap().rgba == *image::load_from_memory(&bytes).unwrap().into_rgba8()
        );
        let whole =
            Pixels { bytes: &image.source().bitmap().unwrap().rgba, size: (400, 300), has_alpha: true };
        assert!(
            image.source().bitmap_for((70, 90)).unwrap().rgba == resample(Simd::active(), whole, (70, 90))
        );

        *files.bytes.lock().unwrap() = encoded(&photo(30, 40), format);
        assert_eq!(image.source().bitmap().unwrap_err().kind(), ErrorKind::Changed);
    }
}

#[test]
fn a_jpeg_that_needs_no_change_loses_only_its_metadata() {
    let own: [&[u8]; 4] = [
        &encoded(&photo(90, 70), ImageFormat::Jpeg),
        &encoded(&photo(90, 70).grayscale(), ImageFormat::Jpeg),
        include_bytes!("../../tests/pictures/restarts.jpg"),
        include_bytes!("../../tests/pictures/progressive.jpg"),
    ];
    let adobe = segment(0xEE, b"Adobe\0\x64\0\0\0\0\x01");
    let metadata = [
        exif(1),
        segment(0xE0, b"JFXX\0\x10secret"),
        segment(0xE1, &[&b"http://ns.adobe.com/xap/1.0/\0"[..], &b"secret".repeat(9_000)].concat()),
        segment(0xED, b"Photoshop 3.0\0secret"),
        segment(0xFE, b"secret"),
    ];
    for (kind, plain) in own.into_iter().enumerate() {
        let plain = if kind == 0 { with(plain, &adobe) } else { plain.to_vec() };
        let tagged = with(&plain, &metadata.concat());
        let (body, end) = tagged.split_at(tagged.len() - 2);
        for ending in
            [end, &[end, b"secret"].concat(), &[&metadata[4], end].concat(), &[b"secret", end].concat(), b""]
        {
            let jpeg = jpeg_for_pdf(&picture(&[body, ending].concat())).unwrap();
            assert!(jpeg.bytes == plain && jpeg.is_grey == (kind == 1), "{kind}: {ending:?}");
        }
    }
}

#[test]
fn a_jpeg_is_made_anew_if_it_is_turned_made_grey_or_far_too_fine() {
    let bytes = encoded(&photo(300, 150), ImageFormat::Jpeg);
    let made = |picture: Picture| {
        let jpeg = jpeg_for_pdf(&picture).unwrap();
        (jpeg.width, jpeg.height, jpeg.is_grey, jpeg.bytes == bytes)
    };
    assert_eq!(made(picture(&bytes).limited((200, 200), Finish::Compact)), (300, 150, false, true));
    assert_eq!(made(picture(&bytes).limited((198, 198), Finish::Compact)), (198, 99, false, false));
    assert_eq!(made(picture(&bytes).limited((300, 300), Finish::Grey)), (300, 150, true, false));
    assert_eq!(made(picture(&bytes).limited((300, 300), Finish::OnWhite)), (300, 150, false, true));
    let turned = picture(&with(&bytes, &exif(6)));
    assert_eq!((turned.size(), made(turned)), ((150, 300), (150, 300, false, false)));

    let wide = moxcms::ColorProfile::new_display_p3().encode().unwrap();
    let profile = segment(0xE2, &[&b"ICC_PROFILE\0\x01\x01"[..], &wide].concat());
    assert_eq!(made(picture(&with(&bytes, &profile))), (300, 150, false, false));
}

#[test]
fn a_png_is_stored_with_loss_only_where_that_is_asked_for() {
    let png = picture(&encoded(&photo(90, 90), ImageFormat::Png));
    assert!(jpeg_for_pdf(&png).is_none() && jpeg_for_pdf(&png.limited((90, 90), Finish::OnWhite)).is_none());
    assert!(jpeg_for_pdf(&png.limited((90, 90), Finish::Compact)).is_some());
}

#[test]
fn a_jpeg_that_is_cut_short_opens_but_reaches_no_pdf() {
    let bytes = encoded(&photo(90, 70), ImageFormat::Jpeg);
    let image = Image::new(
        Picture::from_bytes(bytes[..bytes.len() / 2].into(), Path::new("cat.jpg"), MAX_PIXELS).unwrap(),
    );
    let error = image.source().for_pdf().err().unwrap();
    assert_eq!(error.message(), "cat.jpg is damaged or cut short: part of the picture is missing");
}
