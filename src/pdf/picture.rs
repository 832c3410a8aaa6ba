//! A picture as an image XObject, with a soft mask for its transparency.

use std::borrow::Cow;
use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::{Filter, Name, Null, Ref};

use super::file::{Part, after};
use crate::frame::{Color, Embedded};

/// The image and its mask, which is null for an opaque picture.
pub(super) const OBJECTS: u64 = 2;

pub(super) fn write(image: &Embedded, id: Ref, cmyk: bool, part: &mut Part) {
    let picture = match image {
        Embedded::Bitmap(bitmap) => bitmap,
        Embedded::Jpeg(jpeg) => {
            let mut image = part.next().image_xobject(id, &jpeg.bytes);
            image.width(jpeg.width as i32).height(jpeg.height as i32).bits_per_component(8);
            image
                .color_space_name(Name(if jpeg.is_grey { b"DeviceGray" } else { b"DeviceRGB" }))
                .filter(Filter::DctDecode);
            drop(image);
            return part.next().indirect(after(id, 1)).primitive(Null);
        }
    };
    let pixels = picture.rgba.as_chunks::<4>().0;
    let channel = |index: usize| pack(pixels.iter().map(|pixel| pixel[index]).collect());
    let rgb = || pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]);
    let inks = |[red, green, blue]: [u8; 3]| Color::rgb(red, green, blue).inks();
    let is_grey = picture.is_grey();
    let (space, filter, data) = match () {
        () if is_grey => ("DeviceGray", Filter::FlateDecode, channel(0)),
        () if cmyk => ("DeviceCMYK", Filter::FlateDecode, pack(rgb().flat_map(inks).collect())),
        () => ("DeviceRGB", Filter::FlateDecode, pack(rgb().flatten().collect())),
    };
    let mask = pixels.iter().any(|pixel| pixel[3] < 255).then(|| channel(3));

    let mut write_image = |id: Ref, space: &str, filter: Filter, data: &[u8], mask: Option<Ref>| {
        let mut image = part.next().image_xobject(id, data);
        image.width(picture.width as i32).height(picture.height as i32).bits_per_component(8);
        image.color_space_name(Name(space.as_bytes())).filter(filter);
        if let Some(mask) = mask {
            image.s_mask(mask);
        }
    };
    write_image(id, space, filter, &data, mask.is_some().then_some(after(id, 1)));
    match mask {
        Some(mask) => write_image(after(id, 1), "DeviceGray", Filter::FlateDecode, &mask, None),
        None => part.next().indirect(after(id, 1)).primitive(Null),
    }
}

fn pack(samples: Vec<u8>) -> Cow<'static, [u8]> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(5));
    encoder.write_all(&samples).and_then(|()| encoder.finish()).expect("writing to memory cannot fail").into()
}
