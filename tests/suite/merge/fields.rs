//! The ways of marking a field, and what fields fill.

use super::*;

const TABLE: &str = "Card Name,color,art,vip,kind\nWave,red,blue.png,yes,sea\n,,,no,land\n";

fn with_pictures(inside: &str) -> Sandbox {
    let sandbox = with(inside, TABLE);
    solid(&sandbox, "blue.png", (8, 4), BLUE);
    solid(&sandbox, "sample.png", (4, 4), RED);
    sandbox
}

#[test]
fn every_way_of_marking_a_text_gives_what_typing_the_cell_there_gives() {
    let sandbox = with(r#"<text x="10" y="30">To Wave!</text>"#, TABLE);
    sandbox.silent("merge t.svg --dpi 144 -o typed.png");
    let typed = open(&sandbox, "typed.png");
    for (text, flags) in [
        (r#"<text x="10" y="30">To {{ card name }}!</text>"#, ""),
        (r#"<text x="10" y="30">To {Card_Name}!</text>"#, ""),
        (r#"<text x="10" y="30">To %VAR_cardname%!</text>"#, ""),
        (r#"<text x="10" y="30">To %CARD_NAME%!</text>"#, ""),
        (r#"<text x="10" y="30"><tspan>To {</tspan><tspan>{card</tspan> name}}!</text>"#, ""),
        (
            r#"<text transform="translate(10 30)"><tspan x="0" y="0">To {{ca</tspan><tspan x="31" y="0">rd name}}!</tspan></text>"#,
            "",
        ),
        (r#"<text x="10" y="30">To <tspan id="Card_x20_Name">Sample</tspan>!</text>"#, ""),
        (r#"<text x="10" y="30">To Sample!</text>"#, "--swap 'Sample=card name'"),
        (r##"<defs><text id="a">To {{card name}}!</text></defs><use href="#a" x="10" y="30"/>"##, ""),
        (
            r#"<style>.a { font-size: 20px }</style><text class="a" transform="matrix(.5 0 0 .5 10 30)">To {{card name}}!</text>"#,
            "",
        ),
    ] {
        sandbox.write("t.svg", svg(text));
        assert!(worst_block(&card(&sandbox, 1, flags), &typed) < 12.0, "{text}");
    }
    sandbox.write("t.svg", svg(r#"<text x="10" y="30">{{card name}}</text>"#));
    let alone = card(&sandbox, 1, "");
    for text in [
        r#"<text id="card_name" x="10" y="30">Sample</text>"#,
        r#"<text inkscape:label="Card Name" x="10" y="30"><tspan sodipodi:role="line">Sample</tspan></text>"#,
        r#"<g id="Card_Name_2"><text x="10" y="30">Sample</text></g>"#,
        r#"<text data-name="Card Name" x="10" y="30"/>"#,
    ] {
        sandbox.write("t.svg", svg(text));
        assert!(card(&sandbox, 1, "") == alone, "{text}");
    }
    assert!(worst_block(&alone, &typed) > 40.0);
}

#[test]
fn colours_are_filled_and_an_empty_cell_keeps_the_drawings_own() {
    for (shape, flags, empty) in [
        (r#"<rect width="50" height="50" fill="{{color}}"/>"#, "", WHITE),
        (r#"<style>rect{fill:{{color}}}</style><rect width="50" height="50"/>"#, "", WHITE),
        (
            r##"<rect width="50" height="50" style="stroke:none;fill:#0000FF"/>"##,
            "--swap #0000ff=color",
            BLUE,
        ),
        (r#"<rect id="color" width="50" height="50" fill="blue"/>"#, "", BLUE),
        (
            r#"<g inkscape:label="Color"><path d="M0 20H50" fill="none" stroke="blue" stroke-width="30"/></g>"#,
            "",
            BLUE,
        ),
        (
            r##"<pattern id="p" width="8" height="8" patternUnits="userSpaceOnUse"><rect width="8" height="8" fill="{color}"/></pattern>
            <rect width="50" height="50" fill="url(#p)"/>"##,
            "",
            WHITE,
        ),
        (r#"<rect width="50" height="50" fill="{color}" filter="blur(1)"/>"#, "", WHITE),
    ] {
        let sandbox = with(shape, TABLE);
        assert_eq!([1, 2].map(|row| at(&card(&sandbox, row, flags), 20.0, 20.0)), [RED, empty], "{shape}");
    }
}

#[test]
fn pictures_are_filled_and_never_stretched() {
    for (place, flags, corner) in [
        (r#"<image href="{{art}}" width="40" height="40"/>"#, "", WHITE),
        (
            r#"<image xlink:href="%7B%7Bart%7D%7D" width="40" height="40" preserveAspectRatio="none"/>"#,
            "",
            BLUE,
        ),
        (r#"<image id="art" href="sample.png" width="40" height="40"/>"#, "", WHITE),
        (
            r#"<image href="sample.png" width="40" height="40" preserveAspectRatio="xMidYMid slice"/>"#,
            "--swap sample.png=art",
            BLUE,
        ),
        (r#"<circle id="art" cx="20" cy="20" r="20" fill="red"/>"#, "", WHITE),
    ] {
        let sandbox = with_pictures(place);
        let filled = card(&sandbox, 1, flags);
        assert_eq!(
            [(20.0, 20.0), (2.0, 2.0), (45.0, 20.0)].map(|(x, y)| at(&filled, x, y)),
            [BLUE, corner, WHITE],
            "{place}"
        );
        assert_eq!(at(&card(&sandbox, 2, flags), 20.0, 20.0), WHITE, "{place}");
    }
}

#[test]
fn layers_show_or_hide_in_their_place_among_the_others() {
    for (attributes, shown) in [
        (r#"inkscape:label="VIP" style="display:none""#, [true, false]),
        (r#"display="{{vip}}""#, [true, false]),
        (r#"inkscape:label="unless:vip""#, [false, true]),
        (r#"inkscape:label="kind=Land""#, [false, true]),
    ] {
        let layer = format!(
            r#"<g {attributes}><rect width="50" height="50" fill="red"/></g><rect width="10" height="10" fill="blue"/>"#
        );
        let sandbox = with(&layer, TABLE);
        let cards = [1, 2].map(|row| card(&sandbox, row, ""));
        assert_eq!(cards.each_ref().map(|card| at(card, 20.0, 20.0) == RED), shown, "{attributes}");
        assert!(cards.iter().all(|card| at(card, 5.0, 5.0) == BLUE));
    }
}

#[test]
fn art_that_rows_share_looks_as_it_does_for_one_row() {
    let inside = r##"<rect width="144" height="72" fill="#eee"/><clipPath id="c"><circle cx="30" cy="30" r="20"/></clipPath>
        <g clip-path="url(#c)"><image href="{{art}}" width="80" height="60"/><rect width="20" height="20"/></g>
        <text x="60" y="30">{{card name}}</text><rect x="60" y="20" width="9" height="20" fill="red" style="mix-blend-mode:multiply"/>"##;
    let sandbox = with_pictures(inside);
    sandbox.silent("merge t.svg t.csv --copies 2 --dpi 144 -o each");
    assert!(worst_block(&open(&sandbox, "each/card-0002.png"), &card(&sandbox, 1, "")) < 1.0);
    sandbox.silent("merge t.svg t.csv --copies 2 --paper card");
    assert!(worst_block(&render(sandbox.read("t.pdf"), 1), &card(&sandbox, 1, "")) < 40.0);
}

#[test]
fn a_token_with_no_column_is_reported_with_the_nearest() {
    let sandbox = with(
        "\n<text y='20'>{{card name}} {{colour}}, 10% to 20%, {a: 1}</text><image href='{{atr}}'/>",
        TABLE,
    );
    let said = sandbox.warned("merge t.svg t.csv", "t.svg, line 3: \"{{colour}}\" names no column");
    assert!(said.contains("did you mean \"color\"?") && said.contains("did you mean \"art\"?"), "{said}");
    assert_eq!(said.matches("warning").count(), 2, "{said}");
    sandbox.write("t.svg", svg("<rect width='{{vip}}' height='9'/>"));
    let said = sandbox.warned("merge t.svg t.csv", "left out the field in width");
    assert!(said.contains("every card is alike"), "{said}");
}

#[test]
fn a_cell_is_never_markup_of_the_svg() {
    let sandbox = with(r#"<text x="5" y="30">{{a}}</text>"#, "a,b\n</text><rect/>&amp; {{b}},x\n");
    let merged = card(&sandbox, 1, "");
    sandbox.write("typed.svg", svg(r#"<text x="5" y="30">&lt;/text>&lt;rect/>&amp;amp; {{b}}</text>"#));
    sandbox.ok("merge typed.svg --dpi 144 -o typed.png");
    assert!(worst_block(&merged, &open(&sandbox, "typed.png")) < 12.0);
}
