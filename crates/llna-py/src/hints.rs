//! The libraries' hints, as Python's keyword arguments.

use netio::Hint;

pub fn word(hint: &Hint) -> String {
    match hint {
        Hint::Format(format) => format!("format=\"{format}\""),
        Hint::MinWeight(None) => "min_weight".into(),
        Hint::MinWeight(Some(weight)) => format!("min_weight={weight}"),
        Hint::Columns(columns) => format!("columns={columns:?}"),
        Hint::Directed => "directed=True".into(),
        Hint::ClassTable => "labels=FILE".into(),
        Hint::ClassFromName => "class_from_name=True".into(),
        Hint::Id => "id=COLUMN".into(),
        Hint::Task => r#"task="classify" or task="regress""#.into(),
        Hint::Target => "target=COLUMN".into(),
    }
}
