//! What each target in `fuzz/` checks. A function takes any bytes, and panics only on a fault.
//!
//! Where a reader has options, the input's length chooses them, so that any real file is a seed.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use image::{Rgba, RgbaImage};
use sha2::{Digest, Sha256};

use crate::base::error::Result;
use crate::bingo::card::parse_colors;
use crate::bingo::deck::audit::Audit;
use crate::bingo::deck::entries::{EntryDeck, Grid};
use crate::bingo::deck::entry::Entry;
use crate::bingo::deck::import::{Imported, Repairs};
use crate::bingo::deck::{CardFile, Face, FaceNumber, Game};
use crate::bingo::job::{CardNumber, Job, JobOptions};
use crate::bingo::list::{Selection, is_too_long, parse_words};
use crate::bingo::pattern::{Board, PatternFile, Rule};
use crate::bingo::play::{Action, CallSet, Caller, Calls, Hall, KnownCards};
use crate::files::DISK;
use crate::files::encoding::{Decoding, decode_text};
use crate::frame::{Inks, Press};
use crate::paper::{Paper, parse_length, parse_sheet_range};
use crate::sprite::counts::Counts;
use crate::sprite::{Sheet, names};

/// The value, after checking that a refusal is fit to show on a terminal.
pub(super) fn accepted<T>(result: Result<T>) -> Option<T> {
    let check = |error: &crate::Error| {
        let shown = format!("{error}\n{}", error.hint().unwrap_or_default());
        assert!(!error.message().is_empty() && shown.len() < 5_000, "{shown}");
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
    };
    result.inspect_err(check).ok()
}

/// A file that holds `bytes`, in a folder that goes when it is dropped.
fn saved(bytes: &[u8]) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("input");
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

fn all_differ<T: Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    items.into_iter().all(|item| seen.insert(item))
}

/// Card files and imports: no face that breaks its game's rules gets through, and the audit agrees
/// with the reader.
pub fn cards(bytes: &[u8]) {
    let (_folder, path) = saved(&resealed(bytes).unwrap_or_else(|| bytes.to_vec()));
    let repairs = Repairs { skip_invalid: bytes.len() & 1 == 0, renumber: bytes.len() & 2 == 0 };
    let imported = accepted(Imported::parse(bytes, &Decoding::default(), repairs));
    if let Some(imported) = &imported {
        // The input may start like a game log, which nothing replaces.
        fs::remove_file(&path).unwrap();
        imported.write(crate::files::output::Outputs::default(), &path, |_| {}).unwrap();
    }
    let sound = accepted(CardFile::open(DISK, &path)).is_some_and(|file| {
        let faces = (1..=file.count()).filter_map(|number| accepted(file.face(FaceNumber(number))));
        faces.inspect(|face| check_face(file.game(), face)).count() as u64 == file.count()
    });
    let audit = accepted(Audit::of(DISK, &path)).filter(|audit| audit.damage.is_none());
    assert_eq!(audit.is_some(), sound);
    if let Some(imported) = imported {
        let audit = audit.expect("an import makes a sound file");
        assert_eq!((audit.count, audit.duplicates.count), (imported.count(), imported.flaws().0.count));
    }
}

/// A card file with its checksums put right, which a fuzzer could not do by chance.
fn resealed(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = bytes.starts_with(b"DAUBDECK").then(|| bytes.to_vec())?;
    let (header, records) = bytes.split_first_chunk_mut::<128>()?;
    for (record, number) in records.chunks_exact_mut(header[12].max(4).into()).zip(1u64..) {
        let (body, sum) = record.split_last_chunk_mut()?;
        *sum = crc32fast::hash(&[&header[24..32], &number.to_le_bytes(), body].concat()).to_le_bytes();
    }
    header[32..64].copy_from_slice(&Sha256::digest(records));
    let (fields, sum) = header.split_last_chunk_mut()?;
    *sum = crc32fast::hash(fields).to_le_bytes();
    Some(bytes)
}

