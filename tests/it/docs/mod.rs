//! The audit of a repository's guides.

mod bad_input;
mod commands;
mod documents;
mod everywhere;
mod history;
mod links;
mod moves;
mod paths;
mod properties;
mod report;
mod symbols;

use crate::support::{Project, Run};

const GUIDE: &str = "AGENTS.md";
const SLOTS: &str = "src/docks/slots.py";
const NONE: [&str; 0] = [];

/// A repository whose one commit has the guide and these files. Each file has content of its own.
fn repository(guide: &str, files: &[&str]) -> Project {
    let project = Project::with(&[(GUIDE, guide)]);
    for file in files {
        project.append(file, 5);
    }
    project.commit("2026-05-04", "Start");
    project
}

/// The same, with a second commit that removes the files.
fn after_removing(guide: &str, files: &[&str]) -> Project {
    let project = repository(guide, files);
    for file in files {
        delete(&project, file);
    }
    project.commit("2026-05-11", "Tidy up");
    project
}

/// A repository whose second commit changes each file from its first text to its second.
fn after_editing(guide: &str, files: &[(&str, &str, &str)]) -> Project {
    let project = Project::with(&[(GUIDE, guide)]);
    for (file, before, _) in files {
        project.write(file, before);
    }
    project.commit("2026-05-04", "Start");
    for (file, _, after) in files {
        project.write(file, after);
    }
    project.commit("2026-05-11", "Tidy up");
    project
}

/// A guide whose one line cites a file that has moved.
fn after_move() -> Project {
    let project = repository("Slots are counted in `src/docks/slots.py`.\n", &[SLOTS]);
    move_file(&project, SLOTS, "src/docks/stands.py").commit("2026-05-11", "Call them stands");
    project
}

fn move_file<'p>(project: &'p Project, old: &str, new: &str) -> &'p Project {
    delete(project.write(new, project.read(old)), old)
}

/// Removes a file and, as git does, the folders that this leaves empty.
fn delete<'p>(project: &'p Project, file: &str) -> &'p Project {
    project.remove(file);
    for folder in project.path(file).ancestors().skip(1) {
        if std::fs::remove_dir(folder).is_err() {
            break;
        }
    }
    project
}

fn field(run: &Run, name: &str) -> Vec<String> {
    run.findings().iter().map(|finding| finding[name].as_str().unwrap().to_owned()).collect()
}

/// The cited text of each finding.
fn subjects(project: &Project) -> Vec<String> {
    field(&project.audit(&["docs"]), "subject")
}

/// Each finding's message, with the commit's subject in place of its hash and date.
fn events(project: &Project) -> Vec<String> {
    let event = |finding: &serde_json::Value| {
        let message = finding["message"].as_str().unwrap();
        let Some(hash) = finding["commit"]["hash"].as_str() else { return message.to_owned() };
        let event = message.split(&format!(" in {}", &hash[..7])).next().unwrap();
        format!("{event}: {}", finding["commit"]["subject"].as_str().unwrap())
    };
    project.audit(&["docs"]).findings().iter().map(event).collect()
}
