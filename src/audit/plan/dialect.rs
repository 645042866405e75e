//! Decides whether a text is a plan, and by which template to read it.

use super::read;
use super::settings::Declaration;
use super::stepwise::Format;
use super::template::{CLASSIC, EPIC, EPIC_PHASE, Holds, SPEC_KIT_PLAN, SPEC_KIT_SPEC, SectionSpec, Template};
use crate::ErrorKind;
use crate::audit::{Context, Found, Origin};
use crate::cite::is_code;
use crate::markdown::Document;
use crate::markdown::outline::{self, Name};
use crate::text::{strip_word, words};
use crate::tree::{Source, paths};
use crate::{Error, words};

/// How surely a file is a plan, in rising order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    None,
    /// Enough for a file that the user named.
    Possible,
    /// Enough for a file that a walk met.
    Certain,
}

/// How a plan is to be read.
pub(super) enum Reading<'a> {
    /// By the template of this name.
    Template(&'a str, &'a Template),
    Steps(Format),
}

/// The error is for a text that is not a plan, or is past a limit.
pub(super) fn choose<'a>(
    source: &Source,
    found: &Found,
    declaration: &Declaration<'a>,
    context: &Context<'a>,
) -> Result<Reading<'a>, Error> {
    let (document, templates) = (source.document(), &context.settings.plan.templates);
    let shown = context.tree.display(source.path());
    if let Some(error) = document.frontmatter.and_then(|it| it.error.as_ref()).filter(|it| it.past_limit) {
        let line = source.line(error.span.start);
        let message = format!("{shown}:{line}: the frontmatter is past a limit: {}", error.message);
        return Err(Error::new(
            ErrorKind::Target,
            message,
            "Keep a plan's frontmatter to plain keys, values and lists.",
        ));
    }
    let signs = Signs::of(document);
    let asked = context.options.dialect.as_deref().or(declaration.template);
    let is_text = !source.text().trim().is_empty() && !is_code(source.path());
    if let Some(format) = asked.filter(|name| templates.get(name).is_none()).and_then(Format::named) {
        return if is_text || declaration.is_plan {
            Ok(Reading::Steps(format))
        } else {
            Err(not_a_plan(source, &shown, false))
        };
    }
    if asked.is_none() && !is_gate(found, context) && !signs.has_template(source) {
        // A file under `plan.include` is held to /forge's template unless it is plainly in another format.
        let by_parts = || signs.format_by_parts(source, found.origin == Origin::Text).filter(|_| !declaration.is_plan);
        match Format::by_sign(source).or_else(by_parts).filter(|_| is_text) {
            Some(format) => return Ok(Reading::Steps(format)),
            None if declaration.is_plan => {}
            None => return Err(not_a_plan(source, &shown, false)),
        }
    }
    let name = asked.unwrap_or_else(|| signs.dialect(context.options.strict));
    let Some(template) = templates.get(name) else {
        let known = words::list(templates.names(), 12);
        return Err(Error::new(
            ErrorKind::Target,
            format!("unknown plan template `{name}`"),
            format!("The templates are {known}."),
        ));
    };
    let is_forge = [&*CLASSIC, &*EPIC].into_iter().any(|it| std::ptr::eq(it, template));
    let is_plan = signs.likeness() != Likeness::None
        || !is_forge && signs.count(&template.sections) > 0
        || template.is_spec_kit() && !signs.headings.is_empty() && !read::is_english(document);
    if !declaration.is_plan && (!is_plan || is_code(source.path())) {
        return Err(not_a_plan(source, &shown, true));
    }
    let is_phase = std::ptr::eq(template, &*EPIC) && signs.is_one_phase(source);
    Ok(Reading::Template(name, if is_phase { &EPIC_PHASE } else { template }))
}

/// Whether `--strict` or `--dispatch` holds this file to /forge's template.
pub(super) fn is_gate(found: &Found, context: &Context<'_>) -> bool {
    (context.options.strict || context.options.plan.accepts_scratch_file) && !found.is_incidental
}

/// Whether the text has the signs of /forge or of spec-kit.
pub(super) fn has_template(source: &Source) -> bool {
    Signs::of(source.document()).has_template(source)
}

/// Whether a file that the user named is a plan in any format.
pub(super) fn is_any_plan(source: &Source) -> bool {
    let signs = Signs::of(source.document());
    signs.has_template(source) || Format::by_sign(source).or_else(|| signs.format_by_parts(source, false)).is_some()
}

/// Called for every Markdown file of a walk, so most must be turned down without a parse.
pub(super) fn likeness(source: &Source) -> Likeness {
    if Signs::at_most(source.text()).likeness() == Likeness::None {
        return Likeness::None;
    }
    Signs::of(source.document()).likeness()
}

