//! Node-link JSON, as NetworkX, D3, Cytoscape, vis.js, graphology and graph2vec write it.

mod value;

use std::borrow::Cow;

use serde_json::value::RawValue;

use self::value::{Edge, Item, Object, for_each, parse, text_of};
use super::declared::Declared;
use crate::builder::weight;
use crate::error::{Fault, Parsed};
use crate::limits;
use crate::options::Choices;
use crate::raw::{Listing, RawNetwork};
use crate::text::whole_number;

/// Keys beside the edges that hold a value for each node, as in graph2vec's and Karate Club's files.
const NODE_MAPS: [&str; 2] = ["features", "labels"];

struct Reader<'a> {
    text: &'a str,
    found: Declared<'a>,
    /// The ids of the nodes, in the file's order.
    ids: Vec<Cow<'a, str>>,
    /// Each node that is drawn inside another, by that one's id.
    parents: Vec<Cow<'a, str>>,
    directed: bool,
    node_keys: Vec<&'a str>,
    edge_keys: Vec<&'a str>,
}

pub(super) fn read<'a>(text: &'a str, choices: Choices<'a>) -> Parsed<Vec<RawNetwork>> {
    let mut networks = Vec::new();
    let mut add = |json| {
        let found = Declared::new(text, networks.len(), choices)?;
        let node_keys = found.builder.node_attributes.wanted();
        let edge_keys = found.builder.edge_attributes.wanted();
        let (ids, parents) = (Vec::new(), Vec::new());
        let reader = Reader { text, found, ids, parents, directed: false, node_keys, edge_keys };
        networks.push(reader.read_graph(parse(json)?)?);
        Ok(())
    };
    let first_item = text.trim_start().strip_prefix('[').map(str::trim_start);
    match first_item.is_some_and(|item| item.starts_with(['{', ']'])) {
        true => for_each(text, |_, graph: &RawValue| add(graph.get()))?,
        false => add(text)?,
    }
    Ok(networks)
}

impl<'a> Reader<'a> {
    fn read_graph(mut self, mut graph: Object<'a>) -> Parsed<RawNetwork> {
        self.read_direction(&graph)?;
        let inner = match graph.get(&["edges", "links"]) {
            Some(_) => graph.get(&["elements"]),
            None => graph.get(&["elements", "graph"]),
        };
        match inner {
            // Cytoscape's one list of both.
            Some(mixed) if mixed.get().starts_with('[') => {
                let is_edge = |item| Ok(Object::flattened(item)?.get(&["source"]).is_some());
                self.each(mixed, |this, _, item| match is_edge(item)? {
                    true => Ok(()),
                    false => this.read_node(None, item),
                })?;
                self.each(mixed, |this, _, item| match is_edge(item)? {
                    true => this.read_edge(parse(item.get())?),
                    false => Parsed::Ok(()),
                })?;
            }
            _ => {
                if let Some(inner) = inner {
                    graph = parse(inner.get())?;
                    self.read_direction(&graph)?;
                }
                self.read_lists(&graph)?;
            }
        }
        if graph.get(&["nodes"]).is_none() || inner.is_some() {
            let groups = self.parents.iter().filter_map(|id| self.found.find(id));
            self.found.groups = groups.collect();
        }
        self.found.finish()
    }

    fn read_direction(&mut self, graph: &Object<'a>) -> Parsed<()> {
        let options = graph.get(&["options"]).filter(|options| options.get().starts_with('{'));
        let options = options.map(|options| parse::<Object>(options.get())).transpose()?;
        let kind = graph.text(&["directed"]).or_else(|| options?.text(&["type"]));
        if let Some(kind) = kind {
            self.directed = matches!(&*kind, "true" | "1" | "directed" | "mixed");
            self.found.builder.listing = Listing::Undirected;
        }
        Ok(())
    }

