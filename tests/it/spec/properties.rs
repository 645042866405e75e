use docvitals::{Format, Request};
use proptest::prelude::*;

use super::{KIT_SPEC, KIT_TASKS, REQUIREMENTS, TASKS, kiro, spec_kit};
use crate::support::seeded;

const PIECES: [&str; 32] = [
    "\n",
    "\n",
    "\n  ",
    "\n- [ ] ",
    "\n- [x] ",
    "\n### ",
    "\n1. ",
    "\n- **",
    "Requirement ",
    "User Story ",
    "需求",
    "_Requirements: ",
    "1",
    "2",
    "1.1",
    "99999999999",
    ".",
    "-",
    "–",
    ", ",
    ":",
    "*",
    "[US",
    "]",
    "FR-",
    "T0",
    "a",
    "(",
    ")",
    "İ",
    " ",
    "```",
];

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(&PIECES[..]), 0..60).prop_map(|pieces| pieces.concat())
}

#[test]
fn any_text_is_audited_and_drawn() {
    let dialects = [(kiro(), REQUIREMENTS, TASKS), (spec_kit(), KIT_SPEC, KIT_TASKS)];
    proptest!(seeded(200), |(requirements in text(), tasks in text())| {
        for (project, requirements_file, tasks_file) in &dialects {
            let request = Request::nearest_spec()
                .working_dir(&project.root)
                .unsaved(requirements_file, project.read(requirements_file) + &requirements)
                .unsaved(tasks_file, project.read(tasks_file) + &tasks);
            let report = docvitals::check(&request).unwrap();
            prop_assert_eq!(report.exit_status(), 0);
            prop_assert!(report.render(Format::Html).contains("Tasks and requirements"));
        }
    });
}

#[test]
fn a_criterion_is_unknown_exactly_when_it_is_not_listed() {
    let project = kiro();
    proptest!(seeded(100), |(sizes in prop::collection::vec(1..5_usize, 1..5), cited in (1..7_usize, 1..7_usize))| {
        let section = |(index, size): (usize, &usize)| format!("### Requirement {}\n\n{}", index + 1, "1. Work\n".repeat(*size));
        let request = Request::nearest_spec()
            .working_dir(&project.root)
            .unsaved(REQUIREMENTS, sizes.iter().enumerate().map(section).collect::<String>())
            .unsaved(TASKS, format!("- [ ] 1. Do it\n  - _Requirements: {}.{}_\n", cited.0, cited.1));
        let report = docvitals::check(&request).unwrap();
        let is_listed = sizes.get(cited.0 - 1).is_some_and(|size| cited.1 <= *size);
        prop_assert_eq!(report.findings().any(|finding| finding.rule().id() == "spec/unknown-reference"), !is_listed);
    });
}