fn not_a_plan(source: &Source, shown: &str, needs_template: bool) -> Error {
    let cause = if source.text().trim().is_empty() {
        "it is empty"
    } else if is_code(source.path()) {
        "it is not a Markdown document"
    } else if !needs_template {
        "it lacks two of a goal, steps and a check, or is a document of another kind, such as a README or a design"
    } else {
        "it has no `type: plan`, no Phases or Decision Forks heading, and fewer than three of a plan's ten sections"
    };
    let hint = if needs_template {
        "This audit applies to /forge plan documents. For a plan of another kind, name its template with \
         `--dialect` or under `[plan.files]` in docvitals.toml."
    } else {
        "If it is meant as a plan, pass `--dialect freeform` to see what it lacks, or name a template of your own."
    };
    Error::new(ErrorKind::Target, format!("{shown} is not a plan: {cause}"), hint)
}

/// What marks a text as a plan.
struct Signs {
    is_typed: bool,
    /// With their levels.
    headings: Vec<(u8, Name)>,
}

impl Signs {
    fn of(document: Document<'_>) -> Self {
        let kind = document.frontmatter.and_then(|it| it.get("type")?.text());
        let headings = outline::headings(document, document.blocks()).into_iter();
        let headings = headings.map(|heading| (heading.level, Name::of(heading.node.content())));
        Self { is_typed: kind.is_some_and(|it| it.trim().eq_ignore_ascii_case("plan")), headings: headings.collect() }
    }

    /// From the lines alone: every sign that a parse could find, and those in code as well.
    fn at_most(text: &str) -> Self {
        let mut signs = Self { is_typed: false, headings: Vec::new() };
        let mut previous = "";
        for line in text.lines().map(str::trim) {
            if line.starts_with('#') {
                signs.headings.push((2, Name::of(line.trim_matches('#'))));
            } else if !previous.is_empty() && line.starts_with(['-', '=']) && line.trim_matches(['-', '=']).is_empty() {
                signs.headings.push((2, Name::of(previous)));
            } else if let Some(value) = strip_word(line.trim_start_matches(['"', '\'']), "type") {
                signs.is_typed |= words(value).next().is_none_or(|word| word.eq_ignore_ascii_case("plan"));
            }
            previous = line;
        }
        signs
    }

    fn likeness(&self) -> Likeness {
        let anywhere = |holds| {
            let spec = CLASSIC.sections.iter().find(|spec| spec.holds == Some(holds));
            spec.is_some_and(|spec| self.headings.iter().any(|(_, name)| spec.rank(name, false).is_some()))
        };
        if self.is_typed {
            return Likeness::Certain;
        }
        match (anywhere(Holds::Phases), anywhere(Holds::Forks)) {
            (true, true) => Likeness::Certain,
            (false, false) if self.count(&CLASSIC.sections) < 3 && self.spec_kit().is_none() => Likeness::None,
            _ => Likeness::Possible,
        }
    }

    fn has_template(&self, source: &Source) -> bool {
        let has_anywhere = |wanted| self.headings.iter().any(|(_, name)| name.fit(wanted).is_some());
        // GSD's `type` is the way to run the plan, and its tags leave no doubt.
        self.is_typed && Format::by_sign(source) != Some(Format::Gsd)
            || has_anywhere("Decision Forks")
            || has_anywhere("Complexity and Sequencing")
            || self.spec_kit().is_some()
    }

    /// A Phases section has always been enough for a file that the user named.
    fn format_by_parts(&self, source: &Source, is_offered: bool) -> Option<Format> {
        Format::by_parts(source, is_offered).or(self.has("Phases").then_some(Format::FreeForm))
    }

    fn dialect(&self, strict: bool) -> &'static str {
        match self.spec_kit() {
            Some(name) if !self.is_typed && !self.has("Decision Forks") => name,
            _ if !strict && self.has("Implementation Plan") && !self.has("Phases") => "epic",
            _ => "classic",
        }
    }

    /// Certain when a heading that only spec-kit uses stands beside others of the same template.
    fn spec_kit(&self) -> Option<&'static str> {
        if self.has("User Scenarios & Testing") && self.count(&SPEC_KIT_SPEC.sections) >= 2 {
            return Some("spec-kit-spec");
        }
        let enough = if self.has("Constitution Check") { 2 } else { 4 };
        let is_plan = self.has("Constitution Check") || self.has("Technical Context");
        (is_plan && self.count(&SPEC_KIT_PLAN.sections) >= enough).then_some("spec-kit-plan")
    }

    fn is_one_phase(&self, source: &Source) -> bool {
        let has = |holds| EPIC.sections.iter().any(|spec| spec.holds == Some(holds) && self.has_section(spec));
        let name = paths::name(source.path());
        let digits = &name[..name.find(|c: char| !c.is_ascii_digit()).unwrap_or(name.len())];
        // A date at the start of a name says nothing, so such a file must lack the overview's forks as well.
        let is_numbered = digits.contains(|c| c != '0') && (digits.len() < 4 || !has(Holds::Forks));
        is_numbered && !has(Holds::Sequencing)
    }

    fn count(&self, sections: &[SectionSpec]) -> usize {
        sections.iter().filter(|spec| self.has_section(spec)).count()
    }

    fn has_section(&self, spec: &SectionSpec) -> bool {
        self.headings.iter().any(|(level, name)| *level == 2 && spec.rank(name, false).is_some())
    }

    fn has(&self, wanted: &str) -> bool {
        self.headings.iter().any(|(level, name)| *level == 2 && name.fit(wanted).is_some())
    }
}
