//! Tells plans from other Markdown files.

use std::path::PathBuf;

use rayon::prelude::*;

use super::{Discovery, Found};
use crate::Error;
use crate::audit::Audit;
use crate::audit::plan::{self, Likeness};
use crate::run::Run;
use crate::workspace::{self, ReadError, Source};

enum Sifted {
    Plan(Found),
    Finished,
    Excluded,
    Unseen(String),
    Other,
}

/// `Likeness::Loose` is for files that the user named, which are audited even when finished.
pub(super) fn sift(run: &Run, files: Vec<PathBuf>, enough: Likeness, discovery: &mut Discovery) -> Result<(), Error> {
    let sift = |file| sift_one(run, file, enough);
    let sifted: Vec<_> =
        if files.len() > 1 { files.into_par_iter().map(sift).collect() } else { files.into_iter().map(sift).collect() };
    for file in sifted {
        match file? {
            Sifted::Plan(found) => discovery.found.push(found),
            Sifted::Finished => discovery.finished_plans += 1,
            Sifted::Excluded => discovery.excluded += 1,
            Sifted::Unseen(why) => discovery.unseen.push(why),
            Sifted::Other => {}
        }
    }
    Ok(())
}

/// A plan with what the config says of it.
pub(super) fn describe(run: &Run, file: PathBuf) -> Result<Found, Error> {
    let config = run.configs.of_target(Audit::Plan, &file)?;
    let template = config.template_of(&file).map(str::to_owned);
    Ok(Found { declared: template.is_some() || config.includes_plan(&file), template, ..Found::new(Audit::Plan, file) })
}

fn sift_one(run: &Run, file: PathBuf, enough: Likeness) -> Result<Sifted, Error> {
    let is_excluded = run.configs.exclude(&file, false)?;
    let found = describe(run, file)?;
    let is_plan = |source: &Source| found.declared || [enough, Likeness::Plain].contains(&plan::likeness(source));
    Ok(match run.workspace.read(&found.path) {
        Ok(source) if !is_plan(&source) => Sifted::Other,
        Ok(_) if is_excluded => Sifted::Excluded,
        Ok(source) if enough == Likeness::Plain && plan::is_finished(&source) => Sifted::Finished,
        Ok(_) => Sifted::Plan(found),
        Err(ReadError::Missing) => Sifted::Other,
        Err(_) if is_excluded => Sifted::Excluded,
        Err(_) if found.declared || enough == Likeness::Loose => Sifted::Plan(found),
        // A plan in the wrong encoding is still a target, whose audit names the cause.
        Err(cause) => match workspace::read_bytes(&found.path) {
            Ok(bytes)
                if is_plan(&Source::new(found.path.clone(), String::from_utf8_lossy(&bytes).replace('\0', ""))) =>
            {
                Sifted::Plan(found)
            }
            Ok(_) => Sifted::Other,
            Err(_) => Sifted::Unseen(format!("could not look into {}: {cause}", run.workspace.display(&found.path))),
        },
    })
}
