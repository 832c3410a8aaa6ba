//! Small drawings that between them use all of the drawing API, each unlike all the others.

use dauber::draw::{
    Align, BlendMode, Color, Document, Frame, Gradient, Group, Image, LineCap, LineJoin, MaskKind, Paint,
    Path, Point, Rect, Size, Spread, Stamps, Stroke, Text, TextStyle, Transform, Typesetter,
};

pub const SIDE: f32 = 96.0;
const ALL: Rect = Rect::new(8.0, 8.0, 80.0, 80.0);
const MIDDLE: Point = Point::new(48.0, 48.0);
const RED: Color = Color::hex(0xCE1126);
const BLUE: Color = Color::hex(0x1546A0);
const GOLD: Color = Color::hex(0xFFC21F);
const GREEN: Color = Color::hex(0x1B9A54);

type Scene = (String, Frame);

pub fn scenes() -> Vec<Scene> {
    [shapes(), gradients(), groups(), blends(), texts(), tiles()].concat()
}

/// Each scene on a page, first as the page's own frame and then as a stamp.
pub fn document() -> Document<'static> {
    let frames: Vec<Frame> = scenes().into_iter().map(|(_, frame)| frame).collect();
    let mut stamps = Stamps::new();
    let stamped: Vec<_> = frames.iter().map(|frame| stamps.add(frame.clone()).unwrap()).collect();
    let document =
        Document::new(Size::new(SIDE, SIDE), 2 * frames.len() as u64, stamps, move |index, page| {
            match frames.get(index as usize) {
                Some(frame) => page.draw(frame.clone()),
                None => page.stamp(stamped[index as usize - frames.len()], Point::ZERO),
            }
            Ok(())
        });
    document.unwrap()
}

pub fn filled(path: Path, paint: impl Into<Paint>) -> Frame {
    let mut frame = Frame::new();
    frame.fill(path, paint);
    frame
}

fn stroked(path: Path, paint: impl Into<Paint>, stroke: Stroke) -> Frame {
    let mut frame = Frame::new();
    frame.stroke(path, paint, stroke);
    frame
}

fn over(mut ground: Frame, group: Group) -> Frame {
    ground.group(group);
    ground
}

fn named<const N: usize>(scenes: [(&str, Frame); N]) -> Vec<Scene> {
    scenes.map(|(name, frame)| (name.to_owned(), frame)).into()
}

fn rings() -> Path {
    Path::circle(MIDDLE, 40.0).and(Path::circle(MIDDLE, 20.0))
}

fn discs() -> Frame {
    let mut frame = filled(Path::circle(Point::new(36.0, 40.0), 28.0), RED);
    frame.fill(Path::circle(Point::new(60.0, 56.0), 28.0), BLUE);
    frame
}

fn ramp(alpha: impl Fn(u32) -> u8) -> Image {
    let pixels = (0..64 * 64)
        .flat_map(|index: u32| [(index % 64 * 4) as u8, (index / 64 * 4) as u8, 90, alpha(index)]);
    Image::from_rgba(64, 64, pixels.collect()).unwrap()
}

