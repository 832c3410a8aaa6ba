//! Wrapping, alignment, shrinking, the markup of cells, and fonts.

use super::*;

const LONG: &str = "One two three four five six seven eight nine ten";

#[test]
fn text_wraps_in_every_kind_of_box_and_keeps_its_alignment() {
    let kinds = [
        r##"<defs><rect id="b" x="20" y="10" width="100" height="55"/></defs><text style="shape-inside:url(#b);text-align:ALIGN">{{a}}</text>"##,
        r#"<flowRoot transform="scale(2)"><flowRegion><rect x="10" y="5" width="50" height="27"/></flowRegion>
            <flowPara style="font-size:5px;text-align:ALIGN"><flowSpan>{a}</flowSpan></flowPara></flowRoot>"#,
        r#"<text x="20" y="20" style="inline-size:100px;text-align:ALIGN">{{a}}</text>"#,
    ];
    for kind in kinds {
        for (align, share) in [("start", 0.0), ("center", 0.5), ("end", 1.0)] {
            let sandbox = with(&kind.replace("ALIGN", align), &format!("a\nHI\n{LONG}\n"));
            let [left, _, right, _] = ink(&card(&sandbox, 1, ""));
            assert!((left - 20.0 - share * (100.0 - (right - left))).abs() < 1.5, "{kind} {align}: {left}");
            let [left, top, right, bottom] = ink(&card(&sandbox, 2, ""));
            assert!(
                left >= 20.0 && right <= 120.0 && top >= 10.0 && (30.0..36.0).contains(&(bottom - top)),
                "{kind} {align}"
            );
        }
    }
}

#[test]
fn a_box_that_is_wider_than_the_card_is_cut_back_to_it() {
    for inside in [
        r##"<rect id="b" x="-30" y="5" width="200" height="200" fill="none"/><text style="shape-inside:url(#b)">{{a}}</text>"##,
        r#"<text x="10" y="20" style="inline-size:300">{{a}}</text>"#,
    ] {
        let [left, _, right, bottom] = ink(&card(&with(inside, &format!("a\n{}\n", LONG.repeat(4))), 1, ""));
        assert!(left > 3.0 && right < 141.0 && bottom < 71.0, "{inside}");
    }
}

#[test]
fn flowed_text_with_no_field_is_drawn_and_justified() {
    let flowed = format!(
        r#"<flowRoot><flowRegion><rect x="20" y="5" width="100" height="66"/></flowRegion>
        <flowPara style="text-align:justify">{LONG}</flowPara><flowPara/><flowPara>End</flowPara></flowRoot>"#
    );
    let sandbox = with(&flowed, "");
    sandbox.silent("merge t.svg --dpi 144 -o a.png");
    let [left, _, right, bottom] = ink(&open(&sandbox, "a.png"));
    assert!(left < 21.0 && right > 119.0 && bottom > 55.0, "{left} {right} {bottom}");
}

