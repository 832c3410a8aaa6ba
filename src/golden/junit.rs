//! Results as JUnit XML, which CI services show as tests.

use super::markup::escaped;
use super::pairs::{Finding, Inputs};
use crate::error::Result;

/// Writes a test case for each image.
pub(crate) fn write(path: &std::path::Path, inputs: &Inputs, findings: &[Finding<'_>]) -> Result<()> {
    let failures = findings.iter().filter(|finding| !finding.verdict.passed()).count();
    let counts = format!(r#"tests="{}" failures="{failures}" errors="0""#, findings.len());
    let class = escaped(&inputs.expected.to_string_lossy());
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  <testsuite name=\"dauber diff\" {counts}>\n"
    );
    for Finding { pair, verdict, .. } in findings {
        xml += &format!(r#"    <testcase classname="{class}" name="{}""#, escaped(&pair.name()));
        if verdict.passed() {
            xml += "/>\n";
        } else {
            let (status, message) = (verdict.status(), escaped(&verdict.to_string()));
            xml +=
                &format!(">\n      <failure type=\"{status}\" message=\"{message}\">{message}</failure>\n");
            xml += "    </testcase>\n";
        }
    }
    super::write_with_folders(path, (xml + "  </testsuite>\n</testsuites>\n").as_bytes())
}
