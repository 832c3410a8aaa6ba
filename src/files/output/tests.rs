//! Tests of the writer on a real folder.

use super::*;

/// Every file below `folder`, with its text.
fn contents(folder: &Path) -> Vec<String> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        match fs::read_to_string(&path) {
            Ok(text) => found.push(format!("{name}={text}")),
            Err(_) => found.push(format!("{name}/[{}]", contents(&path).join(" "))),
        }
    }
    found.sort();
    found
}

fn folder_with(files: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "old").unwrap();
    }
    folder
}

/// A set with a step of every kind, and a last file that is new.
fn mixed_set(root: &Path) -> Outputs {
    let outputs = Outputs::default();
    let new = |file: &mut File| file.write_all(b"new");
    outputs.store(&root.join("a.job.toml"), Stored::Record, new).unwrap();
    outputs.store(&root.join("b.job.toml"), Stored::Record, new).unwrap();
    outputs.write(&root.join("a.pdf"), new).unwrap();
    outputs.remove(&root.join("gone"));
    for folder in ["used", "fresh"] {
        let folder = outputs.folder(&root.join(folder)).unwrap();
        folder.write("1", new).unwrap();
        folder.write("2", new).unwrap();
    }
    outputs.write(&root.join("last"), new).unwrap();
    outputs
}

const EARLIER: [&str; 5] = ["a.job.toml", "a.pdf", "gone", "used/1", "used/other"];

#[test]
fn a_set_appears_together_and_keeps_other_files() {
    let root = folder_with(&EARLIER);
    mixed_set(root.path()).commit().unwrap();
    let expected =
        "a.job.toml=new a.pdf=new b.job.toml=new fresh/[1=new 2=new] last=new used/[1=new 2=new other=old]";
    assert_eq!(contents(root.path()).join(" "), expected);
}

#[test]
fn a_set_that_is_dropped_leaves_nothing() {
    let root = folder_with(&EARLIER);
    let before = contents(root.path());
    drop(mixed_set(root.path()));
    assert_eq!(contents(root.path()), before);
}

#[test]
fn a_step_that_fails_undoes_those_before_it() {
    for blocked in ["last", "used/2"] {
        let root = folder_with(&EARLIER);
        let before = contents(root.path());
        let outputs = mixed_set(root.path());
        fs::create_dir(root.path().join(blocked)).unwrap();
        assert!(outputs.commit().unwrap_err().message().contains("cannot write"));
        fs::remove_dir(root.path().join(blocked)).unwrap();
        assert_eq!(contents(root.path()), before, "{blocked}");
    }
}

#[test]
fn a_record_that_appears_during_the_commit_is_not_replaced() {
    let root = folder_with(&[]);
    let record = root.path().join("a.job.toml");
    let outputs = Outputs::default();
    outputs.store(&record, Stored::Record, |file| file.write_all(b"ours")).unwrap();
    outputs.write_bytes(&root.path().join("a.pdf"), b"ours").unwrap();
    // A condition runs at the very moment at which a run that holds no lock could come in.
    let rival = move || fs::write(&record, "theirs").map_err(|cause| Error::writing(&record, cause));
    outputs.pending().conditions.push(Box::new(rival));
    assert!(outputs.commit().unwrap_err().message().contains("another run"));
    assert_eq!(contents(root.path()), ["a.job.toml=theirs"]);
}

#[test]
fn a_staging_name_does_not_start_with_a_dot() {
    let root = folder_with(&[]);
    let outputs = Outputs::default();
    outputs.write_bytes(&root.path().join("a"), b"").unwrap();
    let name = contents(root.path()).concat().replace('=', "");
    assert!(is_staging_name(&name) && !name.starts_with('.'), "{name}");
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_does_not_hide_an_input() {
    let root = folder_with(&["input"]);
    let path = |name: &str| root.path().join(name);
    std::os::unix::fs::symlink("input", path("alias")).unwrap();
    std::os::unix::fs::symlink("target", path("link")).unwrap();
    let outputs = Outputs::sparing([path("input")]);
    assert!(outputs.write_bytes(&path("alias"), b"new").unwrap_err().message().contains("is the input"));
    outputs.write_bytes(&path("link"), b"new").unwrap();
    assert!(outputs.write_bytes(&path("target"), b"new").unwrap_err().message().contains("another file"));
    outputs.commit().unwrap();
    assert!(path("link").is_symlink());
    assert_eq!(contents(root.path()), ["alias=old", "input=old", "link=new", "target=new"]);
}
