//! Generated vaults: one planted fault gives exactly its finding however the notes are saved, and its fix fixes it.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::support::seeded;

const FIXABLE: [&str; 8] = [
    "unlinked-doc",
    "missing-section",
    "missing-tag",
    "wrong-tag",
    "dead-link",
    "renamed-file",
    "missing-spine-note",
    "wrong-signpost",
];
const OTHERS: [&str; 9] = [
    "",
    "ghost-link",
    "dead-anchor",
    "invalid-frontmatter",
    "overlapping-docs",
    "missing-file",
    "future-date",
    "missing-signpost",
    "dead-signpost",
];
const KINDS: [(&str, &str); 3] = [("Fix", "Fixes"), ("Plan", "Plans"), ("Decision", "Decisions")];

#[derive(Debug, Clone)]
struct Sketch {
    docs: usize,
    /// The doc where the fault goes.
    victim: usize,
    fault: &'static str,
    habits: [bool; HABITS.len()],
}

type Habit = fn(&str) -> String;
type Notes = BTreeMap<String, String>;

const HABITS: [Habit; 7] = [
    |text| text.replace("\n- [[", "\n* [["),
    |text| text.replace("Files changed", "FILES CHANGED").replace("[[Fix", "[[fix").replace("## Plans", "## plans"),
    |text| text.replace("`, `", "`,\n`").replace(" and then ", " and\nthen "),
    |text| text.replace(":** ", ":**   ").replace("## ", "##  ").replace('\n', "  \n"),
    |text| {
        format!(
            "{text}\n```\n[[Gone]] #type/fix\n**Files changed:** `gone.py`\n**Spine note:** `~/a/b/b.md`\n## Plans\n```\n"
        )
    },
    |text| text.replace('\n', "\r\n"),
    |text| format!("\u{feff}{text}"),
];

fn sketches(faults: Vec<&'static str>) -> impl Strategy<Value = Sketch> {
    let sketch = |(docs, victim, fault, habits)| Sketch { docs, victim: victim % docs, fault, habits };
    (3..8_usize, 0..8_usize, select(faults), any::<[bool; HABITS.len()]>()).prop_map(sketch)
}

fn notes(&Sketch { docs, victim, fault, .. }: &Sketch) -> Notes {
    let name = |n: usize| format!("{} - Counting {n}", KINDS[n % 3].0);
    let when = |planted: &str, n: usize, bad: &str, good: &str| {
        if fault == planted && n == victim { bad } else { good }.to_owned()
    };
    let mut notes = Notes::new();
    for n in 0..docs {
        let tag =
            when("missing-tag", n, "docks", &when("wrong-tag", n, "type/derived", &format!("type/{}", KINDS[n % 3].0)));
        let date = when("future-date", n, "2027-01-01", &when("invalid-frontmatter", n, "2026-05-04: x", "2026-05-04"));
        let file = when("missing-file", n, "never.py", &when("renamed-file", n, "old.py", &format!("{n}.py")));
        let link =
            when("dead-link", n, &format!("Counting {}", (n + 1) % docs), &when("dead-anchor", n, "#No", "#Problem"));
        let twin = if fault == "overlapping-docs" && n == (victim + 1) % docs { victim } else { n };
        let cause: String = (0..9).map(|word| format!("w{twin}x{word} and then ")).collect();
        let text = format!(
            "---\ndate: {date}\ntags:\n  - {tag}\n---\n**Files changed:** `main.py`, `{file}`\n\n## Problem\n{cause}\n\n## See Also\n- [[{link}]]\n"
        );
        notes.insert(format!("../vault/shop/Docks/{}.md", name(n)), text);
    }
    let mut hub = format!("---\ntags:\n  - type/spine\n---\n# Docks\n{}", when("ghost-link", victim, "[[Gone]]\n", ""));
    for (index, (_, section)) in KINDS.iter().enumerate() {
        hub +=
            &format!("\n## {}\n", if fault == "missing-section" && index == victim % 3 { "Others" } else { section });
        hub.extend((index..docs).step_by(3).map(|n| when("unlinked-doc", n, "", &format!("- [[{}]]\n", name(n)))));
    }
    notes.extend((fault != "missing-spine-note").then(|| (HUB.into(), hub)));
    let hubs: &[&str] = match fault {
        "missing-signpost" => &[],
        "wrong-signpost" => &["Docks/Index"],
        "dead-signpost" => &["Docks/Docks", "Hire/Hire"],
        _ => &["Docks/Docks"],
    };
    notes.insert(MEMORY.into(), hubs.iter().map(|hub| format!("**Spine note:** `~/vault/shop/{hub}.md`\n")).collect());
    notes
}

