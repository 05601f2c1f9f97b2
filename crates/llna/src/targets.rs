//! What is to be predicted of each network: classes or numbers, of one or several kinds.

use std::collections::HashSet;
use std::str::FromStr;

use llna_eval::Target;

use crate::{Classes, Error};

/// Up to so many different whole numbers, counted from 0 or 1, are taken for the codes of classes.
const MOST_CODES: usize = 10;

/// Whether targets are classes or numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Task {
    /// Classes.
    Classify,
    /// Numbers.
    Regress,
}

impl FromStr for Task {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match &*name.trim().to_ascii_lowercase() {
            "classify" => Ok(Self::Classify),
            "regress" => Ok(Self::Regress),
            _ => Err(Error::Setting(format!("{name:?} is no task; choose classify or regress"))),
        }
    }
}

/// What a target and its classes are called.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TargetName {
    /// The target's name.
    pub name: String,
    /// The name of each class index, in natural order; none for numbers.
    pub classes: Vec<String>,
}

/// One or more targets of one [`Task`], each with a value or a gap for every network.
#[derive(Debug, Clone, PartialEq)]
pub struct Targets {
    names: Vec<TargetName>,
    values: Vec<Target>,
}

impl From<&Classes> for Targets {
    fn from(classes: &Classes) -> Self {
        let name = TargetName { name: "class".into(), classes: classes.names().into() };
        Self { names: vec![name], values: vec![Target::classes(classes.indices())] }
    }
}

impl From<&Self> for Targets {
    fn from(targets: &Self) -> Self {
        targets.clone()
    }
}

impl Targets {
    /// One target of classes, of which there must be two.
    pub fn classes(name: &str, of_each: &[Option<impl AsRef<str>>]) -> Result<Self, Error> {
        let known: Vec<&str> = of_each.iter().flatten().map(AsRef::as_ref).collect();
        if known.is_empty() {
            return Err(Error::Data(format!("{name:?} has no value for any network")));
        }
        let classes = Classes::new(&known)?;
        let mut indices = classes.indices().iter().copied();
        let values = of_each.iter().map(|class| class.as_ref().and_then(|_| indices.next()));
        let names = vec![TargetName { name: name.into(), classes: classes.names().into() }];
        Ok(Self { names, values: vec![Target::Classes(values.collect())] })
    }

    /// One numeric target, which must vary.
    pub fn numbers(name: &str, of_each: &[Option<f64>]) -> Result<Self, Error> {
        let mut known = of_each.iter().flatten();
        if known.next().is_none_or(|first| known.all(|other| other == first)) {
            return Err(Error::Data(format!("{name:?} has no two different values to learn from")));
        }
        let names = vec![TargetName { name: name.into(), classes: Vec::new() }];
        Ok(Self { names, values: vec![Target::Numbers(of_each.into())] })
    }

    /// One target from text. Without a `task` its values must leave no doubt about that.
    pub fn from_text(
        name: &str,
        of_each: &[Option<String>],
        task: Option<Task>,
    ) -> Result<Self, Error> {
        let known: Vec<&str> = of_each.iter().flatten().map(String::as_str).collect();
        if task.map_or_else(|| evident_task(name, &known), Ok)? == Task::Classify {
            return Self::classes(name, of_each);
        }
        let parse = |text: &String| number(text).ok_or_else(|| not_a_number(name, text));
        let numbers = of_each.iter().map(|text| text.as_ref().map(parse).transpose());
        Self::numbers(name, &numbers.collect::<Result<Vec<_>, _>>()?)
    }

    /// These targets, and then `more` for the same networks and task.
    pub fn and(mut self, more: Self) -> Result<Self, Error> {
        let (ours, theirs) = (&self.names[0].name, &more.names[0].name);
        if self.task() != more.task() {
            let cause = format!("of {ours:?} and {theirs:?}, one has classes and one numbers");
            return Err(Error::Task(cause));
        }
        more.check_count(self.networks())?;
        self.names.extend(more.names);
        self.values.extend(more.values);
        Ok(self)
    }

    /// Whether they are classes or numbers.
    pub fn task(&self) -> Task {
        if self.names[0].classes.is_empty() { Task::Regress } else { Task::Classify }
    }

