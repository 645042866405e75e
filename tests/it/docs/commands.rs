//! Scripts, targets and packages.

use super::{NONE, after_editing, events, subjects};

const WITH_LINT: &str = r#"{ "scripts": { "lint": "eslint .", "audit": "x", "vitest": "vitest" } }"#;

#[test]
fn every_runner_is_read_in_code_and_in_fences() {
    let guide = "\
Run `npm run lint`, `pnpm --filter web lint` or `yarn lint`.

```console
$ CI=1 make -j4 docs && just fmt
make docs
$ task build; mise run ship
$ cargo run --bin seed -- -p other
```
";
    let project = after_editing(
        guide,
        &[
            ("package.json", WITH_LINT, "{}"),
            ("Makefile", ".PHONY: docs\ndocs:\n\tmkdocs\n", ".PHONY: docs\nsite:\n\techo docs\n"),
            ("justfile", "fmt path='.':\n  ruff\n", "format:\n  ruff\n"),
            ("Taskfile.yml", "tasks:\n  build:\n    cmds: [go]\n", "tasks:\n  make:\n    cmds: [go]\n"),
            ("mise.toml", "[tasks.ship]\nrun = 'x'\n", ""),
            ("Cargo.toml", "[[bin]]\nname = 'seed'\n", ""),
        ],
    );
    assert_eq!(subjects(&project), ["lint", "lint", "lint", "docs", "fmt", "build", "ship", "seed"]);
    assert_eq!(events(&project)[3], "the make target `docs` was removed from Makefile: Tidy up");
}

#[test]
fn a_command_that_still_works_in_another_way_is_left_alone() {
    let guide = "`npm run lint`, `pnpm audit`, `pnpm vitest`, `make test-web`, `mise run ship`, `npm run never`\n";
    let project = after_editing(
        guide,
        &[
            ("package.json", WITH_LINT, r#"{ "devDependencies": { "vitest": "1" } }"#),
            ("web/package.json", "{}", r#"{ "scripts": { "lint": "eslint ." } }"#),
            ("Makefile", "test-web:\n", "test-%:\n"),
            ("mise.toml", "[tasks.ship]\nrun = 'x'\n", ""),
            ("mise-tasks/ship", "", "#!/bin/sh\n"),
        ],
    );
    assert_eq!(subjects(&project), NONE);
}

#[test]
fn a_manifest_that_does_not_parse_is_a_gap_and_no_finding() {
    let run = after_editing("Run `npm run lint`.\n", &[("package.json", WITH_LINT, "{ broken")]).audit(&["docs"]);
    assert_eq!((run.places().len(), run.outcome("commands")), (0, "incomplete".into()));
    assert!(run.stdout.contains("package.json could not be parsed"), "{run:?}");
}

#[test]
fn a_manifest_is_never_run() {
    let makefile = "X := $(shell touch sprung)\nsite:\n\ttouch sprung\n";
    let project = after_editing("Run `make docs`.\n", &[("Makefile", "docs:\n", makefile)]);
    assert_eq!(subjects(&project), ["docs"]);
    assert!(!project.path("sprung").exists());
}