fn shapes() -> Vec<Scene> {
    let peak = || Path::line(Point::new(22.0, 76.0), Point::new(48.0, 30.0)).line_to(Point::new(74.0, 76.0));
    let wide = || Stroke::new(20.0);
    let (first, second) = (Point::new(130.0, -12.0), Point::new(-40.0, -12.0));
    let curl = Path::new().move_to(Point::new(10.0, 84.0)).cubic_to(first, second, Point::new(86.0, 84.0));
    let mut glass = discs();
    glass.fill(Path::rect(Rect::new(4.0, 30.0, 88.0, 36.0)), GOLD.with_alpha(140));
    let mut turned = Frame::new();
    turned.image(&ramp(|_| 255), Rect::new(-30.0, -30.0, 60.0, 60.0));
    let mut faded = discs();
    faded.image(&ramp(|index| (index % 64 * 4) as u8), ALL);
    let tiny = filled(
        Path::polygon([(14.0, 84.0), (45.0, 15.0), (85.0, 74.0)].map(|(x, y)| Point::new(x, y) * 1e-4)),
        GREEN,
    );
    named([
        ("non-zero", filled(rings(), BLUE)),
        ("even-odd", filled(rings().even_odd(), BLUE)),
        ("miter", stroked(peak(), RED, wide().join(LineJoin::Miter))),
        ("miter limit", stroked(peak(), RED, wide().join(LineJoin::Miter).miter_limit(1.5))),
        ("round", stroked(peak(), RED, wide().cap(LineCap::Round))),
        ("bevel, square", stroked(peak(), RED, wide().join(LineJoin::Bevel).cap(LineCap::Square))),
        ("dashes", stroked(Path::rect(ALL), BLUE, Stroke::new(6.0).dashes(&[14.0, 6.0], 0.0))),
        ("odd dashes", stroked(Path::rect(ALL), BLUE, Stroke::new(6.0).dashes(&[10.0], -5.0))),
        (
            "dots",
            stroked(
                Path::circle(MIDDLE, 36.0),
                BLUE,
                Stroke::new(8.0).cap(LineCap::Round).dashes(&[0.0, 14.1], 0.0),
            ),
        ),
        ("cubic", stroked(curl, GREEN, Stroke::new(9.0))),
        ("alpha", glass),
        ("turned image", turned.transformed(Transform::rotate(20.0).then(Transform::translate(48.0, 48.0)))),
        ("clear image", faded),
        ("magnified", tiny.transformed(Transform::scale(1e4))),
    ])
}

fn gradients() -> Vec<Scene> {
    let colored = |gradient: Gradient| gradient.stop(0.0, RED).stop(0.5, GOLD).stop(1.0, BLUE);
    let short = || colored(Gradient::linear(Point::new(36.0, 40.0), Point::new(62.0, 52.0)));
    let across = || Gradient::linear(Point::new(8.0, 0.0), Point::new(88.0, 0.0));
    let square = |gradient: Gradient| filled(Path::rect(ALL), gradient);
    let flatten = Transform::scale_xy(1.0, 0.5).then(Transform::translate(0.0, 24.0));
    let mut fading = discs();
    fading.fill(Path::rect(ALL), across().stop(0.0, GREEN).stop(1.0, GOLD.with_alpha(0)));
    let turn = Transform::translate(-48.0, -48.0)
        .then(Transform::rotate(90.0))
        .then(Transform::translate(48.0, 48.0));
    named([
        ("pad", square(short())),
        ("repeat", square(short().spread(Spread::Repeat))),
        ("reflect", square(short().spread(Spread::Reflect))),
        (
            "hard edge",
            square(across().stop(0.3, RED).stop(0.5, GOLD).stop(0.5, BLUE).stop(0.8, Color::WHITE)),
        ),
        ("radial", square(colored(Gradient::radial(MIDDLE, 40.0)))),
        ("ellipse", square(colored(Gradient::radial(MIDDLE, 40.0)).transformed(flatten))),
        (
            "focal",
            square(colored(Gradient::focal(MIDDLE, 28.0, Point::new(38.0, 40.0))).spread(Spread::Reflect)),
        ),
        ("fading", fading),
        (
            "painted line",
            stroked(Path::circle(MIDDLE, 32.0), colored(across()), Stroke::new(14.0)).transformed(turn),
        ),
    ])
}

fn groups() -> Vec<Scene> {
    let alone = |group: Group| over(Frame::new(), group);
    let down = || Gradient::linear(Point::new(0.0, 12.0), Point::new(0.0, 84.0));
    let dimming = filled(Path::rect(ALL), down().stop(0.0, Color::hex(0x00FF00)).stop(1.0, Color::BLACK));
    let thickening = filled(Path::rect(ALL), down().stop(0.0, RED.with_alpha(0)).stop(1.0, RED));
    let band = || filled(Path::rect(Rect::new(4.0, 34.0, 88.0, 28.0)), GREEN);
    let isolated =
        over(filled(Path::circle(MIDDLE, 24.0), GOLD), Group::new(band()).blend(BlendMode::Multiply));
    let inner =
        alone(Group::new(filled(Path::rect(ALL), down().stop(0.0, GOLD).stop(1.0, GREEN))).opacity(0.8));
    let inner = inner.transformed(Transform::scale(0.7).then(Transform::translate(24.0, 4.0)));
    named([
        ("clip", alone(Group::new(discs()).clip(rings().even_odd()))),
        ("opacity", alone(Group::new(discs()).opacity(0.5))),
        ("luminance mask", alone(Group::new(discs()).mask(dimming, MaskKind::Luminance))),
        ("alpha mask", alone(Group::new(discs()).mask(thickening, MaskKind::Alpha))),
        ("isolated", over(discs(), Group::new(isolated))),
        (
            "nested",
            over(discs(), Group::new(inner).clip(Path::circle(MIDDLE, 36.0)).mask(discs(), MaskKind::Alpha)),
        ),
    ])
}

