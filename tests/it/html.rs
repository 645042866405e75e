//! The `html` format as text. `tests/clients/browser` tries it in a browser.

use base64::prelude::{BASE64_STANDARD, Engine};
use proptest::prelude::*;
use regex_lite::Regex;
use sha2::{Digest, Sha256};

use crate::support::{NOW, Project, seeded};

const HOSTILE: &str = "</script><!--<img src=x onerror='a'>\"&lt;\u{202e}\u{1b}[31m";

#[test]
fn the_page_is_the_same_at_any_time_and_allows_only_its_own_style_and_script() {
    let project = roadmap("Basket", "| CART-01 | Phase 1 | Pending |\n");
    project.write("plan.md", plan(&[("M", &[]), ("S", &[1])]));
    let run = project.run(&["check", "--format", "html"]);
    assert_eq!(run.status, 1);
    assert_eq!(run.stdout, page(&project, &["check"]));
    for tag in ["style", "script"] {
        let [content] = &all(&run.stdout, &format!("(?s)<{tag}>(.*?)</{tag}>"))[..] else { panic!("not one {tag}") };
        assert!(
            run.stdout.contains(&format!("{tag}-src 'sha256-{}';", BASE64_STANDARD.encode(Sha256::digest(content))))
        );
    }
    assert!(run.stdout.contains("default-src 'none';"));
    assert_eq!(all(&run.stdout, "(?:href|src)=\"([^#][^\"]*)\""), ["data:,"]);
}

#[test]
fn every_link_leads_somewhere() {
    let project = roadmap("Basket", "| CART-01 | Phase 1 | Pending |\n");
    let page = page(project.write("plan.md", plan(&[("TBD", &[2]), ("S", &[1])])), &["check"]);
    let (ids, links) = (all(&page, " id=\"(.*?)\""), all(&page, "href=\"#(.*?)\""));
    assert!(links.iter().any(|link| link.starts_with("finding-")));
    assert!(links.iter().all(|link| ids.iter().filter(|id| *id == link).count() == 1), "{links:?} {ids:?}");
}

#[test]
fn a_check_that_did_not_run_does_not_look_like_a_pass() {
    let project = roadmap("Basket", "| CART-01 | Phase 1 | Complete |\n");
    let whole = page(&project, &["roadmap"]);
    assert!(whole.contains("<p class=\"verdict sign passed\">healthy</p>"));
    assert!(whole.contains("No findings to report."));

    let part = page(&project, &["roadmap", "--select", "roadmap/missing-doc"]);
    assert!(part.contains("<p class=\"verdict sign incomplete\">healthy (4 checks not run)</p>"));
    assert!(part.contains("<li class=\"chip sign skipped\">cursor <em>not run</em></li>"));
    for words in
        ["not run: deselected", "1 target: 1 not checked in full", "from the checks that ran", "Not every check ran"]
    {
        assert!(part.contains(words), "{words}");
    }
}

#[test]
fn errors_and_notices_show() {
    let project = Project::with(&[("done.md", "---\ntype: plan\nstatus: completed\n---\n"), ("notes.md", "Hello\n")]);
    let shown = |arguments: &[&str]| text(&page(&project, arguments));
    let words = |value: &serde_json::Value| value.as_str().unwrap().to_owned();

    let error = project.audit(&["plan", "notes.md"]).target()["error"].take();
    let failed = shown(&["plan", "notes.md"]);
    assert!(failed.contains(&words(&error["message"])) && failed.contains(&words(&error["hint"])), "{failed}");
    assert!(failed.contains("1 target: 1 could not be checked") && !failed.contains("No findings"));

    let notice = words(&project.audit(&["check"]).json()["notices"][0]);
    assert!(shown(&["check"]).contains(&notice));

    project.remove("done.md");
    assert!(shown(&["check"]).contains(&words(&project.audit(&["check"]).json()["error"]["message"])));
    assert!(shown(&["check", "--allow-empty"]).contains("nothing was checked"));
}

#[test]
fn only_reported_drift_is_marked() {
    let rows =
        "| CART-01 | Phase 1 | Complete |\n| CART-02 | Phase 1 | Pending |\n| BOTH-01 | Phase 1, Phase 2 | Pending |\n";
    let project = roadmap("Basket", rows);
    let marked = |page: &str| all(page, "<li class=\"chip sign \\w+ drift\">(\\S+)");
    assert_eq!(marked(&page(&project, &["roadmap", "--dialect", "gsd"])), ["CART-02"]);

    let file = ".planning/ROADMAP.md";
    project.write(file, format!("<!-- docvitals: ignore-file roadmap/status-drift -->\n\n{}", project.read(file)));
    let hidden = page(&project, &["roadmap"]);
    assert!(marked(&hidden).is_empty());
    assert!(hidden.contains("1 finding suppressed") && hidden.contains("Some findings are hidden."));
}

