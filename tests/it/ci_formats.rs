//! The `sarif` and `github` formats.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{NOW, Project, Run, seeded};

const STATE: &str = "Phase: 2 of 2 (Pay)\nStatus: planned\nNext: /cad-execute 2\nUpdated: 2026-06-30\n";
const ROADMAP: &str = "## Phases\n\n- [x] **Phase 1: Cart**\n- [ ] **Phase 2: Pay**\n";
const REQUIREMENTS: &str =
    "## Traceability\n\n| Requirement | Phase | Status |\n|---|---|---|\n| CART-01 | Phase 1 | Complete |\n";

fn healthy() -> Project {
    let project = Project::with(&[
        (".planning/PROJECT.md", "# Shop\n"),
        (".planning/STATE.md", STATE),
        (".planning/ROADMAP.md", ROADMAP),
        (".planning/REQUIREMENTS.md", REQUIREMENTS),
    ]);
    project.commit("2026-06-30", "Start");
    project
}

fn with_vault(folder: &str, note: &str, text: &str) -> Project {
    let project = healthy();
    project.write(&format!("{folder}/.obsidian/app.json"), "{}").write(&format!("{folder}/{note}"), text);
    project
}

fn run(project: &Project, format: &str, arguments: &[&str]) -> Run {
    project.run(&[arguments, &["--format", format, "--now", NOW]].concat())
}

fn sarif(project: &Project, arguments: &[&str]) -> Value {
    run(project, "sarif", arguments).json()["runs"][0].take()
}

fn commands(project: &Project, arguments: &[&str]) -> Vec<String> {
    let stdout = run(project, "github", arguments).stdout;
    stdout.lines().filter(|line| line.starts_with("::")).map(str::to_owned).collect()
}

fn each<'a>(list: &'a Value, pointer: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap().as_str().unwrap()).collect()
}

fn notifications(run: &Value) -> &Value {
    &run["invocations"][0]["toolExecutionNotifications"]
}

const URI: &str = "/locations/0/physicalLocation/artifactLocation/uri";
const FINGERPRINT: &str = "/partialFingerprints/primaryLocationLineHash";

#[test]
fn a_healthy_run_has_its_verdict_and_no_annotation() {
    let project = healthy();
    assert_eq!(run(&project, "github", &["check"]).stdout, "docvitals: roadmap .planning: healthy\n");
    let sarif = sarif(&project, &["check"]);
    assert_eq!(sarif["results"], json!([]));
    assert_eq!(sarif["invocations"][0]["executionSuccessful"], true);
    assert_eq!(each(notifications(&sarif), "/message/text"), ["roadmap .planning: healthy"]);
}

#[test]
fn every_rule_has_the_texts_that_code_scanning_requires() {
    let rules = sarif(&healthy(), &["check"])["tool"]["driver"]["rules"].take();
    assert_eq!(each(&rules, "/id"), docvitals::Rule::all().map(docvitals::Rule::id).collect::<Vec<_>>());
    for description in ["/shortDescription/text", "/fullDescription/text"] {
        assert!(each(&rules, description).iter().all(|text| (1..=1000).contains(&text.chars().count())));
    }
    assert!(each(&rules, "/help/text").iter().all(|text| !text.is_empty()));
}

#[test]
fn paths_start_at_the_repository_wherever_the_run_does() {
    let project = healthy();
    project.replace(".planning/STATE.md", "2 of 2", "2 of 3").write("src/main.rs", "");
    let from_below =
        |format| Run::of(project.command(&["roadmap", "--format", format]).current_dir(project.path("src")), "");
    assert_eq!(each(&from_below("sarif").json()["runs"][0]["results"], URI), [".planning/STATE.md"]);
    let annotation = "::error file=.planning/STATE.md,line=1,endLine=1,col=13,endColumn=14,\
                      title=roadmap/cursor-total (major)::.planning/STATE.md:1: ";
    assert!(from_below("github").stdout.starts_with(annotation));
    assert_eq!((from_below("sarif").status, from_below("github").status), (1, 1));

    let from_above = Run::of(project.command(&["check", "shop", "--format", "github"]).current_dir(&project.home), "");
    assert!(from_above.stdout.starts_with(annotation), "{from_above:?}");
}

#[test]
fn a_fix_is_carried_as_replacements() {
    let project = healthy();
    project.replace(".planning/STATE.md", "2 of 2", "2 of 3");
    let expected = json!([{
        "artifactLocation": {"uri": ".planning/STATE.md", "uriBaseId": "%SRCROOT%"},
        "replacements": [{
            "deletedRegion": {"startLine": 1, "startColumn": 13, "endLine": 1, "endColumn": 14},
            "insertedContent": {"text": "2"},
        }],
    }]);
    assert_eq!(sarif(&project, &["check"])["results"][0]["fixes"][0]["artifactChanges"], expected);
    assert!(commands(&project, &["check"])[0].contains("%0A`docvitals fix` can fix this: "));
}

