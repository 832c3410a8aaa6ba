//! Single stages of the engine, for `benches/stages.rs`.

use std::hint::black_box;

use crate::base::simd::Simd;
use crate::bingo::deck::FaceNumber;
use crate::bingo::job::{Job, Sheets};
use crate::frame::Page;
use crate::picture::resample::{Pixels, resample};
use crate::raster::png::filter;
use crate::raster::{Background, Dpi, Renderer, Scratch, kernels};

/// One round of a stage, ready to be timed.
pub type Round<'a> = Box<dyn FnMut() + 'a>;

/// Deals every face of a job.
pub fn deal(job: &Job) -> Round<'_> {
    Box::new(|| (1..=job.plan().cards).for_each(|face| _ = black_box(job.deck().face(FaceNumber(face)))))
}

/// Deals and lays out every sheet.
pub fn lay_out<'a>(sheets: &Sheets<'a>) -> Round<'a> {
    let document = sheets.document();
    let mut page = Page::default();
    Box::new(move || {
        (0..document.page_count).for_each(|index| _ = black_box(document.load(index, &mut page)))
    })
}

/// Encodes every sheet as a PNG in memory, on one thread, starting with empty caches.
pub fn encode_pngs<'a>(sheets: &Sheets<'a>, transparent: bool) -> Round<'a> {
    let document = sheets.document();
    let background = if transparent { Background::Transparent } else { Background::White };
    Box::new(move || {
        let renderer = Renderer::new(&document, Dpi::default(), background).expect("a sheet fits an image");
        let mut scratch = Scratch::default();
        for index in 0..document.page_count {
            renderer.load(index, &mut scratch).expect("dealt faces cannot fail");
            renderer.write_png(&mut scratch, &mut std::io::sink()).expect("a sink cannot fail");
        }
    })
}

/// Each pixel kernel at each instruction set: on one row of a sheet, or for scaling on one photo.
pub fn kernels() -> Vec<(String, Round<'static>)> {
    const ROW: usize = 1_275;
    let noise = |index: usize| (index as u32).wrapping_mul(0x9E37_79B1);
    let pixels: Vec<u32> = (0..ROW).map(noise).collect();
    let bytes: Vec<u8> = (0..900 * 600 * 3).map(|index| (noise(index) >> 24) as u8).collect();
    let mut rounds = Vec::new();
    for simd in Simd::available() {
        let mut add = |name: &str, kernel: fn(Simd, &[u32], &[u8], &mut [u32])| {
            let (pixels, bytes, mut target) = (pixels.clone(), bytes.clone(), pixels.clone());
            let round: Round = Box::new(move || kernel(simd, &pixels, &bytes, black_box(&mut target)));
            rounds.push((format!("{name}/{}", simd.name()), round));
        };
        add("blend", |simd, pixels, _, target| kernels::blend(simd, target, pixels));
        add("compare", |simd, pixels, _, target| _ = black_box(kernels::matching(simd, pixels, target)));
        add("drop alpha", |simd, pixels, _, target| {
            filter::pack_rgb(simd, pixels, &mut bytemuck::cast_slice_mut(target)[..3 * ROW]);
        });
        add("filter", |simd, _, bytes, target| {
            let (row, above) = bytes[..6 * (ROW + 1)].split_at(3 * (ROW + 1));
            filter::paeth(simd, row, above, &mut bytemuck::cast_slice_mut(target)[..3 * ROW]);
        });
        add("scale", |simd, _, bytes, _| {
            black_box(resample(simd, Pixels { bytes, size: (900, 600), has_alpha: false }, (650, 433)));
        });
    }
    rounds
}
