//! The library on its own: inputs from memory, kinds of error, and words without flags.

use std::collections::BTreeSet;
use std::error::Error as _;
use std::fs;
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use dauber::sprite::Sheet;
use dauber::{
    DiskFiles, Dpi, Error, ErrorKind, FileKind, Files, FooterStyle, Game, GameOptions, HeadingStyle, Job,
    JobOptions, MemoryFiles, Order, Style,
};

use crate::sandbox::Sandbox;

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in DiskFiles.list(folder).unwrap() {
        match DiskFiles.kind(&path).unwrap() {
            FileKind::Folder => found.extend(files_below(&path)),
            _ => found.push(path),
        }
    }
    found
}

/// The sandbox's files under `memory/`, a folder that is on no disk.
fn in_memory(sandbox: &Sandbox) -> MemoryFiles {
    let root = sandbox.path("");
    let mut files = MemoryFiles::new();
    for path in files_below(&root) {
        files =
            files.with(Path::new("memory").join(path.strip_prefix(&root).unwrap()), fs::read(&path).unwrap());
    }
    files
}

fn workbook(words: &[String]) -> Vec<u8> {
    let row = |word: &String| {
        format!(
            "<table:table-row><table:table-cell><text:p>{word}</text:p></table:table-cell></table:table-row>"
        )
    };
    let rows: String = words.iter().map(row).collect();
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet><table:table>{rows}</table:table>\
         </office:spreadsheet></office:body></office:document-content>"
    );
    let mut archive = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    archive.start_file("content.xml", zip::write::SimpleFileOptions::default()).unwrap();
    io::Write::write_all(&mut archive, content.as_bytes()).unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_job_from_memory_gives_the_bytes_that_it_gives_from_disk() {
    let sandbox = Sandbox::new();
    let words: Vec<String> = (1..=30).map(|number| format!("word {number}")).collect();
    sandbox.write("list.txt", words.join("\n"));
    sandbox.write("list.ods", workbook(&words));
    sandbox.write("hebrew.ttf", fs::read(in_project("tests/fonts/hebrew.ttf")).unwrap());
    sandbox.write_logo("logo.png");
    for picture in files_below(&in_project("tests/fixtures/pictures-1")) {
        sandbox
            .write(&format!("art/{}", picture.file_name().unwrap().display()), fs::read(&picture).unwrap());
    }
    sandbox.ok("deck new hall.deck --cards 300 --seed 4");
    for inputs in [
        "words = 'list.txt'\nlogo = './logo.png'",
        "words = 'list.ods'\nfont = 'hebrew.ttf'\ntitle = 'אבא'",
        "images = 'art'\ngrid = '3x3'",
        "deck = 'hall.deck'\nstart = 200",
    ] {
        sandbox.write("job.toml", format!("seed = 1\ncards = 4\n{inputs}"));
        let made = |options: dauber::Result<JobOptions>, folder: &Path| {
            let job = Job::new(options.unwrap()).unwrap();
            let mut pdf = Vec::new();
            job.sheets(..).unwrap().write_pdf(&mut pdf).unwrap();
            (job.record(folder).unwrap(), pdf, job.sheet_png(1, Dpi::new(36).unwrap()).unwrap())
        };
        let from_disk = made(JobOptions::from_file(sandbox.path("job.toml")), &sandbox.path(""));
        let files = in_memory(&sandbox).with("memory/again.job.toml", from_disk.0.clone());
        for name in ["memory/job.toml", "memory/again.job.toml"] {
            let from_memory = made(JobOptions::from_file_in(files.clone(), name), Path::new("memory"));
            assert_eq!(from_memory.0, from_disk.0);
            assert!(from_memory == from_disk, "{name}: {inputs}");
        }
    }
}

#[test]
fn a_sprite_sheet_opens_from_memory() {
    let sandbox = Sandbox::new();
    let pixel = |x, y| image::Rgb(if x % 34 < 4 || y % 44 < 4 { [0u8, 120, 0] } else { [255; 3] });
    image::RgbImage::from_fn(174, 92, pixel).save(sandbox.path("cards.png")).unwrap();
    let from_disk = Sheet::open(sandbox.path("cards.png")).unwrap();
    let files = in_memory(&sandbox);
    assert_eq!(Sheet::open_in(&files, "memory/cards.png").unwrap().cells(), from_disk.cells());
    assert_eq!(
        Sheet::open_with_counts_in(&files, "memory/cards.png", 5, 2).unwrap().cells(),
        from_disk.cells()
    );
}

