//! The vault audit.

mod areas;
mod certainty;
mod checkouts;
mod coverage;
mod duplicates;
mod files;
mod fixes;
mod hubs;
mod links;
mod listed_files;
mod memory;
mod other_files;
mod properties;
mod renames;
mod report;
mod session;
mod staleness;
mod tags;
mod window;

use serde_json::Value;

use crate::support::{Project, Run};

const HUB: &str = "../vault/shop/Docks/Docks.md";
const FIX: &str = "../vault/shop/Docks/2026-05-04 Fix - Slots.md";
const PLAN: &str = "../vault/shop/Docks/Plan - Alerts.md";
const MEMORY: &str = "../memory/MEMORY.md";
const HOME: &str = "../vault/Home.md";
const SLOTS: &str = "src/docks/slots.py";
const HEALTHY: [&str; 0] = [];

const HUB_TEXT: &str = "\
---
tags:
  - type/spine
---
# Docks

## Fixes
- [[2026-05-04 Fix - Slots]]

## Plans
- [[Plan - Alerts]]
";

/// The list of files starts on line 8, at column 20.
fn doc(kind: &str, date: &str, files: &str) -> String {
    format!("---\ndate: {date}\ntags:\n  - type/{kind}\n---\n# Title\n\n**Files changed:** {files}\n")
}

/// A healthy Spine vault and a memory directory beside `shop`, which is not yet a checkout.
fn spine() -> Project {
    Project::with(&[
        (HUB, HUB_TEXT),
        (FIX, &doc("fix", "2026-05-04", "`src/docks/slots.py`")),
        (PLAN, &doc("plan", "2026-05-04", "`src/docks/alerts.py`")),
        (MEMORY, "# Memory\n\n**Spine note:** `~/vault/shop/Docks/Docks.md`\n"),
        ("../.spine/config.json", r#"{"vaultPath": "~/vault"}"#),
    ])
}

/// The same, with the listed files committed on the docs' day.
fn committed() -> Project {
    let project = spine();
    project.append(SLOTS, 30).append("src/docks/alerts.py", 30).commit("2026-05-04", "Start");
    project
}

/// A plain Obsidian vault.
fn plain(notes: &[(&str, &str)]) -> Project {
    let project = Project::with(&[("../.spine/config.json", r#"{"vaultPath": "~/vault"}"#)]);
    notes.iter().for_each(|(name, text)| _ = project.write(&format!("../vault/{name}"), text));
    project
}

/// Short ways to edit and audit those vaults.
trait Vaults {
    fn vault(&self, flags: &[&str]) -> Run;
    /// Each finding as `rule file:line:column`, without `vault/` and with paths from the vault or the Docks feature.
    fn found_with(&self, flags: &[&str]) -> Vec<String>;
    fn add(&self, path: &str, text: &str) -> &Self;
    /// Commits a change to the file on each of these days.
    fn edits(&self, path: &str, days: &[&str]) -> &Self;
    /// Applies every fix.
    fn fix(&self) -> &Self;

    fn found(&self) -> Vec<String> {
        self.found_with(&[])
    }

    fn rules(&self) -> Vec<String> {
        self.found().iter().map(|place| place.split(' ').next().unwrap().to_owned()).collect()
    }

    /// The only finding.
    #[track_caller]
    fn finding(&self) -> Value {
        let mut findings = self.vault(&[]).findings();
        assert_eq!(findings.len(), 1, "{findings:#?}");
        findings.remove(0)
    }

    /// A check's outcome, with its reason if it has one.
    fn check(&self, name: &str) -> String {
        check_of(&self.vault(&[]), name)
    }
}

impl Vaults for Project {
    fn vault(&self, flags: &[&str]) -> Run {
        self.audit(&[&["vault", "--no-timestamp", "--memory", "../memory"], flags].concat())
    }

    fn found_with(&self, flags: &[&str]) -> Vec<String> {
        let run = self.vault(flags);
        assert_ne!(run.status, 2, "{run:?}");
        let folders = ["vault/shop/Docks/", "vault/", ""].map(|folder| format!(" {}/{folder}", self.shown_home()));
        let short = |place: &String| folders.iter().fold(place.clone(), |place, folder| place.replace(folder, " "));
        run.places().iter().map(|place| short(place).trim_start_matches("vault/").to_owned()).collect()
    }

    fn add(&self, path: &str, text: &str) -> &Self {
        self.write(path, self.read(path) + text)
    }

    fn edits(&self, path: &str, days: &[&str]) -> &Self {
        days.iter().fold(self, |project, day| project.append(path, 2).commit(day, "Adjust"))
    }

    fn fix(&self) -> &Self {
        let run = self.audit(&["fix", "--yes", "--vault", "../vault", "--memory", "../memory"]);
        assert!(
            run.status < 2 && !run.stdout.contains("is withheld") && !run.stderr.contains("is withheld"),
            "{run:?}"
        );
        self
    }
}

fn check_of(run: &Run, name: &str) -> String {
    let target = run.target();
    let check = target["checks"].as_array().unwrap().iter().find(|check| check["name"] == name).unwrap();
    [&check["outcome"], &check["reason"]].iter().filter_map(|it| it.as_str()).collect::<Vec<_>>().join(": ")
}
