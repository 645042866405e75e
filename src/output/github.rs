//! The `github` format: workflow commands that annotate files, then the verdicts for the log.

pub(super) mod places;

use places::{Place, Places};

use super::summary;
use super::text::{self, safe};
use crate::{Error, Finding, Report, Severity, Target, words};

/// GitHub annotates this many errors, warnings and notices for each step. The log keeps the rest.
const ANNOTATED_FOR_EACH_LEVEL: usize = 10;
/// The runner cuts a message at 4,096 characters.
const RELATED_SHOWN: usize = 10;

struct Annotation {
    level: &'static str,
    place: Option<Place>,
    title: String,
    lines: Vec<String>,
}

pub(super) fn render(report: &Report) -> String {
    let mut places = Places::new(report);
    let mut annotations: Vec<_> =
        report.error().map(|error| failure("nothing was checked", error)).into_iter().collect();
    for (target, error) in report.targets.iter().filter_map(|target| Some((target, target.error()?))) {
        annotations.push(failure(&format!("{} was not checked", places.of_path(&target.path).path), error));
    }
    annotations.extend(gaps(report, &mut places));
    annotations.extend(places::worst_first(report).into_iter().map(|(target, it)| finding(target, it, &mut places)));

    let commands = annotations.iter().map(Annotation::command);
    let summary = anstream::adapter::strip_str(&summary::render(report)).to_string();
    commands.chain(summary.lines().chain(overflow(&annotations).as_deref()).map(log_line)).collect()
}

fn failure(title: &str, error: &Error) -> Annotation {
    let lines = vec![error.message().to_owned(), error.hint().to_owned()];
    Annotation { level: "error", place: None, title: format!("docvitals: {title}"), lines }
}

/// Nobody opens the log of a green job, so checks that did not run get an annotation too.
fn gaps(report: &Report, places: &mut Places<'_>) -> Option<Annotation> {
    let line = |target: &Target| {
        let path = places.of_path(&target.path).path;
        format!("{path}: {}; {}", target.qualified_verdict(), text::caveats(target).join("; "))
    };
    let lines: Vec<_> = report.targets.iter().filter(|target| target.has_gaps()).map(line).collect();
    // With `--require-complete` these lines are why the job fails.
    let is_the_cause = report.exit_status == 2 && report.targets.iter().all(|target| target.error.is_none());
    let (level, title) = (if is_the_cause { "error" } else { "notice" }, "docvitals: not every check ran".into());
    (!lines.is_empty()).then_some(Annotation { level, place: None, title, lines })
}

fn finding(target: &Target, finding: &Finding, places: &mut Places<'_>) -> Annotation {
    let own = places.of(&finding.location);
    // The log shows a command's message without its properties.
    let mut lines = vec![format!("{}: {}", own.label(), finding.message), finding.help.clone()];
    let related = finding.related().take(RELATED_SHOWN);
    lines.extend(related.map(|(location, message)| format!("{}: {message}", places.of(location).label())));
    if let Some(rest @ 1..) = finding.related.len().checked_sub(RELATED_SHOWN) {
        lines.push(format!("and {}", words::count(rest, "more place")));
    }
    lines.extend(finding.fix().map(|fix| format!("`docvitals fix` can fix this: {}", fix.title())));
    let level = match finding.severity {
        Severity::Critical | Severity::Major => "error",
        Severity::Minor => "warning",
        Severity::Info => "notice",
    };
    let place = Some(places.stand_in(target, &finding.location).unwrap_or(own)).filter(|it| it.is_in_repository);
    Annotation { level, place, title: format!("{} ({})", finding.rule.id(), finding.severity), lines }
}

fn overflow(annotations: &[Annotation]) -> Option<String> {
    let past = |level| annotations.iter().filter(|it| it.level == level).skip(ANNOTATED_FOR_EACH_LEVEL).count();
    let unseen: usize = ["error", "warning", "notice"].map(past).iter().sum();
    let limit = format!("GitHub annotates the first {ANNOTATED_FOR_EACH_LEVEL} of each level");
    (unseen > 0).then(|| format!("{limit}; this log has {unseen} more."))
}

impl Annotation {
    fn command(&self) -> String {
        let place = self.place.as_ref().map(position).unwrap_or_default();
        let lines: Vec<_> = self.lines.iter().map(|line| data(line)).collect();
        format!("::{} {place}title={}::{}\n", self.level, property(&self.title), lines.join("%0A"))
    }
}

/// The runner accepts columns only within one line.
fn position(place: &Place) -> String {
    let range = match place.range {
        None => "line=1".into(),
        Some((start, end)) if start.line == end.line => {
            format!("line={0},endLine={0},col={1},endColumn={2}", start.line, start.column, end.column)
        }
        Some((start, end)) => format!("line={},endLine={}", start.line, end.line - usize::from(end.column == 1)),
    };
    format!("file={},{range},", property(&place.path))
}

fn data(text: &str) -> String {
    safe(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

/// The runner obeys `::` after any indent, and its older `##[command]` anywhere in a line.
fn log_line(line: &str) -> String {
    format!("docvitals: {}\n", line.replace("##[", "## ["))
}
