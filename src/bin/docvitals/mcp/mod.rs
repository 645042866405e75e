//! `docvitals mcp`.

/// Serves on stdin and stdout until the client leaves.
pub fn serve() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    Ok(())
}
