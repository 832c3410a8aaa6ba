//! A deck for Tabletop Simulator: sheets of cards with no gaps, and the saved object that names them.

use std::io::Write;

use serde_json::{Value, json};

use super::arrangement::Arrangement;
use super::designs::Side;
use super::images::Pngs;
use super::job::Merge;
use super::layout::Layout;
use super::sheets::{Sheets, Written};
use crate::base::error::{Error, Result};
use crate::base::wording::{counted, grouped};
use crate::draw::{Color, Document, Frame, Path, Point, Rect, Size, Stamps};
use crate::frame::Pt;
use crate::paper::SheetSetup;

/// Across and down. The last place of a sheet is kept for the card that a hidden hand shows.
const LARGEST_GRID: (u64, u64) = (10, 7);
const LONGEST_SIDE: f32 = 4_096.0;
const MOST_CARDS: u64 = 10_000;
const OBJECT_FILE: &str = "deck.json";

/// Adds a folder with the sheets, the backs and the saved object.
pub(super) fn add(merge: &Merge, pngs: &Pngs) -> Result<Written> {
    let count = merge.cards.count();
    if count > MOST_CARDS {
        let message =
            format!("{} are over the limit of {} for one deck", counted(count, "card"), grouped(MOST_CARDS));
        return Err(Error::too_large(message).with_hint("make several decks"));
    }
    // Copies share a picture. For each card, this is the place of its own among those.
    let mut pictured: Vec<u64> = Vec::new();
    let mut pictures: Vec<u64> = Vec::new();
    for index in 0..count {
        let row = merge.cards.card(index).row;
        if !merge.cards.are_copies_alike()
            || pictured.last().is_none_or(|&last| merge.cards.card(last).row != row)
        {
            pictured.push(index);
        }
        pictures.push(pictured.len() as u64 - 1);
    }
    let dpi = pngs.dpi.get() as f32;
    let (grid, cut) = best_grid(pictured.len() as u64, merge.card_size(), dpi);
    let per_sheet = grid.0 * grid.1 - 1;
    let setup = SheetSetup { margin: Pt(0.0), ..SheetSetup::plain(cut) };
    let lay_out =
        |grid, arrangement| Sheets::new(merge, Layout::snug(setup, cut, grid), arrangement, merge.trim, dpi);
    let sheets = lay_out(grid, Arrangement::listed(pictured, per_sheet))?;
    let sheet_count = sheets.arrangement.sheets();
    let has_own_backs = merge.designs.has_backs() && !merge.designs.are_backs_alike();
    let faces = |sheet: u64| format!("faces-{}.png", sheet + 1);
    let backs =
        |sheet: u64| if has_own_backs { format!("backs-{}.png", sheet + 1) } else { "back.png".into() };

    let single;
    let back_document = if has_own_backs {
        sheets.document(sheet_count, |sheet| (sheet, Side::Back))?
    } else if merge.designs.has_backs() {
        single = lay_out((1, 1), Arrangement::in_order(1, 1))?;
        single.document(1, |_| (0, Side::Back))?
    } else {
        plain_back(cut)?
    };
    let mut written = Written { cards: count, sheets: sheet_count, per_sheet, ..Written::default() };
    written.pages = sheet_count + back_document.page_count();
    pngs.progress.start(written.pages, "images");
    let folder = pngs.outputs.folder(pngs.path)?;
    let face_document = sheets.document(sheet_count, |sheet| (sheet, Side::Front))?;
    for (document, name) in
        [(face_document, &faces as &(dyn Fn(u64) -> String + Sync)), (back_document, &backs)]
    {
        let document = document.on_progress(|done| pngs.progress.advance(done));
        let bytes = document
            .for_each_png(pngs.dpi, |page, png| folder.write(&name(page), |file| file.write_all(png)));
        written.bytes += bytes.map_err(|failure| sheets.with_other_faults(failure, 0..sheet_count))?;
        written.files.extend((0..document.page_count()).map(|page| pngs.path.join(name(page))));
    }

    let base = base_address(pngs);
    let sheet = |sheet: u64| {
        json!({
            "FaceURL": format!("{base}/{}", faces(sheet)), "BackURL": format!("{base}/{}", backs(sheet)),
            "NumWidth": grid.0, "NumHeight": grid.1, "BackIsHidden": !has_own_backs, "UniqueBack": has_own_backs,
        })
    };
    // A template is often called just that, so the folder names the deck.
    let title = pngs.path.file_name().unwrap_or_default().to_string_lossy();
    let object = saved_object(&title, &pictures, &card_names(merge)?, per_sheet, sheet);
    folder.write(OBJECT_FILE, |file| writeln!(file, "{object:#}"))?;
    written.files.push(pngs.path.join(OBJECT_FILE));
    written
        .advice
        .push(format!("Copy {OBJECT_FILE} into Tabletop Simulator's folder Saves/Saved Objects.").into());
    Ok(written)
}

