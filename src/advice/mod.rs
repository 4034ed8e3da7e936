//! Names the cause of each waste, checks an edit that mends it, and estimates the time.

use crate::report::{Finding, Fix, Limit};
use crate::run::Run;

pub fn findings(_run: &Run) -> Vec<Finding> {
    Vec::new()
}

pub fn fix(_run: &Run, _finding: &Finding) -> Option<Fix> {
    None
}

pub fn estimate(_run: &Run, _launch: usize) -> (Option<f64>, Limit) {
    (None, Limit::default())
}
