//! Generated plans: one planted fault gives exactly its finding, however the file is saved.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::support::seeded;

const FAULTS: [&str; 16] = [
    "",
    "no-frontmatter",
    "frontmatter-field",
    "invalid-frontmatter",
    "missing-section",
    "unsized-phase",
    "sequencing-mismatch",
    "phase-numbering",
    "dependency-cycle",
    "abstract-phase",
    "fork-options",
    "fork-field",
    "risk-impact",
    "risk-mitigation",
    "vague-criterion",
    "broken-reference",
];

#[derive(Debug, Clone)]
struct Sketch {
    /// How many phases, forks, risks and criteria there are.
    entries: usize,
    /// The one where the fault goes.
    victim: usize,
    fault: &'static str,
    layout: usize,
}

type Habit = fn(&str) -> String;

/// For the body. A `¶` is a space at which a line may be wrapped.
const HABITS: [Habit; 7] = [
    |text| text.replace("- ", "* "),
    |text| text.replace('¶', "\n    "),
    |text| text.replace(" |", "   |").replace("## ", "##  ").replace("\n\n", "  \n\n\n"),
    |text| text.replace("**", "__"),
    |text| {
        let fenced = "## Risks\n### Phase 77: No\n### Fork F9: No\n- Works well\n| 77 | ? |\n`src/gone.py`";
        let opened =
            |line: &str| if line.starts_with("## ") { format!("{line}\n```\n{fenced}\n```\n") } else { line.into() };
        text.split_inclusive('\n').map(opened).collect::<String>() + &format!("\n~~~\n{fenced}\n~~~\n")
    },
    |text| outside_code(text, str::to_uppercase),
    |text| outside_code(text, str::to_lowercase),
];

fn outside_code(text: &str, change: Habit) -> String {
    let pieces = text.split('`').enumerate().map(|(at, it)| if at % 2 == 0 { change(it) } else { it.into() });
    pieces.collect::<Vec<_>>().join("`")
}

fn sketches() -> impl Strategy<Value = Sketch> {
    (2..7_usize, select(&FAULTS[..]), 0..3_usize).prop_flat_map(|(entries, fault, layout)| {
        (1..=entries).prop_map(move |victim| Sketch { entries, victim, fault, layout })
    })
}