fn check_face(game: Game, face: &Face) {
    let filled = || face.cells().iter().enumerate().filter(|(_, ball)| **ball != 0);
    let blanks = if game == Game::Ball90 { 12 } else { game.free_cell().iter().count() };
    assert_eq!(filled().count() + blanks, game.columns() * game.rows());
    assert!(filled().all(|(cell, ball)| game.column_range(cell % game.columns()).contains(ball)));
    assert!(all_differ(filled().map(|(_, ball)| ball)) && face.cells()[face.star()] != 0);
}

/// Job files: a job's cards differ, and its record gives the same job and the same PDF.
pub fn job(bytes: &[u8]) {
    let Some(mut options) = accepted(JobOptions::from_toml(&decode_text(bytes))) else { return };
    if options.0.list.words.is_some() || options.0.paths().next().is_some() {
        return;
    }
    options.0.faces.seed.get_or_insert(1);
    let Some(job) = accepted(Job::new(options)) else { return };
    let plan = job.plan();
    let record = job.record("").unwrap();
    let again = Job::new(JobOptions::from_toml(&record).unwrap()).unwrap();
    assert_eq!((&plan, record), (&again.plan(), again.record("").unwrap()));

    let whole = plan.cards <= 200;
    let sheets = job.sheets(if whole { 1 } else { plan.sheets }..=plan.sheets).unwrap();
    let cards: Vec<_> = sheets.cards().map(Result::unwrap).collect();
    assert!(!cards.is_empty() && (!whole || cards.len() as u64 == plan.cards));
    assert!(cards.iter().all(|card| (plan.first_face..=plan.last_face).contains(&card.face)));
    assert!(all_differ(cards.iter().map(|card| format!("{:?}", card.cells))));

    let pdf = |job: &Job| {
        let mut pdf = Vec::new();
        job.sheets(plan.pages..).unwrap().write_pdf(&mut pdf).unwrap();
        pdf
    };
    assert!(cards.len() > 200 || pdf(&job) == pdf(&again));
}

/// Lists: entries are tidy and distinct, no card repeats one, and each can be called.
pub fn list(bytes: &[u8]) {
    let plain = Selection::default();
    let selection = match bytes.len() % 8 {
        0 => Selection { whole_lines: true, ..plain },
        1 => Selection { per_column: true, ..plain },
        2 => Selection { column: Some("all".into()), header: Some(false), ..plain },
        3 => Selection { column: Some("2".into()), clues: Some("1".into()), ..plain },
        4 => Selection { header: Some(true), ..plain },
        _ => plain,
    };
    let name = Path::new(["list.csv", "list.txt", "list.md", "list.json", "list.m3u"][bytes.len() % 5]);
    let Some(words) = accepted(parse_words(bytes, name, &selection)) else { return };
    let entries = || words.lists.iter().flat_map(|list| &list.entries);
    assert!(all_differ(entries().map(Entry::label)));
    for entry in entries() {
        assert!(!entry.text.is_empty() && !entry.label().contains(char::is_control) && !is_too_long(entry));
    }
    let grid = Grid::new(words.lists.len().max(3), 3, None).unwrap();
    let Some(deck) = accepted(EntryDeck::new(words.lists, grid, 1)) else { return };
    let face = deck.face(FaceNumber(deck.capacity()));
    assert!(all_differ(face.cells()) && face.cells().iter().all(|&call| call <= deck.call_count()));
    let call_set = CallSet::of_slips(deck.entries().to_vec());
    for call in 1..=call_set.count().min(12) {
        assert_eq!(call_set.parse(&call_set.text(call)), Ok(vec![call]));
    }
}

