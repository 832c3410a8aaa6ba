//! Runs the `dauber` binary in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

pub struct Sandbox(tempfile::TempDir);

/// What a run of the binary did.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Saves a small picture with transparent corners.
    pub fn write_logo(&self, name: &str) {
        let logo = image::RgbaImage::from_fn(96, 96, |x, y| {
            match (x.abs_diff(48).pow(2) + y.abs_diff(48).pow(2)).isqrt() {
                0..20 => image::Rgba([250, 200, 30, 255]),
                20..46 => image::Rgba([20, 60, 150, 255]),
                _ => image::Rgba([0; 4]),
            }
        });
        logo.save(self.path(name)).unwrap();
    }

    /// The sorted names in a folder, hidden ones too.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The command for a line of arguments, in which 'single quotes' keep words together.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dauber"));
        for (index, part) in line.split('\'').enumerate() {
            if index % 2 == 1 {
                command.arg(part)
            } else {
                command.args(part.split_whitespace())
            };
        }
        command.current_dir(self.0.path()).env("LC_ALL", "en_US.UTF-8");
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::from(&mut self.command(line))
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.status, 0, "dauber {line}\n{}", ran.stderr);
        ran
    }

    /// Runs a command that must succeed, with `--json`.
    #[track_caller]
    pub fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{line} --json")).stdout).unwrap()
    }

    /// Runs a command that must succeed with a warning, and gives what it says with `--quiet`.
    #[track_caller]
    pub fn warned(&self, line: &str, words: &str) -> String {
        let said = self.ok(&format!("{line} --quiet")).stderr;
        assert!(
            said.starts_with("warning: ") && said.contains(words),
            "dauber {line}\nlacks {words:?}:\n{said}"
        );
        said
    }

    /// Runs a command that must succeed with no warning.
    #[track_caller]
    pub fn silent(&self, line: &str) {
        assert_eq!(self.ok(&format!("{line} --quiet")).stderr, "", "dauber {line}");
    }

    /// Runs a shell script, in which `dauber` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let folder = std::path::Path::new(env!("CARGO_BIN_EXE_dauber")).parent().unwrap();
        let search_path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        Ran::from(
            shell.args(["-c", script]).current_dir(self.0.path()).env("PATH", search_path).env("LC_ALL", "C"),
        )
    }

    /// Runs a command that must be refused with a message that holds `words`.
    #[track_caller]
    pub fn refused(&self, line: &str, words: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.status, 2, "dauber {line}\n{}", ran.stderr);
        assert!(ran.stderr.contains(words), "dauber {line}\nlacks {words:?}:\n{}", ran.stderr);
        ran
    }
}

impl From<&mut Command> for Ran {
    fn from(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}
