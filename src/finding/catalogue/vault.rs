//! The vault audit's rules.

rules! { "vault":
}
