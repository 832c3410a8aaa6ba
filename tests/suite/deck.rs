//! `dauber deck`: making, auditing and importing card files.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const FROZEN: &[u8] = include_bytes!("../fixtures/version-1.deck");

/// The cells and star of each face, read as docs/card-files.md lays the file out.
fn records(file: &[u8]) -> Vec<(Vec<u8>, usize)> {
    let size = usize::from(file[12]);
    file[128..].chunks(size).map(|record| (record[..size - 5].to_vec(), record[size - 5].into())).collect()
}

fn cells(file: &[u8]) -> Vec<Vec<u8>> {
    records(file).into_iter().map(|(cells, _)| cells).collect()
}

/// A sandbox that holds `a.deck`, and that file's bytes.
fn with_deck(options: &str) -> (Sandbox, Vec<u8>) {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("deck new a.deck --seed 1 {options}"));
    let file = sandbox.read("a.deck");
    (sandbox, file)
}

fn classic(deck: &[u8], size: usize, by_column: bool) -> Vec<u8> {
    let turned = |index: usize| if by_column { index % 5 * 5 + index / 5 } else { index };
    let mut file: Vec<u8> = (0..128).map(|index| (index * 37 % 251) as u8).collect();
    for (cells, star) in records(deck) {
        let slots = (0..25).filter(|&slot| slot != 12 || size == 25);
        file.extend(slots.map(|slot| if slot == 12 { turned(star) as u8 } else { cells[turned(slot)] }));
    }
    file
}

/// The lines of a CSV of 75-ball faces.
fn table(deck: &[u8]) -> Vec<String> {
    let names: Vec<String> = (0..25).map(|cell| format!("r{}c{}", cell / 5 + 1, cell % 5 + 1)).collect();
    let rows = records(deck).into_iter().zip(1..).map(|((cells, star), face)| {
        let shown: Vec<String> =
            cells.iter().map(|ball| if *ball == 0 { String::new() } else { ball.to_string() }).collect();
        format!("{face},1,{face},red,{},{}", cells[star], shown.join(","))
    });
    [format!("face,sheet,slot,color,star,{}", names.join(","))].into_iter().chain(rows).collect()
}

#[test]
fn the_first_version_of_the_format_is_still_written_and_read() {
    let (sandbox, file) = with_deck("--cards 12");
    assert_eq!(file, FROZEN);
    sandbox.write("old.deck", FROZEN);
    let audit = sandbox.json("deck info old.deck");
    assert_eq!(
        [&audit["valid"], &audit["count"], &audit["game"], &audit["seed"]],
        [&json!(true), &json!(12), &json!(75), &json!(1)]
    );
}

#[test]
fn a_seed_makes_the_same_file_on_any_number_of_threads() {
    let (sandbox, file) = with_deck("--cards 40000 --threads 1");
    sandbox.ok("deck new b.deck --cards 40000 --seed 1 --threads 3");
    assert!(file == sandbox.read("b.deck"));
    assert_eq!(file.len(), 128 + 40_000 * 30);
}

#[test]
fn a_random_seed_is_reported_and_makes_the_file_again() {
    let sandbox = Sandbox::new();
    let seeds = ["a", "b"].map(|name| sandbox.json(&format!("deck new {name} --cards 5"))["seed"].clone());
    assert_ne!(seeds[0], seeds[1]);
    sandbox.ok(&format!("deck new c --cards 5 --seed {}", seeds[0]));
    assert_eq!(sandbox.read("a"), sandbox.read("c"));
}

#[test]
fn a_file_is_replaced_only_by_force() {
    let (sandbox, file) = with_deck("--cards 5");
    sandbox.write("a.dat", classic(&file, 24, false));
    sandbox.refused("deck new a.deck --cards 6", "--force");
    sandbox.refused("deck import a.dat", "--force");
    sandbox.refused("deck import a.dat -o ./a.dat --force", "is the input");
    assert_eq!(sandbox.read("a.deck"), file);
    sandbox.ok("deck new a.deck --cards 6 --force");
    assert_eq!(records(&sandbox.read("a.deck")).len(), 6);
}

#[test]
fn an_impossible_deck_is_refused_with_what_is_possible() {
    let sandbox = Sandbox::new();
    sandbox.refused("deck new a --game 30 --cards 1728001", "30-ball has 1,728,000");
    sandbox.refused("deck new a --game 90 --cards 12000001", "1 to 12,000,000");
    sandbox.refused("deck new a --cards 18446744073709551615", "at most 20,000,000");
    sandbox.refused("deck new a --cards 0", "at least one face");
    sandbox.refused("deck new a --game 76", "choose from 75, 90, 80, 30");
    sandbox.refused("deck new missing/a", "cannot write");
    assert!(sandbox.list("").is_empty());
}