fn refusal(options: &str) -> Error {
    let files = MemoryFiles::new().with("junk", "\0junk").with("long.txt", "a".repeat(2_000));
    let options = JobOptions::from_toml(&format!("seed = 1\n{options}"));
    options.and_then(|options| Job::new(options.files(files))).unwrap_err()
}

#[test]
fn errors_have_a_kind_and_a_source() {
    let on_disk = format!("words = '{}'", in_project("Cargo.toml").display());
    for (options, kind) in [
        ("players = 0", ErrorKind::Invalid),
        ("players = 99999999", ErrorKind::TooLarge),
        ("words = 'long.txt'", ErrorKind::TooLarge),
        ("per-sheet = 900", ErrorKind::DoesNotFit),
        ("title = 'א'", ErrorKind::MissingGlyph),
        ("words = 'junk'", ErrorKind::Malformed),
        ("deck = 'junk'", ErrorKind::Malformed),
        ("font = 'junk'", ErrorKind::Malformed),
        ("logo = 'junk'", ErrorKind::Malformed),
        ("title = Fair", ErrorKind::Malformed),
        ("logo = 'junk'\nlogo-hash = '0'", ErrorKind::Changed),
        ("words = '-'", ErrorKind::Read),
        (&on_disk, ErrorKind::Read),
    ] {
        assert_eq!(refusal(options).kind(), kind, "{options}");
    }
    let missing = refusal("logo = 'none.png'");
    let cause = missing.source().and_then(|source| source.downcast_ref::<io::Error>());
    assert_eq!(cause.map(io::Error::kind), Some(io::ErrorKind::NotFound));
    assert!(refusal("title = Fair").source().is_some());
}

#[test]
fn each_front_end_names_an_option_its_own_way_and_leaves_users_text_alone() {
    assert_eq!(refusal("per-sheet = 0").hint(), Some("give `per_sheet` 1 or more"));
    let sandbox = Sandbox::new();
    sandbox.refused("plan --per-sheet 0", "give --per-sheet 1 or more");
    sandbox.write("`whole_lines`.json", "[1,");
    let ran = sandbox.refused("plan --words `whole_lines`.json", "error: `whole_lines`.json: ");
    assert!(ran.stderr.contains("with --whole-lines"), "{}", ran.stderr);
}