/// Sizes, ranges, colours and names: each is in its range, and reads back as it is recorded.
pub fn values(bytes: &[u8]) {
    static JOB: LazyLock<Job> = LazyLock::new(|| Job::new(JobOptions::new(1)).unwrap());
    let text = String::from_utf8_lossy(bytes);
    if let Some(length) = accepted(parse_length(&text)) {
        assert!((0.0..=14_400.0).contains(&length.0));
    }
    if let Some(paper) = accepted(text.parse::<Paper>()) {
        assert!([paper.size.width, paper.size.height].iter().all(|side| (1.0..=14_400.0).contains(side)));
        assert_eq!(paper.name.parse(), Ok(paper));
    }
    if let Some(sheets) = accepted(parse_sheet_range(&text).and_then(|range| JOB.sheets(range))) {
        let (first, last) = sheets.ends();
        assert!(1 <= first && first <= last && last <= JOB.plan().pages);
    }
    if let Some(colors) = accepted(parse_colors(&[text.to_string()])) {
        assert!(all_differ(colors.iter().map(|color| color.group)));
        let names: Vec<_> = colors.iter().map(|color| color.name.clone()).collect();
        assert_eq!(parse_colors(&names), Ok(colors));
    }
    if let Some(game) = accepted(text.parse::<Game>()) {
        assert!(text.contains(&game.to_string()));
    }
    if let Some(CardNumber::Face { face, .. }) = accepted(JOB.card_number(&text)) {
        assert!(text.replace(',', "").trim_end().ends_with(&face.0.to_string()));
    }
    for name in accepted(names::parse(&text)).unwrap_or_default() {
        assert_eq!(Path::new(&name).file_name(), Some(name.as_ref()));
    }
}

/// Pattern files and typed calls: a pattern lies on the card and needs a call, and calls exist.
pub fn patterns(bytes: &[u8]) {
    let (_folder, path) = saved(bytes);
    for (columns, rows, free) in [(5, 5, 1 << 12), (9, 3, 0), (3, 3, 0), (4, 6, 0), (7, 7, 1 << 24)] {
        let board = Board { columns, rows, free, by_rows: columns == 9 };
        let read = PatternFile::read(DISK, &path).and_then(|file| file.patterns(&Decoding::default(), board));
        for pattern in accepted(read).unwrap_or_default().0 {
            let Rule::Shape(shape) = &pattern.rule else { panic!("a drawing is a shape") };
            let ways = shape.ways();
            assert!(!pattern.title().is_empty() && !ways.is_empty());
            assert!(ways.iter().all(|way| way & !free != 0 && way >> (columns * rows) == 0));
        }
    }
    let entry = |text: &str| Entry { text: text.into(), ..Entry::default() };
    let slips = ["cat", "Cat", "hot dog", "hot", "dog", "salt, pepper", "café", "#2", "7"].map(entry);
    let heading = ["L", "Ü", "C", "K", "Y"].map(String::from);
    let balls = Game::ALL.map(|game| CallSet::of_balls(game, &heading));
    for call_set in balls.into_iter().chain([CallSet::of_slips(slips.into())]) {
        let Some(Calls { calls, .. }) = accepted(Calls::read(&call_set, &decode_text(bytes))) else {
            continue;
        };
        assert!(calls.iter().all(|call| (1..=call_set.count()).contains(call)));
        let spoken: Vec<_> = calls.iter().map(|&call| call_set.label(call)).collect();
        assert_eq!(call_set.parse(&spoken.join("\n")), Ok(calls));
    }
}

/// Game logs: one that is refused is left alone, and one that is resumed can be resumed again.
pub fn log(bytes: &[u8]) {
    let (_folder, path) = saved(bytes);
    let open = || {
        let options = JobOptions::new(7).stars(true);
        let hall = Hall::new(Job::new(options).unwrap(), KnownCards::WholeRun).unwrap();
        let pattern = hall.catalogue.find("line").unwrap().clone();
        Caller::open(hall, &path, 0, &pattern).map(|(caller, _)| caller)
    };
    let Some(mut caller) = accepted(open()) else { return assert_eq!(fs::read(&path).unwrap(), bytes) };
    let actions = [Action::Enter { text: "B7".into() }, Action::Undo, Action::Next];
    accepted(caller.act(&actions[bytes.len() % 3]));
    assert!(all_differ(&caller.round().calls) && caller.standing().is_some());
    let state = |caller: Caller| format!("{:?} {}", caller.round(), caller.can_undo());
    let before = state(caller);
    assert_eq!(state(open().unwrap()), before);
}

