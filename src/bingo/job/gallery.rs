//! A page with a sample card of each theme.

use super::{Job, JobOptions};
use crate::base::error::Result;
use crate::bingo::card::Shipped;
use crate::bingo::deck::FaceNumber;
use crate::frame::{Color, Document, Frame, Page, Path, Point, Rect, Size, Transform};
use crate::text::{Align, Typesetter, Weight};

const CARD: Size = Size::new(200.0, 260.0);
const SPACE: f32 = 14.0;
const CAPTION: f32 = 18.0;
const MOST_COLUMNS: usize = 4;

/// What some themes' samples hold, with commas between. The others have numbers.
const SAMPLES: [(&str, usize, &str); 7] = [
    (
        "classroom",
        4,
        "said,have,like,some,come,were,there,little,one,when,out,what,people,could,friend,because",
    ),
    ("birthday", 3, "🎂,🎈,🎁,🦄,🍕,🍦,🎉,🧸"),
    (
        "baby-shower",
        4,
        "Bib,Rattle,Blanket,Teddy bear,Bottle,Socks,Night light,Picture book,Towel,Mobile,Hat,Bath toy,Stroller,Wipes,Sleep suit,Monitor",
    ),
    (
        "wedding",
        3,
        "Happy tears,A long speech,The first dance,A lost shoe,Confetti,A sleeping child,A group photo,Second helpings",
    ),
    ("halloween", 4, "🎃,👻,🦇,🕷️,🍬,🧙,💀,🕸️,🧛,🌙,🦉,🍭,🧟,🕯️,🐺,🔮"),
    (
        "music",
        4,
        "Disco,Soul,Reggae,Punk,Swing,Techno,Blues,Salsa,Gospel,Hip hop,Country,Ska,Opera,Funk,Folk,Metal",
    ),
    (
        "office",
        4,
        "You're on mute,Next slide,Circle back,Quick win,Deep dive,Hard stop,Action item,Bandwidth,Touch base,Road map,Take it offline,Big picture,Any questions?,Synergy,Stand-up,Moving parts",
    ),
];

pub(crate) fn gallery(themes: &[&Shipped]) -> Result<Document<'static>> {
    let columns = themes.len().min(MOST_COLUMNS);
    let step = Point::new(CARD.width + SPACE, CARD.height + CAPTION + SPACE);
    let size = Size::new(
        SPACE + step.x * columns as f32,
        SPACE / 2.0 + step.y * themes.len().div_ceil(columns) as f32,
    );
    let typesetter = Typesetter::new();
    let mut frame = Frame::new();
    frame.fill(Path::rect(Rect::at(Point::ZERO, size)), Color::hex(0xEEF0F3));
    for (index, theme) in themes.iter().enumerate() {
        let corner =
            Point::new(SPACE + step.x * (index % columns) as f32, SPACE + step.y * (index / columns) as f32);
        let area = Rect::at(corner, CARD);
        frame.fill(Path::rounded(area, 3.0), Color::WHITE);
        frame.append(sample(theme)?, Transform::translate(area.x, area.y));
        let under = Point::new(area.center().x, area.bottom() + CAPTION * 0.8);
        typesetter.line(theme.name, Weight::Bold)?.draw(
            &mut frame,
            under,
            Align::Center,
            11.0,
            Color::grey(60),
        );
    }
    let mut document = Document::of_frames(size, [frame]);
    document.title = "Themes".into();
    Ok(document)
}

/// A card in a theme, or in none.
pub(crate) fn theme_sample(theme: Option<&Shipped>) -> Result<Document<'static>> {
    let mut options = JobOptions::new(1).cards(1).per_sheet(1).paper("400x520pt").margin("0pt");
    if let Some(theme) = theme {
        options = options.theme(theme.name);
        if let Some((_, side, entries)) = SAMPLES.iter().find(|(name, ..)| *name == theme.name) {
            options = options.entries(entries.split(',')).grid(*side, *side);
        }
    }
    Job::new(options)?.card_document(FaceNumber(1), &[])
}

fn sample(theme: &Shipped) -> Result<Frame> {
    let card = theme_sample(Some(theme))?;
    let mut page = Page::default();
    card.load(0, &mut page)?;
    let mut frame = Frame::new();
    for placed in page.backdrop.iter().chain(&page.underlay).chain(&page.details) {
        frame.append(
            card.stamps.frames()[placed.stamp.index()].clone(),
            Transform::translate(placed.at.x, placed.at.y),
        );
    }
    Ok(frame.transformed(Transform::scale(CARD.width / card.size.width)))
}
