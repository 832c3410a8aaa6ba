//! The fitter against generated sheets, whose grids are known.

use image::{Rgba, RgbaImage};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::counts::Counts;
use super::grid::Rim;
use super::{Cell, Sheet};

const CLEAR: [u8; 4] = [0; 4];
const WHITE: [u8; 4] = [255; 4];
const GREEN: [u8; 4] = [20, 110, 50, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

/// A sheet to draw.
#[derive(Debug, Clone)]
struct Design {
    counts: [u32; 2],
    card: [u32; 2],
    /// Negative where cards share a border.
    gutter: [f64; 2],
    margin: [u32; 2],
    background: [u8; 4],
    outline: Option<[u8; 4]>,
    radius: u32,
    /// How many cells at the end are empty.
    missing: u32,
    seed: u32,
}

fn scramble(values: [u32; 3]) -> u32 {
    values
        .iter()
        .fold(0x9E37_79B9, |hash: u32, value| (hash ^ value).wrapping_mul(0x85EB_CA6B).rotate_left(15))
}

impl Design {
    fn plain() -> Self {
        let background = GREEN;
        let outline = Some(BLACK);
        Self {
            counts: [6, 4],
            card: [40, 56],
            gutter: [4.0; 2],
            margin: [5; 2],
            background,
            outline,
            radius: 4,
            missing: 0,
            seed: 1,
        }
    }

    fn start(&self, axis: usize, line: u32) -> u32 {
        self.margin[axis]
            + (f64::from(line) * (f64::from(self.card[axis]) + self.gutter[axis])).round() as u32
    }

    fn cards(&self) -> u32 {
        self.counts[0] * self.counts[1] - self.missing
    }

    fn is_exact(&self) -> bool {
        let step = |axis, line| self.start(axis, line) - self.start(axis, line - 1);
        (0..2).all(|axis| (2..self.counts[axis]).all(|line| step(axis, line) == step(axis, 1)))
    }

    /// A pixel of card `index`: corner marks, and then pips or a framed picture.
    fn face(&self, index: u32, x: u32, y: u32) -> Option<[u8; 4]> {
        let [width, height] = self.card;
        let in_x = x.min(width - 1 - x);
        let in_y = y.min(height - 1 - y);
        let beyond =
            f64::from(self.radius.saturating_sub(in_x).pow(2) + self.radius.saturating_sub(in_y).pow(2))
                .sqrt();
        if beyond > f64::from(self.radius) + 0.3 {
            return None;
        }
        let on_rim = in_x == 0 || in_y == 0 || (beyond > 0.0 && beyond > f64::from(self.radius) - 0.8);
        let kind = scramble([self.seed, index, 0]);
        let ink = if kind & 64 == 0 { [210, 20, 30, 255] } else { [15, 15, 15, 255] };
        let spot = |across: u32, down: u32, share: u32| {
            x.abs_diff(width * across / 20) + y.abs_diff(height * down / 20) <= width.min(height) / share
        };
        let pips = [(10, 10), (7, 5), (13, 15), (13, 5), (7, 15), (7, 10), (13, 10)];
        let framed = kind.is_multiple_of(5) && in_x >= width / 5 && in_y >= height / 7;
        Some(match self.outline {
            Some(outline) if on_rim => outline,
            _ if framed && (in_x == width / 5 || in_y == height / 7) => ink,
            _ if framed => (scramble([kind, x / 3, y / 3]) | 0xFF00_0000).to_le_bytes(),
            _ if spot(3, 3, 16) || spot(17, 17, 16) => ink,
            _ if pips[..=(kind >> 8) as usize % 7].iter().any(|&(across, down)| spot(across, down, 9)) => ink,
            _ => WHITE,
        })
    }

    /// Draws the sheet, with each card as far from its place as `moved` says.
    fn draw_moved(&self, moved: impl Fn(u32) -> [u32; 2]) -> RgbaImage {
        let [width, height] =
            [0, 1].map(|axis| self.start(axis, self.counts[axis] - 1) + self.card[axis] + self.margin[axis]);
        let mut image = RgbaImage::from_pixel(width, height, Rgba(self.background));
        for index in 0..self.cards() {
            let left = self.start(0, index % self.counts[0]) + moved(index)[0];
            let top = self.start(1, index / self.counts[0]) + moved(index)[1];
            for (x, y) in (0..self.card[1]).flat_map(|y| (0..self.card[0]).map(move |x| (x, y))) {
                if let Some(pixel) = self.face(index, x, y) {
                    image.put_pixel(left + x, top + y, Rgba(pixel));
                }
            }
        }
        image
    }

    fn draw(&self) -> RgbaImage {
        self.draw_moved(|_| [0, 0])
    }

    /// Checks that `image`, which shows this design, is fitted within a pixel.
    fn check(&self, image: RgbaImage) -> Result<Sheet, TestCaseError> {
        let sheet = fit(image).ok_or(TestCaseError::fail("no grid"))?;
        prop_assert_eq!([sheet.columns(), sheet.rows()], self.counts);
        for (cell, index) in sheet.cells().iter().zip(0..) {
            let (x, y) = (self.start(0, cell.column), self.start(1, cell.row));
            let wanted = [x, y, x + self.card[0], y + self.card[1]];
            let found = [cell.x, cell.y, cell.x + cell.width, cell.y + cell.height];
            prop_assert!(
                wanted.iter().zip(found).all(|(a, b)| a.abs_diff(b) <= 1),
                "{cell:?} is not {wanted:?}"
            );
            prop_assert_eq!(cell.empty, index >= self.cards(), "{:?}", cell);
        }
        Ok(sheet)
    }
}

fn fit(image: RgbaImage) -> Option<Sheet> {
    Sheet::from_rgba(image.width(), image.height(), image.into_raw()).ok()
}

fn designs() -> impl Strategy<Value = Design> {
    let counts = prop_oneof![Just([13, 4]), Just([4, 13]), [1..10u32, 1..7u32]];
    let gutter = (
        prop::sample::select(vec![-1.0, 0.0, 0.0, 1.0, 2.0, 3.0, 6.0, 14.0]),
        prop_oneof![Just(0.0), 0.0..1.0],
    );
    let background = prop::sample::select(vec![CLEAR, WHITE, GREEN, [60, 60, 90, 255]]);
    let outline = prop::sample::select(vec![Some(BLACK), Some([170, 170, 170, 255]), None]);
    let margin = prop_oneof![Just([0, 0]), [0..30u32, 0..30u32]];
    let parts =
        (counts, 28..80u32, 75..160u32, gutter, margin, background, outline, 0..6u32, 0..16u32, any::<u32>());
    let design = parts.prop_map(
        |(counts, width, shape, (gutter, fraction), margin, background, outline, radius, missing, seed)| {
            // Without an outline, only a background of another colour parts the cards.
            let outline = outline.or((gutter < 1.0 || background == WHITE).then_some(BLACK));
            let gutter = [if gutter < 0.0 { gutter } else { gutter + fraction }; 2];
            let missing = if counts[1] > 1 && missing < counts[0] { missing } else { 0 };
            Design {
                counts,
                card: [width, width * shape / 100],
                gutter,
                margin,
                background,
                outline,
                radius,
                missing,
                seed,
            }
        },
    );
    design.prop_filter("too few cards", |design| design.cards() >= 3)
}

fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value) -> Result<(), TestCaseError>) {
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 0, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    runner.run(&strategy, test).unwrap();
}

