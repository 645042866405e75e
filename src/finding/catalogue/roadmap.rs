//! The roadmap audit's rules.

rules! { "roadmap":
}