    fn read_lists(&mut self, graph: &Object<'a>) -> Parsed<()> {
        let edges = graph.get(&["edges", "links"]).ok_or_else(|| {
            Fault::new("this is not node-link JSON: it has no \"edges\" or \"links\"")
        })?;
        let nodes = graph.get(&["nodes", "vertices"]);
        let is_list = |value: &&RawValue| value.get().starts_with(['[', '{']);
        if let Some(nodes) = nodes.filter(is_list) {
            self.each(nodes, Self::read_node)?;
        } else if let Some(count) = nodes.or(graph.get(&["num_nodes"])) {
            let count = whole_number(count.get()).unwrap_or(0);
            limits::check_declared_nodes(count, self.text.len())?;
            (0..count).try_for_each(|id| self.found.declare(Some(&id.to_string())).map(drop))?;
        }
        self.each(edges, |this, _, edge| this.read_edge(edge))?;
        let maps = NODE_MAPS.into_iter().filter_map(|key| Some((key, graph.get(&[key])?)));
        for (key, map) in maps.filter(|(_, map)| nodes.is_none() && map.get().starts_with('{')) {
            self.each(map, |this, id, value| {
                let node = this.found.mention(id.as_deref().unwrap_or_default());
                this.found.builder.describe_node(node, key, &text_of(value))
            })?;
        }
        Ok(())
    }

    /// Reads the items of a list or an object, and blames a fault on its item's line.
    fn each<T: Item<'a>>(
        &mut self,
        items: &'a RawValue,
        mut read: impl FnMut(&mut Self, Option<Cow<'a, str>>, T) -> Parsed<()>,
    ) -> Parsed<()> {
        let text = self.text;
        for_each(items.get(), |key, item: T| {
            let offset =
                item.first_value().unwrap_or(items).get().as_ptr().addr() - text.as_ptr().addr();
            read(self, key, item).map_err(|fault| fault.at_offset(text.as_bytes(), offset))
        })
    }

    /// `key` is the node's id where the nodes are an object rather than a list.
    fn read_node(&mut self, key: Option<Cow<'a, str>>, item: &'a RawValue) -> Parsed<()> {
        if !item.get().starts_with('{') {
            let id = key.unwrap_or_else(|| text_of(item));
            self.found.declare(Some(&id))?;
            self.ids.push(id);
            return Ok(());
        }
        let object = Object::flattened(item)?;
        let id = key.or_else(|| object.text(&["id", "key", "name"]));
        let id = id.unwrap_or_else(|| self.ids.len().to_string().into());
        let node = self.found.declare(Some(&id))?;
        self.ids.push(id);
        self.parents.extend(object.text(&["parent"]));
        object
            .text(&["name", "label"])
            .iter()
            .for_each(|text| self.found.captions.give(node, text));
        for &key in &self.node_keys {
            let Some(value) = object.text(&[key]) else { continue };
            self.found.builder.describe_node(node, key, &value)?;
        }
        Ok(())
    }

    fn read_edge(&mut self, edge: Edge<'a>) -> Parsed<()> {
        let (ends, mut strength, object) = match edge {
            Edge::Object(object) => {
                let object = object.flatten()?;
                ([["source", "from"], ["target", "to"]].map(|keys| object.get(&keys)), None, object)
            }
            Edge::List(items) => {
                let ends = [0, 1].map(|at| items.get(at).copied());
                match items[items.len().min(2)..] {
                    // NetworkX lists a multigraph's edge as two ends, a key and the attributes.
                    [last] | [_, last] if last.get().starts_with('{') => {
                        (ends, None, parse(last.get())?)
                    }
                    [] | [_] => (ends, items.get(2).copied(), Object::default()),
                    _ => {
                        return Err(Fault::new(
                            "an edge is two ends and perhaps a weight, but this list is longer",
                        ));
                    }
                }
            }
        };
        let value = || object.get(&["value"]).filter(|value| weight(value.get()).is_ok());
        strength = strength.or_else(|| object.get(&["weight", "Weight"])).or_else(value);
        let own = match object.get(&["undirected"]) {
            Some(flag) => Some(flag.get() != "true"),
            None => object.get(&["directed"]).map(|flag| flag.get() == "true"),
        };
        self.found.builder.point(own.unwrap_or(self.directed));
        for &key in &self.edge_keys {
            let Some(value) = object.text(&[key]) else { continue };
            self.found.builder.describe_edge(key, &value)?;
        }
        // D3 and early NetworkX refer to nodes by their place in the list.
        let by_place = self.ids.first().is_some_and(|id| whole_number(id).is_none());
        let [source, target] = ends.map(|end| {
            let end = end.filter(|end| end.get() != "null")?;
            let place = whole_number(end.get())
                .filter(|_| by_place && self.found.find(end.get()).is_none());
            let id = place.and_then(|place| self.ids.get(place));
            Some(id.map_or_else(|| text_of(end), |id| Cow::Borrowed(&**id)))
        });
        let strength = strength.map(|value| weight(&text_of(value))).transpose()?;
        self.found.edge([source.as_deref(), target.as_deref()], strength)
    }
}
