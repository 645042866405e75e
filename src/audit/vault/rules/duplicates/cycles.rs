//! The rule about docs that link in a circle.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use crate::audit::vault::catalogue as rule;
use crate::audit::vault::files::FileId;
use crate::audit::vault::model::{Feature, Vault};
use crate::audit::vault::note::{NoteLink, Place};
use crate::audit::vault::rules::title;
use crate::finding::Finding;
use crate::words;

/// Two docs that link to each other are normal.
const SMALLEST: usize = 3;

pub(super) fn check(vault: &Vault<'_>, feature: &Feature) -> Vec<Finding> {
    let docs = &feature.docs;
    let edges = docs
        .iter()
        .enumerate()
        .flat_map(|(from, doc)| links_among(vault, *doc, docs).map(move |(_, to)| (from as u32, to as u32)));
    let clusters = kosaraju_scc(&DiGraph::<(), ()>::from_edges(edges)).into_iter().filter(|it| it.len() >= SMALLEST);
    clusters.filter_map(|nodes| cluster(vault, nodes.iter().map(|node| docs[node.index()]).collect())).collect()
}

/// The links from a doc to others of `docs`, which are in order, each with its target's index there.
/// Spine itself asks for `derived_from` and See Also links.
fn links_among<'a>(
    vault: &'a Vault<'_>,
    doc: FileId,
    docs: &'a [FileId],
) -> impl Iterator<Item = (&'a NoteLink, usize)> {
    let counts = |link: &&NoteLink| match link.place {
        Place::Body | Place::Property => true,
        Place::SeeAlso => vault.limits.is_strict,
        Place::DerivedFrom => false,
    };
    vault.files.note(doc).into_iter().flat_map(|note| &note.links).filter(counts).filter_map(move |link| {
        let target = vault.files.resolve(&link.destination().path, doc).filter(|target| target.file != doc)?;
        Some((link, docs.binary_search(&target.file).ok()?))
    })
}

fn cluster(vault: &Vault<'_>, mut docs: Vec<FileId>) -> Option<Finding> {
    docs.sort_unstable();
    let mut steps = docs.iter().filter_map(|doc| {
        let (link, to) = links_among(vault, *doc, &docs).next()?;
        Some((vault.files.at(*doc, &link.span), format!("links on to {}", title(vault, docs[to]))))
    });
    let message = format!("{} link to each other in a circle", words::list(docs.iter().map(|id| title(vault, *id)), 4));
    let help = "Merge them if they tell one story. Otherwise move the links that only point back under `## See Also`.";
    let finding = Finding::new(&rule::LINK_CYCLE, steps.next()?.0, vault.files.file(docs[0]).title(), message, help)
        .with_faults(docs[1..].iter().map(|id| vault.files.file(*id).title()));
    Some(steps.fold(finding, |finding, (at, message)| finding.with_related(at, message)))
}
