//! A file past a limit is refused by name, and the other files are still audited.

use crate::support::Project;

#[test]
fn each_limit_names_itself_and_spares_the_other_files() {
    let files = [
        ("Blocks.md", "# a\n".repeat(100_001), "100001 headings, paragraphs, list items and table rows"),
        ("Lines.md", "a\n".repeat(200_001), "200001 lines outside code blocks"),
        ("Links.md", "[[a]] `b` ".repeat(50_001), "100002 links and code spans"),
        ("Lists.md", "- ".repeat(1001) + &"a".repeat(20_000), "1001 levels of lists and quotes"),
        ("Signs.md", ">".repeat(2_000_001), "2000001 words and signs"),
    ];
    let project = Project::with(&[(".obsidian/app.json", "{}"), ("Plain.md", "[[Gone]]")]);
    for (name, text, _) in &files {
        project.write(name, text);
    }
    let findings = project.audit(&["vault", "--vault", "."]).findings();
    assert_eq!((findings.len(), &findings[files.len()]["subject"]), (files.len() + 1, &"Gone".into()));
    for ((name, _, cause), finding) in files.iter().zip(&findings) {
        let expected = format!("{name} cannot be read: it has {cause}, which is over the limit");
        assert!(finding["message"].as_str().unwrap().starts_with(&expected), "{finding}");
    }
}

#[test]
fn a_large_drawing_is_within_the_limits() {
    let drawing = format!("[[Gone]]\n\n```json\n{}```\n", "[\n".repeat(200_001));
    let project = Project::with(&[(".obsidian/app.json", "{}"), ("Pier.excalidraw.md", &drawing)]);
    assert_eq!(project.audit(&["vault", "--vault", "."]).places(), ["vault/dead-link Pier.excalidraw.md:1:1"]);
}

#[test]
fn the_findings_of_one_file_are_cut_short_and_the_report_says_so() {
    let project = Project::with(&[(".obsidian/app.json", "{}"), ("Plain.md", "[[Gone]]")]);
    let said = project.write("Many.md", "[[a]]\n".repeat(25_002)).run(&["check", "--format", "concise"]).stdout;
    assert_eq!(said.lines().filter(|line| line.starts_with("Many.md:")).count(), 25_000);
    for expected in ["Plain.md:1:1", "Many.md has 25002 findings, and only the first 25000", "1 check incomplete"] {
        assert!(said.contains(expected), "{expected}");
    }
}
