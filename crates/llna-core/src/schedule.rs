//! How long a run is.

use crate::Error;

/// The rows of a run, row 0 being the start, and how many of the first are dropped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "(usize, usize)", into = "(usize, usize)")]
pub struct Schedule {
    steps: usize,
    transient: usize,
}

impl Schedule {
    /// The paper's 350 rows, less a transient of 20.
    pub const PUBLISHED: Self = Self { steps: 350, transient: 20 };

    /// The most rows that a run may have.
    pub const MAX_STEPS: usize = crate::limits::MAX_STEPS;

    /// Checks that at least one row is kept.
    pub fn new(steps: usize, transient: usize) -> Result<Self, Error> {
        if steps > Self::MAX_STEPS {
            Err(Error::TooManySteps(steps))
        } else if transient >= steps {
            Err(Error::Transient { steps, transient })
        } else {
            Ok(Self { steps, transient })
        }
    }

    /// The number of rows, the transient included.
    pub const fn steps(self) -> usize {
        self.steps
    }

    /// The number of rows dropped.
    pub const fn transient(self) -> usize {
        self.transient
    }

    /// The number of rows kept.
    pub const fn rows(self) -> usize {
        self.steps - self.transient
    }
}

impl TryFrom<(usize, usize)> for Schedule {
    type Error = Error;

    fn try_from((steps, transient): (usize, usize)) -> Result<Self, Error> {
        Self::new(steps, transient)
    }
}

impl From<Schedule> for (usize, usize) {
    fn from(schedule: Schedule) -> Self {
        (schedule.steps, schedule.transient)
    }
}
