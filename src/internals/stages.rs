//! Single stages of the engine, for `benches/stages.rs`.

use std::hint::black_box;

use crate::base::simd::Simd;
use crate::bingo::deck::FaceNumber;
use crate::bingo::job::{Job, Sheets};
use crate::frame::Page;
use crate::raster::{Background, Dpi, Renderer, Scratch, kernels};

/// One round of a stage, ready to be timed.
pub type Round<'a> = Box<dyn FnMut() + 'a>;

/// Deals every face of a job.
pub fn deal(job: &Job) -> Round<'_> {
    Box::new(|| (1..=job.plan().cards).for_each(|face| _ = black_box(job.deck().face(FaceNumber(face)))))
}

/// Deals and lays out every sheet.
pub fn lay_out<'a>(sheets: &Sheets<'a>) -> Round<'a> {
    let (document, mut page) = (sheets.document(), Page::default());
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

/// Each pixel kernel on one row of a sheet, at each instruction set.
pub fn kernels() -> Vec<(String, Round<'static>)> {
    let rounds = |simd: Simd| -> [(String, Round<'static>); 2] {
        let (source, mut target) = (vec![0x8040_2010; 1275], vec![u32::MAX; 1275]);
        let (above, row) = (source.clone(), source.clone());
        let level = simd.name();
        [
            (
                format!("blend/{level}"),
                Box::new(move || kernels::blend(simd, &mut target, black_box(&source))),
            ),
            (
                format!("compare/{level}"),
                Box::new(move || _ = black_box(kernels::matching(simd, &above, black_box(&row)))),
            ),
        ]
    };
    Simd::available().flat_map(rounds).collect()
}
