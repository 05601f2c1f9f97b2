//! Life-like rules and their notation.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// The ninth of \[0, 1\] that holds `alive / degree`. Nothing else knows where the ninths lie.
#[inline(always)]
pub(crate) const fn ninth(degree: u32, alive: u32) -> usize {
    match (9 * alive as u64).checked_div(degree as u64) {
        None => 0,
        Some(9..) => 8,
        Some(ninth) => ninth as usize,
    }
}

/// The ninths in which a dead node is born and an alive one survives.
///
/// Parses `B3/S23`, `B3-S23` and `B3S23` in either case.
#[derive(
    Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct Rule(u32);

impl Rule {
    /// The number of rules.
    pub const COUNT: u32 = 1 << 18;

    /// The rule whose births are bits 0 to 8 of `index`, and whose survivals are bits 9 to 17.
    /// Higher bits are ignored, so random bits give a uniformly random rule.
    pub const fn from_index(index: u32) -> Self {
        Self(index % Self::COUNT)
    }

    /// The inverse of [`Rule::from_index`].
    pub const fn index(self) -> u32 {
        self.0
    }

    /// Every rule, by index.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    /// The next state of a node with `alive` of its `degree` neighbours alive.
    #[inline]
    pub fn next_state(self, degree: u32, state: bool, alive: u32) -> bool {
        self.lists(state, ninth(degree, alive))
    }

    #[inline]
    pub(crate) fn lists(self, state: bool, ninth: usize) -> bool {
        self.0 >> (9 * usize::from(state) + ninth) & 1 == 1
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |cause: &str| Error::Rule { text: text.into(), cause: cause.into() };
        let ninths = |digits: &str| {
            digits.chars().try_fold(0, |set, digit| match digit.to_digit(9) {
                Some(ninth) => Ok(set | 1 << ninth),
                None => Err(refuse(&format!("{digit:?} is not a ninth"))),
            })
        };
        let rest = text.trim().strip_prefix(['B', 'b']);
        let rest = rest.ok_or_else(|| refuse("it does not begin with B"))?;
        let (births, survivals) =
            rest.split_once(['S', 's']).ok_or_else(|| refuse("it has no S"))?;
        let births = births.strip_suffix(['/', '-']).unwrap_or(births);
        Ok(Self(ninths(births)? | ninths(survivals)? << 9))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |state| -> String {
            let listed = (0..9).zip('0'..).filter(|&(ninth, _)| self.lists(state, ninth));
            listed.map(|(_, digit)| digit).collect()
        };
        formatter.pad(&format!("B{}/S{}", digits(false), digits(true)))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl TryFrom<String> for Rule {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Rule> for String {
    fn from(rule: Rule) -> Self {
        rule.to_string()
    }
}