#[test]
fn generated_sheets_are_fitted_within_a_pixel_with_no_counts() {
    for_all(120, designs(), |design| {
        let sheet = design.check(design.draw())?;
        prop_assert_eq!(sheet.is_exact(), design.is_exact());
        Ok(())
    });
}

#[test]
fn no_size_or_content_of_picture_causes_a_panic() {
    let counts = prop::option::of(0..6usize);
    let pictures = ([1..70u32, 1..70u32], 1..20u32, 1..5u32, any::<u32>(), [counts.clone(), counts]);
    for_all(400, pictures, |([width, height], block, colors, seed, [ranks, suits])| {
        let color =
            |x, y| [WHITE, BLACK, CLEAR, GREEN][(scramble([seed, x / block, y / block]) % colors) as usize];
        let image = RgbaImage::from_fn(width, height, |x, y| Rgba(color(x, y)));
        if let Ok(sheet) = Sheet::find(image, Counts { ranks, suits, ..Counts::default() }) {
            for cell in sheet.cells() {
                prop_assert!(cell.x + cell.width <= width && cell.y + cell.height <= height);
                let card = sheet.card(cell.column, cell.row);
                prop_assert_eq!(card.is_none(), cell.empty);
                if let Some(mut card) = card {
                    card.clear_corners(WHITE);
                }
            }
        }
        Ok(())
    });
}

