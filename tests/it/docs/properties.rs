use docvitals::{Format, Request};
use proptest::prelude::*;

use super::{GUIDE, after_move, delete, repository};
use crate::support::seeded;

#[rustfmt::skip]
const PIECES: [&str; 36] = [
    "\n", "\n\n", "\n```\n", "\n```sh\n", "\n# ", "\n- ", "\n> ", "\n| ", "\n├── ", "\n│   └── ", "\n  ", " ", "`", "`", "**",
    "src/docks/slots.py", "slots.py", "src/", "../", "./", "/", "\\", "[a](", ")", "#", "%C3", "<img src=\"", "\"",
    "\n[a]: ", "npm run ", "make ", "count_slots", ":12", "@", "İ", "e.g. ",
];

#[test]
fn any_text_is_audited_and_a_finding_marks_its_subject() {
    let project = after_move();
    proptest!(seeded(60), |(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..200))| {
        let text = pieces.concat();
        let request = Request::docs([GUIDE]).working_dir(&project.root).unsaved(GUIDE, &text);
        let report = docvitals::check(&request).unwrap();
        prop_assert_eq!(report.exit_status(), 0);
        for finding in report.findings() {
            let (start, end) = finding.location().range().unwrap();
            let line = text.split('\n').nth(start.line - 1).unwrap();
            let marked: String = line.chars().take(end.column - 1).skip(start.column - 1).collect();
            prop_assert_eq!(marked, finding.subject());
        }
        prop_assert!(report.render(Format::Html).contains(GUIDE));
    });
}

#[test]
fn a_path_is_stale_exactly_when_it_was_removed_while_the_guide_cited_it() {
    // For each file, the commits at which the guide begins to cite it and at which it is removed. Commit 4 never comes.
    proptest!(seeded(4), |(moments in prop::collection::vec((1..4, 1..5), 12))| {
        let files: Vec<_> = (0..moments.len()).map(|index| format!("src/part{index}.py")).collect();
        let project = repository("", &files.iter().map(String::as_str).collect::<Vec<_>>());
        for commit in 1..4 {
            for (file, (cited, removed)) in files.iter().zip(&moments) {
                if *cited == commit {
                    project.write(GUIDE, format!("{}- `{file}`\n", project.read(GUIDE)));
                }
                if *removed == commit {
                    delete(&project, file);
                }
            }
            project.commit("2026-05-11", "Work");
        }
        let stale = files.iter().zip(&moments).filter(|(_, (cited, removed))| cited < removed && *removed < 4);
        let mut expected: Vec<_> = stale.map(|(file, _)| file.clone()).collect();
        let mut found = super::subjects(&project);
        expected.sort();
        found.sort();
        prop_assert_eq!(found, expected);
    });
}
