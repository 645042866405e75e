//! `stale-anchor`.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{Citation, Inquiry, Results};
use crate::audit::docs::catalogue::STALE_ANCHOR;
use crate::audit::docs::model::{Cited, Form};
use crate::audit::docs::past::NameSearch;
use crate::audit::docs::{kind, names};
use crate::tree::paths;

struct AnchorLink<'a> {
    citation: Citation<'a>,
    anchor: &'a str,
    key: String,
}

pub(super) fn check(inquiry: &Inquiry<'_>, results: &mut Results) {
    if !inquiry.wants(&STALE_ANCHOR) {
        return;
    }
    for (page, mut links) in links_by_page(inquiry) {
        let Ok(source) = inquiry.context.read(&inquiry.present.root.join(&page)) else { continue };
        let anchors = names::anchors(&source);
        links.retain(|link| !anchors.contains(&link.key));
        if !links.is_empty() {
            trace(&page, &links, inquiry, results);
        }
    }
}

fn links_by_page<'a>(inquiry: &Inquiry<'a>) -> BTreeMap<String, Vec<AnchorLink<'a>>> {
    let present = inquiry.present;
    let mut by_page = BTreeMap::<_, Vec<_>>::new();
    for citation in inquiry.citations.iter().copied() {
        let Cited::Path(cited) = &citation.reference.cited else { continue };
        let Form::Link { anchor: Some(anchor) } = &cited.form else { continue };
        let page = if cited.path.is_empty() {
            Some(citation.document.path.clone())
        } else {
            cited.places(citation.document).into_iter().map(|(_, place)| place).find(|place| present.exists(place))
        };
        let key = names::anchor_key(anchor);
        if let Some(page) = page.filter(|page| kind::is_document(paths::split(page).1) && !key.is_empty()) {
            by_page.entry(page).or_default().push(AnchorLink { citation, anchor, key });
        }
    }
    by_page
}

fn trace(page: &str, links: &[AnchorLink<'_>], inquiry: &Inquiry<'_>, results: &mut Results) {
    let names_in = |version: &[u8]| -> FxHashSet<&str> {
        let anchors = names::anchors_in_bytes(version);
        links.iter().map(|link| link.key.as_str()).filter(|key| anchors.contains(*key)).collect()
    };
    inquiry.with_past(&STALE_ANCHOR, results, |past, findings| {
        let mut search = NameSearch::new(past, |path| path == page, &names_in);
        for AnchorLink { citation, anchor, key } in links {
            let Some(gone) = citation.moments(past).into_iter().find_map(|since| search.gone(key, since)) else {
                continue;
            };
            let event = format!("the heading `#{anchor}` was removed from {page}");
            let help = "Link to the heading that took its place, or remove the link.";
            findings.push(citation.stale(&STALE_ANCHOR, event, past.removal(gone.commit), help));
        }
    });
}
