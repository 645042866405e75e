//! Fixes in batches: the result of taking them one by one, for a few audits.

use std::fs;

use docvitals::{Fixer, Request};
use proptest::prelude::*;

use crate::fixtures::{self, HUB};
use crate::support::{Project, seeded};

fn fixer(project: &Project) -> Fixer {
    Fixer::new(&Request::paths(["vault"]).working_dir(&project.root)).unwrap()
}

/// For each doc: its type, whether it has its tag, and the docs that it links to by a wrong spelling.
type Docs = Vec<(&'static str, bool, Vec<usize>)>;

fn vault_with(docs: &Docs) -> (Project, Vec<String>) {
    let project = Project::new();
    fixtures::add_vault(&project);
    let mut paths = vec![HUB.to_owned()];
    for (number, (kind, is_tagged, links)) in docs.iter().enumerate() {
        let tag = if *is_tagged { format!("---\ntags: [type/{}]\n---\n", kind.to_lowercase()) } else { String::new() };
        let link = |other: &usize| format!("[[{}_step_{}]] ", docs[other % docs.len()].0, other % docs.len());
        paths.push(format!("vault/shop/Orders/{kind} - Step {number}.md"));
        project.write(&paths[number + 1], tag + &links.iter().map(link).collect::<String>());
    }
    (project, paths)
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn batches_leave_what_single_fixes_leave(
        docs in prop::collection::vec(
            (prop::sample::select(&["Fix", "Plan", "Decision"][..]), any::<bool>(), prop::collection::vec(0..7_usize, 0..3)),
            1..7,
        ),
    ) {
        let ((singly, paths), (batched, _)) = (vault_with(&docs), vault_with(&docs));
        let mut one_by_one = fixer(&singly);
        while let Some(proposal) = one_by_one.propose().unwrap() {
            one_by_one.apply(proposal).unwrap();
        }
        let mut in_batches = fixer(&batched);
        while let Some(batch) = in_batches.propose_batch().unwrap() {
            prop_assert!(in_batches.apply_batch(batch).unwrap().errors.is_empty());
        }
        for path in paths {
            prop_assert_eq!(singly.read(&path), batched.read(&path));
        }
    }
}

#[test]
fn hundreds_of_fixes_take_a_few_trials() {
    let (project, _) = vault_with(&vec![("Plan", false, vec![0, 0]); 100]);
    let (mut fixer, mut counts) = (fixer(&project), Vec::new());
    while let Some(batch) = fixer.propose_batch().unwrap() {
        counts.push(batch.count());
        fixer.assume_batch(batch);
    }
    assert!(counts.len() < 8 && counts.iter().sum::<usize>() > 390, "{counts:?}");
}

#[test]
fn each_diff_of_a_batch_applies_after_those_before_it() {
    let project = Project::with(&[("vault/.obsidian/app.json", "{}"), ("vault/Tide Tables.md", "")]);
    let mut text = "[[tide__tables]] [[TideTables]]\n".repeat(20);
    let batch = fixer(project.write("vault/Home.md", &text)).propose_batch().unwrap().unwrap();
    for (_, _, diff) in batch.diffs() {
        text = diffy::apply(&text, &diffy::Patch::from_str(&diff).unwrap()).unwrap();
    }
    assert_eq!(text, "[[Tide Tables]] [[Tide Tables]]\n".repeat(20));
}

#[test]
fn a_file_that_changed_is_refused_and_the_rest_of_its_batch_is_tried_again() {
    let (project, paths) = vault_with(&vec![("Fix", false, vec![]); 3]);
    let (mut fixer, mut refused) = (fixer(&project), 0);
    while let Some(batch) = fixer.propose_batch().unwrap() {
        project.write(&paths[2], "Typed meanwhile.");
        refused += fixer.apply_batch(batch).unwrap().refused;
    }
    let is_tagged = |path: &String| project.read(path).contains("type/fix");
    assert_eq!((refused, paths[1..].iter().map(is_tagged).collect()), (1, vec![true, false, true]));
    assert_eq!(fs::read_dir(project.path("vault/shop/Orders")).unwrap().count(), 5, "no temporary file is left");
}

#[cfg(unix)]
#[test]
fn extended_attributes_survive() {
    let (project, paths) = vault_with(&vec![("Fix", false, vec![])]);
    let path = project.path(&paths[1]);
    // Some file systems have none, and then there are none to lose.
    let expected = xattr::set(&path, "user.colour", b"red").ok().map(|()| b"red".to_vec());
    project.run(&["fix", "--yes"]);
    assert!(project.read(&paths[1]).contains("type/fix"));
    assert_eq!(xattr::get(&path, "user.colour").ok().flatten(), expected);
}

#[cfg(any(target_os = "macos", windows))]
#[test]
fn the_creation_time_survives() {
    let (project, paths) = vault_with(&vec![("Fix", false, vec![])]);
    let created = || fs::metadata(project.path(&paths[1])).unwrap().created().unwrap();
    let before = created();
    project.run(&["fix", "--yes"]);
    assert!(project.read(&paths[1]).contains("type/fix") && created() == before);
}
