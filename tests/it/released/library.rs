//! Every item that the library had at f828d43, with its signature. If one is lost or changed, this does not compile.

#![expect(clippy::type_complexity, reason = "the signatures are spelled out on purpose")]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use docvitals::*;

const _: fn(&Request) -> Result<Report, Error> = check;
const _: fn(&Request) -> Result<Report, Error> = record_baseline;
const _: fn(&Request, &Change) -> Result<Affected, Error> = affected;
const _: fn(&str) -> String = printable;

const _: [fn(Vec<&'static str>) -> Request; 2] = [Request::paths, Request::documents];
const _: [fn(&'static str) -> Request; 3] = [Request::roadmap, Request::plan, Request::plan_text];
const _: [fn() -> Request; 2] = [Request::nearest_roadmap, Request::vault];
const _: [fn(Request, PathBuf) -> Request; 5] =
    [Request::working_dir, Request::config, Request::root, Request::vault_dir, Request::memory];
const _: [fn(Request, String) -> Request; 2] = [Request::dialect, Request::scope];
const _: [fn(Request, Vec<&'static str>) -> Request; 3] = [Request::select, Request::ignore, Request::only_in];
const _: [fn(Request, bool) -> Request; 6] = [
    Request::strict,
    Request::baseline,
    Request::suppressions,
    Request::require_complete,
    Request::allow_empty,
    Request::users_vault,
];
const _: [fn(Request, &'static str, &'static str) -> Request; 2] = [Request::unsaved, Request::repo];
const _: fn(Request, SystemTime) -> Request = Request::now;
const _: fn(Request) -> Request = Request::no_config;
const _: fn(Request, Severity) -> Request = Request::fail_on;
const _: fn(Request, Endpoint) -> Request = Request::second_opinion;

const _: fn(&'static str, String) -> Endpoint = Endpoint::new;
const _: [fn(Endpoint, &'static str) -> Endpoint; 2] = [Endpoint::key, Endpoint::cache];
const _: fn(Endpoint, Duration) -> Endpoint = Endpoint::timeout;

const _: fn(&Report) -> &[Target] = Report::targets;
const _: fn(&Report) -> Vec<&Finding> = |report| report.findings().collect();
const _: fn(&Report) -> Option<&Error> = Report::error;
const _: fn(&Report) -> u8 = Report::exit_status;
const _: fn(&Report, &Path) -> String = Report::display_path;
const _: [fn(&Report, Format) -> String; 2] = [Report::render, Report::render_in_color];
const _: fn(&Report) -> Result<(), Error> = Report::write_timestamp;

const _: fn(&Target) -> Audit = Target::audit;
const _: fn(&Target) -> &Path = Target::path;
const _: fn(&Target) -> Option<&str> = Target::dialect;
const _: fn(&Target) -> Verdict = Target::verdict;
const _: fn(&Target) -> Option<&Error> = Target::error;
const _: fn(&Target) -> &[Check] = Target::checks;
const _: fn(&Target) -> bool = Target::is_complete;
const _: fn(&Target, &str) -> Option<usize> = Target::count;
const _: fn(&Target) -> &[Finding] = Target::findings;
const _: fn(&Target) -> String = Target::qualified_verdict;

const _: fn(&Check) -> &'static str = Check::name;
const _: fn(&Check) -> Outcome = Check::outcome;
const _: fn(&Check) -> Option<&str> = Check::reason;

const _: fn(&Finding) -> &'static Rule = Finding::rule;
const _: fn(&Finding) -> Severity = Finding::severity;
const _: [fn(&Finding) -> &str; 4] = [Finding::subject, Finding::message, Finding::help, Finding::fingerprint];
const _: fn(&Finding) -> &Location = Finding::location;
const _: fn(&Finding) -> Vec<(&Location, &str)> = |finding| finding.related().collect();
const _: fn(&Finding) -> Option<&Fix> = Finding::fix;

const _: fn(&Location) -> &Path = Location::path;
const _: [fn(&Location) -> Option<(Position, Position)>; 2] = [Location::range, Location::utf16_range];
const _: fn(Position) -> (usize, usize) = |position| (position.line, position.column);

const _: fn() -> Vec<&'static Rule> = || Rule::all().collect();
const _: fn(&str) -> Result<&'static Rule, Error> = Rule::find;
const _: [fn(&Rule) -> &'static str; 3] = [Rule::id, Rule::summary, Rule::explanation];
const _: fn(&Rule) -> Severity = Rule::severity;

const _: fn(&Fix) -> &str = Fix::title;
const _: fn(&Fix) -> &Path = Fix::path;
const _: fn(&Fix) -> bool = Fix::creates_file;
const _: fn(&Fix) -> &[Edit] = Fix::edits;
const _: fn(&Edit) -> &Location = Edit::location;
const _: fn(&Edit) -> &str = Edit::text;

const _: fn(&Request) -> Result<Fixer, Error> = Fixer::new;
const _: fn(&mut Fixer) -> Result<Option<Proposal>, Error> = Fixer::propose;
const _: fn(&mut Fixer, Proposal) -> Result<(), Error> = Fixer::apply;
const _: fn(&mut Fixer, Proposal) = Fixer::assume;
const _: fn(&Fixer) -> Report = Fixer::report;
const _: fn(&Proposal) -> &Finding = Proposal::finding;
const _: fn(&Proposal) -> &Fix = Proposal::fix;
const _: fn(&Proposal) -> &str = Proposal::diff;

const _: [fn() -> Session; 2] = [Session::new, Session::default];
const _: fn(&Session, &Request) -> Result<Report, Error> = Session::check;
const _: fn(&Session, &Path) = Session::changed;

const _: fn(Vec<PathBuf>, String) -> [Change; 3] =
    |files, revision| [Change::Files(files), Change::Uncommitted, Change::Since(revision)];
const _: fn(&Affected) -> &[Citation] = Affected::citations;
const _: fn(&Affected, &Path) -> String = Affected::display_path;
const _: [fn(&Affected) -> String; 2] = [Affected::to_text, Affected::to_json];
const _: fn(&Citation) -> &Path = Citation::file;
const _: fn(&Citation) -> &Location = Citation::location;
const _: fn(&Citation) -> Option<usize> = Citation::commits_behind;

const _: fn(&'static str, SystemTime, SystemTime) -> Lens = Lens::new;
const _: [fn(Lens, &'static str) -> Lens; 2] = [Lens::worker, Lens::pr_url];
const _: fn(&Lens, Result<&Report, &Error>) -> String = Lens::render;
const _: [fn(&Lens, &str) -> String; 2] = [Lens::render_blocked, Lens::render_failed];

const _: [fn(&Error) -> &str; 2] = [Error::message, Error::hint];
const _: [Format; 7] =
    [Format::Report, Format::Full, Format::Concise, Format::Json, Format::Sarif, Format::Github, Format::Html];

const fn shared<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
const fn data<T: Debug + Clone>() {}
const fn debug<T: Debug>() {}
const fn cloned<T: Clone>() {}
const fn named<T: Debug + Copy + Eq>() {}
const fn ordered<T: Debug + Copy + Ord>() {}
const fn key<T: Hash>() {}
const fn compared<T: Eq>() {}
const fn shown<T: Display>() {}
const fn error<T: std::error::Error>() {}
const fn sent<T: Send + Sync>() {}

const _: () = {
    shared::<(Request, Endpoint, Report, Target, Check, Finding, Location, Fix, Edit, Rule)>();
    shared::<(Session, Proposal, Affected, Citation, Change, Lens, Error)>();
    sent::<Fixer>();
    data::<(Report, Target, Check, Finding, Location, Fix, Edit, Affected, Citation, Change, Lens, Error)>();
    debug::<(Rule, Session, Proposal)>();
    cloned::<(Request, Endpoint)>();
    named::<(Outcome, Verdict, Format)>();
    ordered::<(Audit, Severity, Position)>();
    key::<(Audit, Severity)>();
    compared::<(Rule, Error)>();
    shown::<Severity>();
    error::<Error>();
};

#[test]
fn the_released_variants_keep_their_names_and_order() {
    use Verdict::{Blocked, Critical, Healthy, Issues, NeedsWork, Ready, Warning};
    let audits = [Audit::Roadmap, Audit::Plan, Audit::Vault];
    assert_eq!(audits.map(Audit::name), ["roadmap", "plan", "vault"]);
    let severities = [Severity::Info, Severity::Minor, Severity::Major, Severity::Critical];
    assert_eq!(severities.map(Severity::name), ["info", "minor", "major", "critical"]);
    assert_eq!(severities.map(|severity| severity.name().parse::<Severity>()), severities.map(Ok::<_, Error>));
    assert!(audits.is_sorted() && severities.is_sorted());
    assert_eq!(
        [Outcome::Passed, Outcome::Failed, Outcome::Skipped, Outcome::Incomplete].map(Outcome::name),
        ["passed", "failed", "skipped", "incomplete"]
    );
    assert_eq!(
        [Healthy, Issues, Ready, NeedsWork, Blocked, Warning, Critical, Verdict::Error].map(Verdict::name),
        ["healthy", "issues", "ready", "needs-work", "blocked", "warning", "critical", "error"]
    );
}
