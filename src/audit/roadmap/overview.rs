//! A roadmap as the reports and pictures show it.

#[derive(Debug, Clone, Default)]
pub(crate) struct Overview {
    /// The live phases in order.
    pub phases: Vec<PhaseView>,
    pub requirements: Vec<RequirementView>,
}

#[derive(Debug, Clone)]
pub(crate) struct PhaseView {
    /// Such as `2.1`. A finding about the phase has the subject `Phase 2.1`.
    pub id: String,
    pub name: String,
    /// `None` when it has no checkbox.
    pub ticked: Option<bool>,
    pub has_cursor: bool,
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
