//! The part of a vault to audit: the user's scope, and an editor's open files.

use super::layout::Layout;
use crate::ErrorKind;
use crate::audit::Context;
use crate::audit::vault::files::Files;
use crate::audit::vault::fold;
use crate::tree::paths;
use crate::{Error, words};

pub(super) struct View {
    /// The folders that the scope names; the root is "".
    scope: Vec<String>,
    /// The addresses of the files and folders in focus.
    focus: Option<Vec<String>>,
}

impl View {
    pub fn new(files: &Files<'_>, layout: &Layout, context: &Context<'_>) -> Result<Self, Error> {
        let scope = context
            .options
            .vault
            .scope
            .as_ref()
            .map_or(Ok(vec![String::new()]), |scope| folders_named(scope, files, layout))?;
        let focus = context.focus.map(|it| it.iter().filter_map(|path| files.listing().address_of(path)).collect());
        Ok(Self { scope, focus })
    }

    /// Whether the scope holds all of this file or folder.
    pub fn takes_in(&self, address: &str) -> bool {
        self.scope.iter().any(|folder| paths::is_within(address, folder))
    }

    /// Whether the scope holds any of this folder.
    pub fn touches(&self, address: &str) -> bool {
        self.takes_in(address) || self.scope.iter().any(|folder| paths::is_within(folder, address))
    }

    pub fn narrow(&self, files: &Files<'_>, layout: &mut Layout) {
        let is_in_view = |id| {
            let address = &files.file(id).address;
            self.takes_in(address) && self.focus.as_ref().is_none_or(|focus| focus.contains(address))
        };
        layout.notes.retain(|audited| is_in_view(audited.id));
        layout.canvases.retain(|id| is_in_view(*id));
        layout.strays.retain(|id| is_in_view(*id));
        for feature in &mut layout.features {
            let holds = |focus: &Vec<String>| focus.iter().any(|it| paths::is_within(it, &feature.address));
            feature.is_in_scope = self.takes_in(&feature.address);
            feature.is_in_view = feature.is_in_scope && self.focus.as_ref().is_none_or(holds);
        }
    }
}

/// A plain vault has no repos or features, so any folder with a note will do there.
fn folders_named(scope: &str, files: &Files<'_>, layout: &Layout) -> Result<Vec<String>, Error> {
    let mut folders: Vec<&str> =
        layout.repos.iter().chain(layout.features.iter().map(|it| &it.address)).map(|it| &**it).collect();
    if folders.is_empty() {
        folders.extend(layout.notes.iter().flat_map(|audited| paths::folders(&files.file(audited.id).address)));
        folders.retain(|folder| !folder.is_empty());
        folders.sort_unstable();
        folders.dedup();
    }
    let mut names: Vec<&str> = scope.split('/').map(str::trim).filter(|name| !name.is_empty()).collect();
    if let Some(repo) = names.first().and_then(|first| files.listing().top.folder(first)) {
        names[0] = repo;
    }
    // Punctuation is set aside only when it must be, since `C` and `C++` may both be there.
    for fold in [fold::key, fold::letters] {
        let is_named = |folder: &&&str| {
            let mut parts = folder.rsplit('/');
            !names.is_empty() && names.iter().rev().all(|name| parts.next().is_some_and(|it| fold(it) == fold(name)))
        };
        let named: Vec<_> = folders.iter().filter(is_named).map(|folder| folder.to_string()).collect();
        if !named.is_empty() {
            return Ok(named);
        }
    }
    let spellings = folders.iter().flat_map(|folder| [*folder, paths::split(folder).1]);
    let hint = match words::nearest(scope, spellings) {
        Some(nearest) => format!("Did you mean `{nearest}`?"),
        None if folders.is_empty() => "Leave the scope out.".into(),
        None => format!("It has {}.", words::list(&folders, 8)),
    };
    let message = format!("the vault has no repo or feature called `{scope}`");
    Err(Error::new(
        ErrorKind::Usage,
        message,
        format!("{hint} To name a vault's folder, start it with `./` or use --vault."),
    ))
}
