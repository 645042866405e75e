//! The plan audit's rules.

rules! { "plan":
}