    /// What each is called; at least one.
    pub fn names(&self) -> &[TargetName] {
        &self.names
    }

    /// Each one's values.
    pub fn values(&self) -> &[Target] {
        &self.values
    }

    /// The number of networks.
    pub fn networks(&self) -> usize {
        self.values[0].rows()
    }

    /// The networks that have no value in any target.
    pub fn gaps(&self) -> usize {
        (0..self.networks()).filter(|&at| self.values.iter().all(|t| t.value(at).is_none())).count()
    }

    pub(crate) fn check_count(&self, networks: usize) -> Result<(), Error> {
        let noun = if self.task() == Task::Classify { "classes" } else { "targets" };
        match self.networks() {
            given if given == networks => Ok(()),
            given => Err(Error::Data(format!("{given} {noun} were given for {networks} networks"))),
        }
    }
}

/// The classes that a rule search needs: one target of them, without gaps.
pub(crate) fn for_search(targets: &[Target]) -> Result<Classes, Error> {
    let classes = match targets {
        [Target::Classes(classes)] => classes.iter().copied().collect::<Option<Vec<_>>>(),
        _ => None,
    };
    let cause = "a rule search needs one class for every network";
    let classes = classes.ok_or_else(|| Error::Data(cause.into()))?;
    Classes::new(&classes.iter().map(usize::to_string).collect::<Vec<_>>())
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn not_a_number(name: &str, text: &str) -> Error {
    Error::Data(format!("{name:?} is to hold numbers, but has the value {text:?}"))
}

/// The task that the `values` of the target `name` leave no doubt about.
fn evident_task(name: &str, values: &[&str]) -> Result<Task, Error> {
    let doubt = |cause: String| Err(Error::Task(format!("{name:?} {cause}")));
    let kinds = |values: &[&str]| values.iter().collect::<HashSet<_>>().len();
    let (plain, words): (Vec<&str>, Vec<&str>) =
        values.iter().partition(|text| number(text).is_some());
    let (count, task) = (values.len(), task_of_numbers(&plain));
    let Some(word) = words.first() else {
        let kinds = kinds(values);
        let cause = format!(
            "has {kinds} different values for {count} networks, which may be classes or measurements"
        );
        return task.map_or_else(|| doubt(cause), Ok);
    };
    // Measurements with a stray such as ">100", or with their units, must not become a class each.
    let numbers = kinds(&plain);
    if numbers > kinds(&words) && (numbers > MOST_CODES || task == Some(Task::Regress)) {
        return doubt(format!("has {numbers} different numbers, but also {word:?}"));
    }
    let is_quantity = |text: &&str| {
        text.trim_start_matches(['-', '+', '<', '>', '=', '~', '.', ' '])
            .starts_with(|letter: char| letter.is_ascii_digit())
    };
    let kinds = kinds(values);
    if kinds > MOST_CODES && 2 * kinds > count && values.iter().all(is_quantity) {
        return doubt(format!(
            "has {kinds} different values for {count} networks, but {word:?} is not a plain number"
        ));
    }
    Ok(Task::Classify)
}

/// The task of `values` that are all numbers, unless they could be either.
fn task_of_numbers(values: &[&str]) -> Option<Task> {
    let mut numbers: Vec<f64> = values.iter().filter_map(|text| number(text)).collect();
    numbers.sort_unstable_by(f64::total_cmp);
    numbers.dedup();
    let (count, kinds) = (values.len(), numbers.len());
    let are_whole = numbers.iter().all(|number| number.fract() == 0.0);
    let are_codes = || {
        let (first, last) = (numbers[0], numbers[kinds - 1]);
        kinds == 3 || kinds <= MOST_CODES && first.abs() <= 1.0 && last - first < kinds as f64
    };
    match kinds {
        ..=2 => Some(Task::Classify),
        _ if 2 * kinds > count && (kinds > MOST_CODES || !are_whole) => Some(Task::Regress),
        _ if are_whole && 2 * kinds <= count && are_codes() => Some(Task::Classify),
        _ if !are_whole && (kinds > MOST_CODES || 5 * kinds > count) => Some(Task::Regress),
        _ => None,
    }
}
