//! The commands that describe the program: `explain`, `completions` and `man`.

use clap::CommandFactory;
use clap_mangen::Man;
use docvitals::Rule;

use super::args::Cli;
use super::{Failure, terminal};

pub fn explain(rule: Option<&str>) -> Result<u8, Failure> {
    let width = Rule::all().map(|rule| rule.id().len()).max().unwrap_or(0);
    let line = |rule: &Rule| format!("{:width$}  {:8}  {}\n", rule.id(), rule.severity(), rule.summary());
    let text = match rule.map(Rule::find).transpose()? {
        Some(rule) => format!("# {} ({})\n\n{}.\n\n{}", rule.id(), rule.severity(), rule.summary(), rule.explanation()),
        None => Rule::all().map(line).collect(),
    };
    terminal::print(&text).map(|()| 0)
}

pub fn completions(shell: clap_complete::Shell) -> Result<u8, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "docvitals", &mut script);
    terminal::print(&String::from_utf8_lossy(&script)).map(|()| 0)
}

/// One page, with a section for each command.
pub fn man() -> Result<u8, Failure> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let section = |man: &Man, render: fn(&Man, &mut dyn std::io::Write) -> std::io::Result<()>| {
        let mut roff = Vec::new();
        render(man, &mut roff).expect("writing to memory cannot fail");
        String::from_utf8_lossy(&roff).into_owned()
    };
    let top = Man::new(program.clone());
    let mut page: String = [Man::render_title, Man::render_name_section, Man::render_synopsis_section]
        .map(|part| section(&top, part))
        .concat();
    for command in program.get_subcommands() {
        let man = Man::new(command.clone());
        let parts = [Man::render_synopsis_section, Man::render_description_section, Man::render_options_section];
        let body = parts.map(|part| section(&man, part)).concat().replace("\n.SH ", "\n.SS ");
        page += &format!(".SH \"DOCVITALS {}\"\n{body}", command.get_name().to_uppercase());
    }
    terminal::print(&(page + &section(&top, Man::render_extra_section).replace(".SH EXTRA", ".SH \"EXIT STATUS\"")))
        .map(|()| 0)
}
