//! `docvitals fix`: consent, and writes that change nothing but their own bytes.

use std::fs;

use docvitals::{Fixer, Request};
use proptest::prelude::*;

use crate::fixtures::{self, HUB, NOTE, STATE};
use crate::support::{Project, seeded};

/// A wrong total, and a hub that omits its doc.
fn fixable() -> Project {
    let project = Project::new();
    fixtures::add_roadmap(&project);
    fixtures::add_vault(&project);
    project.replace(STATE, "2 of 2", "2 of 5").replace(HUB, "- [[Fix - Double Charge]]\n", "");
    project
}

fn fixed(project: &Project) -> [bool; 2] {
    [project.read(STATE).contains("2 of 2"), project.read(HUB).contains("[[Fix - Double Charge]]")]
}

#[test]
fn without_consent_it_shows_diffs_and_writes_nothing() {
    let project = fixable();
    let (diff, bare) = (project.run(&["fix", "--diff"]), project.run(&["fix"]));
    insta::assert_snapshot!(diff.stdout, @"
    # Set the cursor's total to 2 [roadmap/cursor-total]
    --- .planning/STATE.md
    +++ .planning/STATE.md
    @@ -1,6 +1,6 @@
     # State
     
    -Phase: 2 of 5 (Returns)
    +Phase: 2 of 2 (Returns)
     Status: planned
     Next: /cad-execute 2
     Updated: 2026-06-01

    # List Fix - Double Charge under Fixes [vault/unlinked-doc]
    --- vault/shop/Orders/Orders.md
    +++ vault/shop/Orders/Orders.md
    @@ -5,3 +5,4 @@
     # Orders
     
     ## Fixes
    +- [[Fix - Double Charge]]
    ");
    assert_eq!((&bare.stdout, bare.status, diff.status), (&diff.stdout, 1, 1));
    assert!(bare.stderr.contains("2 fixes shown, nothing written"), "{bare:?}");
    project.run(&["roadmap"]);
    project.run(&["vault", "./vault"]);
    assert_eq!(fixed(&project), [false, false]);
}

#[test]
fn yes_applies_all_and_reports_what_is_left() {
    let project = fixable();
    let run = project.audit(&["fix", "--yes"]);
    assert_eq!((run.status, run.places(), fixed(&project)), (0, vec![], [true, true]));
    assert_eq!(run.stderr, "2 fixes applied.\n");
    assert_eq!(project.run(&["fix", "--yes"]).stderr, "0 fixes applied.\n");
}

#[test]
fn a_deselected_or_suppressed_finding_is_not_fixed() {
    let project = fixable();
    project.replace(STATE, "# State", "<!-- docvitals: ignore-file roadmap/cursor-total -->\n# State");
    project.run(&["fix", "--yes", "--ignore", "vault"]);
    assert_eq!(fixed(&project), [false, false]);
}

#[test]
fn a_file_that_changed_since_it_was_read_is_refused() {
    let project = fixable();
    let mut fixer = Fixer::new(&Request::roadmap(&project.root).working_dir(&project.root)).unwrap();
    let proposal = fixer.propose().unwrap().unwrap();
    let edited = project.replace(STATE, "planned", "executed").read(STATE);
    assert!(fixer.apply(proposal).unwrap_err().message().ends_with("was not changed: it changed since it was read"));
    assert_eq!(project.read(STATE), edited);
}

#[test]
fn a_read_only_file_stays_whole_and_the_other_fixes_go_on() {
    let project = fixable();
    let mut permissions = fs::metadata(project.path(STATE)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.path(STATE), permissions).unwrap();
    let run = project.run(&["fix", "--yes"]);
    assert!(run.status == 2 && run.stderr.contains("STATE.md was not changed: it is read-only"), "{run:?}");
    assert_eq!(fixed(&project), [false, true]);
}

#[derive(Debug, Clone, Copy)]
enum Saved {
    Utf8,
    Utf8Marked,
    Utf16Little,
    Utf16Big,
}

fn save(text: &str, saved: Saved, line_end: &str) -> Vec<u8> {
    let text = text.replace('\n', line_end);
    let marked = format!("\u{feff}{text}");
    match saved {
        Saved::Utf8 => text.into_bytes(),
        Saved::Utf8Marked => marked.into_bytes(),
        Saved::Utf16Little => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Saved::Utf16Big => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_fix_changes_only_its_own_bytes_and_only_once(
        saved in prop::sample::select(&[Saved::Utf8, Saved::Utf8Marked, Saved::Utf16Little, Saved::Utf16Big][..]),
        line_end in prop::sample::select(&["\n", "\r\n", "\r"][..]),
        remark in "[a-zé漢🚲 ]{0,12}",
    ) {
        let project = fixable();
        let state = |total| format!("<!-- {remark} -->\n\nPhase: 2 of {total} (R{remark})\nStatus: planned\nNext: go\nUpdated: 2026-06-01");
        let hub = |link| format!("---\ntags: # {remark}\n  - type/spine\n---\n# Orders{remark}\n\n## Fixes\n- [[Orders]]\n{link}\n## Plans\n");
        project.write(STATE, save(&state(5), saved, line_end)).write(HUB, save(&hub(""), saved, line_end));
        for applied in ["2 fixes applied.\n", "0 fixes applied.\n"] {
            prop_assert_eq!(project.run(&["fix", "--yes"]).stderr, applied);
            prop_assert_eq!(fs::read(project.path(STATE)).unwrap(), save(&state(2), saved, line_end));
            prop_assert_eq!(fs::read(project.path(HUB)).unwrap(), save(&hub("- [[Fix - Double Charge]]\n"), saved, line_end));
        }
    }
}

#[test]
fn mixed_line_ends_survive() {
    let project = fixable();
    project
        .write(STATE, "# State\r\n\nPhase: 2 of 5\nStatus: planned\r\nNext: go\nUpdated: 2026-06-01\r\n")
        .run(&["fix", "-y"]);
    assert_eq!(project.read(STATE), "# State\r\n\nPhase: 2 of 2\nStatus: planned\r\nNext: go\nUpdated: 2026-06-01\r\n");
}

#[test]
fn a_fix_that_would_cause_a_new_finding_is_withheld_and_named() {
    let project = Project::new();
    fixtures::add_vault(&project);
    for (name, next) in [("Lost Cart", "Wrong Tax"), ("Wrong Tax", "Double Charge")] {
        let text = format!("---\ntags: [type/fix]\n---\nCaused by [[Fix - {next}]].\n");
        project.write(&format!("vault/shop/Orders/Fix - {name}.md"), text);
    }
    project.replace(NOTE, "A retry", "After [[Fix - Lost-Cart]], a retry");
    let before = project.read(NOTE);
    let run = project.run(&["fix", "--yes"]);
    assert!(run.stdout.contains("is withheld, because it would cause vault/link-cycle"), "{run:?}");
    assert_eq!(project.read(NOTE), before);
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, File};
    use std::io::{Read, Write};
    use std::os::unix::fs::{PermissionsExt, symlink};

    use rustix::pty::{self, OpenptFlags};

    use super::{HUB, Project, STATE, fixable, fixed};
    use crate::fixtures::{PLAN, PLAN_TEXT};
    use crate::support::{BINARY, Run};

    /// Runs the program on a pseudo-terminal, typing each answer once its question shows.
    fn converse(project: &Project, arguments: &[&str], question: &str, answers: &[&str]) -> (i32, String) {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
        let end = || File::options().read(true).write(true).open(&name).unwrap();
        let mut child = project.command(arguments).stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
        let (mut terminal, mut screen, mut answered) = (File::from(master), String::new(), 0);
        let mut chunk = [0; 4096];
        while let Ok(length @ 1..) = terminal.read(&mut chunk) {
            screen += &String::from_utf8_lossy(&chunk[..length]);
            if screen.matches(question).count() > answered {
                // Ctrl-D, so that a question too many ends the run and fails the count below.
                terminal
                    .write_all(answers.get(answered).map_or("\u{4}".into(), |it| format!("{it}\n")).as_bytes())
                    .unwrap();
                answered += 1;
            }
        }
        assert_eq!(answered, answers.len(), "{screen}");
        (child.wait().unwrap().code().unwrap(), screen)
    }

    #[test]
    fn the_prompt_takes_yes_no_all_and_quit() {
        for (answers, expected) in [
            (&["y", "n"][..], [true, false]),
            (&["", "maybe", "YES"], [false, true]),
            (&["a"], [true, true]),
            (&["q"], [false, false]),
        ] {
            let project = fixable();
            let (status, screen) = converse(&project, &["fix"], "[q]uit: ", answers);
            assert!(screen.contains("+Phase: 2 of 2"), "{screen}");
            assert_eq!((fixed(&project), status), (expected, i32::from(expected != [true, true])), "{answers:?}");
        }
    }

    #[test]
    fn the_audits_offer_their_fixes_after_the_report_and_check_never_does() {
        let project = fixable();
        converse(&project, &["check"], "[q]uit: ", &[]);
        converse(&project, &["roadmap", "--format", "json"], "[q]uit: ", &[]);
        let (status, screen) = converse(&project, &["roadmap"], "[q]uit: ", &["y"]);
        assert!(status == 0 && screen.find("STATE.md:3") < screen.find("Apply this fix?"), "{screen}");
        converse(&project, &["vault", "./vault"], "[q]uit: ", &["y"]);
        assert_eq!(fixed(&project), [true, true]);
    }

    #[test]
    fn plan_asks_for_its_file_unless_dispatched() {
        let project = Project::with(&[(PLAN, PLAN_TEXT)]);
        assert_eq!(converse(&project, &["plan"], "Path to the plan: ", &[PLAN]).0, 0);
        assert!(converse(&project, &["plan", "--dispatch"], "Path to the plan: ", &[]).1.contains("status: blocked"));
    }

    #[test]
    fn permissions_and_symbolic_links_survive() {
        let project = fixable();
        let real = project.path(".planning/cursor.md");
        fs::rename(project.path(STATE), &real).and_then(|()| symlink("cursor.md", project.path(STATE))).unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        project.run(&["fix", "--yes"]);
        assert!(fixed(&project)[0] && project.path(STATE).is_symlink());
        assert_eq!(fs::metadata(real).unwrap().permissions().mode() & 0o777, 0o640);
    }

    /// A limit on file size fails a write half way, as a full disk does. Left to its signal, it kills the program there.
    #[test]
    fn a_full_disk_or_a_kill_during_the_write_leaves_the_old_file() {
        for (signal, status) in [("trap '' XFSZ", 2), (":", 153)] {
            let project = fixable();
            let before =
                project.write(HUB, project.read(HUB) + "\n## Notes\n\n" + &"Long text. ".repeat(2000)).read(HUB);
            let script = format!("{signal}; ulimit -c 0; ulimit -f 8; \"$0\" fix --yes vault; exit $?");
            let run = Run::of(project.isolated("sh").args(["-c", &script, BINARY]), "");
            assert_eq!((run.status, project.read(HUB)), (status, before), "{run:?}");
            assert_eq!(project.audit(&["check", "vault"]).places().len(), 1, "what is left behind is not a note");
        }
    }
}
