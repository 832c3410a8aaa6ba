//! Results as JUnit XML, which CI services show as tests.

use super::markup::escaped;
use super::pairs::{Finding, Inputs};
use crate::base::error::Result;
use crate::files::output::Outputs;

/// Writes a test case for each image, with the seconds that comparing it took.
pub(crate) fn write(
    outputs: &Outputs,
    path: &std::path::Path,
    inputs: &Inputs,
    findings: &[Finding<'_>],
) -> Result<()> {
    let failures = findings.iter().filter(|finding| !finding.verdict.passed()).count();
    let seconds: f64 = findings.iter().map(|finding| finding.elapsed.as_secs_f64()).sum();
    let counts =
        format!(r#"tests="{}" failures="{failures}" errors="0" time="{seconds:.3}""#, findings.len());
    let class = escaped(&inputs.expected.to_string_lossy());
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  <testsuite name=\"dauber diff\" {counts}>\n"
    );
    for Finding { pair, verdict, elapsed, .. } in findings {
        xml += &format!(
            r#"    <testcase classname="{class}" name="{}" time="{:.3}""#,
            escaped(&pair.name()),
            elapsed.as_secs_f64()
        );
        if verdict.passed() {
            xml += "/>\n";
        } else {
            let status = verdict.status();
            let message = escaped(&verdict.to_string());
            xml +=
                &format!(">\n      <failure type=\"{status}\" message=\"{message}\">{message}</failure>\n");
            xml += "    </testcase>\n";
        }
    }
    super::disk::make_folders_for(path)?;
    outputs.write_bytes(path, (xml + "  </testsuite>\n</testsuites>\n").as_bytes())
}