fn blends() -> Vec<Scene> {
    use BlendMode::*;
    let stripes = |colors: [u32; 4], turn: Transform| {
        let mut frame = Frame::new();
        for (place, color) in colors.into_iter().enumerate() {
            frame.fill(
                Path::rect(Rect::new(8.0 + 20.0 * place as f32, 0.0, 20.0, SIDE)),
                dauber::draw::Color::hex(color),
            );
        }
        frame.transformed(turn)
    };
    let ground = stripes([0xCE3136, 0x203050, 0xE8D070, 0x50B090], Transform::IDENTITY);
    let top =
        stripes([0x3070D8, 0xF0B030, 0xD8D8D8, 0x602838], Transform::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]));
    let modes = [
        Normal, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight,
        Difference, Exclusion, Hue, Saturation, Color, Luminosity,
    ];
    modes.map(|mode| (format!("{mode:?}"), over(ground.clone(), Group::new(top.clone()).blend(mode)))).into()
}

fn texts() -> Vec<Scene> {
    let set = |text: Text| {
        let mut frame = Frame::new();
        frame.text(Typesetter::new().set(&text.fit(ALL.size())).unwrap(), ALL.origin());
        frame
    };
    let plain = TextStyle::new(15.0);
    let spans = || {
        (Text::new().span("Pay ", &plain).image(&ramp(|_| 255), &plain))
            .span(" to ", &plain)
            .span("draw", &plain.clone().bold().paint(RED))
            .span(" two ", &plain.clone().italic())
            .span("cards", &plain.clone().family("Lobster").size(22.0).paint(BLUE))
    };
    let rainbow = Gradient::linear(Point::ZERO, Point::new(80.0, 80.0)).stop(0.2, RED).stop(0.8, BLUE);
    let heavy = TextStyle::new(36.0).family("League Spartan");
    let thickened = TextStyle::new(40.0).family("GNU Typewriter").weight(900).paint(BLUE.with_alpha(150));
    named([
        ("spans", set(spans())),
        ("centred", set(spans().align(Align::Center).leading(1.6))),
        ("right", set(spans().align(Align::Right).leading(0.9))),
        (
            "hyphens",
            set(Text::new().span("Haus\u{ad}auf\u{ad}ga\u{ad}ben\u{ad}heft\n\nend", &plain.clone().bold())),
        ),
        ("painted text", set(Text::new().span("BIG\nWIN", &heavy.paint(rainbow)))),
        ("thickened", set(Text::new().span("No7", &thickened))),
    ])
}

fn tiles() -> Vec<Scene> {
    let tiled = |tile: Frame, cell: Size, area: Rect| {
        let mut frame = Frame::new();
        frame.tile(tile, cell, area);
        frame
    };
    // The second disc is cut by the cell.
    let small = || discs().transformed(Transform::scale(0.25));
    let turned = tiled(small(), Size::new(20.0, 24.0), Rect::new(-32.0, -32.0, 64.0, 64.0));
    named([
        ("tiles", tiled(small(), Size::new(20.0, 24.0), ALL)),
        ("turned tiles", turned.transformed(Transform::rotate(30.0).then(Transform::translate(48.0, 48.0)))),
        ("one tile", tiled(discs(), Size::new(SIDE, SIDE), Rect::new(30.0, 30.0, 40.0, 60.0))),
    ])
}
