//! Pages that all differ stream in flat memory. The allocator counts for the whole process, so this is
//! a program of its own with one test.

use dauber::Dpi;
use dauber::draw::{
    Color, Document, Frame, Gradient, Group, Image, Path, Point, Rect, Size, Stamps, Text, TextStyle,
    Typesetter,
};
use peak_alloc::PeakAlloc;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

/// A PDF keeps five bytes for each object and four for each page and image, in lists that double.
const PDF_BYTES_A_PAGE: usize = 150;
/// Finished pages that wait for an earlier one, on two threads.
const PDF_QUEUE: usize = 3 << 20;
/// The cache of glyphs, which text of ever new sizes fills. The images alone come to 80 MB.
const PNG_CACHE: usize = 6 << 20;

/// Each page has text, a shape, a gradient, a group and 16 kB of image that no other page has.
fn document(pages: u64, typesetter: &Typesetter) -> Document<'_> {
    let document = Document::new(Size::new(200.0, 100.0), pages, Stamps::new(), |index, page| {
        let drift = index as f32 / 1_000.0;
        let mut noise = index.wrapping_mul(0x9E37_79B9_7F4A_7C15) | 1;
        let pixels = std::iter::repeat_with(|| {
            noise = noise.wrapping_mul(0x2545_F491_4F6C_DD1D).rotate_left(29);
            (noise as u32 | 0xFF00_0000).to_le_bytes()
        });
        let mut frame = Frame::new();
        frame.image(
            &Image::from_rgba(64, 64, pixels.take(64 * 64).flatten().collect())?,
            Rect::new(0.0, 0.0, 64.0, 64.0),
        );
        let fade = Gradient::radial(Point::new(150.0, 50.0), 30.0 + drift)
            .stop(0.0, Color::BLACK)
            .stop(1.0, Color::WHITE);
        frame.fill(Path::circle(Point::new(150.0, 50.0), 20.0 + drift), fade);
        let text = Text::new().span(format!("Guest {index}"), &TextStyle::new(12.0 + drift));
        frame.text(typesetter.set(&text)?, Point::new(drift, 70.0));
        let mut faded = Frame::new();
        faded.group(Group::new(frame).opacity(0.9));
        page.draw(faded);
        Ok(())
    });
    document.unwrap()
}

/// The most memory that `work` holds at once.
fn peak(work: impl FnOnce() -> u64) -> usize {
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    assert!(work() > 0);
    ALLOCATOR.peak_usage() - before
}

#[test]
fn a_hundred_times_the_pages_take_no_more_memory() {
    rayon::ThreadPoolBuilder::new().num_threads(2).build_global().unwrap();
    let typesetter = Typesetter::new();
    let pdf = |pages| peak(|| document(pages, &typesetter).write_pdf(std::io::sink()).unwrap());
    let png = |pages| {
        peak(|| document(pages, &typesetter).for_each_png(Dpi::new(72).unwrap(), |_, _| Ok(())).unwrap())
    };
    pdf(10);
    let [few, many] = [50, 5_000].map(pdf);
    assert!(many < few + 5_000 * PDF_BYTES_A_PAGE + PDF_QUEUE, "PDF: {few} bytes, then {many}");
    println!("PDF: {few} bytes, then {many}");
    let [few, many] = [50, 5_000].map(png);
    assert!(many < few + PNG_CACHE, "PNG: {few} bytes, then {many}");
    println!("PNG: {few} bytes, then {many}");
}
