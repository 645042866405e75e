//! The audits share their readers, so a spelling that one of them understands is understood by all.

use crate::support::Project;

fn broken_references(project: &Project, body: &str) -> Vec<String> {
    project.write("plan.md", format!("---\ntype: plan\n---\n\n## Current State\n\n{body}\n"));
    let run = project.audit(&["plan", "plan.md", "--root", ".", "--select", "plan/broken-reference"]);
    run.findings().iter().map(|finding| finding["subject"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_names_of_web_routes_are_paths_and_blanks_to_fill_are_not() {
    let project = Project::with(&[("app/(shop)/[id]/page.tsx", "")]);
    let body = "`app/(shop)/[id]/page.tsx:3` and `app/[[...slug]]/route.ts` serve it. \
                `specs/[feature]/notes.md` and `load(cart.py)` describe it.";
    assert_eq!(broken_references(&project, body), ["app/[[...slug]]/route.ts"]);
}

#[test]
fn an_ignored_copy_does_not_stand_in_for_a_deleted_file() {
    let project = Project::with(&[(".gitignore", "dist/\n"), ("dist/cart/tax.py", ""), ("web/cart/total.py", "")]);
    project.commit("2026-06-01", "Start");
    assert_eq!(broken_references(&project, "`cart/tax.py` and `cart/total.py` do the sums."), ["cart/tax.py"]);
}

#[test]
fn a_walk_follows_the_ignore_files_of_each_folder_and_checkout() {
    let plan = "---\ntype: plan\n---\n";
    let project = Project::with(&[(".gitignore", "*.draft.md\n"), ("a/.gitignore", "!kept.draft.md\nlocal/\n")]);
    project.commit("2026-06-01", "Start").write(".git/info/exclude", "private.md\n").write("inner/x", "");
    project.commit_in("inner", "2026-06-01", "Start");
    for path in ["x.draft.md", "a/kept.draft.md", "a/local/x.md", "local/x.md", "private.md", "inner/x.draft.md"] {
        project.write(path, plan);
    }
    let paths = |start| {
        let report = project.audit(&["check", start, "--select", "plan"]).json();
        report["targets"].as_array().unwrap().iter().map(|target| target["path"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(paths("."), ["a/kept.draft.md", "inner/x.draft.md", "local/x.md"]);
    assert_eq!(paths("a"), ["a/kept.draft.md"]);
}

#[test]
fn a_remark_in_a_header_names_a_column_only_as_its_translation() {
    for header in
        ["| Requirement | Notes (by phase) | Phase | Status |", "| Requisito | Notas | Fase (Phase) | Status |"]
    {
        let table =
            format!("## Traceability\n\n{header}\n|---|---|---|---|\n| CART-01 | `a|b` | Phase 1 | Pending |\n");
        let project = Project::with(&[
            (".planning/PROJECT.md", "# Shop\n"),
            (".planning/STATE.md", "# Project State\n\nPhase: 2 of 2\n"),
            (".planning/ROADMAP.md", "## Phases\n\n- [x] **Phase 1: Cart**\n- [ ] **Phase 2: Pay**\n"),
            (".planning/REQUIREMENTS.md", &table),
        ]);
        assert_eq!(project.audit(&["roadmap"]).places(), ["roadmap/status-drift .planning/ROADMAP.md:3:1"], "{header}");
    }
}