#[test]
fn balanced_decks_are_even_share_fewer_lines_and_never_change() {
    let fingerprints = [
        "38b02dcefdc7413e0039fd250ef44e55",
        "b460de4eeab1b8f1d8097c4b39c8c325",
        "0ce120fdc0b4e6941018df4b2f79a4c7",
        "ddabece88ec657c747bca188e92d3ab0",
    ];
    let mut made = Vec::new();
    for game in [75, 90, 80, 30] {
        let [random, balanced] = ["", "--balanced"]
            .map(|flag| with_deck(&format!("--game {game} --cards 9000 {flag}")).0.json("deck info a.deck"));
        let figure = |audit: &Value, name: &str| audit["shared_lines"][name].as_u64().unwrap();
        assert!(figure(&balanced, "pairs") < figure(&random, "pairs"), "{game}");
        for column in balanced["columns"].as_array().unwrap() {
            assert!(column["most"].as_u64().unwrap() - column["least"].as_u64().unwrap() <= 1);
        }
        if game == 75 {
            assert_eq!(balanced["columns"][0]["counts"], json!(vec![3_000; 15]));
            assert_eq!(balanced["columns"][2]["counts"], json!(vec![2_400; 15]));
        }
        made.push(balanced["fingerprint"].as_str().unwrap().to_owned());
    }
    assert_eq!(made, fingerprints);
}

#[test]
fn damage_is_named_by_face() {
    let (sandbox, file) = with_deck("--cards 20");
    let record = |face: usize| 128 + (face - 1) * 30;
    let mut swapped = file.clone();
    swapped.swap(record(7), record(7) + 5);
    let mut copied = file.clone();
    copied.copy_within(record(2)..record(3), record(9));
    let mut newer = file.clone();
    newer[8] = 2;
    let sum = crc32fast::hash(&newer[..124]);
    newer[124..128].copy_from_slice(&sum.to_le_bytes());
    let cases: [(&[u8], &str); 7] = [
        (&swapped, "face 7: its checksum does not match"),
        (&copied, "face 9: its checksum does not match"),
        (&file[..record(18) + 3], "cut short at face 18 of 20"),
        (&file[..100], "cut short inside its header"),
        (&[&file[..], b"\n"].concat(), "1 stray byte after its last face"),
        (&newer, "use a newer dauber"),
        (b"face,sheet", "dauber deck import"),
    ];
    for (bytes, words) in cases {
        sandbox.write("bad.deck", bytes);
        sandbox.refused("deck info bad.deck", words);
    }
}

#[test]
fn classic_files_import_in_either_size_and_order() {
    for count in [1, 2, 300] {
        let (sandbox, file) = with_deck(&format!("--cards {count}"));
        for (size, by_column) in [(24, false), (24, true), (25, false), (25, true)] {
            sandbox.write("old.dat", classic(&file, size, by_column));
            sandbox.ok("deck import old.dat --force");
            let imported = sandbox.read("old.deck");
            assert_eq!(cells(&imported), cells(&file));
            assert!(size == 24 || records(&imported) == records(&file), "the stars moved");
            assert_eq!(sandbox.json("deck info old.deck")["valid"], true);
        }
    }
}

#[test]
fn a_centre_that_only_marks_the_free_cell_is_not_taken_for_a_star() {
    let (sandbox, file) = with_deck("--cards 50");
    let mut old = classic(&file, 25, true);
    old[128..].chunks_mut(25).for_each(|record| record[12] = 0);
    sandbox.write("old.dat", old);
    assert!(sandbox.ok("deck import old.dat new.deck").stderr.contains("stars were chosen for 50 faces"));
    assert!(records(&sandbox.read("new.deck")).iter().any(|&(_, star)| star != 0));
}

#[test]
fn bad_classic_faces_are_named_and_can_be_left_out() {
    let (sandbox, file) = with_deck("--cards 30");
    let mut old = classic(&file, 25, false);
    old[128] = 99;
    old[128 + 4 * 25 + 12] = 25;
    old.truncate(old.len() - 10);
    sandbox.write("old.dat", old);
    let ran = sandbox.refused("deck import old.dat", "face 1: row 1, column 1 holds 99, outside 1-15");
    assert!(ran.stderr.contains("face 5: its star is in cell 25"));
    assert!(ran.stderr.contains("face 30: the file is cut short after 15 of its 25 bytes"));
    assert_eq!(sandbox.list(""), ["a.deck", "old.dat"]);
    assert_eq!(sandbox.json("deck import old.dat --skip-invalid")["count"], 27);
}