#[test]
fn a_finding_has_its_source_related_places_help_and_fix() {
    let rows: String = (1..=110).map(|row| format!("| CART-{row} | Phase 1 | Pending |\n")).collect();
    let project = roadmap("Basket", &rows);
    let page = page(project.replace(".planning/STATE.md", "2 of 2", "2 of 3"), &["roadmap"]);
    assert!(page.contains("| CART-1 | Phase 1 | <mark>Pending</mark> |"));
    assert!(page.contains("<summary>106 more places</summary>") && page.contains("And 10 more, which"));
    assert!(page.contains("or untick the phase."));
    assert_eq!(all(&page, "<span class=\"rule\">([^<]*)</span> <span class=\"tag\">fixable"), ["roadmap/cursor-total"]);
}

#[test]
fn a_long_line_is_cut_around_its_mark() {
    let long = "é".repeat(50_000);
    let page = page(&roadmap(&long, &format!("| {long} | Phase 1 | Pending | {long} |\n")), &["roadmap"]);
    assert!(page.contains("é | Phase 1 | <mark>Pending</mark> | é"));
    assert!(page.contains("…é") && page.contains("é…") && !page.contains(&"é".repeat(300)));
}

#[test]
fn the_critical_path_is_the_heaviest_chain_and_a_cycle_has_none() {
    let outline = |phases: &[(&str, &[usize])]| all(&plan_page(phases), "class=\"outline\">(.*?)<").concat();
    assert_eq!(
        outline(&[("S", &[]), ("S", &[1]), ("S", &[2]), ("L", &[1]), ("S", &[3, 4])]),
        "Critical path: 1 → 4 → 5"
    );
    assert_eq!(outline(&[("S", &[2]), ("TBD", &[])]), "Critical path: 2 → 1");
    assert_eq!(outline(&[("S", &[]), ("M", &[])]), "No phase depends on another.");
    assert_eq!(outline(&[("S", &[2]), ("M", &[1]), ("L", &[2])]), "No critical path, as a cycle holds up 1 and 2.");
}

#[test]
fn phases_whose_parts_interleave_are_not_shown_as_a_fault() {
    let rows = "| 1a | S | — |\n| 2a | S | 1a |\n| 1b | S | 2a |\n";
    let text = format!("{}{rows}", plan(&[]).replace("## Phases\n", "## Phases\n\n### Phase 1: A\n\n### Phase 2: B\n"));
    let page = page(&Project::with(&[("plan.md", &text)]), &["plan", "plan.md"]);
    assert!(page.contains("Critical path: 1a → 2a → 1b"));
    assert!(!page.contains("class=\"has-fault\""));
}

#[test]
fn the_steps_of_a_step_plan_keep_their_noun_and_have_no_size() {
    let plan = "# Docks\n\n**Goal:** Count the free docks.\n\n### Task 1: Count\n\nAdd it.\n\n### Task 2: Show\n\nRun: `make test`\n";
    let page = page(&Project::with(&[("plan.md", plan)]), &["plan", "plan.md"]);
    let shown = text(body(&page));
    assert!(shown.contains("Task 2") && !shown.contains("Phase") && !shown.to_lowercase().contains("size"), "{shown}");
}

#[test]
fn a_plan_too_large_to_draw_is_a_table() {
    let page = plan_page(&[("S", &[][..]); 401]);
    assert!(page.contains("<details open><summary>Too large to draw") && !page.contains("<svg"));
    assert_eq!(page.matches("<th scope=\"row\">").count(), 401);
}