fn lay_out(sketch: &Sketch) -> (Project, Notes) {
    let project = plain(&[]);
    (0..sketch.docs).fold(&project, |it, n| it.append(&format!("{n}.py"), 3)).append("main.py", 3).append("old.py", 3);
    project.commit("2026-05-04", "Start").git(&["mv", "old.py", "new.py"]);
    project.commit("2026-05-05", "Move");
    let mut notes = notes(sketch);
    for (path, text) in &mut notes {
        let habits = HABITS.iter().zip(sketch.habits).filter(|(_, is_chosen)| *is_chosen);
        *text = habits.fold(text.clone(), |text, (habit, _)| habit(&text));
        project.write(path, &text);
    }
    (project, notes)
}

/// What is left of each once their common start and end are set aside.
fn difference<'a>(old: &'a str, new: &'a str) -> (&'a str, &'a str) {
    let start = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let end = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(|(a, b)| a == b).count();
    (&old[start..old.len() - end], &new[start..new.len() - end])
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn one_planted_fault_gives_exactly_its_finding_however_it_is_saved(sketch in sketches([&FIXABLE[..], &OTHERS].concat())) {
        prop_assert_eq!(lay_out(&sketch).0.rules(), Vec::from_iter(Some(sketch.fault).filter(|it| !it.is_empty())));
    }

    #[test]
    fn a_fix_changes_only_its_own_bytes_and_only_once(sketch in sketches(FIXABLE.into())) {
        let (project, before) = lay_out(&sketch);
        let read = |project: &Project| before.keys().map(String::as_str).chain([HUB]).map(|it| project.read(it)).collect::<Vec<_>>();
        let after = read(project.fix());
        prop_assert_eq!(project.found(), HEALTHY);
        let changes: Vec<_> = before.values().zip(&after).filter(|(old, new)| old != new).collect();
        prop_assert_eq!(changes.len(), usize::from(sketch.fault != "missing-spine-note"));
        for (old, new) in changes {
            let (removed, added) = difference(old, new);
            prop_assert!(["derived", "old", "Index"].iter().any(|it| it.contains(removed)) && added.len() < 40, "{removed:?} became {added:?}");
            prop_assert_eq!(new.matches("\r\n").count(), if sketch.habits[5] { new.matches('\n').count() } else { 0 });
        }
        prop_assert_eq!(read(project.fix()), after);
    }

    #[test]
    fn any_jumble_is_audited(pieces in prop::collection::vec(select(&PIECES[..]), 0..70)) {
        let (project, text) = (committed(), pieces.concat());
        for (file, start) in [(HUB, "## Fixes\n"), (FIX, "**Files changed:** "), (PLAN, "---\ntags:"), (MEMORY, "**Spine note:** ")] {
            project.write(file, format!("{start}{text}\n---\n{text}"));
        }
        prop_assert_ne!(project.vault(&[]).target()["verdict"].take(), "error");
    }
}

const PIECES: [&str; 32] = [
    "\n",
    "\n\n",
    "\n- ",
    "\n## ",
    "\n> [!bug] ",
    "\n| ",
    " ",
    "[[",
    "]]",
    "[",
    "](",
    ")",
    "|",
    "#",
    "^",
    "`",
    "%%",
    "$$",
    "**",
    ": ",
    ", ",
    "\"",
    "\\",
    "/",
    "*",
    "é",
    "a.py",
    ".md",
    "type/",
    "Plan - Alert",
    "New files:",
    "Update 2026-05-",
];
