//! Shows fixes and asks for consent. With no terminal and no `--yes`, nothing is written and nothing waits.

use anstyle::{AnsiColor, Style};
use docvitals::{Finding, Fix, Fixer, Format, Report, Request, printable};

use super::flags::AuditFlags;
use super::{Failure, args, audits, progress, terminal};

#[derive(Clone, Copy, PartialEq)]
enum Consent {
    Ask,
    All,
    ShowOnly,
}

#[derive(Default)]
struct Tally {
    shown: usize,
    applied: usize,
    failed: usize,
}

pub fn run(fix: &args::Fix) -> Result<u8, Failure> {
    let consent = match fix {
        args::Fix { yes: true, .. } => Consent::All,
        args::Fix { diff: false, .. } if terminal::is_interactive() => Consent::Ask,
        _ => Consent::ShowOnly,
    };
    let (request, flags) = (audits::walk_request(&fix.walk)?, &fix.walk.audit);
    let mut fixer = progress::during(|| Fixer::new(&request))?;
    let before = fixer.report();
    before.error().cloned().map_or(Ok(()), Err)?;
    // A format for programs gets stdout to itself.
    let shows_diffs = consent != Consent::All || is_for_people(flags);
    let tally = work_through(&mut fixer, consent, shows_diffs)?;
    if consent == Consent::ShowOnly {
        let errors = before.targets().iter().filter_map(|target| target.error());
        errors.for_each(|error| terminal::complain("error", error.message(), error.hint()));
        let how = if tally.shown == 0 { "" } else { "; `docvitals fix --yes` applies them" };
        terminal::tell(&format!("{} shown, nothing written{how}.", fixes(tally.shown)));
        return Ok(flags.exit_status(before.exit_status()));
    }
    let status = audits::show(&fixer.report(), flags, Format::Concise)?;
    Ok(tally.close(status))
}

/// After a report on a terminal, offers its fixes. It gives the exit status as it then stands.
pub fn offer(request: &Request, report: &Report, flags: &AuditFlags) -> Result<Option<u8>, Failure> {
    if !terminal::is_interactive() || !is_for_people(flags) || report.findings().all(|it| it.fix().is_none()) {
        return Ok(None);
    }
    terminal::print("\n")?;
    let mut fixer = progress::during(|| Fixer::new(request))?;
    let tally = work_through(&mut fixer, Consent::Ask, true)?;
    Ok(Some(tally.close(flags.exit_status(fixer.report().exit_status()))))
}

fn work_through(fixer: &mut Fixer, consent: Consent, shows_diffs: bool) -> Result<Tally, Failure> {
    let mut tally = Tally::default();
    if consent == Consent::Ask && !ask_about_each(fixer, &mut tally)? {
        return Ok(tally);
    }
    while let Some(batch) = fixer.propose_batch()? {
        tally.shown += batch.count();
        if shows_diffs {
            for (finding, fix, diff) in batch.diffs() {
                terminal::print(&describe(finding, fix, &diff))?;
            }
        }
        if consent == Consent::ShowOnly {
            fixer.assume_batch(batch);
            continue;
        }
        let applied = fixer.apply_batch(batch)?;
        tally.applied += applied.written;
        tally.failed += applied.refused;
        applied.errors.iter().for_each(|error| terminal::complain("error", error.message(), error.hint()));
    }
    Ok(tally)
}

/// Any answer may be no, so each fix has a trial of its own. It gives whether the user wants all the rest.
fn ask_about_each(fixer: &mut Fixer, tally: &mut Tally) -> Result<bool, Failure> {
    while let Some(proposal) = fixer.propose()? {
        terminal::print(&describe(proposal.finding(), proposal.fix(), proposal.diff()))?;
        let answer = ask();
        match answer {
            'n' => continue,
            'q' => break,
            _ => {}
        }
        match fixer.apply(proposal) {
            Ok(()) => tally.applied += 1,
            Err(error) => {
                tally.failed += 1;
                terminal::complain("error", error.message(), error.hint());
            }
        }
        if answer == 'a' {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The first letter of the answer. Enter declines, and the end of input quits.
fn ask() -> char {
    loop {
        let Some(answer) = terminal::ask("Apply this fix? [y]es, [N]o, [a]ll, [q]uit: ") else { return 'q' };
        match answer.to_lowercase().as_str() {
            "y" | "yes" => return 'y',
            "" | "n" | "no" => return 'n',
            "a" | "all" => return 'a',
            "q" | "quit" => return 'q',
            _ => {}
        }
    }
}

fn describe(finding: &Finding, fix: &Fix, diff: &str) -> String {
    let paint = |style: Style, line: &str| {
        if terminal::has_color() { format!("{style}{line}{style:#}\n") } else { format!("{line}\n") }
    };
    let title = format!("# {} [{}]", printable(fix.title()), finding.rule().id());
    let lines = diff.lines().enumerate().map(|(index, line)| match line.chars().next() {
        _ if index < 2 => paint(Style::new().dimmed(), line),
        Some('+') => paint(AnsiColor::Green.on_default(), line),
        Some('-') => paint(AnsiColor::Red.on_default(), line),
        Some('@') => paint(AnsiColor::Cyan.on_default(), line),
        _ => paint(Style::new(), line),
    });
    paint(Style::new().bold(), &title) + &lines.collect::<String>() + "\n"
}

fn is_for_people(flags: &AuditFlags) -> bool {
    matches!(flags.format(), None | Some(Format::Report | Format::Full | Format::Concise))
}

fn fixes(count: usize) -> String {
    format!("{count} {}", if count == 1 { "fix" } else { "fixes" })
}

impl Tally {
    /// Says what was done. A fix that could not be written makes the exit status 2.
    fn close(&self, status: u8) -> u8 {
        let failed = if self.failed > 0 { format!(", {} could not be written", self.failed) } else { String::new() };
        terminal::tell(&format!("{} applied{failed}.", fixes(self.applied)));
        if self.failed > 0 { 2 } else { status }
    }
}
