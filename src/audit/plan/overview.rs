//! A plan as the reports and pictures show it.

#[derive(Debug, Clone, Default)]
pub(crate) struct Overview {
    pub title: String,
    pub phases: Vec<PhaseView>,
}

#[derive(Debug, Clone)]
pub(crate) struct PhaseView {
    /// Such as `2` or `4a`. A finding about the phase has the subject `Phase 2`.
    pub id: String,
    pub name: String,
    /// `S`, `M`, `L` or `XL`; of a range or of several rows, the largest.
    pub size: Option<String>,
    /// Indices into `Overview::phases`. They may form a cycle.
    pub depends_on: Vec<usize>,
}
