//! What PDF/X-4 adds to a file: the press's profile, a profile for RGB, and metadata.

use moxcms::ColorProfile;
use pdf_writer::{Date, Dict, Filter, Name, Ref, TextStr};

use super::file::FileWriter;
use super::image::pack;
use crate::base::error::Result;
use crate::frame::Press;

const VERSION: &str = "PDF/X-4";

/// Writes a colour space for sRGB, and returns its number.
pub(super) fn write_srgb(file: &mut FileWriter) -> Ref {
    let mut profile = ColorProfile::new_srgb();
    // PDF 1.6 takes profiles up to version 4.0, which lacks this tag and gives screens a D50 white.
    profile.cicp = None;
    profile.media_white_point = Some(moxcms::WHITE_POINT_D50.to_xyzd());
    let mut bytes = profile.encode().expect("sRGB is a profile");
    // moxcms has put its own version and today's date here.
    bytes[8..10].copy_from_slice(&[4, 0]);
    bytes[24..36].copy_from_slice([2000, 1, 1, 0, 0, 0].map(u16::to_be_bytes).as_flattened());
    let profile = write_profile(&bytes, 3, file);
    let id = file.number();
    file.object(id).indirect(id).array().item(Name(b"ICCBased")).item(profile);
    id
}

fn write_profile(bytes: &[u8], channels: u8, file: &mut FileWriter) -> Ref {
    let id = file.number();
    file.object(id)
        .stream(id, &pack(bytes))
        .filter(Filter::FlateDecode)
        .pair(Name(b"N"), i32::from(channels));
    id
}

/// The objects that the catalog of a PDF/X file names.
pub(super) struct Identification {
    intent: Ref,
    metadata: Ref,
}

impl Identification {
    /// It comes after the pages, from which the file takes its identifier.
    pub(super) fn write(press: &Press, title: &str, file: &mut FileWriter) -> Result<Self> {
        let identifier = file.fingerprint()?;
        let profile = write_profile(&press.profile, press.plates, file);
        let name = printable(&press.name, "The embedded profile");
        let intent = file.number();
        (file.object(intent).indirect(intent).dict())
            .pair(Name(b"Type"), Name(b"OutputIntent"))
            .pair(Name(b"S"), Name(b"GTS_PDFX"))
            .pair(Name(b"OutputConditionIdentifier"), TextStr("Custom"))
            .pair(Name(b"OutputCondition"), TextStr(&name))
            .pair(Name(b"Info"), TextStr(&name))
            .pair(Name(b"DestOutputProfile"), profile);
        let xmp = format!(
            include_str!("press.xmp"),
            version = VERSION,
            title = quick_xml::escape::escape(title),
            date = press.date,
            identifier = identifier,
        );
        let metadata = file.number();
        file.object(metadata).metadata(metadata, xmp.as_bytes());
        Ok(Self { intent, metadata })
    }

    pub(super) fn add_to(&self, catalog: &mut Dict) {
        catalog.insert(Name(b"OutputIntents")).array().item(self.intent);
        catalog.pair(Name(b"Metadata"), self.metadata);
    }
}

/// The entries of the document's information that must agree with the metadata.
pub(super) fn add_information(press: &Press, information: &mut Dict) {
    let toml::value::Date { year, month, day } = press.date;
    let date = Date::new(year).month(month).day(day).hour(0).minute(0).second(0).utc_offset_hour(0);
    information
        .pair(Name(b"CreationDate"), date)
        .pair(Name(b"ModDate"), date)
        .pair(Name(b"Trapped"), Name(b"False"))
        .pair(Name(b"GTS_PDFXVersion"), TextStr(VERSION));
}

/// `text` as XML can hold it, or `otherwise` if nothing is left.
pub(super) fn printable(text: &str, otherwise: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    Some(text.trim()).filter(|text| !text.is_empty()).unwrap_or(otherwise).into()
}
