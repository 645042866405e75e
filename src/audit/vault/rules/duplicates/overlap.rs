//! The rule about docs that share their files or their cause.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::similar;
use crate::audit::vault::catalogue as rule;
use crate::audit::vault::files::FileId;
use crate::audit::vault::kind::Kind;
use crate::audit::vault::model::{Feature, Vault};
use crate::audit::vault::note::Note;
use crate::audit::vault::rules::title;
use crate::cite::{Firmness, ListedFile};
use crate::finding::{Finding, Location};
use crate::words;

/// Shorter causes are alike by chance.
const FEWEST_WORDS: usize = 8;

struct Doc<'a> {
    id: FileId,
    note: &'a Note,
    kind: Option<Kind>,
    /// A number for each listed file, in order and each once.
    files: Vec<u32>,
    entries: Vec<(u32, &'a ListedFile)>,
}

/// Two docs, by their indices, and what they share.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Tie(usize, usize, Shared);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shared {
    Files,
    Cause,
}

pub(super) fn check(vault: &Vault<'_>, feature: &Feature) -> Vec<Finding> {
    let docs = docs(vault, feature);
    let (mut groups, mut ties) = (UnionFind::new(docs.len()), Vec::new());
    let mut tie =
        |a: usize, b: usize, shared| ties.extend(groups.union(a, b).then_some(Tie(a.min(b), a.max(b), shared)));
    if vault.limits.is_strict {
        let mut first_to_list = FxHashMap::default();
        for (index, doc) in docs.iter().enumerate() {
            doc.files.iter().for_each(|file| tie(*first_to_list.entry(file).or_insert(index), index, Shared::Files));
        }
    } else {
        similar::pairs(&docs.iter().map(|doc| &*doc.files).collect::<Vec<_>>(), |a, b, shared| {
            if shares_too_much(&docs[a], &docs[b], shared) {
                tie(a, b, Shared::Files);
            }
        });
    }
    let causes = docs.iter().map(|doc| &*doc.note.cause.marks).map(|it| if it.len() < FEWEST_WORDS { &[] } else { it });
    similar::pairs(&causes.collect::<Vec<_>>(), |a, b, _| tie(a, b, Shared::Cause));

    ties.sort_unstable();
    let mut by_group = BTreeMap::<usize, Vec<Tie>>::new();
    ties.into_iter().for_each(|tie| by_group.entry(groups.find_mut(tie.0)).or_default().push(tie));
    by_group.values().map(|ties| group(vault, &docs, ties)).collect()
}

/// A doc that is marked obsolete or superseded has been dealt with.
fn docs<'a>(vault: &'a Vault<'_>, feature: &Feature) -> Vec<Doc<'a>> {
    let mut numbers = FxHashMap::default();
    let doc = |&id: &FileId| {
        let note = vault.files.note(id).filter(|note| !note.is_retired)?;
        let is_file = |it: &&ListedFile| !it.is_glob() && it.firmness != Firmness::Aside && !it.path.contains(' ');
        let number = |entry: &'a ListedFile| {
            let (repo, next) = (vault.files.file(id).repo_of(entry, &vault.files.listing().top), numbers.len());
            (*numbers.entry((repo, &entry.path)).or_insert(next as u32), entry)
        };
        let entries: Vec<_> = note.listed.iter().filter(is_file).map(number).collect();
        let mut files: Vec<_> = entries.iter().map(|(number, _)| *number).collect();
        files.sort_unstable();
        files.dedup();
        Some(Doc { id, note, kind: vault.kind(id), files, entries })
    };
    feature.docs.iter().filter_map(doc).collect()
}

fn shares_too_much(a: &Doc<'_>, b: &Doc<'_>, shared: usize) -> bool {
    let is_meant_to = a.kind != b.kind && [a, b].iter().any(|doc| doc.kind.is_some_and(Kind::is_broad));
    !is_meant_to && (shared > 1 || a.files == b.files)
}

fn group(vault: &Vault<'_>, docs: &[Doc<'_>], ties: &[Tie]) -> Finding {
    let mut members: Vec<_> = ties.iter().flat_map(|tie| [tie.0, tie.1]).collect();
    members.sort_unstable();
    members.dedup();
    let Tie(a, b, shared) = ties[0];
    let (at, what) = evidence(vault, &docs[a], &docs[b], shared);
    let names = words::list(members.iter().map(|index| title(vault, docs[*index].id)), 3);
    let message =
        if ties.len() == 1 { format!("{names} share {what}") } else { format!("{names} overlap; two share {what}") };
    let help = "Merge them if they describe the same thing, or give the outdated one `status: superseded`.";
    let finding = Finding::new(&rule::OVERLAPPING_DOCS, at, vault.files.file(docs[a].id).title(), message, help)
        .with_faults(
            members.iter().filter(|index| **index != a).map(|index| vault.files.file(docs[*index].id).title()),
        );
    // Each of the others is shown once, by the first tie that it has.
    let mut unshown: Vec<_> = members.iter().map(|index| *index != a).collect();
    let sides = ties.iter().flat_map(|&Tie(a, b, shared)| [(a, b, shared), (b, a, shared)]);
    let sides = sides.filter(|(doc, ..)| members.binary_search(doc).is_ok_and(|it| std::mem::take(&mut unshown[it])));
    sides.fold(finding, |finding, (doc, other, shared)| {
        let (at, what) = evidence(vault, &docs[doc], &docs[other], shared);
        finding.with_related(at, format!("shares {what} with {}", title(vault, docs[other].id)))
    })
}

/// The place in `doc` of what it shares with `other`, and that in words.
fn evidence(vault: &Vault<'_>, doc: &Doc<'_>, other: &Doc<'_>, shared: Shared) -> (Location, String) {
    let (span, what) = match shared {
        Shared::Files => {
            let mut entries: Vec<_> =
                doc.entries.iter().filter(|(it, _)| other.files.binary_search(it).is_ok()).collect();
            entries.dedup_by_key(|(number, _)| *number);
            let paths = words::list(entries.iter().map(|(_, entry)| format!("`{}`", entry.path)), 3);
            (entries.first().map(|(_, entry)| &entry.span), paths)
        }
        Shared::Cause => {
            let words = vault.files.source(doc.id).map(|it| doc.note.cause.shared_words(it.text(), &other.note.cause));
            (doc.note.cause.span(), format!("the words of a cause ({})", words::list(words.unwrap_or_default(), 6)))
        }
    };
    (vault.files.at(doc.id, span.unwrap_or(&doc.note.head)), what)
}