#[test]
fn pictures_of_other_things_have_no_grid() {
    let pictures: [fn(u32, u32) -> u32; 5] = [
        |_, _| 0x20_4060,
        |x, y| scramble([x, y, 1]),
        |x, y| ((x / 2) << 8) + y,
        |x, y| ((x * x + 2 * y * y) / 900 % 2) * 0xFF_FFFF,
        |x, _| (x / 20 % 2) * 0xFF_FFFF,
    ];
    for (index, picture) in pictures.into_iter().enumerate() {
        let image = RgbaImage::from_fn(390, 200, |x, y| Rgba((picture(x, y) | 0xFF00_0000).to_le_bytes()));
        assert!(fit(image).is_none(), "picture {index}");
    }
    assert!(fit(RgbaImage::new(1, 1)).is_none());
    assert!(fit(Design { counts: [1, 1], ..Design::plain() }.draw()).is_none());
}

#[test]
fn jpeg_noise_moves_nothing() {
    for (gutter, background) in [(0.0, WHITE), (2.0, WHITE), (5.0, GREEN)] {
        let design = Design { gutter: [gutter; 2], background, ..Design::plain() };
        let image = image::DynamicImage::from(design.draw()).into_rgb8();
        let mut bytes = Vec::new();
        image::codecs::jpeg::JpegEncoder::new_with_quality(&mut bytes, 60).encode_image(&image).unwrap();
        assert!(design.check(image::load_from_memory(&bytes).unwrap().into_rgba8()).unwrap().is_exact());
    }
}

#[test]
fn a_stray_mark_and_a_ruled_line_are_not_cards() {
    let design = Design { margin: [50, 30], missing: 2, ..Design::plain() };
    let mut image = design.draw();
    for x in 0..image.width() {
        image.put_pixel(x, 6, Rgba(BLACK));
    }
    for at in 0..36 {
        image.put_pixel(280 + at % 6, 230 + at / 6, Rgba(WHITE));
    }
    design.check(image).unwrap();
}

#[test]
fn a_line_through_every_card_is_not_a_seam() {
    for counts in [[7, 1], [7, 4]] {
        let design = Design { counts, card: [30, 60], ..Design::plain() };
        let mut image = design.draw();
        for index in 0..design.cards() {
            let (left, top) = (design.start(0, index % 7), design.start(1, index / 7));
            for at in 0..60 {
                image.put_pixel(left + at / 2, top + 29 + at % 2, Rgba(BLACK));
            }
        }
        design.check(image).unwrap();
    }
}

#[test]
fn cards_with_no_outline_get_their_whole_cells() {
    let design =
        Design { gutter: [0.0; 2], margin: [0; 2], background: WHITE, outline: None, ..Design::plain() };
    assert!(design.check(design.draw()).unwrap().is_exact());
}

fn paint(image: &mut RgbaImage, [left, top]: [u32; 2], [width, height]: [u32; 2], color: [u8; 4]) {
    for y in top..top + height {
        for x in left..left + width {
            image.put_pixel(x, y, Rgba(color));
        }
    }
}

#[test]
fn a_plain_back_anywhere_in_a_strip_is_one_of_its_cards() {
    for outline in [None, Some(BLACK)] {
        for (counts, backs) in [([53, 1], [0, 0]), ([1, 53], [52, 52]), ([27, 1], [0, 26]), ([40, 1], [7, 8])]
        {
            let design = Design {
                counts,
                gutter: [0.0; 2],
                margin: [0; 2],
                background: WHITE,
                outline,
                radius: 0,
                ..Design::plain()
            };
            let mut image = design.draw();
            for back in backs {
                let corner = [design.start(0, back % counts[0]), design.start(1, back / counts[0])];
                paint(&mut image, corner, design.card, [200, 30, 30, 255]);
            }
            let sheet = design.check(image).unwrap_or_else(|error| panic!("{design:?}: {error}"));
            assert!(sheet.is_exact(), "{design:?}");
        }
    }
}

#[test]
fn cards_with_no_outline_keep_a_whole_pitch_inside_a_margin() {
    let design = Design { counts: [26, 1], background: WHITE, outline: None, ..Design::plain() };
    let sheet = fit(design.draw()).unwrap();
    assert_eq!((sheet.columns(), sheet.grid.axes[0].pitch, sheet.is_exact()), (26, 44.0, true));
}

