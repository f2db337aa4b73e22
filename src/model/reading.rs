//! How far a description can be trusted that the judge has read from a page, or from samples.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Confidence {
    /// Every value has bounds, every sentence about the input was understood, and every sample is valid.
    Complete,
    /// Structure and bounds, with sentences left over.
    Partial,
    /// The structure of the samples, with values and sizes within the ranges that they show.
    SamplesOnly,
}

impl Confidence {
    pub fn word(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Partial => "partial",
            Self::SamplesOnly => "samples-only",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reading {
    pub confidence: Confidence,
    /// The sentences about the input that the description does not express.
    pub unread: Vec<String>,
}

impl Reading {
    pub fn is_complete(&self) -> bool {
        self.confidence == Confidence::Complete
    }
}