#[test]
fn related_places_are_linked_from_the_message() {
    let project = healthy();
    project.replace(".planning/REQUIREMENTS.md", "Complete", "Pending");
    let result = sarif(&project, &["check"])["results"][0].take();
    assert!(result["message"]["text"].as_str().unwrap().contains("\n[.planning/REQUIREMENTS.md:5](1): "));
    assert_eq!(result["relatedLocations"][0]["id"], 1);
    assert_eq!(result["relatedLocations"][0]["physicalLocation"]["region"]["startLine"], 5);
    assert!(commands(&project, &["check"])[0].contains("%0A.planning/REQUIREMENTS.md:5: "));
}

#[test]
fn a_missing_file_and_a_folder_are_shown_on_the_nearest_file() {
    let project = healthy();
    project.remove(".planning/STATE.md").write(".planning/phases/7/PLAN.md", "# Plan\n");
    let results = sarif(&project, &["check"])["results"].take();
    assert_eq!(each(&results, "/ruleId"), ["roadmap/missing-doc", "roadmap/orphan-dir"]);
    assert_eq!(each(&results, URI), [".planning/PROJECT.md", ".planning/phases/7/PLAN.md"]);
    assert!(each(&results, "/message/text")[0].contains("This is about .planning/STATE.md"));
    let annotation =
        "::error file=.planning/PROJECT.md,line=1,title=roadmap/missing-doc (critical)::.planning/STATE.md: ";
    assert!(commands(&project, &["check"]).iter().any(|command| command.starts_with(annotation)));
}

#[cfg(unix)]
#[test]
fn a_linked_file_is_shown_where_its_text_is() {
    let project = healthy();
    project.remove(".planning/STATE.md").write("state.md", STATE.replace("2 of 2", "2 of 3"));
    std::os::unix::fs::symlink("../state.md", project.path(".planning/STATE.md")).unwrap();
    assert_eq!(each(&sarif(&project, &["check"])["results"], URI), ["state.md"]);
}

#[test]
fn checks_that_did_not_run_are_shown() {
    let project = healthy();
    project.remove(".planning/REQUIREMENTS.md");
    let sarif = sarif(&project, &["check"]);
    let verdict = &notifications(&sarif)[0];
    assert_eq!((&verdict["level"], &verdict["properties"]["complete"]), (&json!("warning"), &json!(false)));
    assert!(verdict["message"]["text"].as_str().unwrap().contains("not run: "), "{verdict}");
    let title = "title=docvitals%3A not every check ran::.planning: issues (";
    assert!(commands(&project, &["check"])[0].starts_with(&format!("::notice {title}")));
    assert!(commands(&project, &["check", "--require-complete"])[0].starts_with(&format!("::error {title}")));
}

#[test]
fn errors_of_a_target_and_of_the_run_are_shown() {
    let project = Project::new();
    for (arguments, title) in
        [(&["check"][..], "nothing was checked"), (&["plan", "gone.md"], "gone.md was not checked")]
    {
        let report = project.audit(arguments).json();
        let message =
            report["error"]["message"].as_str().or(report["targets"][0]["error"]["message"].as_str()).unwrap();
        let sarif = sarif(&project, arguments);
        assert_eq!(sarif["invocations"][0]["executionSuccessful"], false);
        assert_eq!(each(notifications(&sarif), "/level"), ["error"]);
        assert!(each(notifications(&sarif), "/message/text")[0].contains(message));
        assert!(
            commands(&project, arguments)[0].starts_with(&format!("::error title=docvitals%3A {title}::{message}"))
        );
        assert_eq!(["sarif", "github"].map(|format| run(&project, format, arguments).status), [2, 2]);
    }
}

#[test]
fn the_runs_notices_are_shown() {
    let project = healthy();
    project.write("docs/old.md", "---\ntype: plan\nstatus: completed\n---\n# Old\n");
    let notice = project.audit(&["check"]).json()["notices"][0].as_str().unwrap().to_owned();
    assert_eq!(each(notifications(&sarif(&project, &["check"])), "/message/text").last(), Some(&notice.as_str()));
    assert!(run(&project, "github", &["check"]).stdout.contains(&format!("docvitals: {notice}\n")));
}

