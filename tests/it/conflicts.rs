//! A file that holds an unresolved merge is never healthy.

use crate::fixtures::{NOTE, PLAN, REQUIREMENTS, ROADMAP, shop};

const CONFLICT: &str = "<<<<<<< HEAD\nOurs.\n||||||| base\nOld.\n=======\nTheirs.\n>>>>>>> topic\n";

#[test]
fn it_is_the_one_finding_of_its_file_in_every_audit() {
    let project = shop();
    for (file, conflict) in [
        (PLAN, CONFLICT.to_owned()),
        (ROADMAP, CONFLICT.replace('\n', "\r\n")),
        (REQUIREMENTS, CONFLICT.replace("<<<<<<<", "<<<<<<<<<<")),
        // It starts in a fence that one side closes.
        (NOTE, format!("```\n{}", CONFLICT.replace("Ours.", "```"))),
    ] {
        let sound = project.read(file);
        let run = project.write(file, format!("{sound}\n{conflict}")).audit(&["check"]);
        let [finding] = &run.findings()[..] else { panic!("{run:?}") };
        assert_eq!(
            (run.status, &finding["rule"], &finding["path"]),
            (1, &"general/unreadable-file".into(), &file.into())
        );
        let line = sound.lines().count() + 2 + usize::from(file == NOTE);
        assert!(finding["message"].as_str().unwrap().contains(&format!("line {line} starts an unresolved merge")));
        project.write(file, sound);
    }
}

#[test]
fn quoted_markers_and_lookalikes_are_no_conflict() {
    let project = shop();
    let sound = project.read(NOTE);
    for text in [
        format!("```diff\n{CONFLICT}```\n"),
        format!("~~~~\n```\n{CONFLICT}```\n~~~~\n"),
        format!("<pre>\n{CONFLICT}</pre>\n"),
        CONFLICT.lines().map(|line| format!("    {line}\n")).collect(),
        CONFLICT.replace("HEAD", "SEARCH").replace("topic", "REPLACE"),
        "Look for `<<<<<<<`.\n\nTitle\n=======\n\n>>>>>>> a deep quote\n".to_owned(),
    ] {
        assert_eq!(project.write(NOTE, format!("{sound}\n{text}")).audit(&["check"]).places(), [""; 0], "{text}");
    }
}
