//! What the fuzz targets share: a scratch project, and what must hold for any input.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use docvitals::{Fixer, Format, Lens, Location, Report, Request};

/// The line that parts one file of an input from the next.
const SEPARATOR: &str = "\n@@@\n";
const FORMATS: [Format; 7] =
    [Format::Report, Format::Full, Format::Concise, Format::Json, Format::Sarif, Format::Github, Format::Html];
const FIXES_TRIED: usize = 3;

pub static ROOT: LazyLock<PathBuf> = LazyLock::new(|| tempfile::tempdir().unwrap().keep().canonicalize().unwrap());

pub fn parts(input: &str) -> impl Iterator<Item = &str> {
    input.split(SEPARATOR)
}

/// Creates files that every input finds on disk.
pub fn write(files: &[(&str, &str)]) {
    for (name, text) in files {
        let path = ROOT.join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }
}

/// Audits the input as these files, shows it in one format, and tries its first fixes.
pub fn audit(request: Request, names: &[&str], input: &str) {
    let files: Vec<_> = names.iter().map(|name| ROOT.join(name)).zip(parts(input)).collect();
    let now = SystemTime::UNIX_EPOCH + Duration::from_secs(1_780_000_000);
    let request = request.working_dir(&*ROOT).now(now).strict(input.ends_with('!'));
    let request = files.iter().fold(request, |request, (path, text)| request.unsaved(path, *text));
    let Ok(report) = docvitals::check(&request) else { return };
    assert_places(&report, &files);
    assert_plain(&report.render(FORMATS[input.len() % FORMATS.len()]));
    assert_plain(&Lens::new("plan.md", now, now).render(Ok(&report)));
    if report.findings().any(|finding| finding.fix().is_some()) {
        let mut fixer = Fixer::new(&request).unwrap();
        for _ in 0..FIXES_TRIED {
            let Some(proposal) = fixer.propose().unwrap() else { break };
            assert_plain(proposal.diff());
            fixer.assume(proposal);
        }
    }
}

fn assert_places(report: &Report, files: &[(PathBuf, &str)]) {
    for finding in report.findings() {
        let edits = finding.fix().into_iter().flat_map(|fix| fix.edits()).map(|edit| edit.location());
        for place in finding.related().map(|(place, _)| place).chain([finding.location()]).chain(edits) {
            assert_within(place, files);
        }
    }
}

fn assert_within(place: &Location, files: &[(PathBuf, &str)]) {
    let is_its_file = |path: &Path| path == place.path();
    let (Some((start, end)), Some((_, text))) = (place.range(), files.iter().find(|(path, _)| is_its_file(path)))
    else {
        return;
    };
    assert!(start <= end, "{place:?} ends before it starts");
    let text = text.replace("\r\n", "\n");
    for position in [start, end] {
        let line = text.split(['\n', '\r']).nth(position.line - 1).expect("the line exists");
        assert!(position.column - 1 <= line.chars().count(), "{position:?} is past the end of {line:?}");
    }
}

fn assert_plain(output: &str) {
    assert!(!output.contains(|c: char| c.is_control() && c != '\n' && c != '\t'), "{output:?}");
}
