//! Draws 10,000 different certificates: `cargo run --release --example certificates -- FOLDER`.

use dauber::Dpi;
use dauber::draw::*;

const NAVY: Color = Color::hex(0x14284B);
const GOLD: Color = Color::hex(0xB8862B);

fn main() -> dauber::Result<()> {
    let folder = std::path::PathBuf::from(std::env::args_os().nth(1).unwrap_or_default());
    let typesetter = Typesetter::new();
    let size = Size::A4.turned();
    let centre = |frame: &mut Frame, text: Text, top: f32, height: f32| {
        let text = text.fit(Size::new(size.width - 200.0, height)).align(Align::Center);
        typesetter.set(&text).map(|block| frame.text(block, Point::new(100.0, top)))
    };
    let title = TextStyle::new(46.0).family("Old Standard").bold().paint(NAVY);
    let body = TextStyle::new(22.0).family("Old Standard").italic().paint(NAVY);

    // What every page shares is drawn once, as a stamp.
    let edge = Rect::at(Point::ZERO, size).inset(36.0);
    let seal = Point::new(size.width / 2.0, 465.0);
    let shine = Gradient::radial(seal - Point::new(16.0, 20.0), 70.0);
    let mut blank = Frame::new();
    blank.stroke(Path::rounded(edge, 14.0), NAVY, 5.0);
    blank.stroke(Path::rounded(edge.inset(10.0), 7.0), GOLD, 1.5);
    blank.stroke(Path::circle(seal, 48.0), GOLD, Stroke::new(10.0).dashes(&[5.03], 0.0));
    blank.fill(Path::circle(seal, 48.0), shine.stop(0.0, Color::hex(0xFBE9A7)).stop(1.0, GOLD));
    centre(&mut blank, Text::new().span("Certificate of Finishing", &title), 100.0, 60.0)?;
    centre(&mut blank, Text::new().span("is proudly presented to", &body), 180.0, 30.0)?;
    let mut stamps = Stamps::new();
    let blank = stamps.add(blank)?;

    let certificates = Document::new(size, 10_000, stamps, |index, page| {
        let name = format!("Runner {}", 1_000 + index * 7_919 % 10_000);
        let time = format!("{} min {:02} s", 31 + index / 200, index % 200 * 60 / 200);
        let deed =
            Text::new().span("who ran the Harbour 10K in ", &body).span(time, &title.clone().size(22.0));
        let mut own = Frame::new();
        centre(&mut own, Text::new().span(name, &title.clone().family("Lobster").size(72.0)), 225.0, 90.0)?;
        centre(&mut own, deed, 335.0, 60.0)?;
        centre(
            &mut own,
            Text::new().span(format!("#{}", index + 1), &title.clone().size(22.0)),
            452.0,
            30.0,
        )?;
        page.stamp(blank, Point::ZERO);
        page.draw(own);
        Ok(())
    })?;
    let bytes = certificates.save_pdf(folder.join("certificates.pdf"))?;
    certificates.save_png(41, Dpi::new(60)?, folder.join("certificate.png"))?;
    println!("10,000 certificates in {bytes} bytes");
    Ok(())
}
