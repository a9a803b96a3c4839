//! Measurements of Sextic, beside the figures that the papers published.

pub mod papers;
pub mod timing;
pub mod workload;