#[test]
fn a_long_line_shrinks_to_the_card_its_panel_or_its_neighbour() {
    for (inside, most) in [
        (r#"<text x="10" y="30">{{a}}</text>"#, 140.0),
        (
            r##"<rect x="5" y="10" width="90" height="40" fill="#eee"/><text x="10" y="30">{{a}}</text>"##,
            95.0,
        ),
        (r##"<text x="10" y="30">{{a}}</text><text x="90" y="30" fill="#ccc">Next</text>"##, 90.0),
    ] {
        let sandbox = with(inside, "a\nOne two three four five six seven\n");
        let [left, _, right, _] = ink(&card(&sandbox, 1, ""));
        assert!(left < 11.5 && right <= most && right > most - 25.0, "{inside}: {right}");
        assert!(sandbox.ok("merge t.svg t.csv").stderr.contains("Shrank \"a\" to fit, most in row 1"));
    }
}

#[test]
fn a_line_that_breaks_in_two_keeps_off_the_text_above() {
    let inside = r##"<text x="10" y="22" font-size="6" fill="#ccc">Above</text><text x="10" y="44" font-size="24">{{a}}</text>"##;
    let [_, top, ..] = ink(&card(&with(inside, "a\nHalf Hall Half Hall Half Hall\n"), 1, ""));
    assert!(top > 22.0, "{top}");
}

#[test]
fn what_cannot_fit_is_named_by_row_and_column_and_nothing_is_written() {
    let long = LONG.repeat(30);
    let sandbox = with(
        r#"<text x="10" y="20">{{a}}</text><text x="10" y="40" style="inline-size:90">{{b}}</text>"#,
        &format!("a,b\nx,y\nx,{long}\nx,y\n{long},y\n"),
    );
    for output in ["a.pdf", "each", "-"] {
        let ran = sandbox.refused(
            &format!("merge t.svg t.csv -o {output}"),
            "t.csv, row 2 (line 3): column \"b\": the text does not fit",
        );
        assert!(
            ran.stderr.contains("row 4 (line 5): column \"a\"") && ran.stdout.is_empty(),
            "{}",
            ran.stderr
        );
        assert_eq!(sandbox.list("."), ["t.csv", "t.svg"]);
    }
}

#[test]
fn markup_and_line_ends_give_what_the_drawing_would() {
    let sandbox = with(
        r#"<text x="10" y="20" style="line-height:2">{{a}}</text>"#,
        "a\n\"A **bold** and *italic*\nword\"\n",
    );
    let typed = r#"<text x="10" y="20">A <tspan font-weight="bold">bold</tspan> and <tspan font-style="italic">italic</tspan><tspan x="10" y="40">word</tspan></text>"#;
    sandbox.write("typed.svg", svg(typed));
    sandbox.silent("merge typed.svg --dpi 144 -o typed.png");
    assert!(worst_block(&card(&sandbox, 1, ""), &open(&sandbox, "typed.png")) < 15.0);
}

#[test]
fn icons_stand_among_the_words() {
    let sandbox = with(
        r#"<text x="10" y="30" font-size="20">{{a}}</text>"#,
        "a\n:Gem:\n![](dot.png) x\n:gme: at 10:30:45\n",
    );
    sandbox.write("icons/gem.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><rect width="2" height="1" fill="red"/></svg>"#);
    solid(&sandbox, "dot.png", (4, 4), BLUE);
    assert_eq!([12.0, 48.0, 52.0].map(|x| at(&card(&sandbox, 1, ""), x, 23.0)), [RED, RED, WHITE]);
    assert_eq!(at(&card(&sandbox, 2, ""), 20.0, 23.0), BLUE);
    sandbox.warned("merge t.svg t.csv", "there is no icon \"gme\"");
}

#[test]
fn a_line_of_empty_cells_closes_up() {
    let inside =
        "<text x='10' y='15' style='inline-size:120;white-space:pre'>{{a}}\n{{b}} {{c}}\n{{d}}</text>";
    let sandbox = with(inside, "a,b,c,d\nH,H,,H\nH,,,H\n");
    let [three, two] = [1, 2].map(|row| ink(&card(&sandbox, row, ""))[3]);
    assert_eq!([three, two], [40.0, 27.5]);
}

#[test]
fn a_field_follows_its_path_and_keeps_its_outline() {
    let inside = r##"<path id="p" d="M20 70V2" fill="none"/><text stroke="red" stroke-width="3" paint-order="stroke"><textPath href="#p">{{a}}</textPath></text>"##;
    let drawn = card(&with(inside, "a\nHHHHH\n"), 1, "");
    let [left, top, right, bottom] = ink(&drawn);
    assert!(
        left > 12.0 && right <= 20.5 && (33.0..37.0).contains(&top) && bottom > 68.0,
        "{left} {top} {right} {bottom}"
    );
    assert!(drawn.pixels().any(|pixel| pixel.0 == RED));
}

#[test]
fn a_missing_font_gets_a_like_one_and_a_note() {
    let run = |family: &str| {
        let sandbox = with(
            &format!(r#"<text x="10" y="30" font-family="{family}" font-weight="bold">Fixed {{a}}</text>"#),
            "a\nword\n",
        );
        let said = crate::sandbox::Ran::from(
            sandbox.command("merge t.svg t.csv --quiet -o a.png").env("DAUBER_FONT_PATH", ""),
        )
        .stderr;
        (said, sandbox.read("a.png"))
    };
    for (missing, like) in
        [("EB Garamond", "Old Standard"), ("Fira Code", "Courier Prime"), ("Futura", "Roboto")]
    {
        let (said, image) = run(missing);
        assert!(
            said.contains(&format!("the font \"{missing}\" is not installed, so {like} stands in")),
            "{said}"
        );
        assert!(run(like) == (String::new(), image));
    }
}
