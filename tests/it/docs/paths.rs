//! Which words are paths, and where they start.

use super::{GUIDE, NONE, SLOTS, after_removing, delete, events, move_file, repository, subjects};

#[test]
fn a_path_is_found_however_it_is_written() {
    let guide = "\
Slots are in `src/docks/slots.py`.

Slots are in src/docks/slots.py, and in **slots.py**.

| `./src/docks/slots.py:12` | `/src/docks/slots.py` |
|---|---|
| `src\\docks\\slots.py` | `docks/slots.py::count` |

@src/docks/slots.py

```sh
python src/docks/slots.py --all
```

É `src/docks/`
";
    let places: Vec<_> = ["1:15", "3:14", "3:43", "5:6", "5:32", "7:4", "7:27", "9:2", "12:8", "15:4"]
        .map(|place| format!("docs/stale-path AGENTS.md:{place}"))
        .into();
    assert_eq!(after_removing(guide, &[SLOTS]).audit(&["docs"]).places(), places);
}

#[test]
fn a_path_that_never_existed_is_left_alone() {
    let guide =
        "The build writes `dist/app.js`, on the branch `feature/docks`, from `@scope/name` and `src/<name>.py`.\n";
    let run = repository(guide, &[SLOTS]).audit(&["docs"]);
    assert_eq!((run.places().len(), run.outcome("paths")), (0, "passed".into()));
}

#[test]
fn a_sentence_may_say_that_a_file_is_gone_or_is_an_example() {
    let guide = "\
We removed `src/a.py` in May. Use a module, e.g. `src/a.py`. Create `src/a.py` first. Read `src/a.py` if it exists.

## Changelog

- `src/a.py` counts slots.

## Example: a chat app

### src/a.py

## Layout

Use the library, not `src/a.py`. `src/a.py` was deleted. The legacy code was in `src/b.py`.

```sh
src/a.py
rm src/a.py
cp template.py src/a.py
build --out src/a.py
```

<!-- `src/a.py` -->
";
    assert_eq!(subjects(&after_removing(guide, &["src/a.py", "src/b.py"])), ["src/b.py"]);
}

#[test]
fn a_common_bare_name_is_left_alone() {
    let project =
        after_removing("See `index.ts`, `setup.py` and `fares.ts`.\n", &["web/index.ts", "setup.py", "web/fares.ts"]);
    assert_eq!(events(&project), ["`web/fares.ts` was removed: Tidy up"]);
}

#[test]
fn a_file_that_is_now_ignored_or_that_the_program_writes_is_generated() {
    let project =
        repository("See `gen/api.ts`, `rides.json` and `fares.json`.\n", &["gen/api.ts", "rides.json", "fares.json"]);
    for file in ["gen/api.ts", "rides.json", "fares.json"] {
        delete(&project, file);
    }
    project
        .write(".gitignore", "gen/\n")
        .write("save.py", "open('rides.json', 'w')\n")
        .commit("2026-05-11", "Generate");
    assert_eq!(subjects(&project), ["fares.json"]);
}

#[test]
fn a_nested_guide_starts_at_its_own_folder_and_at_those_above() {
    let files = ["web/lib/cart.ts", "web/app/menu.ts", "tools/seed.py", "api/pay.py"];
    let project = repository("", &files);
    project.write("web/app/AGENTS.md", "`menu.ts`, `lib/cart.ts`, `../lib/cart.ts`, `tools/seed.py` and `pay.py`.\n");
    project.commit("2026-05-05", "Guide");
    for file in files {
        delete(&project, file);
    }
    assert_eq!(subjects(&project), ["menu.ts", "lib/cart.ts", "../lib/cart.ts", "tools/seed.py"]);
}

#[test]
fn an_exact_path_is_stale_even_if_its_tail_lives_on() {
    let project = repository("See `tools/seed.py` and `seed.py`.\n", &["tools/seed.py"]);
    move_file(&project, "tools/seed.py", "backend/tools/seed.py").commit("2026-05-11", "Split");
    assert_eq!(events(&project), ["`tools/seed.py` was moved to `backend/tools/seed.py`: Split"]);
    project.write(GUIDE, "In the backend, see `tools/seed.py`.\n");
    assert_eq!(subjects(&project), NONE);
}

#[test]
fn a_shortened_path_never_means_a_fixture() {
    assert_eq!(subjects(&after_removing("See `shop/cart.py`.\n", &["tests/fixtures/shop/cart.py"])), NONE);
}

#[test]
fn each_entry_of_a_drawn_tree_has_its_parents_path() {
    let guide = "\
```
shop/
├── src/
│   ├── docks/
│   │   └── slots.py   # counts
│   └── fares.py
└── 📁 tools/
```

```text
src/
  fares.py
  docks/
    slots.py
```
";
    let project = repository(guide, &[SLOTS, "src/fares.py", "tools/seed.py", "other/slots.py"]);
    delete(&project, SLOTS).append("src/docks/stands.py", 3);
    delete(&project, "tools/seed.py").commit("2026-05-11", "Tidy up");
    let places = ["5:13", "7:7", "14:5"].map(|place| format!("docs/stale-path AGENTS.md:{place}"));
    assert_eq!(project.audit(&["docs"]).places(), places);
}

#[test]
fn a_submodule_and_a_sparse_checkout_hide_no_file() {
    let project = repository(
        "See `lib/core/a.c`, [b](lib/core/b.md), `far/c.py` and [c](far/c.py).\n",
        &["lib/core/a.c", "far/c.py"],
    );
    delete(&project, "lib/core/a.c").write(".gitmodules", "[submodule \"core\"]\n\tpath = lib/core\n");
    project.commit("2026-05-11", "Use a submodule").git(&["update-index", "--skip-worktree", "far/c.py"]);
    assert_eq!(subjects(delete(&project, "far/c.py")), NONE);
}

#[test]
fn a_tree_of_a_sample_project_is_not_about_this_one() {
    let tree = |top: &str| format!("```\n{top}/\n└── src/\n    └── a.py\n```\n");
    let count = |top| after_removing(&tree(top), &["src/a.py"]).audit(&["docs"]).places().len();
    assert_eq!((count("shop"), count("my-project")), (2, 0));
}

#[test]
fn a_namesake_in_a_fixture_does_not_hide_a_stale_path() {
    let project =
        repository("The fixtures aside, see `docks/slots.py`.\n", &["docks/slots.py", "fixtures/docks/slots.py"]);
    let run = delete(&project, "docks/slots.py").commit("2026-05-11", "Drop").audit(&["docs"]);
    assert_eq!(run.places().len(), 1);
}
