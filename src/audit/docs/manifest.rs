//! Reads the names of scripts, targets and packages out of manifests. It never runs one.

use crate::text::is_one_of;
use crate::tree::paths;

/// A family of tools that run what one kind of manifest defines.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Runner {
    /// npm, pnpm, yarn, bun and deno.
    Npm,
    Make,
    Just,
    Task,
    Mise,
    Cargo,
}

#[derive(Debug, Default)]
pub(super) struct Manifest {
    pub defined: Vec<String>,
    /// Names that may also work, such as a dependency's program or a target that a variable lists.
    pub possible: Vec<String>,
}

impl Runner {
    /// What the things that it runs are called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Npm => "script",
            Self::Make => "make target",
            Self::Just => "recipe",
            Self::Task | Self::Mise => "task",
            Self::Cargo => "package or binary",
        }
    }

    pub fn reads(self, path: &str) -> bool {
        let (folder, name) = paths::split(path);
        match self {
            Self::Npm => ["package.json", "deno.json"].contains(&name),
            Self::Make => {
                is_one_of(name, &["Makefile", "GNUmakefile"]) || name.starts_with("Makefile.") || name.ends_with(".mk")
            }
            Self::Just => is_one_of(name, &["justfile", ".justfile"]) || name.ends_with(".just"),
            Self::Task => {
                path.to_ascii_lowercase().contains("taskfile") && (name.ends_with(".yml") || name.ends_with(".yaml"))
            }
            Self::Mise => {
                name.ends_with(".toml") && (name.contains("mise") || folder.contains("mise") || name == "tasks.toml")
            }
            Self::Cargo => name == "Cargo.toml",
        }
    }

    /// The name that a file defines just by being there, as a mise task or a cargo binary may.
    pub fn named_by_file(self, path: &str) -> Option<String> {
        let after = |folders: &[&str]| {
            paths::tails(path).find_map(|tail| folders.iter().find_map(|folder| tail.strip_prefix(folder)))
        };
        let name = match self {
            Self::Mise => {
                after(&["mise-tasks/", ".mise-tasks/", "mise/tasks/", ".mise/tasks/", "tasks/"])?.replace('/', ":")
            }
            Self::Cargo => after(&["src/bin/"])?.split('/').next()?.to_owned(),
            _ => return None,
        };
        name.split('.').next().map(str::to_owned)
    }

    /// `None` if the manifest does not parse.
    pub fn read(self, bytes: &[u8]) -> Option<Manifest> {
        let text = &*encoding_rs::UTF_8.decode(bytes).0;
        match self {
            Self::Npm => package_json(text),
            Self::Make => Some(makefile(text)),
            Self::Just => Some(justfile(text)),
            Self::Task => Some(taskfile(text)),
            Self::Mise => mise_toml(text),
            Self::Cargo => cargo_toml(text),
        }
    }
}

fn package_json(text: &str) -> Option<Manifest> {
    let json: serde_json::Value = serde_json::from_str(text).ok()?;
    let keys = |tables: &[&str]| {
        let tables = tables.iter().filter_map(|table| json.get(table)?.as_object());
        tables.flat_map(|table| table.keys().map(|key| paths::split(key).1.to_owned())).collect()
    };
    Some(Manifest { defined: keys(&["scripts", "tasks"]), possible: keys(&["dependencies", "devDependencies", "bin"]) })
}

fn makefile(text: &str) -> Manifest {
    let mut manifest = Manifest::default();
    for line in text.lines().filter(|line| !line.trim_start().starts_with('#') && !line.starts_with(".PHONY")) {
        match line.split_once(':') {
            Some((targets, rest)) if !line.starts_with('\t') && !targets.contains('=') && !rest.starts_with('=') => {
                // A pattern such as `test-%` is kept with its `%`.
                let targets = targets.split_whitespace().map(str::to_owned);
                manifest.defined.extend(targets);
            }
            _ if line.starts_with('\t') => {}
            _ => manifest.possible.extend(names_in(line)),
        }
    }
    manifest
}

fn justfile(text: &str) -> Manifest {
    let mut manifest = Manifest::default();
    for line in text.lines().filter(|line| !line.starts_with([' ', '\t', '#', '['])) {
        let mut names = names_in(line.split(':').next().unwrap_or(line));
        match names.next() {
            Some(keyword) if ["alias", "mod"].contains(&keyword.as_str()) => manifest.defined.extend(names.next()),
            Some(recipe) if line.contains(':') && !line.contains(":=") => manifest.defined.push(recipe),
            _ => {}
        }
    }
    manifest
}

fn taskfile(text: &str) -> Manifest {
    let mut manifest = Manifest::default();
    let (mut is_in_tasks, mut task_indent) = (false, None);
    for line in text.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#')) {
        let indent = line.len() - line.trim_start().len();
        if indent == 0 {
            is_in_tasks = line.starts_with("tasks:");
        } else if is_in_tasks && indent == *task_indent.get_or_insert(indent) {
            let key = line.split_whitespace().next().unwrap_or_default();
            manifest.defined.push(key.trim_matches([':', '"', '\'']).to_owned());
        } else if line.contains("aliases:") || line.trim_start().starts_with('-') && names_in(line).count() == 2 {
            manifest.possible.extend(names_in(line));
        }
    }
    manifest
}

fn mise_toml(text: &str) -> Option<Manifest> {
    let file: toml::Table = text.parse().ok()?;
    let mut manifest = Manifest::default();
    // A file that only holds tasks has them at its top.
    manifest.possible.extend(file.keys().cloned());
    for (name, task) in file.get("tasks").and_then(toml::Value::as_table).into_iter().flatten() {
        manifest.defined.push(name.clone());
        let alias = task.get("alias");
        let aliases = alias.into_iter().chain(alias.and_then(toml::Value::as_array).into_iter().flatten());
        manifest.defined.extend(aliases.filter_map(toml::Value::as_str).map(str::to_owned));
    }
    Some(manifest)
}

fn cargo_toml(text: &str) -> Option<Manifest> {
    let file: toml::Table = text.parse().ok()?;
    let binaries = file.get("bin").and_then(toml::Value::as_array).into_iter().flatten();
    let names = file.get("package").into_iter().chain(binaries).filter_map(|table| table.get("name")?.as_str());
    let dependencies = file.get("dependencies").and_then(toml::Value::as_table).into_iter().flatten();
    Some(Manifest {
        defined: names.map(str::to_owned).collect(),
        possible: dependencies.map(|(name, _)| name.clone()).collect(),
    })
}

fn names_in(line: &str) -> impl Iterator<Item = String> {
    let names = line.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c));
    names.filter(|name| !name.is_empty()).map(str::to_owned)
}
