//! A static site with a page for each player, for a game that is called over a video link.

use std::io::Write;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::hall::{Hall, ScheduledGame};
use super::pictures::{picture_file, qr_png};
use super::player_view;
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::wording::{counted, grouped, quoted};
use crate::bingo::job::Seat;
use crate::files::output::{Folder, Outputs};
use crate::table::Csv;

const MAX_PLAYERS: u64 = 10_000;
const MAX_CARDS: u64 = 1_000_000;

const PAGE: &str = include_str!("page/remote.html");
/// In an order in which each needs only those before it.
const SCRIPTS: [&str; 3] =
    [include_str!("page/dom.js"), include_str!("page/cards.js"), include_str!("page/remote.js")];

/// What has been written.
pub(crate) struct Site {
    /// One for each player, in the order of their books.
    pub(crate) links: Vec<String>,
    /// It lies outside the site, as it leads to everybody's cards.
    pub(crate) links_folder: PathBuf,
}

/// Writes the site into `folder`, for serving at the address `base`. Without that, there are no QR codes.
pub(crate) fn share(hall: &Hall, folder: &Path, base: Option<&str>) -> Result<Site> {
    let schedule = hall.job.schedule();
    if schedule.players > MAX_PLAYERS || schedule.cards() > MAX_CARDS {
        let [players, cards] = [MAX_PLAYERS, MAX_CARDS].map(grouped);
        let own =
            format!("{} with {}", counted(schedule.players, "player"), counted(schedule.cards(), "card"));
        return Err(Error::too_large(format!(
            "{own} are over the limit of {players} players or {cards} cards"
        ))
        .with_hint("share a smaller job"));
    }
    let base = base.map(checked_base).transpose()?;
    let links_folder = beside(folder)?;
    let outputs = Outputs::sparing(hall.job.inputs());
    let site = outputs.folder(folder)?;
    let pictures = add_common_files(hall, &site)?;
    let fingerprint = hall.fingerprint()?;
    let add_page = |player: u64| {
        let games = hall.games.iter().map(|&game| hand(hall, game, player, &pictures));
        let games = games.filter_map(Result::transpose).collect::<Result<Vec<Value>>>()?;
        let name = format!("{}.html", page_key(hall, &fingerprint, player)?);
        let data = json!({ "title": hall.title(), "player": player + 1, "games": games });
        site.write(&name, |file| file.write_all(page(&data).as_bytes()))?;
        Ok(base.clone().unwrap_or_default() + &name)
    };
    let links: Vec<String> = (0..schedule.players).into_par_iter().map(add_page).collect::<Result<_>>()?;
    add_links(&outputs.folder(&links_folder)?, &links, base.is_some())?;
    outputs.commit()?;
    Ok(Site { links, links_folder })
}

/// An address that a page's name can follow.
fn checked_base(typed: &str) -> Result<String> {
    let base = typed.trim().trim_end_matches("index.html").trim_end_matches('/');
    let host = ["https://", "http://"]
        .iter()
        .find_map(|scheme| base.to_lowercase().strip_prefix(scheme).map(String::from));
    if host.is_none_or(|host| host.is_empty())
        || base.contains(|c: char| c.is_whitespace() || c.is_control() || "?#".contains(c))
    {
        return Err(Error::new(format!("{} is not the address of a folder on the web", quoted(typed)))
            .with_hint(message!("give {url} like https://example.org/bingo", url)));
    }
    Ok(format!("{base}/"))
}

/// `site-links` for `site`.
fn beside(folder: &Path) -> Result<PathBuf> {
    let name = folder.file_name().ok_or_else(|| {
        Error::new(format!("{} is no new folder for the site", folder.display()))
            .with_hint("name one, such as site")
    })?;
    let mut name = name.to_owned();
    name.push("-links");
    Ok(folder.with_file_name(name))
}

/// The name of each picture, by its deck and call.
type Pictures = FxHashMap<(usize, u16), String>;

fn add_common_files(hall: &Hall, site: &Folder) -> Result<Pictures> {
    // A browser loads no module from a page that is opened as a file.
    let lines = SCRIPTS.iter().flat_map(|script| script.lines()).filter(|line| !line.starts_with("import "));
    let script: String = lines.map(|line| line.trim_start_matches("export ").to_owned() + "\n").collect();
    let files = [
        ("index.html", page(&json!({ "title": hall.title(), "player": null, "games": [] }))),
        ("remote.js", format!("\"use strict\";\n{script}")),
        ("player.css", include_str!("page/player.css").into()),
        ("icon.svg", include_str!("page/icon.svg").into()),
    ];
    for (name, text) in files {
        site.write(name, |file| file.write_all(text.as_bytes()))?;
    }
    let mut pictures = Pictures::default();
    for (deck, call_set) in hall.call_sets.iter().enumerate() {
        for call in 1..=call_set.count() {
            let Some(picture) = call_set.entry(call).and_then(|entry| entry.picture.as_ref()) else {
                continue;
            };
            let (bytes, ending) = picture_file(picture)?;
            let name = format!("picture-{}-{call}.{ending}", deck + 1);
            site.write(&name, |file| file.write_all(&bytes))?;
            pictures.insert((deck, call), name);
        }
    }
    Ok(pictures)
}

/// `None` if the player has no card in this game.
fn hand(hall: &Hall, game: ScheduledGame, player: u64, pictures: &Pictures) -> Result<Option<Value>> {
    let seat = Seat { color: game.color, session: game.session, player };
    let numbers = || hall.job.schedule().pad_faces(seat);
    let faces = hall.faces(game, numbers())?;
    let picture = |call| pictures.get(&(hall.color(game).deck, call)).cloned().unwrap_or_default();
    let cards = numbers().map(|face| hall.job.label(face));
    Ok((!faces.is_empty()).then(|| player_view::hand(hall, game, cards.zip(faces), picture)))
}

/// A name that cannot be guessed, and that stays when late arrivals are added.
fn page_key(hall: &Hall, fingerprint: &str, player: u64) -> Result<String> {
    let options = hall.job.options();
    let first = hall.games[0];
    let mut hash = Sha256::new();
    hash.update(format!(
        "page {player} of {:?} {:?} {fingerprint}",
        options.faces.seed, options.faces.deck_hash
    ));
    let seat = Seat { color: first.color, session: first.session, player };
    for face in hall.faces(first, hall.job.schedule().pad_faces(seat))? {
        for call in face.cells().iter() {
            hash.update(call.to_le_bytes());
        }
    }
    Ok(format!("{:x}", hash.finalize())[..20].into())
}

fn page(data: &Value) -> String {
    // With no `<` in it, nothing that a user wrote can end the element that holds it.
    PAGE.replace("{data}", &data.to_string().replace('<', "\\u003c"))
}

fn add_links(folder: &Folder, links: &[String], has_codes: bool) -> Result<()> {
    let digits = links.len().to_string().len().max(3);
    let code_name =
        |place: usize| if has_codes { format!("player-{:0digits$}.png", place + 1) } else { String::new() };
    folder.write("links.csv", |file| {
        let mut table = Csv::new(file, ["player", "link", "code"])?;
        for (place, link) in links.iter().enumerate() {
            table.numbers([place as u64 + 1])?;
            table.text(link)?;
            table.text(&code_name(place))?;
            table.end_row()?;
        }
        table.finish()
    })?;
    links.par_iter().enumerate().filter(|_| has_codes).try_for_each(|(place, link)| {
        let png = qr_png(link)?;
        folder.write(&code_name(place), |file| file.write_all(&png))
    })
}
