//! Lists a vault's folders, a level at a time, following symbolic links as Obsidian does.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::exclusions::Exclusions;
use super::listing::{self, File, Listing, TopLevel, Treatment};
use crate::Error;
use crate::audit::Context;
use crate::audit::vault::kind::ROOT_NOTE;
use crate::tree::{DirEntry, Tree, paths};

/// Where a walk starts and how far it goes.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct WalkOptions {
    pub root: PathBuf,
    pub boundary: Option<PathBuf>,
    pub takes_inner_vaults: bool,
}

struct Folder {
    path: PathBuf,
    address: String,
    treatment: Treatment,
}

/// The files on disk.
pub(super) fn walk(options: &WalkOptions, context: &Context<'_>) -> Result<Listing, Error> {
    let root = &*options.root;
    let entries = listing::list_root(context.tree, root)?;
    let mut notices = Vec::new();
    let listing = Listing {
        root: root.to_owned(),
        top: TopLevel::of(root, &entries, context.tree),
        exclusions: Exclusions::read(root, context, &mut notices),
        notices,
        files: Vec::new(),
        unlisted: Vec::new(),
        mounts: Vec::new(),
        enclaves: Vec::new(),
    };
    let buffers = context.tree.buffers().map(|buffer| buffer.path());
    let unsaved = buffers.filter(|path| !context.tree.is_saved(path)).collect();
    let mut walk = Walk { tree: context.tree, listing, options, unsaved, waiting: Vec::new() };
    walk.enter(Folder { path: root.to_owned(), address: String::new(), treatment: Treatment::Audited }, entries);
    while !walk.waiting.is_empty() {
        let level = std::mem::take(&mut walk.waiting).into_par_iter();
        let level: Vec<_> = level.map(|folder| (context.tree.list(&folder.path), folder)).collect();
        for (entries, folder) in level {
            match entries {
                Ok(entries) => walk.enter(folder, entries),
                Err(cause) if walk.treatment(&folder) == Treatment::Audited => {
                    walk.listing.unlisted.push((folder.address, cause));
                }
                Err(_) => {}
            }
        }
    }
    walk.listing.files.par_sort_by(|a, b| a.address.cmp(&b.address));
    Ok(walk.listing)
}

struct Walk<'a> {
    tree: &'a Tree,
    listing: Listing,
    options: &'a WalkOptions,
    /// The tree lists these too, but they come and go faster than a listing is kept.
    unsaved: Vec<&'a Path>,
    waiting: Vec<Folder>,
}

impl Walk<'_> {
    fn enter(&mut self, mut folder: Folder, entries: Vec<DirEntry>) {
        let marks_a_vault = |entry: &DirEntry| match entry.name.as_str() {
            ".obsidian" | ".spine" => entry.is_dir,
            name => name == ROOT_NOTE,
        };
        if !self.options.takes_inner_vaults && !folder.address.is_empty() && entries.iter().any(marks_a_vault) {
            folder.treatment = folder.treatment.max(Treatment::Nested);
            self.listing.enclaves.push((folder.address.clone(), folder.treatment));
        }
        for entry in entries {
            if entry.name.starts_with('.') || self.unsaved.iter().any(|it| it.as_os_str() == entry.path.as_os_str()) {
                continue;
            }
            let address = listing::join(&folder.address, &entry.name);
            let through_link = if entry.is_symlink { self.follow(&entry, &address) } else { Some(Treatment::Audited) };
            let Some(treatment) = through_link.map(|treatment| treatment.max(folder.treatment)) else { continue };
            if entry.is_dir {
                self.waiting.push(Folder { path: entry.path, address, treatment });
            } else {
                let treatment = treatment.max(self.listing.exclusions.treatment(&address));
                self.listing.files.push(File { path: entry.path, address, treatment, is_unsaved: false });
            }
        }
    }

    /// The treatment of what a symbolic link leads to, or `None` if Obsidian ignores the link.
    fn follow(&mut self, link: &DirEntry, address: &str) -> Option<Treatment> {
        let target = self.tree.real(&link.path);
        let is_outside = self.options.boundary.as_ref().is_some_and(|boundary| !target.starts_with(boundary));
        let treatment = if is_outside { Treatment::Outside } else { Treatment::Audited };
        if !link.is_dir {
            let elsewhere = self.listing.address_of(&target).filter(|it| it != address && !it.starts_with('.'));
            let is_twin = elsewhere.is_some() && paths::is_markdown(&target);
            return Some(if is_twin { treatment.max(Treatment::Twin) } else { treatment });
        }
        // No folder is entered twice, which also ends every loop.
        let overlaps = |folder: &PathBuf| target.starts_with(folder) || folder.starts_with(&target);
        if overlaps(&self.listing.root) || self.listing.mounts.iter().any(|(folder, _)| overlaps(folder)) {
            return None;
        }
        self.listing.mounts.push((target, address.to_owned()));
        self.listing.enclaves.push((address.to_owned(), treatment));
        Some(treatment)
    }

    fn treatment(&self, folder: &Folder) -> Treatment {
        folder.treatment.max(self.listing.exclusions.treatment(&format!("{}/", folder.address)))
    }
}
