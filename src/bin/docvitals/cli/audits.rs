//! The commands that audit and print a report.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use docvitals::{Change, Format, Report, Request};

use super::args::{self, ListFormat};
use super::flags::AuditFlags;
use super::{Failure, fixing, progress, terminal};

/// One byte past the library's limit on a file, which then refuses the text by name.
const STDIN_AT_MOST: u64 = docvitals::files::SIZE_LIMIT + 1;

pub fn check(walk: &args::Walk) -> Result<u8, Failure> {
    let report = audit(&walk_request(walk)?)?;
    show(&report, &walk.audit, Format::Full)
}

pub fn docs(docs: &args::Docs) -> Result<u8, Failure> {
    let request = docs.audit.apply(Request::docs(&docs.paths).all_docs(docs.all));
    let report = audit(&request)?;
    let status = show(&report, &docs.audit, Format::Report)?;
    Ok(fixing::offer(&request, &report, &docs.audit)?.unwrap_or(status))
}

pub fn roadmap(roadmap: &args::Roadmap) -> Result<u8, Failure> {
    let request = roadmap.dir.as_ref().map_or_else(Request::nearest_roadmap, Request::roadmap);
    let request = in_dialect(roadmap.audit.apply(request), roadmap.dialect.as_deref());
    let report = audit(&request)?;
    let status = show(&report, &roadmap.audit, Format::Report)?;
    Ok(fixing::offer(&request, &report, &roadmap.audit)?.unwrap_or(status))
}

pub fn spec(spec: &args::Spec) -> Result<u8, Failure> {
    let request = spec.dir.as_ref().map_or_else(Request::nearest_spec, Request::spec);
    let request = in_dialect(spec.audit.apply(request), spec.dialect.as_deref());
    let report = audit(&request)?;
    let status = show(&report, &spec.audit, Format::Report)?;
    Ok(fixing::offer(&request, &report, &spec.audit)?.unwrap_or(status))
}

pub fn plan(plan: &args::Plan) -> Result<u8, Failure> {
    let asked = || terminal::is_interactive().then(|| terminal::ask("Path to the plan: ")).flatten();
    let file = plan.file.clone().or_else(|| asked().filter(|answer| !answer.is_empty()).map(PathBuf::from));
    let report = audit(&plan_request(plan, file.as_deref())?)?;
    show(&report, &plan.audit, Format::Report)
}

pub fn vault(vault: &args::Vault) -> Result<u8, Failure> {
    let request = in_dialect(vault.vault.apply(vault.audit.apply(Request::vault())), vault.dialect.as_deref());
    let request = match vault.scope.as_deref() {
        Some(folder) if is_folder(folder) && vault.vault.vault.is_some() => {
            return Err(Failure::new(format!("both --vault and {folder} name a vault"), "Give one of them."));
        }
        Some(folder) if is_folder(folder) => request.vault_dir(folder),
        Some(scope) => request.scope(scope),
        None => request,
    };
    let report = audit(&request)?;
    let status = show(&report, &vault.audit, Format::Report)?;
    if !vault.vault.no_timestamp
        && let Err(error) = report.write_timestamp()
    {
        terminal::complain("note", error.message(), error.hint());
    }
    Ok(fixing::offer(&request, &report, &vault.audit)?.unwrap_or(status))
}

pub fn baseline(walk: &args::Walk) -> Result<u8, Failure> {
    let request = walk_request(walk)?;
    show(&progress::during(|| docvitals::record_baseline(&request))?, &walk.audit, Format::Concise)
}

pub fn affected(affected: &args::Affected) -> Result<u8, Failure> {
    let change = match &affected.since {
        Some(revision) => Change::Since(revision.clone()),
        None if affected.files.is_empty() => Change::Uncommitted,
        None => Change::Files(affected.files.clone()),
    };
    let request = affected.vault.apply(affected.setting.apply(Request::paths([""; 0]).users_vault(true)));
    let found = progress::during(|| docvitals::affected(&request, &change))?;
    terminal::print(&match affected.format {
        ListFormat::Text => found.to_text(),
        ListFormat::Json => found.to_json(),
    })?;
    Ok(0)
}

pub fn walk_request(walk: &args::Walk) -> Result<Request, Failure> {
    walk.plans.apply(walk.vault.apply(walk.audit.apply(Request::paths(&walk.paths).allow_empty(walk.allow_empty))))
}

pub fn plan_request(plan: &args::Plan, file: Option<&Path>) -> Result<Request, Failure> {
    let request = match file {
        None => return Err(Failure::new("no plan was given", "Pass the plan's path, or - to read stdin.")),
        Some(file) if file == Path::new("-") => Request::plan_text(read_stdin()?),
        Some(file) => Request::plan(file),
    };
    plan.plans.apply(in_dialect(plan.audit.apply(request), plan.dialect.as_deref()))
}

pub fn audit(request: &Request) -> Result<Report, docvitals::Error> {
    progress::during(|| docvitals::check(request))
}

pub fn show(report: &Report, flags: &AuditFlags, default: Format) -> Result<u8, Failure> {
    let format = flags.format().unwrap_or(default);
    terminal::print(&if terminal::has_color() { report.render_in_color(format) } else { report.render(format) })?;
    report.error().cloned().map_or(Ok(flags.exit_status(report.exit_status())), |error| Err(error.into()))
}

fn in_dialect(request: Request, dialect: Option<&str>) -> Request {
    match dialect {
        Some(dialect) => request.dialect(dialect),
        None => request,
    }
}

fn is_folder(scope: &str) -> bool {
    let path = Path::new(scope);
    path.has_root() || path.starts_with(".") || path.starts_with("..")
}

fn read_stdin() -> Result<String, Failure> {
    let failure =
        |cause: &dyn std::fmt::Display| Failure::new(format!("stdin cannot be read: {cause}"), "Send a plan in UTF-8.");
    let mut bytes = Vec::new();
    io::stdin().take(STDIN_AT_MOST).read_to_end(&mut bytes).map_err(|error| failure(&error))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (_, encoding, true) if (bytes.len() as u64) < STDIN_AT_MOST => {
            Err(failure(&format!("it is not valid {}", encoding.name())))
        }
        (text, ..) => Ok(text.into_owned()),
    }
}