#[test]
fn a_byte_lost_early_is_named_by_the_face_that_it_spoils() {
    let (sandbox, file) = with_deck("--cards 300");
    let mut old = classic(&file, 24, false);
    old.remove(128 + 3 * 24);
    sandbox.write("old.dat", old);
    sandbox.refused("deck import old.dat", "75-ball:\n  face 4: ");
}

#[test]
fn csv_imports_as_a_spreadsheet_saves_it() {
    let (sandbox, file) = with_deck("--cards 8");
    let lines = table(&file);
    let clean = lines.join("\n");
    let each = |change: &dyn Fn(Vec<&str>) -> String| {
        lines.iter().map(|line| change(line.split(',').collect()) + "\r\n").collect::<String>()
    };
    let utf16 =
        format!("\u{feff}{}", clean.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut sorted = lines.clone();
    sorted[1..].reverse();
    let saved: [Vec<u8>; 7] = [
        clean.clone().into(),
        utf16,
        sorted.join("\n,,,\n").into(),
        format!(
            "\u{feff}sep=;\nSpring \"gala;;\n\n{}Printed by the hall;;\n",
            each(&|fields| fields.join(";"))
        )
        .into(),
        each(&|fields| format!("\"{}\",,", fields.join("\",\"").to_uppercase())).into(),
        each(&|fields| fields.into_iter().rev().collect::<Vec<_>>().join(", ")).into(),
        (lines[0].clone() + "\n" + &lines[1..].join("\n").replace(",,", ",FREE,").replace(",1,", ",1.0,"))
            .into(),
    ];
    for (index, bytes) in saved.iter().enumerate() {
        sandbox.write("b.csv", bytes);
        sandbox.ok("deck import b.csv --force");
        assert_eq!(records(&sandbox.read("b.deck")), records(&file), "form {index}");
    }
}

/// A CSV of the faces of `deck` with the given cells, each a row and a column from 0, in that order.
fn lettered(
    deck: &[u8],
    order: &[(usize, usize)],
    name: fn(char, usize) -> String,
    free: &str,
) -> Vec<String> {
    let letter = |column: usize| char::from(b"BINGO"[column]);
    let names: Vec<String> = order.iter().map(|&(row, column)| name(letter(column), row + 1)).collect();
    let mut lines = vec![names.join(",")];
    for face in cells(deck) {
        let balls = order.iter().map(|&(row, column)| face[row * 5 + column]);
        let fields: Vec<String> =
            balls.map(|ball| if ball == 0 { free.into() } else { ball.to_string() }).collect();
        lines.push(fields.join(","));
    }
    lines
}

fn down_the_columns() -> Vec<(usize, usize)> {
    (0..25).map(|cell| (cell % 5, cell / 5)).collect()
}

fn b1(letter: char, row: usize) -> String {
    format!("{letter}{row}")
}

#[test]
fn cells_named_by_letter_and_row_import_in_any_order_and_spelling() {
    let (sandbox, file) = with_deck("--cards 3");
    let down = down_the_columns();
    let across: Vec<_> = (0..25).map(|cell| (cell / 5, cell % 5)).collect();
    let shuffled: Vec<_> = (0..25).map(|cell| down[cell * 7 % 25]).collect();
    let no_centre: Vec<_> = down.iter().copied().filter(|&cell| cell != (2, 2)).collect();
    let four_in_n = |letter, row| b1(letter, if letter == 'N' && row > 3 { row - 1 } else { row });
    let forms = [
        lettered(&file, &down, b1, "FREE"),
        lettered(&file, &across, |letter, row| format!("{letter}_{row}").to_lowercase(), "0"),
        lettered(&file, &shuffled, |letter, row| format!("\"{letter} {row}\""), ""),
        lettered(&file, &down, |letter, row| format!("{row}{letter}"), "★"),
        lettered(&file, &down, |letter, row| format!("{letter}-0{row}"), "X"),
        lettered(&file, &no_centre, b1, ""),
        lettered(&file, &no_centre, four_in_n, ""),
        [
            lettered(&file[..128 + 30], &down, b1, ""),
            lettered(&[&file[..128], &file[128 + 30..]].concat(), &down, b1, ""),
        ]
        .concat(),
    ];
    for (index, lines) in forms.iter().enumerate() {
        sandbox.write("b.csv", lines.join("\n"));
        let ran = sandbox.ok("deck import b.csv --force");
        assert!(!ran.stderr.contains("warning"), "form {index}: {}", ran.stderr);
        assert_eq!(cells(&sandbox.read("b.deck")), cells(&file), "form {index}");
    }
}

#[test]
fn balls_may_carry_their_letters_and_b1_is_then_not_a_name() {
    let sandbox = Sandbox::new();
    let (mut names, mut balls) = (Vec::new(), Vec::new());
    for (row, column) in down_the_columns() {
        let letter = char::from(b"BINGO"[column]);
        names.push(b1(letter, row + 1));
        balls.push(b1(letter, column * 15 + row + 1));
    }
    let text = format!("{}\n{}", names.join(","), balls.join(",").replace("N33", "Free"));
    sandbox.write("b.csv", &text);
    sandbox.ok("deck import b.csv");
    assert_eq!(cells(&sandbox.read("b.deck"))[0][..6], [1, 16, 31, 46, 61, 2]);
    sandbox.write("c.csv", text.replace("I16", "G16"));
    sandbox.refused("deck import c.csv", "row 1, column 2 holds \"G16\"");
}

#[test]
fn ids_that_differ_from_the_face_numbers_get_a_warning() {
    let (sandbox, file) = with_deck("--cards 3");
    let lines = lettered(&file, &down_the_columns(), b1, "FREE");
    let import = |ids: [&str; 4], first: bool| {
        let rows = lines.iter().zip(ids);
        let rows =
            rows.map(|(line, id)| if first { format!("{id},{line}\n") } else { format!("{line},{id}\n") });
        sandbox.write("b.csv", rows.collect::<String>());
        let said = sandbox.ok("deck import b.csv --force").stderr;
        assert_eq!(cells(&sandbox.read("b.deck")), cells(&file));
        said
    };
    assert!(!import(["Card No.", "1", "002", "#3"], true).contains("warning"));
    assert!(
        import(["card_id", "101", "102", "103"], true)
            .contains("\"101\" in the column \"card_id\" is face 1")
    );
    assert!(import(["ID", "1", "3", "2"], false).contains("\"3\" in the column \"ID\" is face 2"));
}

#[test]
fn lettered_names_that_leave_a_doubt_are_refused() {
    let (sandbox, file) = with_deck("--cards 3");
    let clean = lettered(&file, &down_the_columns(), b1, "FREE").join("\n");
    for (from, to, words) in [
        ("G4", "notes", "the column G4 is missing"),
        ("G4", "g 3", "two columns are named G3"),
        ("O5", "O6", "the cells end at O6"),
        ("B5", "B0", "count rows from 0"),
        ("FREE", "40", "holds 40, but is the free cell"),
        ("N5", "notes", "holds \"FREE\", not a ball"),
    ] {
        sandbox.write("b.csv", clean.replace(from, to));
        sandbox.refused("deck import b.csv", words);
    }
}

#[test]
fn a_ticket_needs_its_rows() {
    let (sandbox, file) = with_deck("--game 90 --cards 6");
    let tickets = |separator: &str, blank: Option<&str>| {
        let mut text = String::new();
        for (ticket, number) in cells(&file).iter().zip(1..) {
            let fields = ticket
                .iter()
                .filter_map(|&ball| if ball == 0 { blank.map(String::from) } else { Some(ball.to_string()) });
            text += &format!("{number}{separator}{}\n", fields.collect::<Vec<_>>().join(separator));
        }
        text
    };
    let numbered = |prefix: &str| (1..=15).map(|number| format!(",{prefix}{number}")).collect::<String>();
    for text in [
        format!("ticket;numbers\n{}", tickets(";", None)),
        format!("id{}\n{}", numbered("n"), tickets(",", None)),
        format!("id{}\n{}", numbered("r1c"), tickets(",", None)),
        tickets(" ", None),
    ] {
        sandbox.write("b.csv", text);
        let ran = sandbox.refused("deck import b.csv", "the rows of the ticket are not given");
        assert!(ran.stderr.contains("r1c1 to r3c9"));
    }
    sandbox.write("b.csv", tickets(",", Some("")));
    sandbox.refused("deck import b.csv", "no faces were found");
    for name in [
        |row, column| format!(",Row {row} Col {column}"),
        |row, column| format!(",{}{row}", char::from(b'@' + column)),
    ] {
        let names: String = (0..27u8).map(|cell| name(cell / 9 + 1, cell % 9 + 1)).collect();
        sandbox.write("b.csv", format!("ticket{names}\n{}", tickets(",", Some("-"))));
        sandbox.ok("deck import b.csv --force");
        assert_eq!(cells(&sandbox.read("b.deck")), cells(&file));
    }
}

#[test]
fn csv_that_would_change_faces_or_their_numbers_is_refused() {
    let (sandbox, file) = with_deck("--cards 6");
    let lines = table(&file);
    let save = |rows: &[usize]| {
        sandbox.write("b.csv", rows.iter().map(|&row| lines[row].clone() + "\n").collect::<String>())
    };
    save(&[0, 1, 2, 2]);
    sandbox.refused("deck import b.csv", "face 2 is there twice");
    save(&[0]);
    sandbox.refused("deck import b.csv", "0 faces");
    save(&[1, 2]);
    sandbox.refused("deck import b.csv", "no faces were found");
    save(&[0, 1, 2, 5, 6]);
    sandbox.refused("deck import b.csv", "faces 3 to 4 are missing");
    assert_eq!(sandbox.json("deck import b.csv --renumber")["count"], 4);
    save(&[0, 5, 6]);
    assert!(sandbox.ok("deck import b.csv --force").stderr.contains("face 5 is now face 1"));

    let clean = lines.join("\n");
    sandbox.write("c.csv", &clean[..clean.len() - 3]);
    sandbox.refused("deck import c.csv", "face 6: row 5, column 5 is empty (line 7)");
    sandbox.write("c.csv", clean.replacen(",,", ",3-Feb,", 1));
    sandbox.refused("deck import c.csv", "face 1: row 3, column 3 holds \"3-Feb\"");
    sandbox.write("c.csv", clean.replace("r2c2", "notes"));
    sandbox.refused("deck import c.csv", "the column r2c2 is missing");
}

#[test]
fn the_same_numbers_in_another_order_are_a_duplicate() {
    let (sandbox, file) = with_deck("--cards 5");
    let mut old = classic(&file, 24, true);
    old.extend_from_within(128 + 24..128 + 48);
    old.swap(128 + 5 * 24, 128 + 5 * 24 + 1);
    sandbox.write("old.dat", old);
    let words = "face 6: the same numbers as face 2";
    assert!(sandbox.ok("deck import old.dat --quiet").stderr.contains(words));
    let ran = sandbox.run("deck info old.deck");
    assert_eq!((ran.status, ran.stdout.contains(words)), (1, true));
}

#[test]
fn a_file_holds_the_faces_of_its_seed_and_they_come_back_through_csv() {
    for game in [75, 90, 80, 30] {
        let (sandbox, file) = with_deck(&format!("--game {game} --cards 300"));
        let listed = sandbox.ok(&format!("faces --game {game} --cards 300 --seed 1 --stars")).stdout;
        assert_eq!(sandbox.ok("faces --deck a.deck --cards 300 --stars").stdout, listed);
        sandbox.write("b.csv", listed);
        sandbox.ok("deck import b.csv");
        assert_eq!(records(&sandbox.read("b.deck")), records(&file));
    }
}

#[test]
fn tickets_that_are_out_of_step_with_their_strips_are_reported() {
    let sandbox = Sandbox::new();
    sandbox.write("b.csv", sandbox.ok("faces --game 90 --cards 12 --seed 1 --start 4").stdout);
    assert!(sandbox.ok("deck import b.csv").stderr.contains("2 broken strips"));
    assert_eq!(sandbox.run("deck info b.deck").status, 1);
}

#[test]
fn a_run_may_end_on_the_last_face_but_not_past_it() {
    let (sandbox, _) = with_deck("--cards 300");
    assert_eq!(sandbox.json("print --deck a.deck --cards 12 --start 289 -o a.pdf")["last_face"], 300);
    sandbox.refused("print --deck a.deck --cards 12 --start 290 -o b.pdf", "289");
}

#[test]
fn a_damaged_face_stops_only_the_runs_that_need_it() {
    let (sandbox, mut file) = with_deck("--cards 300");
    file[128 + 199 * 30] ^= 1;
    sandbox.write("a.deck", file);
    sandbox.refused("print --deck a.deck --cards 200 -o a.pdf", "face 200 is damaged");
    assert_eq!(sandbox.list(""), ["a.deck"]);
    sandbox.ok("print --deck a.deck --cards 199 -o a.pdf");
}
