//! The HTML report: one page that holds its own images, style and script.

use std::io::Write;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::disk::make_folders_for;
use super::markup::escaped;
use super::pair::Half;
use super::pairs::{Finding, Inputs, Verdict, judge};
use super::regions::{Changed, regions};
use super::rows::{Source, validate};
use super::tolerance::Tolerance;
use crate::base::error::Result;
use crate::base::wording::{counted, file_size, grouped};
use crate::files::output::Outputs;

/// Images stop at this size, so that a browser can still open the page. Every failure is listed.
const IMAGE_BUDGET: usize = 50_000_000;

/// Writes the report. It reads the images again, a few at a time.
pub(crate) fn write(
    outputs: &Outputs,
    path: &Path,
    inputs: &Inputs,
    findings: &[Finding<'_>],
    tolerance: &Tolerance,
) -> Result<()> {
    make_folders_for(path)?;
    outputs.write(path, |file| render(file, inputs, findings, tolerance, IMAGE_BUDGET))
}

fn render(
    out: &mut impl Write,
    inputs: &Inputs,
    findings: &[Finding<'_>],
    tolerance: &Tolerance,
    budget: usize,
) -> std::io::Result<()> {
    let (passed, failed): (Vec<&Finding>, Vec<&Finding>) =
        findings.iter().partition(|found| found.verdict.passed());
    let images = counted(findings.len() as u64, "image");
    let title = match failed.len() as u64 {
        0 => format!("{images} passed"),
        count => format!("{} of {images} failed", grouped(count)),
    };
    // A browser hashes the script after it has normalised line ends, which a checkout may change.
    let script = include_str!("report.js").replace('\r', "");
    let page = format!(
        include_str!("report.html"),
        script_hash = BASE64_STANDARD.encode(Sha256::digest(&script)),
        style = include_str!("report.css"),
        title = title,
        outcome = if failed.is_empty() { "passed" } else { "failed" },
        expected = escaped(&inputs.expected.to_string_lossy()),
        actual = escaped(&inputs.actual.to_string_lossy()),
        failures = failed.iter().map(|finding| list_item(finding, "button")).collect::<String>(),
        pass_count = grouped(passed.len() as u64),
        passes = passed.iter().map(|finding| list_item(finding, "div")).collect::<String>(),
    );
    out.write_all(page.as_bytes())?;
    let full = format!(
        "<p class=\"note\">These images did not fit in the report's {}. Compare this pair alone to see them.</p>",
        file_size(budget as u64)
    );
    let mut room = budget;
    let mut misses = 0;
    for batch in failed.chunks(rayon::current_num_threads() * 2) {
        // One huge pair leaves room for the others; several in a row mean that the page is full.
        let wanted = misses < 4;
        let views: Vec<_> =
            batch.par_iter().map(|finding| wanted.then(|| panes(finding, tolerance))).collect();
        for (finding, view) in batch.iter().zip(views) {
            let view = view.filter(|view| view.len() <= room);
            room -= view.as_ref().map_or(0, String::len);
            misses = if view.is_some() { 0 } else { misses + 1 };
            let name = escaped(&finding.pair.name());
            let verdict = escaped(&finding.verdict.to_string());
            let view = view.as_ref().unwrap_or(&full);
            out.write_all(
                format!("<section hidden><h2>{name}</h2><p>{verdict}</p>{view}</section>\n").as_bytes(),
            )?;
        }
    }
    out.write_all(
        format!("</main>\n<script type=\"module\">{script}</script>\n</body>\n</html>\n").as_bytes(),
    )
}

fn list_item(finding: &Finding<'_>, tag: &str) -> String {
    let name = escaped(&finding.pair.name());
    let status = finding.verdict.status();
    format!("<li><{tag}><bdi>{name}</bdi> <span class=\"{status}\">{status}</span></{tag}></li>\n")
}

/// The expected, actual and diff images of a pair, as far as they exist and can be read.
fn panes(finding: &Finding<'_>, tolerance: &Tolerance) -> String {
    let pair = finding.pair;
    let compared = match &finding.verdict {
        Verdict::Compared(found) => Some(found),
        _ => None,
    };
    let load = |half: &Half, size: Option<(u32, u32)>| {
        let bytes = pair.has(half).then(|| pair.read(half))?.ok()?;
        Some((size.or_else(|| validate(Source { name: &half.path, bytes: &bytes }).ok())?, bytes))
    };
    let expected = load(&pair.expected, compared.map(|found| found.expected_size));
    let actual = load(&pair.actual, compared.map(|found| found.actual_size));
    let sizes = expected.iter().chain(&actual).map(|&(size, _)| size);
    let (width, height) = sizes.fold((1, 1), |(width, height), size| (size.0.max(width), size.1.max(height)));
    let diff = compared.and_then(|_| judge(pair, tolerance, true).1).map(|bytes| ((width, height), bytes));
    let changes = diff.iter().flat_map(|(_, png)| regions(png));
    let changes: Vec<_> = changes.map(|Changed { first, last, aim }| [first, last, aim].concat()).collect();
    let mut html = format!(
        r#"<div class="panes" data-width="{width}" data-height="{height}" data-changes="{changes:?}" style="--width:{width};--height:{height}">"#,
    );
    for (role, image) in [("Expected", expected), ("Actual", actual), ("Diff", diff)] {
        let Some(((width, _), bytes)) = image else { continue };
        let kind = image::guess_format(&bytes).map_or("image/png", |format| format.to_mime_type());
        html += &format!(
            r#"<figure class="{}"><figcaption>{role}</figcaption><div class="view" tabindex="0"><div class="canvas"><img alt="{role}" loading="lazy" draggable="false" style="--own-width:{width}" src="data:{kind};base64,"#,
            role.to_lowercase(),
        );
        BASE64_STANDARD.encode_string(bytes, &mut html);
        html += "\"></div></div></figure>";
    }
    html + "</div>"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failures_past_the_budget_are_listed_without_images() {
        let folder = tempfile::tempdir().unwrap();
        let roots = ["old", "new"].map(|name| folder.path().join(name));
        for (root, level) in roots.iter().zip([0, 1]) {
            std::fs::create_dir(root).unwrap();
            for index in 0..20 {
                image::GrayImage::from_pixel(4, 4, [level].into())
                    .save(root.join(format!("{index}.png")))
                    .unwrap();
            }
        }
        let inputs = Inputs::find(&roots[0], &roots[1], Default::default()).unwrap();
        let exact = Tolerance::default();
        let findings = inputs.compare(&Outputs::default(), &exact, None, || {}).unwrap();
        let mut page = Vec::new();
        render(&mut page, &inputs, &findings, &exact, panes(&findings[0], &exact).len() * 5 / 2).unwrap();
        let page = String::from_utf8(page).unwrap();
        assert_eq!(["<section", "<img", "did not fit"].map(|part| page.matches(part).count()), [20, 6, 18]);
    }
}
