//! Rules about a requirement's other records: its own checkbox, and the phases that list it.

use std::collections::{BTreeMap, BTreeSet};

use super::{drift, fixes};
use crate::audit::roadmap::catalogue as rule;
use crate::audit::roadmap::evidence::RequirementId;
use crate::audit::roadmap::model::{Project, Row, State};
use crate::audit::roadmap::phases::{Phase, Roadmap};
use crate::finding::{Finding, Location, Part};
use crate::words::excerpt;

/// GSD numbers success criteria and decisions as it does requirements.
const OTHER_FAMILIES: [&str; 2] = ["SC", "D"];

pub(super) fn check(project: &Project, roadmap: &Roadmap) -> Vec<Finding> {
    let mut listings = BTreeMap::<RequirementId, Vec<Listing<'_>>>::new();
    for phase in roadmap.live() {
        for (id, at) in &phase.details.requirements {
            listings.entry(RequirementId::new(id)).or_default().push(Listing { id, phase, at });
        }
    }
    if listings.is_empty() && project.definitions.checkboxes.is_empty() {
        return Vec::new();
    }
    let mut requirements = BTreeMap::new();
    for row in &project.rows {
        for written in &row.members {
            let id = RequirementId::new(written);
            requirements.entry(id.clone()).or_insert(Requirement { id, written, rows: Vec::new() }).rows.push(row);
        }
    }

    let mut findings = unknown(project, &listings);
    let mut moved_rows = BTreeSet::new();
    for (id, requirement) in &requirements {
        findings.extend(checkbox(project, roadmap, requirement));
        let moved = listings.get(id).and_then(|listings| moved(project, roadmap, requirement, listings));
        // A row that stands for several requirements is reported once.
        findings.extend(moved.filter(|_| moved_rows.insert(&requirement.rows[0].id)));
    }
    findings
}

/// A requirement with the rows that name it.
struct Requirement<'a> {
    id: RequirementId,
    written: &'a str,
    rows: Vec<&'a Row>,
}

/// A requirement's id on a phase's `Requirements` line.
struct Listing<'a> {
    id: &'a str,
    phase: &'a Phase,
    at: &'a Location,
}

fn checkbox(project: &Project, roadmap: &Roadmap, requirement: &Requirement<'_>) -> Option<Finding> {
    let Requirement { id, written, rows } = requirement;
    let row = rows.last()?;
    let is_done = row.state?.is_done().filter(|_| rows.iter().all(|other| other.state == row.state))?;
    let checkboxes = project.checkboxes_of(id);
    let checkbox = checkboxes.first().filter(|_| checkboxes.iter().all(|checkbox| checkbox.ticked != is_done))?;
    // An open row in a finished phase is reported as drift, and correcting the row cures both.
    if !is_done && drift::contradicted_phase(project, roadmap, row).is_some() {
        return None;
    }
    let (name, status) = (excerpt(written, 60), excerpt(&row.status, 40));
    let message = format!("{name} is {}, but its row says {status}", if is_done { "not ticked" } else { "ticked" });
    let proof = fixes::passed_for(project, roadmap, row).filter(|proof| proof.satisfies(id));
    let help = match proof {
        Some(proof) if is_done => format!("{} lists it as satisfied, so tick the box.", proof.name),
        Some(proof) => format!("{} lists it as satisfied, so mark the row complete.", proof.name),
        None => "No passed verification lists it as satisfied. Check the work, then correct the box or the row.".into(),
    };
    let finding = Finding::new(&rule::REQUIREMENT_CHECKBOX, checkbox.at.clone(), *written, message, help)
        .with_related(row.status_at.clone()?, "its row")
        .about(Part::Requirement(row.id.clone()));
    let fix = proof.filter(|_| rows.len() == 1).and_then(|proof| {
        if is_done {
            fixes::of(format!("Tick {name}, as {} shows", proof.name), vec![fixes::tick(&checkbox.at)?])
        } else if row.members.len() == 1 {
            fixes::complete_rows(project, rows, proof)
        } else {
            None
        }
    });
    Some(finding.with_fix(fix))
}

fn unknown(project: &Project, listings: &BTreeMap<RequirementId, Vec<Listing<'_>>>) -> Vec<Finding> {
    let Some(defined) = &project.definitions.ids else { return Vec::new() };
    let families: BTreeSet<_> = defined.iter().map(RequirementId::family).collect();
    let mut findings = Vec::new();
    for (id, listings) in listings {
        // A close deletes the milestone's requirements, and does not always archive them.
        let Some(Listing { id: written, phase, at }) = listings.iter().find(|listing| !listing.phase.shipped) else {
            continue;
        };
        let is_numbered = written.ends_with(|c: char| c.is_ascii_digit());
        let is_requirement = families.contains(id.family()) || is_numbered && !OTHER_FAMILIES.contains(&id.family());
        if is_requirement && !defined.contains(id) {
            let message = format!("{} lists {}, but no requirements file defines it", phase.key, excerpt(written, 60));
            let help = "Add it to REQUIREMENTS.md with a row, or correct the id.";
            let finding = Finding::new(&rule::UNKNOWN_REQUIREMENT, (*at).clone(), *written, message, help);
            findings.push(finding.about(phase.key.part()));
        }
    }
    findings
}

fn moved(
    project: &Project,
    roadmap: &Roadmap,
    requirement: &Requirement<'_>,
    listings: &[Listing<'_>],
) -> Option<Finding> {
    let Requirement { id, written, rows } = requirement;
    let (row, listing) = (rows.first()?, listings.first()?);
    let mut assigned = Vec::new();
    for key in rows.iter().flat_map(|row| &row.phases) {
        // A phase that lists no requirement at all does not deny this one.
        assigned.push(roadmap.find(key).filter(|phase| phase.live && !phase.details.requirements.is_empty())?);
    }
    let listed_under: BTreeSet<_> = listings.iter().map(|listing| &listing.phase.key).collect();
    if assigned.iter().any(|phase| listed_under.contains(&phase.key)) || row.state == Some(State::Parked) {
        return None;
    }
    let (own, other) = (assigned.first()?, listing.phase);
    let message =
        format!("the row of {} names {}, but the roadmap lists it under {}", excerpt(written, 60), own.key, other.key);
    let proof_in = |phase: &Phase| project.verified(phase).filter(|proof| proof.satisfies(id));
    let help = match (proof_in(own), proof_in(other)) {
        (Some(proof), None) => format!("{} lists it as satisfied, so the roadmap is out of date.", proof.name),
        (None, Some(proof)) => format!("{} lists it as satisfied, so the row is out of date.", proof.name),
        _ => "Correct the row, or move the id to the other phase's `Requirements` line.".into(),
    };
    let finding = Finding::new(&rule::REQUIREMENT_MOVED, row.phases_at.clone(), &row.id, message, help);
    Some(
        finding
            .with_related(listing.at.clone(), "listed here")
            .about(own.key.part())
            .about(Part::Requirement(row.id.clone())),
    )
}
