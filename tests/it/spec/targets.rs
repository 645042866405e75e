use serde_json::json;

use super::{KIT_SPEC, KIT_TASKS, REQUIREMENTS, TASKS, faults, kiro, spec_kit};
use crate::support::Project;

#[test]
fn check_finds_features_from_any_path_although_git_ignores_them() {
    let project = kiro();
    project.write(".gitignore", ".kiro/\n").commit("2026-01-05", "Start");
    for path in [".", ".kiro/specs/helmets", TASKS] {
        let target = project.audit(&["check", path]).target();
        assert_eq!((&target["path"], &target["dialect"]), (&json!(".kiro/specs"), &json!("kiro")), "{path}");
        assert_eq!(target["counts"], json!({"features": 1, "requirements": 2, "tasks": 5}));
    }
}

#[test]
fn other_folders_called_specs_are_left_alone() {
    let project = Project::with(&[("openspec/specs/hire/spec.md", "# Hire\n"), ("specs/2026-01-05-fares/spec.md", "")]);
    assert_eq!(project.audit(&["check", "--allow-empty"]).json()["targets"], json!([]));
    let run = project.run(&["spec", "openspec"]);
    assert_eq!(run.status, 2);
    assert!(format!("{run:?}").contains("openspec validate"), "{run:?}");
}

#[test]
fn a_named_folder_is_read_wherever_it_lies() {
    let (source, project) = (kiro(), Project::new());
    for feature in ["design/helmets", "design/done/lights"] {
        project.write(&format!("{feature}/requirements.md"), source.read(REQUIREMENTS));
        project.write(&format!("{feature}/tasks.md"), source.read(TASKS));
    }
    assert_eq!(project.audit(&["spec", "design"]).target()["counts"]["features"], 2);
    assert_eq!(project.audit(&["spec", "design/helmets"]).target()["counts"]["features"], 1);
    assert_eq!(project.audit(&["spec", "design/absent"]).status, 2);
}

#[test]
fn a_feature_that_cannot_be_read_is_named_and_the_others_are_audited() {
    let project = kiro();
    project.replace(TASKS, "2.1_", "2.1, 2.2_");
    project.write(".kiro/specs/bells/requirements.md", b"\xff\x00").write(".kiro/specs/bells/tasks.md", "Ring them.\n");
    let run = project.audit(&["check", "--require-complete"]);
    assert_eq!((run.status, run.outcome("progress")), (0, "incomplete".into()));
    assert_eq!(
        run.places(),
        ["general/unreadable-file .kiro/specs/bells/requirements.md", &format!("spec/unknown-reference {TASKS}:9:27")]
    );
    assert!(run.stdout.contains("found no checkbox with a task number in bells/tasks.md"), "{run:?}");
    assert_eq!(project.audit(&["check", "--require-complete", "--select", "spec"]).status, 2);
    assert_eq!(project.audit(&["spec", "--require-complete"]).status, 2);
}

#[test]
fn tasks_need_requirements_but_not_the_other_way_round() {
    assert_eq!(faults(kiro().remove(TASKS)), [""; 0]);
    let run = kiro().remove(REQUIREMENTS).audit(&["spec"]);
    assert_eq!(
        (run.places(), run.outcome("tracing")),
        (vec![format!("spec/missing-doc {TASKS}:1:1")], "incomplete".into())
    );
}

#[test]
fn the_baseline_suppressions_and_config_apply() {
    let project = spec_kit();
    project.replace(KIT_TASKS, "[US2]", "[US3]").run(&["baseline"]);
    assert_eq!(project.audit(&["spec", "specs/004-tandems"]).target()["baselined"], 2);
    project.remove("docvitals-baseline.json");
    project.replace(KIT_SPEC, "### User Story 2", "<!-- docvitals: ignore uncovered-requirement -->\n### User Story 2");
    assert_eq!(faults(&project), ["unknown-reference US3"]);
    project.write("docvitals.toml", "exclude = [\"specs/004-*\"]\n");
    assert_eq!(project.audit(&["spec"]).target()["counts"]["features"], 0);
}

#[test]
fn a_short_rule_name_keeps_its_released_meaning() {
    assert_eq!(docvitals::Rule::find("missing-doc").unwrap().id(), "roadmap/missing-doc");
}
