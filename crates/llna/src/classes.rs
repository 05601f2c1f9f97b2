//! Class names and their indices.

use crate::Error;

/// The class of each network, as an index into the ordered class names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Classes {
    names: Vec<String>,
    indices: Vec<usize>,
}

impl Classes {
    /// Takes each network's class name. There must be at least two different ones.
    pub fn new(of_each: &[impl AsRef<str>]) -> Result<Self, Error> {
        let mut names: Vec<&str> = of_each.iter().map(AsRef::as_ref).collect();
        // Natural order ignores blanks and the like, so it alone could tie different names.
        let order = |a: &str, b: &str| natord::compare(a, b).then(a.cmp(b));
        names.sort_unstable_by(|a, b| order(a, b));
        names.dedup();
        match names[..] {
            [] => return Err(Error::Data("there are no networks".into())),
            [only] => {
                let cause = format!("there is one class only, {only:?}; at least two are needed");
                return Err(Error::Data(cause));
            }
            _ => {}
        }
        let index = |name: &str| names.partition_point(|&other| order(other, name).is_lt());
        let indices = of_each.iter().map(|name| index(name.as_ref())).collect();
        Ok(Self { names: names.into_iter().map(String::from).collect(), indices })
    }

    /// The different names, in natural order: 2 comes before 10.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Each network's class, as an index into [`Classes::names`].
    pub fn indices(&self) -> &[usize] {
        &self.indices
    }

    pub(crate) fn check_count(&self, networks: usize) -> Result<(), Error> {
        match self.indices.len() {
            given if given == networks => Ok(()),
            given => {
                Err(Error::Data(format!("{given} classes were given for {networks} networks")))
            }
        }
    }
}

/// The entries of `all` at `indices`.
pub(crate) fn pick(all: &[usize], indices: &[usize]) -> Vec<usize> {
    indices.iter().map(|&index| all[index]).collect()
}