#[test]
fn the_worst_of_all_targets_comes_first() {
    let project = with_vault("a", "Home.md", "[[Gone]]\n");
    project.write("b/.obsidian/app.json", "{}").write("b/Binary.md", "\0");
    assert_eq!(each(&sarif(&project, &["check"])["results"], "/level"), ["error", "warning"]);
    let findings: Vec<_> = commands(&project, &["check"]).into_iter().filter(|it| it.contains(" file=")).collect();
    assert!(findings[0].starts_with("::error file=b/") && findings[1].starts_with("::warning file=a/"), "{findings:?}");
}

#[test]
fn identical_findings_have_their_own_fingerprints_which_survive_moved_lines() {
    let project = with_vault("notes", "Home.md", "[[Gone]]\n\n[[Gone]]\n");
    let before = sarif(&project, &["check"])["results"].take();
    let shared = project.audit(&["check"]).findings()[0]["fingerprint"].as_str().unwrap().to_owned();
    assert_eq!(each(&before, FINGERPRINT), [format!("{shared}:1"), format!("{shared}:2")]);
    project.write("notes/Home.md", "# Home\n\n[[Gone]]\n\nAnd [[Gone]]\n");
    assert_eq!(each(&sarif(&project, &["check"])["results"], FINGERPRINT), each(&before, FINGERPRINT));
}

#[cfg(unix)]
#[test]
fn a_vault_outside_the_repository_keeps_its_own_paths() {
    let project = with_vault("../my notes", "Home.md", "[[Gone]]\n");
    let arguments = ["vault", "../my notes"];
    let artifact =
        sarif(&project, &arguments)["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"].take();
    assert_eq!(artifact, json!({"uri": format!("file://{}/my%20notes/Home.md", project.home.display())}));
    let annotation =
        format!("::warning title=vault/dead-link (minor)::{}/my notes/Home.md:1: ", project.home.display());
    assert!(commands(&project, &arguments)[0].starts_with(&annotation));
}

#[test]
fn what_is_past_a_limit_is_counted() {
    let links: String = (0..13).map(|n| format!("[[n{n}]]\n\n")).collect();
    let project = with_vault("notes", "Home.md", &links);
    assert!(run(&project, "github", &["check"]).stdout.ends_with("this log has 3 more.\n"));
}

#[cfg(unix)]
#[test]
fn a_files_name_stays_a_name() {
    let project = with_vault("##[error]", "a:b,c 100%\n::é.md", "[[Gone]]\n");
    let uri = "%23%23%5Berror%5D/a%3Ab%2Cc%20100%25%0A%3A%3A%C3%A9.md";
    assert_eq!(each(&sarif(&project, &["check"])["results"], URI), [uri]);
    let stdout = run(&project, "github", &["check"]).stdout;
    assert!(stdout.starts_with("::warning file=##[error]/a%3Ab%2Cc 100%25 %3A%3Aé.md,line=1,"), "{stdout}");
    assert!(stdout.contains("\ndocvitals: vault   ## [error]: warning"), "{stdout}");
}

#[test]
fn quoted_text_holds_no_placeholder_link_or_escape() {
    let project = healthy();
    project.replace(".planning/STATE.md", "planned", "{0} [see](1) %0a\u{1b}[2j");
    let results = sarif(&project, &["check"])["results"].take();
    assert!(each(&results, "/message/text")[0].contains(r"{{0}} \[see\](1) %0a\\u{{1b}}\[2j"), "{results}");
    assert!(commands(&project, &["check"])[0].contains(r"{0} [see](1) %250a\u{1b}[2j"));
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn no_name_adds_a_command_or_a_link(name in r"(::error::|##\[error\]|\[a\]\(1\)|[\]\[(){}%,:\\ \n\r\x1bé]){1,8}") {
        let (project, file) = (Project::new(), format!("{name}.md"));
        let stdout = run(&project, "github", &["plan", &file]).stdout;
        let (first, rest) = stdout.split_once('\n').unwrap();
        let title = first.strip_prefix("::error title=").unwrap().split("::").next().unwrap();
        prop_assert!(title.ends_with("was not checked") && !title.contains(','), "{first}");
        prop_assert!(rest.lines().all(|line| line.starts_with("docvitals: ") && !line.contains("##[")), "{rest}");
        prop_assert!(!stdout.contains(['\r', '\x1b']));

        let sarif = sarif(&project, &["plan", &file]);
        let text = each(notifications(&sarif), "/message/text")[0];
        let unescaped = ["{{", "}}", r"\\", r"\]"].iter().fold(text.to_owned(), |text, escape| text.replace(escape, "_"));
        prop_assert!(!unescaped.contains(['{', '}']) && !unescaped.contains("]("), "{text}");
    }
}
