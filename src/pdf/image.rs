//! An image as an image XObject, with a soft mask for its transparency.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::{Filter, Name, Ref};

use super::file::FileWriter;
use super::ops::ColorSpace;
use crate::base::error::Result;
use crate::frame::{Bitmap, Embedded, Image, Inks, Jpeg};

/// An image with its samples compressed, ready to write.
pub(super) struct PackedImage {
    width: u32,
    height: u32,
    space: ColorSpace,
    filter: Filter,
    samples: Vec<u8>,
    alpha: Option<Vec<u8>>,
}

impl PackedImage {
    pub(super) fn new(image: &Image, inks: &Inks) -> Result<Self> {
        Ok(match image.source().for_pdf()? {
            Embedded::Jpeg(Jpeg { width, height, is_grey, bytes }) if is_grey || !inks.cmyk => {
                let space = if is_grey { ColorSpace::Grey } else { ColorSpace::Rgb };
                Self { width, height, space, filter: Filter::DctDecode, samples: bytes, alpha: None }
            }
            Embedded::Jpeg(_) => Self::lossless(&*image.source().bitmap()?, inks),
            Embedded::Bitmap(bitmap) => Self::lossless(&bitmap, inks),
        })
    }

    fn lossless(bitmap: &Bitmap, inks: &Inks) -> Self {
        let pixels = bitmap.rgba.as_chunks::<4>().0;
        let channel = |index: usize| pack(&pixels.iter().map(|pixel| pixel[index]).collect::<Vec<_>>());
        let rgb = || pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect::<Vec<_>>();
        let (space, samples) = if bitmap.is_grey() {
            (ColorSpace::Grey, channel(0))
        } else if inks.cmyk {
            (ColorSpace::Cmyk, pack(inks.separate(&rgb()).as_flattened()))
        } else {
            (ColorSpace::Rgb, pack(rgb().as_flattened()))
        };
        let alpha = pixels.iter().any(|pixel| pixel[3] < 255).then(|| channel(3));
        Self {
            width: bitmap.width,
            height: bitmap.height,
            space,
            filter: Filter::FlateDecode,
            samples,
            alpha,
        }
    }

    pub(super) fn weight(&self) -> usize {
        self.samples.len() + self.alpha.as_ref().map_or(0, Vec::len)
    }

    pub(super) fn write(&self, id: Ref, file: &mut FileWriter) {
        let mask = self.alpha.as_ref().map(|alpha| (file.number(), alpha));
        let srgb = file.srgb;
        let mut write = |id: Ref, space: ColorSpace, filter: Filter, samples: &[u8], mask: Option<Ref>| {
            let mut image = file.object(id).image_xobject(id, samples);
            image.width(self.width as i32).height(self.height as i32).bits_per_component(8);
            space.write(image.insert(Name(b"ColorSpace")), srgb);
            image.filter(filter);
            if let Some(mask) = mask {
                image.s_mask(mask);
            }
        };
        write(id, self.space, self.filter, &self.samples, mask.map(|(id, _)| id));
        if let Some((id, alpha)) = mask {
            write(id, ColorSpace::Grey, Filter::FlateDecode, alpha, None);
        }
    }
}

pub(super) fn pack(samples: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(5));
    encoder.write_all(samples).and_then(|()| encoder.finish()).expect("writing to memory cannot fail")
}