/// Press profiles: one that is accepted separates any colour, and leaves white as bare paper.
pub fn profile(bytes: &[u8]) {
    let date = toml::value::Date { year: 2027, month: 1, day: 1 };
    let Some(press) = accepted(Press::new(bytes.into(), date, true)) else { return };
    let levels = [0, 1, 128, 254, 255];
    let colors = levels.map(|red| levels.map(|green| levels.map(|blue| [red, green, blue])));
    let inks = Inks { cmyk: true, press: Some(Arc::new(press)) };
    assert_eq!(inks.separate(colors.as_flattened().as_flattened()).last(), Some(&[0; 4]));
}

/// The sprite fitter: cells lie inside the picture, and their cards can be hit and cut out.
///
/// Eight bytes lay out a grid of cards, and each further five paint a rectangle over it.
pub fn sprite(bytes: &[u8]) {
    let Some((plan, marks)) = bytes.split_first_chunk::<8>() else { return };
    let [columns, rows, wide, high, gutter, margin, stretch, style] = plan.map(u32::from);
    let ([columns, rows], gutter, margin) =
        ([columns, rows].map(|count| count % 8 + 1), gutter % 8, margin % 16);
    let (wide, high) = (wide % 32 + 1, high % 40 + 1);
    let length = |count, size| (2 * margin + count * (size + gutter) - gutter) * (256 + stretch) / 256;
    let (width, height) = (length(columns, wide), length(rows, high));
    let on_card = |at: u32, count, size| {
        let at = (at * 256 / (256 + stretch)).checked_sub(margin);
        at.is_some_and(|at| at % (size + gutter) < size && at / (size + gutter) < count)
    };
    let ground = Rgba([0, 120, 0, if style & 1 == 0 { 255 } else { 0 }]);
    let mut image = RgbaImage::from_fn(width, height, |x, y| {
        if on_card(x, columns, wide) && on_card(y, rows, high) { Rgba([255; 4]) } else { ground }
    });
    for mark in marks.as_chunks::<5>().0 {
        let [x, y, across, down, _] = mark.map(u32::from);
        let (x, y) = (x * width / 256, y * height / 256);
        let ink = if mark[4] == 0 { ground } else { Rgba([mark[4], mark[4] << 3, mark[4] << 6, 255]) };
        for y in y..height.min(y + down + 1) {
            for x in x..width.min(x + across + 1) {
                image.put_pixel(x, y, ink);
            }
        }
    }
    let told = |bit: u32, count: u32| (style & bit != 0).then_some((count + (style >> 6)) as usize);
    let rank_axis = (style & 8 != 0).then_some(0);
    let counts = Counts { ranks: told(2, columns), suits: told(4, rows), rank_axis, even: style & 54 == 54 };
    let Some(found) = accepted(counts.apply(&image)) else { return };
    let sheet = Sheet::new(image, found.grid);
    assert_eq!(sheet.cells().len() as u32, sheet.columns() * sheet.rows());
    for cell in sheet.cells() {
        assert!(cell.x + cell.width <= width && cell.y + cell.height <= height);
        let card = sheet.card(cell.column, cell.row);
        assert_eq!(card.is_none(), cell.empty);
        if let Some(card) = card {
            assert!((1..=cell.width).contains(&card.width) && (1..=cell.height).contains(&card.height));
            assert!(sheet.hit(cell.x as i32, cell.y as i32).is_some());
        }
    }
}
