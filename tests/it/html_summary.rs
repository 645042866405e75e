//! What the `html` format says about a run as a whole, and the names that it shows.

use crate::support::Project;

fn page(project: &Project) -> String {
    project.run(&["check", "--format", "html"]).stdout
}

fn add_vault(project: &Project, name: &str, note: &str) {
    project.write(&format!("{name}/.obsidian/app.json"), "{}").write(&format!("{name}/Home.md"), note);
}

#[test]
fn the_header_counts_hidden_findings() {
    let project = Project::new();
    add_vault(&project, "wiki", "[[A]] [[B]]\n");
    project.run(&["baseline"]);
    let page = page(&project);
    assert!(page.contains("1 target · 0 findings shown and 2 hidden: 2 in the baseline"), "{page}");
    assert!(page.contains("No findings to report, apart from 2 hidden."));
}

#[test]
fn unhealthy_targets_are_counted_and_come_first() {
    let project = Project::new();
    for (name, note) in ["a", "b", "c", "d", "e"].map(|name| (name, "Fine.\n")).into_iter().chain([("z", "[[A]]\n")]) {
        add_vault(&project, name, note);
    }
    let page = page(&project);
    assert!(page.contains("6 targets: 1 unhealthy · 1 finding"));
    let places = ["<h3>z</h3>", "5 targets with nothing to report", "<h3>a</h3>"].map(|text| page.find(text).unwrap());
    assert!(places.is_sorted());
}

#[test]
fn a_name_loses_its_formatting_and_nothing_else() {
    let names = [
        ("Replace <Dialog> with <Sheet>", "Replace &lt;Dialog&gt; with &lt;Sheet&gt;"),
        ("__init__.py and `__all__`", "__init__.py and `__all__`"),
        ("<b>Bold</b>, __Strong__ and [linked](x.md) <!-- note -->", "Bold, Strong and linked"),
        ("<Dialog>", "&lt;Dialog&gt;"),
    ];
    for (written, shown) in names {
        let plan =
            format!("---\ntype: plan\n---\n# Use {written}\n\n## Phases\n\n### Phase 1: {written}\n\nEdit it.\n");
        let roadmap = format!("## Phases\n\n- [ ] **Phase 1: {written}** - tidy\n\n### Phase 1: {written}\n");
        let project = Project::with(&[("plan.md", &plan), (".planning/ROADMAP.md", &roadmap)]);
        let plan = page(&project);
        assert!(plan.contains(&format!("<p class=\"name\">{shown}</p>")), "{written}");
        assert!(plan.contains(&format!("<b>Use {shown}</b>")), "{written}");
        let roadmap = project.run(&["roadmap", "--dialect", "gsd", "--format", "html"]).stdout;
        assert!(
            roadmap.contains(&format!("<bdi>{shown}</bdi>")),
            "{written}: {:?}",
            roadmap.split("<bdi>").nth(1).map(|it| &it[..60])
        );
    }
}
