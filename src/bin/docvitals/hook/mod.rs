//! `docvitals hook`.

/// Answers one hook event. It never fails, so that it never blocks the agent.
pub fn run() {}
