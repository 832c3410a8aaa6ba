//! Templates and cells that must be refused, or drawn with a warning.

use super::*;

#[test]
fn a_fault_in_a_template_names_its_place_and_leaves_nothing() {
    let doubling = |make: &dyn Fn(u32) -> String| (1..30).map(make).collect::<String>();
    let clones = doubling(&|level| {
        format!(r##"<g id="a{level}"><use href="#a{0}"/><use href="#a{0}"/></g>"##, level - 1)
    });
    let markers = doubling(&|level| {
        format!(
            r##"<marker id="a{level}"><path d="M0 0H1V1H2V2H3" marker-mid="url(#a{})"/></marker>"##,
            level - 1
        )
    });
    let masks = doubling(&|level| {
        format!(
            r##"<mask id="a{level}"><rect width="9" height="9" mask="url(#a{0})"/><rect width="8" height="8" mask="url(#a{0})"/></mask>"##,
            level - 1
        )
    });
    let blurs = format!(
        r#"<filter id="f">{}</filter><rect width="144" height="72" filter="url(#f)"/>"#,
        "<feTurbulence numOctaves='9'/>".repeat(500)
    );
    let entities = r#"<!DOCTYPE svg [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><svg>&b;</svg>"#;
    let sandbox = with("", "a\n1\n");
    for (text, words) in [
        (svg("\n<g><rect></g>"), "t.svg, line 3: the XML is broken"),
        (svg("")[..200].to_owned(), "t.svg, line 2: the file ends before"),
        ("a,b\n1,2".into(), "t.svg: it is not an SVG"),
        ("<html/>".into(), "not an SVG"),
        (svg("").replace("2in", "0"), "no size"),
        (svg("").replace("2in", "300in"), "its page is 21600.0 x 72.0 points"),
        (
            svg("\n\n<image href='lost.png' width='9' height='9'/>"),
            "t.svg, line 4: there is no picture \"lost.png\"",
        ),
        (svg("<image href='t.csv'/>"), "t.csv"),
        (svg("<image href='t.svg'/>"), "nested over the limit of 3 deep"),
        (svg(&"<g>".repeat(50_000)), "t.svg, line 2: elements are nested over the limit of 100"),
        (
            svg(&format!("<rect id='a0'/>{clones}")),
            "t.svg, line 2: its clones, markers, patterns and filters are over the limit",
        ),
        (svg(&format!("<marker id='a0'/>{markers}")), "over the limit of 1,000,000 shapes"),
        (svg(&format!("<mask id='a0'/>{masks}")), "over the limit of 1,000,000 shapes"),
        (svg(&blurs), "over the limit of 1,000,000 shapes"),
        (svg("<circle r='1e38'/>"), "t.svg, line 2: a number in r is over the limit of 100,000,000"),
        (svg("<text style='font-size:1e38px'>a</text>"), "t.svg, line 2: a number in font-size is over"),
        (
            svg(
                "<clipPath id='c'><path d='M0 0h9e7v9z'/></clipPath><rect width='9' height='9' clip-path='url(#c)'/>",
            ),
            "t.svg: a path holds the number",
        ),
        (entities.into(), "its entities hold other entities"),
    ] {
        sandbox.write("t.svg", &text);
        sandbox.refused("merge t.svg t.csv", words);
        assert_eq!(sandbox.list("."), ["t.csv", "t.svg"]);
    }
}

#[test]
fn a_fault_in_a_cell_names_its_row_and_column() {
    let inside = r#"<image href="{{art}}" width="9" height="9"/><rect width="9" height="9" fill="{{color}}"/><text y="30">{{name}}</text>"#;
    let sandbox = with(inside, "");
    solid(&sandbox, "a.png", (4, 4), RED);
    for (row, words) in [
        ("lost.png,red,x", "column \"art\": there is no picture \"lost.png\""),
        ("a.png,reddish,x", "column \"color\": \"reddish\" is not a colour"),
        ("a.png,red,![](lost.png)", "column \"name\": there is no picture"),
        ("a.png,red,\u{10fffd}", "column \"name\": no font has"),
        ("a.png,red,x,y", "it has more cells than the header's 3"),
    ] {
        sandbox.write("t.csv", format!("art,color,name\na.png,red,x\n{row}\n"));
        sandbox.refused("merge t.svg t.csv", &format!("t.csv, row 2 (line 3): {words}"));
    }
}

#[test]
fn no_address_is_fetched() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let address = format!("http://{}/a.png", listener.local_addr().unwrap());
    let sandbox =
        with(&format!(r#"<image href="{address}" width="9" height="9"/>"#), &format!("art\n{address}\n"));
    sandbox.refused("merge t.svg", "fetches nothing");
    sandbox.write("t.svg", svg(r#"<image href="{{art}}" width="9" height="9"/>"#));
    sandbox.refused("merge t.svg t.csv", "fetches nothing");
    sandbox
        .write("t.svg", svg(&format!(r#"<style>@import url({address});</style><use href="{address}#a"/>"#)));
    let said = sandbox.warned("merge t.svg", "left out @import");
    assert!(said.contains("left out a <use> of"), "{said}");
    assert!(listener.accept().is_err());
}

#[test]
fn what_is_left_out_is_named() {
    for (inside, words) in [
        ("\n<foreignObject/>", "t.svg, line 3: left out <foreignObject>"),
        ("<rect width='9' height='9'><animate/></rect>", "left out <animate>"),
        (
            "<defs><meshgradient id='m'/></defs><rect width='9' height='9' fill='url(#m)'/>",
            "left out the fill \"url(#m)\"",
        ),
        (
            "<path d='M0 0H9' stroke='red' style='vector-effect:non-scaling-stroke'/>",
            "the property vector-effect",
        ),
        ("<rect width='9' height='9' fill='reddish'/>", "Failed to parse fill value: 'reddish'"),
        (
            "<clipPath id='c'><text y='9'>{{a}}</text></clipPath><rect width='9' height='9' clip-path='url(#c)'/>",
            "a field or flowed text that cannot be drawn",
        ),
        ("<text y='9' writing-mode='tb'>{{a}}</text>", "left out vertical writing"),
    ] {
        let sandbox = with(&format!("{inside}<text y='50'>{{{{a}}}}</text>"), "a\n1\n");
        sandbox.warned("merge t.svg t.csv", words);
    }
    with(
        "<g display='none'><foreignObject/><image href='lost.png'/><text>{{x}}</text></g><title>A</title>",
        "",
    )
    .silent("merge t.svg");
}