/// The grid with the largest cards that has room for `count`, or the largest grid, and its cards' size.
fn best_grid(count: u64, card: Size, dpi: f32) -> ((u64, u64), Size) {
    let (columns, rows) = LARGEST_GRID;
    let scale = |(columns, rows): (u64, u64)| {
        (LONGEST_SIDE / (columns as f32 * card.width))
            .min(LONGEST_SIDE / (rows as f32 * card.height))
            .min(dpi / 72.0)
    };
    let grids = (2..=columns).flat_map(|columns| (2..=rows).map(move |rows| (columns, rows)));
    let roomy = grids.filter(|(columns, rows)| columns * rows > count);
    let best = roomy.max_by(|a, b| scale(*a).total_cmp(&scale(*b)).then((b.0 * b.1).cmp(&(a.0 * a.1))));
    let grid = best.unwrap_or(LARGEST_GRID);
    let [width, height] =
        [card.width, card.height].map(|side| (side * scale(grid) + 0.001).floor().max(8.0) * 72.0 / dpi);
    (grid, Size::new(width, height))
}

fn plain_back(size: Size) -> Result<Document<'static>> {
    let card = Rect::at(Point::ZERO, size);
    let rim = size.width.min(size.height) / 16.0;
    Document::new(size, 1, Stamps::new(), move |_, page| {
        let mut frame = Frame::new();
        frame.fill(Path::rect(card), Color::hex(0x1F2A44));
        frame.stroke(Path::rounded(card.inset(rim), rim / 2.0), Color::hex(0xC9D2E3), rim / 8.0);
        page.draw(frame);
        Ok(())
    })
}

/// Where the game will find the sheets.
fn base_address(pngs: &Pngs) -> String {
    if let Some(url) = &pngs.options.images.url {
        return url.trim_end_matches('/').into();
    }
    let folder = std::path::absolute(pngs.path).unwrap_or_else(|_| pngs.path.into());
    format!("file:///{}", folder.to_string_lossy().replace('\\', "/").trim_matches('/'))
}

/// What the game's search finds each card by: its name or title, if the table has one.
fn card_names(merge: &Merge) -> Result<Vec<String>> {
    let column =
        ["name", "card name", "title"].into_iter().find_map(|name| merge.supplies.columns.find(name));
    let mut cursor = merge.cards.cursor();
    let name = |index| {
        cursor.with_row(merge.cards.card(index), |row| {
            Ok(column.map_or("", |column| row.cells[column]).to_owned())
        })
    };
    (0..merge.cards.count()).map(name).collect()
}

fn saved_object(
    title: &str,
    pictures: &[u64],
    names: &[String],
    per_sheet: u64,
    sheet: impl Fn(u64) -> Value,
) -> Value {
    let place = json!({
        "posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180, "scaleX": 1, "scaleY": 1, "scaleZ": 1,
    });
    let id = |picture: u64| (picture / per_sheet + 1) * 100 + picture % per_sheet;
    let sheets = |numbers: std::ops::RangeInclusive<u64>| -> Value {
        numbers.map(|number| ((number + 1).to_string(), sheet(number))).collect()
    };
    let card = |(&picture, name): (&u64, &String)| {
        let own = sheets(picture / per_sheet..=picture / per_sheet);
        json!({ "Name": "CardCustom", "Nickname": name, "CardID": id(picture), "Transform": place, "CustomDeck": own })
    };
    let mut cards: Vec<Value> = pictures.iter().zip(names).map(card).collect();
    // The game has no deck of one card.
    let object = match cards.len() {
        1 => cards.remove(0),
        _ => json!({
            "Name": "DeckCustom", "Nickname": title, "Transform": place,
            "DeckIDs": pictures.iter().copied().map(id).collect::<Vec<_>>(),
            "CustomDeck": sheets(0..=pictures.last().map_or(0, |last| last / per_sheet)),
            "ContainedObjects": cards,
        }),
    };
    json!({ "SaveName": title, "ObjectStates": [object] })
}
