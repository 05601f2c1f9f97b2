//! Node-link JSON, as NetworkX, D3, Cytoscape, vis.js and graphology write it.
//!
//! Values stay raw text until they are needed, which keeps memory small and long ids exact.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::declared::Declared;
use crate::builder::weight;
use crate::error::{Fault, Parsed};
use crate::network::Network;
use crate::options::ReadOptions;
use crate::text::whole_number;

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

struct Object<'a>(Vec<(Text<'a>, &'a RawValue)>);

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Parsed<T> {
    serde_json::from_str(json).map_err(|error| match error.is_eof() {
        true => Fault::at(error.line(), "the file is truncated: the JSON is not closed"),
        false => Fault::new(format!("this is not node-link JSON: {error}")),
    })
}

/// A string's content, or any other value as it is written, less the spaces in a list.
fn text_of(value: &RawValue) -> Cow<'_, str> {
    match value.get() {
        json if json.starts_with('"') => parse(json).map_or(json.into(), |Text(text)| text),
        json if json.starts_with('[') => json.split_whitespace().collect::<String>().into(),
        json => json.into(),
    }
}

impl<'a> Object<'a> {
    /// A node or edge, with any attributes that it keeps one level down.
    fn flattened(value: &'a RawValue) -> Parsed<Self> {
        let mut object: Self = parse(value.get())?;
        if let Some(inner) =
            object.get(&["data", "attributes"]).filter(|v| v.get().starts_with('{'))
        {
            object.0.extend(parse::<Self>(inner.get())?.0);
        }
        Ok(object)
    }

    /// The value of the first of `keys` that has one.
    fn get(&self, keys: &[&str]) -> Option<&'a RawValue> {
        let value =
            |key: &&str| self.0.iter().find(|(own, _)| own.0 == *key).map(|(_, value)| *value);
        keys.iter().filter_map(value).find(|value| value.get() != "null")
    }

    fn text(&self, keys: &[&str]) -> Option<Cow<'a, str>> {
        self.get(keys).map(text_of)
    }

    fn list(&self, keys: &[&str]) -> Parsed<Option<Vec<&'a RawValue>>> {
        self.get(keys).map(|value| parse(value.get())).transpose()
    }
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Parsed<Vec<Network>> {
    let graphs = if text.trim_start().starts_with('[') { parse(text)? } else { vec![parse(text)?] };
    let read = |(earlier, graph)| read_graph(text, graph, Declared::new(text, earlier, options));
    graphs.iter().enumerate().map(read).collect()
}

fn read_graph(text: &str, graph: &Object, mut found: Declared) -> Parsed<Network> {
    found.builder.directed = graph.text(&["directed"]).is_some_and(|value| value == "true");
    let locate = |item: &RawValue, fault: Fault| {
        fault.at_offset(text.as_bytes(), item.get().as_ptr().addr() - text.as_ptr().addr())
    };
    let [nodes, edges] = nodes_and_edges(graph)?;
    let mut ids = Vec::with_capacity(nodes.len());
    for &node in &nodes {
        ids.push(read_node(node, ids.len(), &mut found).map_err(|fault| locate(node, fault))?);
    }
    for &edge in &edges {
        read_edge(edge, &ids, &mut found).map_err(|fault| locate(edge, fault))?;
    }
    found.finish()
}

fn nodes_and_edges<'a>(graph: &Object<'a>) -> Parsed<[Vec<&'a RawValue>; 2]> {
    let lists = |graph: &Object<'a>| match graph.list(&["edges", "links"])? {
        Some(edges) => Ok([graph.list(&["nodes"])?.unwrap_or_default(), edges]),
        None => Err(Fault::new("this is not node-link JSON: it has no \"edges\" or \"links\"")),
    };
    match graph.get(&["elements"]).map(RawValue::get) {
        Some(mixed) if mixed.starts_with('[') => {
            let mut lists = [Vec::new(), Vec::new()];
            for item in parse::<Vec<_>>(mixed)? {
                lists[usize::from(Object::flattened(item)?.get(&["source"]).is_some())].push(item);
            }
            Ok(lists)
        }
        Some(elements) => lists(&parse(elements)?),
        None => match (graph.get(&["edges", "links"]), graph.get(&["graph"])) {
            (None, Some(inner)) => lists(&parse(inner.get())?),
            _ => lists(graph),
        },
    }
}

/// Declares a node, and gives its id.
fn read_node<'a>(item: &'a RawValue, place: usize, found: &mut Declared) -> Parsed<Cow<'a, str>> {
    if !item.get().starts_with('{') {
        found.declare(Some(&text_of(item)))?;
        return Ok(text_of(item));
    }
    let object = Object::flattened(item)?;
    let id = object.text(&["id", "key", "name"]).unwrap_or_else(|| place.to_string().into());
    let node = found.declare(Some(&id))?;
    let attribute = found.builder.options.node_label_attribute.as_deref();
    if let Some(label) = attribute.and_then(|attribute| object.text(&[attribute])) {
        found.builder.label(node, &label);
    }
    Ok(id)
}

fn read_edge(item: &RawValue, ids: &[Cow<str>], found: &mut Declared) -> Parsed<()> {
    let (ends, strength) = if item.get().starts_with('[') {
        let values: Vec<&RawValue> = parse(item.get())?;
        (
            [0, 1].map(|at| values.get(at).copied()),
            values.get(2).copied().filter(|v| !v.get().starts_with('{')),
        )
    } else {
        let object = Object::flattened(item)?;
        let value = object.get(&["value"]).filter(|value| weight(value.get()).is_ok());
        (
            [["source", "from"], ["target", "to"]].map(|keys| object.get(&keys)),
            object.get(&["weight"]).or(value),
        )
    };
    // D3 and early NetworkX refer to nodes by their place in the list.
    let by_place = ids.first().is_some_and(|id| whole_number(id).is_none());
    let [source, target] = ends.map(|end| {
        let place = whole_number(end?.get())
            .filter(|_| by_place && !found.has(end.map_or("", RawValue::get)));
        place.and_then(|place| ids.get(place)).map(|id| Cow::Borrowed(&**id)).or(end.map(text_of))
    });
    let strength = strength.map(|value| weight(&text_of(value))).transpose()?;
    found.edge([source.as_deref(), target.as_deref()], strength)
}
