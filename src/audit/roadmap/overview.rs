//! A roadmap as the reports and pictures show it.

use super::model::{Project, State};
use super::phases::Phase;
use crate::finding::Location;
use crate::markdown::as_written;

#[derive(Debug, Clone, Default)]
pub(crate) struct Overview {
    /// The live phases in order.
    pub phases: Vec<PhaseView>,
    /// The phases of earlier milestones that the roadmap still lists.
    pub shipped: Vec<PhaseView>,
    pub requirements: Vec<RequirementView>,
    /// Whether the traceability table could be read.
    pub has_table: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct PhaseView {
    /// Such as `2.1`. A finding about the phase has the subject `Phase 2.1`.
    pub id: String,
    plain_name: String,
    at: Location,
    /// `None` when it has no checkbox.
    pub ticked: Option<bool>,
    /// With no checkbox: whether a status or its verification shows that it is done.
    pub is_done: bool,
    pub has_cursor: bool,
    /// The requirements that the roadmap lists for it, whether or not they have a row.
    pub listed: Vec<String>,
}

#[derive(Debug, Clone)]
pub(crate) struct RequirementView {
    pub id: String,
    /// Spelt as `PhaseView::id` is.
    pub phases: Vec<String>,
    pub status: String,
    /// `None` when the status is neither done nor open.
    pub done: Option<bool>,
}

impl PhaseView {
    /// The name as its author wrote it. Finding it takes a parse, so it is left until a picture asks.
    pub fn name(&self) -> String {
        as_written(&self.plain_name, self.at.line_text().unwrap_or_default())
    }
}

impl Overview {
    pub(super) fn of(project: &Project) -> Self {
        let roadmap = project.roadmap.as_ref();
        let current = project.cursor.position.as_ref().and_then(|position| roadmap?.find(&position.phase));
        let view = |phase: &Phase| PhaseView {
            id: phase.key.bare(),
            plain_name: phase.name.clone(),
            at: phase.at.clone(),
            ticked: phase.ticked,
            is_done: project.is_done(phase),
            listed: phase.details.requirements.iter().map(|(id, _)| id.clone()).collect(),
            has_cursor: current.is_some_and(|current| current.key == phase.key),
        };
        let requirements = project.rows.iter().map(|row| RequirementView {
            id: row.id.clone(),
            phases: row
                .phases
                .iter()
                .map(|key| roadmap.and_then(|it| it.find(key)).map_or(key, |it| &it.key).bare())
                .collect(),
            status: row.status.clone(),
            done: row.state.and_then(State::is_done),
        });
        Self {
            phases: roadmap.into_iter().flat_map(|roadmap| roadmap.live()).map(view).collect(),
            shipped: roadmap
                .into_iter()
                .flat_map(|roadmap| roadmap.all())
                .filter(|phase| !phase.live)
                .map(view)
                .collect(),
            requirements: requirements.collect(),
            has_table: project.has_table,
        }
    }
}
