//! The files that Obsidian's settings set aside: templates and "Excluded files".

use std::path::Path;

use regex_lite::{Regex, RegexBuilder};
use serde_json::Value;

use super::Treatment;
use crate::audit::Context;
use crate::audit::vault::fold;
use crate::audit::vault::json_file;
use crate::tree::paths;

/// The settings of the core plugin and of Templater, each with the key that names its folder.
const TEMPLATE_SETTINGS: [(&str, &str); 2] =
    [("templates.json", "folder"), ("plugins/templater-obsidian/data.json", "templates_folder")];

#[derive(Debug, Clone, Default)]
pub(super) struct Exclusions {
    template_folders: Vec<String>,
    prefixes: Vec<String>,
    patterns: Vec<Regex>,
}

impl Exclusions {
    /// Settings that cannot be used become notices.
    pub fn read(root: &Path, context: &Context<'_>, notices: &mut Vec<String>) -> Self {
        let mut read = |name: &str| {
            let path = root.join(".obsidian").join(name);
            if context.leaves_target(&path) {
                return Value::Null;
            }
            let report = |problem| notices.push(format!("{problem}, so its settings were not applied"));
            json_file::read(context.tree, &path).map_err(report).unwrap_or_default()
        };
        let folders = TEMPLATE_SETTINGS.iter().filter_map(|(file, key)| read(file)[key].as_str().map(fold::key));
        let folders = folders.map(|folder| folder.trim().trim_matches('/').to_owned()).filter(|it| !it.is_empty());
        let mut exclusions = Self { template_folders: folders.collect(), ..Self::default() };
        let app = read("app.json");
        let filters = app["userIgnoreFilters"].as_array().into_iter().flatten().filter_map(Value::as_str);
        for filter in filters.map(str::trim).filter(|filter| !filter.is_empty()) {
            match filter.strip_prefix('/').and_then(|it| it.strip_suffix('/')).filter(|it| !it.is_empty()) {
                None => exclusions.prefixes.push(fold::key(filter)),
                Some(pattern) => match RegexBuilder::new(pattern).case_insensitive(true).build() {
                    Ok(pattern) => exclusions.patterns.push(pattern),
                    Err(cause) => notices.push(format!("Obsidian's exclusion {filter} was not applied: {cause}")),
                },
            }
        }
        exclusions
    }

    pub fn treatment(&self, address: &str) -> Treatment {
        let key = fold::key(address);
        if self.template_folders.iter().any(|folder| paths::is_within(&key, folder)) {
            Treatment::Template
        } else if self.prefixes.iter().any(|prefix| key.starts_with(prefix))
            || self.patterns.iter().any(|pattern| pattern.is_match(address))
        {
            Treatment::Excluded
        } else {
            Treatment::Audited
        }
    }
}
