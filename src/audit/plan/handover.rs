//! Audits the plan inside the scratch file that an orchestrator such as `/ironclad` hands to a lens.
//!
//! A model writes that file, outside the repository and in no fixed layout: facts about the issue or pull request,
//! then the plan, then the documents that the plan links to. The file on disk is never changed.

use std::sync::Arc;

use super::catalogue::NO_FRONTMATTER;
use super::template::{CLASSIC, EPIC};
use crate::Error;
use crate::audit::{Audited, Context, Extent, Found, Gap, Origin};
use crate::markdown::outline::{self, Heading, Name};
use crate::text::{Span, span_within};
use crate::tree::{Source, checkout, paths};

/// The name that `/ironclad` gives its scratch file.
const SCRATCH_NAME: &str = "source.md";
const PLAN_KEYS: [&str; 7] = ["title", "type", "status", "owner", "tags", "created", "updated"];
/// The metadata may have a heading that plans also use, such as Summary. By this many, the plan has begun.
const SECTIONS_OF_A_PLAN: usize = 3;
/// How the second-level headings start that open what is attached below the plan.
const ATTACHMENTS: [&str; 5] = ["linked", "referenced", "transitive", "attached", "comments"];

/// Where the plan lies in a scratch file.
struct Layout {
    frontmatter: Option<Span>,
    body: Span,
}

/// Runs the plan audit. A scratch file is first reduced to its plan, and any other file is audited as it is.
pub(super) fn run(found: &Found, context: &Context<'_>) -> Result<Audited, Error> {
    let Some((scratch, layout)) = scratch_file(found, context) else { return super::run(found, context) };
    let tree = context.tree;
    let (first, last) = (scratch.line(layout.body.start), scratch.line(layout.body.end - 1));
    log::debug!("{} is a scratch file, with a plan on lines {first} to {last}", tree.display(&found.path));
    tree.keep(Arc::new(plan_alone(&scratch, &layout)));

    // The file's folder says nothing about the project, but the orchestrator works in the project's checkout.
    let mut options = context.options.clone();
    if options.plan.root.is_none() {
        options.plan.root = checkout::repository(&tree.cwd).map(Into::into);
    }
    let mut audited = super::run(found, &Context { options: &options, ..*context })?;

    // Publishing a plan as an issue drops its frontmatter, so the author is not at fault.
    if layout.frontmatter.is_none() && !audited.inapplicable_checks.contains(&"frontmatter") {
        audited.findings.retain(|finding| finding.rule.name() != NO_FRONTMATTER.name());
        let reason = "the plan was handed over without its frontmatter, as the body of an issue is";
        audited.gaps.push(Gap::new("frontmatter", Extent::Whole, reason));
    }
    Ok(audited)
}

fn scratch_file(found: &Found, context: &Context<'_>) -> Option<(Arc<Source>, Layout)> {
    let is_in_repository = checkout::repository(found.path.parent()?).is_some();
    if !context.options.plan.accepts_scratch_file || matches!(found.origin, Origin::Text) || is_in_repository {
        return None;
    }
    let source = context.tree.read(&found.path).ok()?;
    let layout = layout(&source)?;
    let is_scratch = paths::name(&found.path) == SCRATCH_NAME
        || match &layout.frontmatter {
            Some(frontmatter) => !source.text()[..frontmatter.start].trim().is_empty(),
            None => names_an_issue(&source.text()[..layout.body.start]),
        };
    is_scratch.then_some((source, layout))
}

/// `None` if the text has none of a plan's sections.
fn layout(source: &Source) -> Option<Layout> {
    let (text, document) = (source.text(), source.document());
    let headings = outline::headings(document, document.blocks());
    let start = |heading: &Heading<'_>| source.line_span(heading.node.span().start).start;
    let sections: Vec<usize> = headings.iter().filter(|heading| is_section(heading)).map(start).collect();
    let inside = *sections.get(SECTIONS_OF_A_PLAN - 1).or(sections.last())?;

    let attachment = headings.iter().find(|heading| start(heading) > inside && opens_attachment(heading));
    let end = attachment.map_or(text.len(), start);
    if let Some(frontmatter) = yaml_blocks(source, inside).into_iter().rfind(|span| is_of_a_plan(&text[span.clone()])) {
        return Some(Layout { body: frontmatter.end..end, frontmatter: Some(frontmatter) });
    }
    let title = headings.iter().filter(|heading| heading.level == 1).map(start).rfind(|at| *at < inside);
    let first_section = sections.into_iter().find(|at| title.is_none_or(|title| *at > title))?;
    Some(Layout { frontmatter: None, body: first_section..end })
}

fn is_section(heading: &Heading<'_>) -> bool {
    let name = Name::of(heading.node.content());
    // To Markdown, frontmatter below other text is a heading of several lines with `---` under it.
    let is_one_line = !heading.node.content().trim().contains('\n');
    let mut specs = CLASSIC.sections.iter().chain(&EPIC.sections);
    heading.level == 2 && is_one_line && specs.any(|spec| spec.rank(&name, false).is_some())
}

fn opens_attachment(heading: &Heading<'_>) -> bool {
    let name = Name::of(heading.node.content());
    let is_named_so = ATTACHMENTS.iter().any(|word| name.text().to_lowercase().starts_with(word));
    heading.level == 1 || heading.level == 2 && is_named_so && !is_section(heading)
}

/// Each stretch from a `---` line to the next that ends before `limit`, outside code and comments.
fn yaml_blocks(source: &Source, limit: usize) -> Vec<Span> {
    let document = source.document();
    let lines = source.text()[..document.body_start()].lines().chain(document.lines());
    let rules = lines.filter(|line| line.trim_end() == "---").map(|line| span_within(source.text(), line));
    let rules: Vec<Span> = rules.take_while(|rule| rule.end < limit).collect();
    rules.windows(2).map(|pair| pair[0].start..pair[1].end + 1).collect()
}

/// The orchestrator's metadata may be YAML too, with a `title` and a `type` of its own.
fn is_of_a_plan(block: &str) -> bool {
    let keys: Vec<&str> = block.lines().filter_map(|line| Some(line.split_once(':')?.0)).collect();
    let has = |wanted: &str| keys.iter().any(|key| key.eq_ignore_ascii_case(wanted));
    let is_metadata = names_an_issue(block) && !(has("owner") && has("created"));
    let holds_a_section = block.contains("\n\n## ");
    PLAN_KEYS.into_iter().filter(|key| has(key)).count() >= 2 && !is_metadata && !holds_a_section
}

fn names_an_issue(text: &str) -> bool {
    let mut addresses = text.split_whitespace().filter(|word| word.contains("://"));
    addresses.any(|address| address.contains("/issues/") || address.contains("/pull/"))
}

/// The plan with empty lines in place of the metadata, so that each finding has its line in the scratch file.
fn plan_alone(scratch: &Source, layout: &Layout) -> Source {
    let start = layout.frontmatter.as_ref().unwrap_or(&layout.body).start;
    let padding = "\n".repeat(scratch.line(start) - 1);
    let plan = &scratch.text()[start..layout.body.end];
    let source = Source::new(scratch.path().to_owned(), format!("{padding}{plan}"));
    if layout.frontmatter.is_none() || source.document().frontmatter.is_some() {
        return source;
    }
    // YAML with a mistake in it counts as frontmatter only when it opens on the first line.
    Source::new(scratch.path().to_owned(), plan.replacen("---", &format!("---{padding}"), 1))
}
