//! Lists a vault's folders, a level at a time, following symbolic links as Obsidian does.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::exclusions::Exclusions;
use super::listing::{self, File, Listing, Standing, TopLevel};
use crate::Error;
use crate::audit::Context;
use crate::audit::vault::kind::ROOT_NOTE;
use crate::workspace::{Entry, paths};

/// Where a walk starts and how far it goes.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Reach {
    pub root: PathBuf,
    pub boundary: Option<PathBuf>,
    pub takes_inner_vaults: bool,
}

struct Folder {
    path: PathBuf,
    address: String,
    standing: Standing,
}

/// The files on disk.
pub(super) fn walk(reach: &Reach, context: &Context<'_>) -> Result<Listing, Error> {
    let root = &*reach.root;
    let entries = listing::list_root(context.workspace, root)?;
    let mut notices = Vec::new();
    let listing = Listing {
        root: root.to_owned(),
        top: TopLevel::of(root, &entries),
        exclusions: Exclusions::read(root, context, &mut notices),
        notices,
        files: Vec::new(),
        unlisted: Vec::new(),
        mounts: Vec::new(),
        enclaves: Vec::new(),
    };
    let buffers = context.workspace.overlay().map(|buffer| buffer.path());
    let unsaved = buffers.filter(|path| !path.exists()).collect();
    let mut walk = Walk { listing, reach, unsaved, waiting: Vec::new() };
    walk.enter(Folder { path: root.to_owned(), address: String::new(), standing: Standing::Own }, entries);
    while !walk.waiting.is_empty() {
        let level = std::mem::take(&mut walk.waiting).into_par_iter();
        let level: Vec<_> = level.map(|folder| (context.workspace.list(&folder.path), folder)).collect();
        for (entries, folder) in level {
            match entries {
                Ok(entries) => walk.enter(folder, entries),
                Err(cause) if walk.standing(&folder) == Standing::Own => {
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
    listing: Listing,
    reach: &'a Reach,
    /// The workspace lists these too, but they come and go faster than a listing is kept.
    unsaved: Vec<&'a Path>,
    waiting: Vec<Folder>,
}

impl Walk<'_> {
    fn enter(&mut self, mut folder: Folder, entries: Vec<Entry>) {
        let marks_a_vault = |entry: &Entry| match entry.name.as_str() {
            ".obsidian" | ".spine" => entry.is_dir,
            name => name == ROOT_NOTE,
        };
        if !self.reach.takes_inner_vaults && !folder.address.is_empty() && entries.iter().any(marks_a_vault) {
            folder.standing = folder.standing.max(Standing::Nested);
            self.listing.enclaves.push((folder.address.clone(), folder.standing));
        }
        for entry in entries {
            if entry.name.starts_with('.') || self.unsaved.iter().any(|it| it.as_os_str() == entry.path.as_os_str()) {
                continue;
            }
            let address = listing::join(&folder.address, &entry.name);
            let through_link = if entry.is_symlink { self.follow(&entry, &address) } else { Some(Standing::Own) };
            let Some(standing) = through_link.map(|standing| standing.max(folder.standing)) else { continue };
            if entry.is_dir {
                self.waiting.push(Folder { path: entry.path, address, standing });
            } else {
                let standing = standing.max(self.listing.exclusions.standing(&address));
                self.listing.files.push(File { path: entry.path, address, standing, is_unsaved: false });
            }
        }
    }

    /// The standing of what a symbolic link leads to, or `None` if Obsidian ignores the link.
    fn follow(&mut self, link: &Entry, address: &str) -> Option<Standing> {
        let target = paths::real(&link.path);
        let is_outside = self.reach.boundary.as_ref().is_some_and(|boundary| !target.starts_with(boundary));
        let standing = if is_outside { Standing::Outside } else { Standing::Own };
        if !link.is_dir {
            let elsewhere = self.listing.address_of(&target).filter(|it| it != address && !it.starts_with('.'));
            let is_twin = elsewhere.is_some() && paths::is_markdown(&target);
            return Some(if is_twin { standing.max(Standing::Twin) } else { standing });
        }
        // No folder is entered twice, which also ends every loop.
        let overlaps = |folder: &PathBuf| target.starts_with(folder) || folder.starts_with(&target);
        if overlaps(&self.listing.root) || self.listing.mounts.iter().any(|(folder, _)| overlaps(folder)) {
            return None;
        }
        self.listing.mounts.push((target, address.to_owned()));
        self.listing.enclaves.push((address.to_owned(), standing));
        Some(standing)
    }

    fn standing(&self, folder: &Folder) -> Standing {
        folder.standing.max(self.listing.exclusions.standing(&format!("{}/", folder.address)))
    }
}