#[test]
fn only_the_command_line_names_a_flag_or_a_subcommand_or_reads_standard_input() {
    let help = Sandbox::new().ok("--help").stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<&str> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"print"));
    let mut banned: Vec<String> = commands.iter().map(|command| format!("dauber {command}")).collect();
    banned.extend([" -o ", "stdin()"].map(String::from));
    for before in [' ', '"', '`', '('] {
        banned.extend(('a'..='z').chain(['{']).map(|letter| format!("{before}--{letter}")));
    }
    let mut found = Vec::new();
    for path in files_below(&in_project("src")) {
        let writes_commands =
            ["src/cli", "src/studio/command.rs"].iter().any(|place| path.starts_with(in_project(place)));
        if writes_commands || path.extension().is_none_or(|end| end != "rs") {
            continue;
        }
        for line in fs::read_to_string(&path).unwrap().lines().map(str::trim) {
            // CSS has variables that look like flags, and a JUnit report is named for its maker.
            let is_markup = line.contains("style=\"--") || line.contains("<testsuite name=");
            if !line.starts_with("//") && !is_markup && banned.iter().any(|words| line.contains(words)) {
                found.push(format!("{}: {line}", path.display()));
            }
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn every_flag_and_key_has_a_setter_that_means_the_same() {
    let none = JobOptions::default;
    let setters = [
        ("seed = 2", none().seed(2)),
        ("players = 2", none().players(2)),
        ("sessions = 2", none().sessions(2)),
        ("cards-per-game = 2", none().cards_per_game(2)),
        ("blackout = true", none().blackout(true)),
        ("cards = 2", none().cards(2)),
        ("start = 2", none().start(2)),
        ("stars = true", none().stars(true)),
        ("column = 'x'", none().column("x")),
        ("clues = 'x'", none().clues("x")),
        ("per-column = true", none().per_column(true)),
        ("whole-lines = true", none().whole_lines(true)),
        ("header = true", none().header(true)),
        ("encoding = 'x'", none().encoding("x")),
        ("captions = true", none().captions(true)),
        ("paper = 'x'", none().paper("x")),
        ("landscape = true", none().landscape(true)),
        ("per-sheet = 2", none().per_sheet(2)),
        ("margin = 'x'", none().margin("x")),
        ("gap = 'x'", none().gap("x")),
        ("bleed = 'x'", none().bleed("x")),
        ("crop-marks = true", none().crop_marks(true)),
        ("call-sheet = true", none().call_sheet(true)),
        ("cmyk = true", none().cmyk(true)),
        ("pdfx = 'x'", none().pdfx("x")),
        ("pdfx-date = '2027-03-14'", none().pdfx_date("2027-03-14")),
        ("title = 'x'", none().title("x")),
        ("event = 'x'", none().event("x")),
        ("heading = 'x'", none().heading("x")),
        ("free = 'x'", none().free("x")),
        ("series = 2", none().series(2)),
        ("colors = ['red', 'blue']", none().colors(&["red", "blue"])),
        ("game = '90'", none().game(Game::Ball90)),
        ("deck = 'x'", none().deck("x")),
        ("words = 'x'", none().images("y").words("x")),
        ("images = 'x'", none().entries(["y"]).images("x")),
        ("entries = ['a', 'b']", none().words("y").entries(["a", "b"])),
        ("grid = '4x3'", none().grid(4, 3)),
        ("order = 'cut-stack'", none().order(Order::CutStack)),
        ("style = 'low-ink'", none().style(Style::LowInk)),
        ("heading-style = 'ransom'", none().heading_style(HeadingStyle::Ransom)),
        ("logo = 'x'", none().logo("x")),
        ("font = ['x', 'y']", none().font("x").font("y")),
        ("games = 2", none().games(2)),
        (
            "games = [{}, { name = 'a', color = 'b', patterns = 'c', prizes = 5, sponsor = 'e', words = 'f', images = 'g', column = 'h', clues = 'i' }]",
            none().games(9).add_game(GameOptions::new()).add_game(
                GameOptions::new()
                    .name("a")
                    .color("b")
                    .patterns(&["c"])
                    .prizes(&["5"])
                    .sponsor("e")
                    .words("f")
                    .images("g")
                    .column("h")
                    .clues("i"),
            ),
        ),
        ("pattern-file = 'x'", none().pattern_file("x")),
        ("cover = true", none().cover(true)),
        ("cover-image = 'x'", none().cover_image("x")),
        ("advert = ['x', 'y']", none().advert("x").advert("y")),
        ("programme-page = true", none().programme_page(true)),
        ("with-svg = true", none().with_svg(true)),
        ("strict = true", none().strict(true)),
        ("theme = 'x'", none().theme("x")),
        ("background = 'x'", none().background("x")),
        ("free-image = 'x'", none().free_image("x")),
        ("footer = 'number'", none().footer(FooterStyle::Number)),
        ("name-line = true", none().name_line(true)),
        ("sign-lines = true", none().sign_lines(true)),
        ("rules = 'x'", none().rules("x")),
        ("blank = true", none().blank(true)),
        ("lang = 'de'", none().lang("de")),
        ("title-font = 'x'", none().title_font("x")),
        ("cell-font = 'x'", none().cell_font("x")),
        ("fallback-font = ['x']", none().fallback_font("x")),
        ("color-emoji = false", none().color_emoji(false)),
        ("words = 'x'\nimages = 'y'", none().words_and_images("x", "y")),
    ];
    let mut covered = BTreeSet::new();
    for (line, options) in setters {
        assert_eq!(JobOptions::from_toml(line), Ok(options), "{line}");
        covered.extend(line.split(' ').next());
    }

    let help = Sandbox::new().ok("plan --help").stdout;
    let flags = help.lines().filter_map(|line| line.trim().strip_prefix("--")?.split([' ', '[']).next());
    let mut flags: BTreeSet<&str> =
        flags.filter(|flag| !["threads", "json", "pace"].contains(flag)).collect();
    flags.extend(["entries", "pattern-file"]);
    assert_eq!(flags, covered);

    // These are no options: a record writes them down to pin its format and its files.
    covered.extend([
        "version",
        "face-algorithm",
        "deck-hash",
        "logo-hash",
        "pdfx-hash",
        "theme-hash",
        "background-hash",
        "free-image-hash",
        "cover-image-hash",
        "advert-hashes",
        "pattern-file-hash",
        "late-players",
        "hyphenation",
        "fallback-files",
        "column-headings",
        "font-files",
        "system-fonts",
    ]);
    let unknown = JobOptions::from_toml("zzzzzzzz = 1").unwrap_err();
    let keys = unknown.hint().unwrap().strip_prefix("choose from ").unwrap();
    assert_eq!(keys.split(", ").collect::<BTreeSet<_>>(), covered);
}

/// Fails to compile if a type loses a trait that it was released with.
const _: () = {
    const fn is_shareable<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    is_shareable::<Error>();
    is_shareable::<JobOptions>();
    is_shareable::<Sheet>();
};
