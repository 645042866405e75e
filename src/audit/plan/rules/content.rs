//! Risks are weighed and answered, phases and criteria are specific, and cited files exist.

use std::sync::Arc;

use super::with_related;
use crate::audit::plan::catalogue::{
    ABSTRACT_PHASE, BROKEN_REFERENCE, DOUBTFUL_CRITERION, DOUBTFUL_PHASE, RISK_IMPACT, RISK_MITIGATION, VAGUE_CRITERION,
};
use crate::audit::plan::judging::Judged;
use crate::audit::plan::model::{Criterion, Mitigation, Phase, Plan};
use crate::audit::plan::references::{Broken, References};
use crate::finding::{Finding, Location};
use crate::judge::Judgment;
use crate::tree::Source;
use crate::words::excerpt;

pub(super) fn risks(plan: &Plan<'_>) -> Vec<Finding> {
    let mut findings = Vec::new();
    for risk in &plan.risks {
        let name = excerpt(&risk.name, 60);
        let finding = |rule, lack, help| {
            Finding::new(rule, plan.place(risk.at), &name, format!("the risk \"{name}\" has no {lack}"), help)
                .with_whole_subject(&risk.name)
        };
        if !risk.has_impact {
            findings.push(finding(&RISK_IMPACT, "impact level", "Rate its impact as Low, Medium, High or Critical."));
        }
        if risk.mitigation == Mitigation::Missing {
            let help = "Give its mitigation, or write \"No mitigation identified\" to leave it open.";
            findings.push(finding(&RISK_MITIGATION, "mitigation", help));
        }
    }
    findings
}

pub(super) fn abstract_phases(plan: &Plan<'_>, judged: &Judged) -> Vec<Finding> {
    let finding = |(phase, judgment): (&Phase<'_>, &Judgment)| {
        let (rule, verb, advice) = match judgment {
            Judgment::Firm(advice) => (&ABSTRACT_PHASE, "names no", advice),
            Judgment::Doubtful(advice) => (&DOUBTFUL_PHASE, "may name no", advice),
            Judgment::Fine | Judgment::NotJudged => return None,
        };
        let (subject, phrase) = (phase.id.subject(), excerpt(&advice.phrase, 80));
        let message = format!("{subject} {verb} concrete deliverable: \"{phrase}\" lacks {}", advice.missing);
        Some(plan.phase_finding(
            rule,
            phase.at,
            &phase.id,
            message,
            format!("Name what it makes, in a form such as: {}", advice.form),
        ))
    };
    plan.phases.iter().zip(&judged.phases).filter_map(finding).collect()
}

pub(in crate::audit::plan) fn vague_criteria(
    source: &Arc<Source>,
    criteria: &[Criterion<'_>],
    judged: &Judged,
) -> Vec<Finding> {
    let finding = |(criterion, judgment): (&Criterion<'_>, &Option<Judgment>)| {
        let (rule, verb, advice) = match judgment.as_ref()? {
            Judgment::Firm(advice) => (&VAGUE_CRITERION, "cannot be tested", advice),
            Judgment::Doubtful(advice) => (&DOUBTFUL_CRITERION, "may not be testable", advice),
            Judgment::Fine | Judgment::NotJudged => return None,
        };
        let message = format!("the criterion {verb}: \"{}\" lacks {}", excerpt(&advice.phrase, 80), advice.missing);
        let help = format!("Write it in a form such as: {}", advice.form);
        Some(
            Finding::new(rule, Location::of(source, criterion.at), excerpt(&criterion.text, 80), message, help)
                .with_whole_subject(&criterion.text),
        )
    };
    criteria.iter().zip(&judged.criteria).filter_map(finding).collect()
}

pub(in crate::audit::plan) fn broken_references(source: &Arc<Source>, references: &References<'_>) -> Vec<Finding> {
    let finding = |broken: &Broken<'_>| {
        let (first, others) = broken.places.split_first()?;
        let message = format!("`{}` is cited, but is neither beside the plan nor anywhere under the root", broken.path);
        let help = match &broken.namesake {
            Some(namesake) => {
                format!("Did you mean `{namesake}`? If the plan is to make the file, put `(new)` after it.")
            }
            None => "Correct the path. If the plan is to make the file, put `(new)` after it.".into(),
        };
        let finding = Finding::new(&BROKEN_REFERENCE, Location::of(source, first), &broken.path, message, help);
        Some(with_related(source, finding, others.iter().map(|at| (*at, "cited here too".into()))))
    };
    references.broken.iter().filter_map(finding).collect()
}