/// The frontmatter and the body.
fn lay_out(&Sketch { entries, victim, fault, layout }: &Sketch) -> (String, String) {
    let pick = |n: usize, name: &str, sound: &str, faulty: &str| {
        String::from(if fault == name && n == victim { faulty } else { sound })
    };
    let each = |entry: &dyn Fn(usize) -> String| (1..=entries).map(entry).collect::<String>();
    let phases = each(&|n| {
        let work = format!("Create¶`src/part{n}.py` with a¶`run()` function.");
        let part = pick(n, "phase-numbering", &n.to_string(), "40");
        let work = pick(n, "abstract-phase", &work, "Build the¶integration layer.");
        format!("### Phase {n}: Work\n\n#### {part}a. Start\n\n{work}\n\n")
    });
    let forks = each(&|n| {
        let options = format!("(a) cellular{}", pick(n, "fork-options", ";¶(b) masts", ""));
        let ratifier = pick(n, "fork-field", "Ratifier", "Evidence");
        let fields = [
            ("Context", "one¶charge"),
            ("Options", &options),
            ("Lean", "(a)"),
            (&ratifier, "the lead"),
            ("Status", "open"),
        ];
        let written = |form: &str| fields.map(|(label, value)| form.replace('L', label).replace('@', value)).concat();
        match layout {
            0 => format!("### Fork F{n}: Radio\n{}\n", written("- **L:**¶@\n")),
            1 => format!("### F{n} — Radio\n\n{}", written("**L:** @\n\n")),
            _ => format!("- **F{n} — Radio.**{}\n", written("¶L: @.")),
        }
    });
    let risks = each(&|n| {
        let impact = pick(n, "risk-impact", "High", "—");
        match layout {
            0 => format!("| Theft {n} | {impact} | {} |\n", pick(n, "risk-mitigation", "An alarm", "")),
            _ => format!("- **Theft {n}**¶{impact}.{}\n", pick(n, "risk-mitigation", "¶Mitigated¶by an alarm.", "")),
        }
    });
    let criteria =
        each(&|n| pick(n, "vague-criterion", "- `pytest -k locks`¶exits with code¶0.\n", "- Works¶correctly.\n"));
    let rows = each(&|n| {
        let earlier = if n == 1 { "none".into() } else { format!("Phase {}", n - 1) };
        let earlier = pick(n, "dependency-cycle", &earlier, &n.to_string());
        let (size, other) = (pick(n, "unsized-phase", "M", "?"), pick(n, "sequencing-mismatch", "—", "P40"));
        format!("| P{n} Work | {size} | {earlier} | {other} |\n")
    });
    let project = with_section("Phases", &phases);
    project.section("Decision Forks", &forks).section("Validation Strategy", &criteria);
    project.section("Risks", &format!("{}{risks}", ["| Risk | Impact | Mitigation |\n|-|-|-|\n", "", ""][layout]));
    project.section(
        "Complexity and Sequencing",
        &format!("| Phase | Size | Depends on | Parallel with |\n|-|-|-|-|\n{rows}"),
    );
    let text = project.read(PLAN);
    let text = match fault {
        "frontmatter-field" => text.replace("status: review", "status: soon"),
        "invalid-frontmatter" => text.replace("type: plan\n", "type: plan\nnote: a: b\n"),
        "missing-section" => text.replace("## Architecture", "## Outline"),
        "broken-reference" => text.replace("bikes.py", "gone.py"),
        _ => text,
    };
    let (header, body) = text.split_at(text.find("# Smart").unwrap());
    (if fault == "no-frontmatter" { "" } else { header }.into(), body.into())
}

fn rules(text: &str) -> Vec<String> {
    classic().write(PLAN, text.replace('¶', " ")).each("rule").iter().map(|it| it.replace("plan/", "")).collect()
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn one_planted_fault_gives_exactly_its_finding(sketch in sketches()) {
        for (index, fault) in FAULTS.into_iter().enumerate() {
            let (header, body) = lay_out(&Sketch { fault, layout: (sketch.layout + index) % 3, ..sketch });
            prop_assert_eq!(rules(&(header + &body)), Vec::from_iter(Some(fault).filter(|it| !it.is_empty())));
        }
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn habits_of_saving_and_fenced_text_change_no_finding(
        sketch in sketches(),
        chosen in any::<[bool; 7]>(),
        line_end in select(&["\n", "\r\n"][..]),
        mark in select(&["", "\u{feff}"][..]),
    ) {
        let (header, body) = lay_out(&sketch);
        let habits = HABITS.iter().zip(chosen).filter(|(_, is_chosen)| *is_chosen);
        let saved = habits.fold(body.clone(), |text, (habit, _)| habit(&text));
        let saved = format!("{mark}{header}{saved}").replace('\n', line_end);
        prop_assert_eq!(rules(&saved), rules(&(header + &body)), "{}", saved);
    }

    #[test]
    fn any_jumble_is_audited(pieces in prop::collection::vec(select(&PIECES[..]), 0..60)) {
        let (project, text) = (classic(), pieces.concat());
        for name in ["Phases", "Decision Forks", "Risks", "Validation Strategy", "Complexity and Sequencing"] {
            project.section(name, &text);
        }
        prop_assert_ne!(project.plan(&[]).target()["verdict"].take(), "error");
    }
}

#[rustfmt::skip]
const PIECES: [&str; 32] = [
    "\n", "\n\n", "\n- ", "\n### ", "\n| ", " | ", "\n|-|-|\n", "Phase ", "Fork ", "F1", "1", "2a", ".", "–", ": ", "**",
    "`", "é", "✅", "(a)", "(", ")", "Options", "Status", "Impact", "a/b.py", " in ", "<!--", "-->", "> ", "#", " ",
];
