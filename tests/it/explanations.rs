//! Runs the bad and the good example of every rule.
//!
//! Under `## Bad` and `## Good`, a line holding a path in backticks names the file that the next fence fills.
//! A `history` fence is a commit a line: `DATE`, `DATE edit PATH...`, `DATE tag NAME`, `DATE move OLD NEW` or `DATE delete PATH`.
//! A line of a file that ends in `(x 200)` is written that many times.
//! A folder `vault` is the vault, `memory` the memory directory, and `~/shop` the checkout that holds them.

use docvitals::Rule;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::support::Project;

#[test]
fn every_bad_example_fires_its_rule_and_no_good_one_does() {
    let fires = |rule: &Rule, example: &str| {
        let project = lay_out(example);
        let mut arguments = vec!["check"];
        for (flag, folder) in [("--vault", "vault"), ("--memory", "memory")] {
            if project.path(folder).exists() {
                arguments.extend([flag, folder]);
            }
        }
        let run = project.audit(&arguments);
        assert_ne!(run.status, 2, "an example of {} could not be checked: {run:?}", rule.id());
        run.findings().iter().any(|finding| finding["rule"] == rule.id())
    };
    let mut wrong = Vec::new();
    for rule in Rule::all() {
        let id = rule.id();
        let (reason, examples) = rule.explanation().split_once("\n## Bad\n").expect(id);
        let (bad, good) = examples.split_once("\n## Good\n").expect(id);
        assert!(!reason.trim().is_empty(), "{} gives no reason", rule.id());
        wrong.extend((!fires(rule, bad)).then(|| format!("{}: the bad example passes", rule.id())));
        wrong.extend(fires(rule, good).then(|| format!("{}: the good example fails", rule.id())));
    }
    assert_eq!(wrong, [""; 0]);
}

fn lay_out(example: &str) -> Project {
    let project = Project::new();
    let mut path = String::new();
    let mut events = Parser::new(example);
    while let Some(event) = events.next() {
        match event {
            Event::Code(code) => path = code.to_string(),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                let texts = events.by_ref().map_while(|it| if let Event::Text(text) = it { Some(text) } else { None });
                let text: String = texts.map(|text| text.to_string()).collect();
                match &*language {
                    "history" => text.lines().for_each(|line| commit(&project, line)),
                    _ => _ = project.write(&path, text.split_inclusive('\n').map(repeated).collect::<String>()),
                }
            }
            _ => {}
        }
    }
    project
}

fn repeated(line: &str) -> String {
    let times = line.trim_end().strip_suffix(')').and_then(|line| line.rsplit_once("(x ")?.1.parse().ok());
    line.repeat(times.unwrap_or(1))
}

fn commit(project: &Project, line: &str) {
    let words: Vec<_> = line.split_whitespace().collect();
    match words[1..] {
        [] => {}
        ["edit", ref paths @ ..] => paths.iter().for_each(|path| _ = project.append(path, 25)),
        ["tag", name] => {
            project.commit(words[0], "Release the shop").git(&["tag", name]);
            return;
        }
        ["move", old, new] => _ = project.write(new, project.read(old)).remove(old),
        ["delete", path] => _ = project.remove(path),
        _ => panic!("{line:?} is not a history step"),
    }
    project.commit(words[0], "Work on the shop");
}
