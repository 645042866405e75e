//! Holds the program to what each release offered, and to the files that it stored.
//!
//! Each folder in `tests/released/` is one release: a project with a config and a baseline that the release wrote, and
//! `promises.txt`, which lists what the release gave for that project. To record a new release, add its folder with a
//! `project/`, and run this test with `DOCVITALS_RECORD` set to that release's program.

mod library;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;
use serde_json::{Value, json};

use crate::support::{BINARY, NOW, Project, Run};

#[test]
fn every_released_promise_still_holds() {
    let releases = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")).unwrap();
    for release in releases.map(|entry| entry.unwrap().path()) {
        let list = release.join("promises.txt");
        if let Some(program) = std::env::var_os("DOCVITALS_RECORD").filter(|_| !list.exists()) {
            record(&release, program.into());
        }
        let kept = Trial::of(&release, BINARY.into()).promises();
        let promised = fs::read_to_string(list).unwrap();
        let lost: Vec<_> = promised.lines().filter(|promise| !kept.contains(*promise)).collect();
        assert!(lost.is_empty(), "{} promised these, which are lost: {lost:#?}", release.display());
    }
}

fn record(release: &Path, program: PathBuf) {
    let trial = Trial::of(release, program);
    trial.run(&["baseline", "--now", NOW], "");
    let baseline = "docvitals-baseline.json";
    fs::write(release.join("project").join(baseline), trial.project.read(baseline)).unwrap();
    let lines: String = trial.promises().into_iter().map(|promise| promise + "\n").collect();
    fs::write(release.join("promises.txt"), lines).unwrap();
}

/// A program, and a copy of a release's project to run it in.
struct Trial {
    program: PathBuf,
    project: Project,
}

impl Trial {
    fn of(release: &Path, program: PathBuf) -> Self {
        let (project, original) = (Project::new(), release.join("project"));
        for file in ignore::WalkBuilder::new(&original).standard_filters(false).build().map(Result::unwrap) {
            if file.path().is_file() {
                let name = file.path().strip_prefix(&original).unwrap().to_str().unwrap();
                project.write(name, fs::read(file.path()).unwrap());
            }
        }
        project.commit("2025-01-01", "Start");
        Self { program, project }
    }

    fn run(&self, arguments: &[&str], stdin: &str) -> Run {
        Run::of(self.project.isolated(&self.program).args(arguments), stdin)
    }

    fn promises(&self) -> BTreeSet<String> {
        let mut promises = BTreeSet::new();
        self.add_command_line(&mut promises);
        self.add_mcp_tools(&mut promises);
        self.add_results(&mut promises);
        promises
    }

    fn add_command_line(&self, promises: &mut BTreeSet<String>) {
        for rule in captures(r"(?m)^(\w+/[\w-]+) ", &self.run(&["explain"], "").stdout) {
            promises.insert(format!("rule {rule}"));
        }
        for command in captures(r"(?m)^  ([a-z]+)  ", &self.run(&["--help"], "").stdout) {
            promises.insert(format!("command {command}"));
            let help = self.run(&["help", &command], "").stdout;
            let flags = captures(r"(?m)^ {2,6}(?:-\w, )?(--[a-z-]+)", &help).into_iter();
            let short_flags = captures(r"(?m)^  (-\w), ", &help);
            promises.extend(flags.chain(short_flags).map(|flag| format!("flag {command} {flag}")));
            promises.extend(captures(r"(DOCVITALS_\w+)", &help).iter().map(|name| format!("variable {name}")));
        }
        for format in ["report", "full", "concise", "json", "sarif", "github", "html"] {
            let status = self.run(&["check", "--no-baseline", "--now", NOW, "--format", format], "").status;
            promises.insert(format!("format {format} exits {status}"));
        }
    }

    fn add_mcp_tools(&self, promises: &mut BTreeSet<String>) {
        let request = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/list"});
        let reply = self.run(&["mcp"], &format!("{request}\n")).json();
        for tool in reply["result"]["tools"].as_array().unwrap() {
            for schema in ["inputSchema", "outputSchema"] {
                let names = tool[schema]["properties"].as_object().unwrap().keys();
                promises.extend(names.map(|name| format!("mcp {} {schema} {name}", tool["name"])));
            }
        }
    }

    /// The counts of hidden findings show that the config and the baseline were loaded whole.
    fn add_results(&self, promises: &mut BTreeSet<String>) {
        let all = self.run(&["check", "--no-baseline", "--format", "json", "--now", NOW], "");
        add_keys(&all.json(), "json check", promises);
        add_keys(
            &self.run(&["affected", "src/hire/unlock.py", "--format", "json"], "").json(),
            "json affected",
            promises,
        );
        for finding in all.findings() {
            let Value::Object(finding) = finding else { panic!("a finding is an object") };
            let fields = ["rule", "severity", "path", "subject", "fingerprint"].map(|key| finding[key].to_string());
            promises.insert(format!("finding {}", fields.join(" ")));
        }
        let gated = self.run(&["check", "--format", "json", "--now", NOW], "");
        promises.insert(format!("with the baseline, check exits {}", gated.status));
        for target in gated.json()["targets"].as_array().unwrap() {
            let fields = ["audit", "path", "dialect", "baselined", "suppressed"].map(|key| target[key].to_string());
            promises.insert(format!("target {}", fields.join(" ")));
            let checks = target["checks"].as_array().unwrap();
            promises.extend(checks.iter().map(|check| format!("check {} {}", target["audit"], check["name"])));
        }
    }
}

fn add_keys(value: &Value, path: &str, keys: &mut BTreeSet<String>) {
    for item in value.as_array().into_iter().flatten() {
        add_keys(item, path, keys);
    }
    for (key, inner) in value.as_object().into_iter().flatten() {
        let path = format!("{path}.{key}");
        add_keys(inner, &path, keys);
        keys.insert(path);
    }
}

fn captures(pattern: &str, text: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}
