//! Checks that cannot fail, and paths in a home folder.

use super::*;

/// Those of the commands that get a finding of the rule, when each is a task's automated check.
fn flagged<'c>(rule: &str, commands: &[&'c str]) -> Vec<&'c str> {
    let task = |command: &&str| format!("<task>\n<verify><automated>{command}</automated></verify>\n</task>\n");
    let project =
        project(&format!("<objective>Warn riders.</objective>\n{}", commands.iter().map(task).collect::<String>()));
    let findings = project.plan(&["--select", rule]).findings();
    findings.iter().map(|finding| commands[finding["line"].as_u64().unwrap() as usize / 3 - 1]).collect()
}

#[test]
fn a_check_whose_end_always_succeeds_cannot_fail() {
    let commands = [
        "make test 2>&1 | tail -5",
        "cd app &amp;&amp; tsc | head -n 20",
        "make test |& tee out.log",
        "make test | tail -3 && echo OK",
        "make test || true",
        "test -f a && echo OK || echo 'FAIL; exit 1'",
        "make test || { echo FAIL; }",
        "make test; echo done",
        "`make lint || :`",
    ];
    assert_eq!(flagged("plan/unfailing-check", &commands), commands);
}

#[test]
fn a_check_that_passes_its_failure_on_is_sound() {
    let commands = [
        "set -euo pipefail; make test | tail -5",
        "make test | tail -5 | grep -q passed",
        "make test || { echo FAIL; exit 1; }",
        "grep -q old a.py && exit 1 || echo clean",
        "test \"$(make test | tail -1)\" = ok",
        "grep -q 'a | tail' a.sh",
        "rm -f a || true; make test",
        "make test && echo OK",
        "make test; echo \"status $?\"",
        "make test | tail -1 # should print ok",
        "make test | tail -1 shows no errors",
        "tail -5 out.log",
    ];
    assert_eq!(flagged("plan/unfailing-check", &commands), READY);
}

#[test]
fn a_command_that_cannot_be_read_is_a_gap() {
    let project = project(&GSD.replace("pytest -k alerts", "pytest -k 'alerts | tail"));
    assert!(project.found().is_empty() && reason(&project, "verification").contains("unclosed quote"));
}

#[test]
fn in_markdown_an_expected_output_makes_the_pipe_sound() {
    assert_eq!(found(SUPERPOWERS, "alerts`", "alerts | tail -3`"), READY);
    assert_eq!(found(SUPERPOWERS, "alerts`\nExpected: 2 passed", "alerts | tail -3`"), ["unfailing-check 17:7"]);
    assert_eq!(
        found(FREE_FORM, "- `pytest -k alerts` passes.", "```sh\npytest || true\n```"),
        ["unfailing-check 15:1"]
    );
    assert_eq!(found(FREE_FORM, "- `pytest -k alerts` passes.", "```sh\ngit log | head\n```"), READY);
}

#[test]
fn a_home_folder_is_found_on_each_system() {
    let commands = [
        "cd /Users/kim/bikes",
        "cd \"/home/kim\"",
        r"cd C:\Users\kim\bikes",
        "ls /mnt/c/Users/kim/a",
        "make -C /c/Users/kim/a",
    ];
    assert_eq!(flagged("plan/home-path", &commands), commands);
    let others = [
        "curl localhost/home/kim/a",
        "ls src/home/kim/a",
        "grep -q '/home/feed' routes.js",
        "node /Users/kim/.claude/tools.js",
        "ssh box ls /home/kim/app",
        "ls /home/runner/work",
        "cd $HOME/bikes",
    ];
    assert_eq!(flagged("plan/home-path", &others), READY);
}

#[test]
fn one_home_folder_is_one_finding_and_sample_data_is_none() {
    let twice = project(&format!("{FREE_FORM}- [Log](/home/kim/a/log.md)\n\n```bash\ncd /home/kim/a\n```\n"));
    assert_eq!(twice.finding()["related"].as_array().unwrap().len(), 1);
    assert_eq!(project(&format!("{FREE_FORM}\n```python\nshorten(\"/home/kim/a\")\n```\n")).found(), READY);
    let boilerplate = "<execution_context>\n@/home/kim/gsd/run.md\n</execution_context>\n<tasks>";
    assert_eq!(found(GSD, "<tasks>", boilerplate), READY);
}