#[test]
fn small_cards_are_exact_however_many_there_are() {
    for (counts, card, gutter) in [([36, 36], [24, 32], 4.0), ([64, 50], [16, 22], 2.0)] {
        let design =
            Design { counts, card, gutter: [gutter; 2], margin: [4; 2], radius: 2, ..Design::plain() };
        let sheet = design.check(design.draw()).unwrap();
        assert!(sheet.is_exact());
        assert_eq!([sheet.cells()[0].width, sheet.cells()[0].height], card);
    }
}

/// Three white cards of 80 x 120 on white, from (10, 20) and 90 apart, with a panel 6 pixels in.
/// `lines` are the left, top, right and bottom sides that show, in `grey`.
fn white_rims(lines: [bool; 4], grey: u8) -> Sheet {
    let mut image = RgbaImage::from_pixel(280, 160, Rgba(WHITE));
    for left in [10, 100, 190] {
        paint(&mut image, [left + 6, 26], [68, 108], [50, 70, 140, 255]);
        let sides = [
            ([left, 20], [1, 120]),
            ([left, 20], [80, 1]),
            ([left + 79, 20], [1, 120]),
            ([left, 139], [80, 1]),
        ];
        for ((corner, size), shows) in sides.into_iter().zip(lines) {
            if shows {
                paint(&mut image, corner, size, [grey, grey, grey, 255]);
            }
        }
    }
    fit(image).unwrap()
}

#[test]
fn a_white_rim_on_white_is_kept_if_any_side_shows_it() {
    let shadow = [false, false, true, true];
    for (lines, grey) in [(shadow, 215), (shadow, 247), ([false, false, false, true], 200), ([true; 4], 249)]
    {
        let sheet = white_rims(lines, grey);
        let Cell { x, y, width, height, .. } = sheet.cells()[1];
        let found = [x, y, x + width, y + height];
        assert!(
            found.iter().zip([100, 20, 180, 140]).all(|(a, b)| a.abs_diff(b) <= 1),
            "{lines:?}: {found:?}"
        );
        assert_eq!((sheet.grid.rim, sheet.is_exact()), (Rim::Inferred, true));
    }
}

#[test]
fn only_cards_with_no_outline_on_white_may_hide_a_rim() {
    assert_eq!(white_rims([false; 4], 0).grid.rim, Rim::Possible);
    assert_eq!(white_rims([true; 4], 0).grid.rim, Rim::Seen);
    assert_eq!(fit(Design { outline: None, ..Design::plain() }.draw()).unwrap().grid.rim, Rim::Seen);
}

#[test]
fn one_misplaced_card_is_followed_and_spoils_exactness() {
    let design = Design::plain();
    let sheet = fit(design.draw_moved(|index| if index == 8 { [2, 1] } else { [0, 0] })).unwrap();
    assert!(!sheet.is_exact());
    let Cell { x, y, .. } = sheet.cells()[8];
    assert_eq!([x, y], [design.start(0, 2) + 2, design.start(1, 1) + 1]);
    assert_eq!(sheet.card(2, 1), fit(design.draw()).unwrap().card(2, 1));
}

#[test]
fn cards_that_blend_into_each_other_are_cut_without_the_blend() {
    // Each card is one colour, 30.4 x 40.6 pixels, averaged over the pixels that it shares.
    let color = |x: u32, y: u32| [(x / 152 % 2 * 200) as u8, (y / 203 % 2 * 200) as u8, 90, 255];
    let image = RgbaImage::from_fn(304, 203, |x, y| {
        let sum = |channel: usize| {
            (0..25).map(|at| u32::from(color(x * 5 + at % 5, y * 5 + at / 5)[channel])).sum::<u32>()
        };
        Rgba(std::array::from_fn(|channel| (sum(channel) / 25) as u8))
    });
    let sheet = fit(image).unwrap();
    assert_eq!((sheet.columns(), sheet.rows(), sheet.is_exact()), (10, 5, false));
    for cell in sheet.cells() {
        let card = sheet.card(cell.column, cell.row).unwrap();
        let own = color(cell.column * 152, cell.row * 203);
        assert!(card.width >= 28 && card.rgba.chunks(4).all(|pixel| pixel == own), "{cell:?}");
    }
    assert!((0..304).all(|x| sheet.hit(x, 20).is_some()));
}
