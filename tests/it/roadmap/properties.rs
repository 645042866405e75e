//! Generated projects: one planted fault gives exactly its finding, however the files are saved.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::support::seeded;

const EITHER: [&str; 10] = [
    "",
    "missing-doc",
    "cursor-total",
    "cursor-range",
    "phase-gap",
    "phase-duplicate",
    "requirement-status",
    "requirement-phase",
    "status-drift",
    "orphan-dir",
];

#[derive(Debug, Clone)]
struct Sketch {
    is_gsd: bool,
    phases: usize,
    /// The phases before it are ticked.
    current: usize,
    /// The phase where the fault goes.
    victim: usize,
    fault: &'static str,
}

type Habit = fn(&str) -> String;

const HABITS: [Habit; 9] = [
    |text| text.replace("- [", "* ["),
    |text| text.replace("[x]", "[X]"),
    |text| text.replace("**", ""),
    |text| text.replace(" - rides", " -\n  rides"),
    |text| text.replace(" |", "   |").replace(": ", ":  ").replace('\n', "  \n"),
    |text| {
        text.replace("\n## ", "\n```\n## Phases\n- [ ] Phase 77: No\nPhase: 77\n| X-1 | 77 | ? |\n```\n## ")
            + "~~~\n### Phase 1: No\n~~~\n"
    },
    str::to_uppercase,
    |text| text.replace('\n', "\r\n"),
    |text| format!("\u{feff}{text}"),
];

fn sketches() -> impl Strategy<Value = Sketch> {
    (any::<bool>(), 2..12_usize, select(&EITHER[..])).prop_flat_map(|(is_gsd, phases, fault)| {
        (2..=phases, 1..phases).prop_map(move |(current, victim)| Sketch { is_gsd, phases, current, victim, fault })
    })
}

fn lay_out(&Sketch { is_gsd, phases, current, victim, fault }: &Sketch) -> Project {
    let is = |name: &str| fault == name;
    let mut numbers: Vec<_> = (1..=phases).collect();
    numbers.extend(
        [(is("phase-gap"), phases + 2), (is("phase-duplicate"), victim)].iter().filter(|it| it.0).map(|it| it.1),
    );
    let entry = |n: &usize| format!("- [{}] **Phase {n}: Step {n}** - rides\n", if *n < current { 'x' } else { ' ' });
    let row = |n: usize| {
        let status = match n < current {
            _ if is("requirement-status") && n == victim => "Soon",
            _ if is("status-drift") && n == victim.min(current - 1) => "Pending",
            true => "Complete",
            false => "Pending",
        };
        format!("| R-{n} | Phase {} | {status} |\n", if is("requirement-phase") && n == victim { 40 } else { n })
    };
    // GSD counts a duplicated number once.
    let total = if is("cursor-total") { 50 } else { numbers.len() - usize::from(is_gsd && is("phase-duplicate")) };
    let project = if is_gsd { gsd() } else { cadence() };
    project.replace(STATE, "2 of 3", &format!("{} of {total}", if is("cursor-range") { 30 } else { current }));
    project.write(ROADMAP, format!("# Roadmap\n\n## Phases\n\n{}", numbers.iter().map(entry).collect::<String>()));
    project.rows(&(1..=phases).map(row).collect::<String>());
    project.directories(&[&if is("orphan-dir") { phases + victim } else { victim }.to_string()]);
    if is("missing-doc") {
        project.remove([".planning/PROJECT.md", ROADMAP, REQUIREMENTS][victim % 3]);
    }
    project
}

fn rules(project: &Project) -> Vec<String> {
    let places = project.found_with(&["--ignore", "roadmap/nonstandard-spelling"]);
    places.iter().map(|place| place.split(' ').next().unwrap().to_owned()).collect()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn one_planted_fault_gives_exactly_its_finding(sketch in sketches()) {
        let expected = Vec::from_iter(Some(sketch.fault).filter(|fault| !fault.is_empty()));
        prop_assert_eq!(rules(&lay_out(&sketch)), expected);
    }

    #[test]
    fn habits_of_saving_and_fenced_text_change_no_finding(sketch in sketches(), chosen in any::<[bool; 9]>()) {
        let project = lay_out(&sketch);
        let before = rules(&project);
        for file in [STATE, ROADMAP, REQUIREMENTS].into_iter().filter(|file| project.path(file).exists()) {
            let habits = HABITS.iter().zip(chosen).filter(|(_, is_chosen)| *is_chosen);
            project.write(file, habits.fold(project.read(file), |text, (habit, _)| habit(&text)));
        }
        prop_assert_eq!(rules(&project), before);
    }

    #[test]
    fn any_jumble_is_audited(is_gsd: bool, pieces in prop::collection::vec(select(&PIECES[..]), 0..60)) {
        let (project, text) = (cadence(), pieces.concat());
        for (file, start) in [(STATE, "Phase: "), (ROADMAP, "## Phases\n- [ ] Phase "), (REQUIREMENTS, TABLE)] {
            project.write(file, format!("{start}{text}"));
        }
        let run = project.roadmap(&["--dialect", if is_gsd { "gsd" } else { "cadence" }]);
        prop_assert_ne!(run.target()["verdict"].take(), "error");
    }
}

const PIECES: [&str; 24] = [
    "\n",
    "\n- [x] ",
    "\n### ",
    "\n| ",
    " | ",
    "Phase ",
    "Phases ",
    "1",
    "02",
    "999",
    ".",
    "-",
    "–",
    ": ",
    " of ",
    "**",
    "é",
    "✅ v1.0 ",
    "<details>",
    "</details>",
    "(",
    "[A.01] ",
    ", ",
    " ",
];