#[test]
fn a_feature_has_the_findings_under_its_folder() {
    let hub = |feature| format!("---\ndate: 2026-03-01\ntags: [shop, {feature}, type/spine]\n---\n");
    let project = Project::with(&[
        ("notes/shop/cart/Cart.md", &hub("cart")),
        ("notes/shop/cart-admin/Cart Admin.md", &(hub("cart-admin") + "\n[[Nowhere]]\n")),
    ]);
    let page = page(&project, &["vault", "./notes", "--no-timestamp", "--select", "vault/ghost-link"]);
    assert_eq!(
        all(&page, "<li class=\"feature (.*?)</b>").iter().map(|it| text(it)).collect::<Vec<_>>(),
        ["critical\">cart-admin", "incomplete\">cart"]
    );
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn users_text_adds_no_markup(noise in "[<>'\"&`/!a-c \u{202e}\u{2066}\u{1b}\u{85}é😀-]{0,24}") {
        let tags = |name: &str| {
            let project = roadmap(name, &format!("| R{name} | Phase 1 | Pending |\n"));
            let page = page(&project, &["roadmap"]);
            assert!(page.contains("data-rule=\"roadmap/status-drift\""));
            assert!(!page.contains(['\u{202e}', '\u{2066}', '\u{1b}', '\u{85}']));
            // A finding's id depends on the text of its line.
            let body = Regex::new("</?code>|finding-[0-9a-f-]+").unwrap().replace_all(body(&page), "");
            all(&body, "(<[^<>]*>?)")
        };
        prop_assert_eq!(tags(&format!("x{noise}{HOSTILE}x")), tags("x"));
    }

    #[test]
    fn any_graph_is_drawn_with_no_node_on_another(
        needs in prop::collection::vec(prop::collection::vec(1..=12_usize, 0..3), 12),
    ) {
        let page = plan_page(&needs.iter().map(|needs| ("M", needs.as_slice())).collect::<Vec<_>>());
        let drawings = all(&page, "(?s)<svg(.*?)</svg>");
        prop_assert!(!drawings.is_empty());
        for drawing in drawings {
            let numbers = |name| all(&drawing, &format!(" {name}=\"(.*?)\"")).into_iter().map(|it| it.parse::<u32>().unwrap());
            let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| numbers(name).collect::<Vec<_>>());
            prop_assert_eq!(x.len(), 12);
            let frame: Vec<u32> = all(&drawing, "viewBox=\"0 0 (.*?)\"")[0].split(' ').map(|it| it.parse().unwrap()).collect();
            // The first width and height are the drawing's own.
            for a in 0..12 {
                prop_assert!(x[a] + width[1] <= frame[0] && y[a] + height[1] <= frame[1]);
                prop_assert!((0..a).all(|b| x[a].abs_diff(x[b]) > width[1] || y[a].abs_diff(y[b]) > height[1]));
            }
        }
    }
}

/// Phase 1 has this name and is ticked; phase 2 is open.
fn roadmap(name: &str, rows: &str) -> Project {
    Project::with(&[
        (".planning/PROJECT.md", "# Shop\n"),
        (".planning/STATE.md", "Phase: 2 of 2 (Payment)\nStatus: planned\nNext: /cad-execute 2\nUpdated: 2026-06-01\n"),
        (".planning/ROADMAP.md", &format!("## Phases\n\n- [x] **Phase 1: {name}**\n- [ ] **Phase 2: Payment**\n")),
        (
            ".planning/REQUIREMENTS.md",
            &format!("## Traceability\n\n| Requirement | Phase | Status |\n|---|---|---|\n{rows}"),
        ),
    ])
}

/// Each phase has a size, and the numbers of the phases that it needs.
fn plan(phases: &[(&str, &[usize])]) -> String {
    let headings: String = (1..=phases.len()).map(|number| format!("### Phase {number}: Step\n\n")).collect();
    let row = |((size, needs), number): (&(&str, &[usize]), usize)| {
        format!("| Phase {number} | {size} | {} |\n", needs.iter().map(usize::to_string).collect::<Vec<_>>().join(", "))
    };
    let rows: String = phases.iter().zip(1..).map(row).collect();
    let table = format!("| Phase | Size | Depends on |\n|---|---|---|\n{rows}");
    format!("---\ntype: plan\n---\n\n## Phases\n\n{headings}## Complexity and Sequencing\n\n{table}")
}

fn plan_page(phases: &[(&str, &[usize])]) -> String {
    page(&Project::with(&[("plan.md", &plan(phases))]), &["plan", "plan.md"])
}

fn page(project: &Project, arguments: &[&str]) -> String {
    project.run(&[arguments, &["--format", "html", "--now", NOW]].concat()).stdout
}

/// What a reader sees of the body.
fn text(html: &str) -> String {
    Regex::new("<[^>]*>").unwrap().replace_all(body(html), "").into_owned()
}

fn body(html: &str) -> &str {
    html.split_once("<body>").map_or(html, |(_, body)| body)
}

/// The first group of every match.
fn all(text: &str, pattern: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}
