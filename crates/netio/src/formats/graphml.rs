//! GraphML. Graphs nested in nodes, as yEd writes its groups, join the graph around them.

use std::borrow::Cow;

use super::declared::Declared;
use super::xml::{self, Element, Xml};
use crate::builder::weight;
use crate::error::{Fault, Parsed};
use crate::limits::{self, MAX_KEYS};
use crate::options::Choices;
use crate::raw::{Listing, RawNetwork};

/// A key whose attribute matters. NetworkX writes a key for each type of an attribute's values.
struct Key {
    id: String,
    name: String,
    default: Option<String>,
}

/// The keys of nodes, or of edges.
#[derive(Default)]
struct Keys(Vec<Key>);

impl Keys {
    /// The attribute that a `data` element holds, if it matters.
    #[inline]
    fn name_in(&self, data: &Element) -> Parsed<Option<&str>> {
        let [Some(id)] = data.attributes(["key"])? else { return Ok(None) };
        Ok(self.0.iter().find(|key| key.id == id).map(|key| &*key.name))
    }

    fn defaults(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter_map(|key| Some((&*key.name, key.default.as_deref()?)))
    }
}

#[derive(Default)]
struct Schema {
    of_nodes: Keys,
    of_edges: Keys,
    /// Each key id with the domain that it was declared for.
    declared: foldhash::HashSet<(String, usize)>,
}

/// yEd's key for a node's looks, which hold its caption.
const GRAPHICS: &str = "nodegraphics";

fn is_weight(name: &str) -> bool {
    name.eq_ignore_ascii_case("weight")
}

pub(super) fn read(text: &str, choices: Choices) -> Parsed<Vec<RawNetwork>> {
    // A fault of a whole graph has no line, so it is passed out of the parser as a value.
    xml::parse(text, "graphml", |xml, root| {
        let (mut schema, mut networks) = (Schema::default(), Vec::new());
        while let Some(element) = xml.next_in(root)? {
            match element.name() {
                "key" => schema.add(xml, &element, choices)?,
                "graph" => {
                    let mut found = Declared::new(text, networks.len(), choices)?;
                    schema.read_graph(xml, &element, false, &mut found)?;
                    networks.push(found.finish());
                }
                _ => xml.skip(&element)?,
            }
        }
        Ok(networks)
    })?
    .into_iter()
    .collect()
}

impl Schema {
    fn add(&mut self, xml: &mut Xml, key: &Element, choices: Choices) -> Parsed<()> {
        let [id, domain, name, yfiles] =
            key.attributes(["id", "for", "attr.name", "yfiles.type"])?;
        let id = id.unwrap_or_default().into_owned();
        let name = name.or(yfiles).map_or_else(|| id.clone(), Cow::into_owned);
        let mut default = None;
        while let Some(element) = xml.next_in(key)? {
            if element.name() == "default" {
                default = Some(xml.text(&element)?.into_owned());
            }
        }
        let is_among = |wanted: [&[String]; 2]| wanted.concat().iter().any(|w| w.trim() == name);
        let names_node = matches!(&*name, "name" | "label" | GRAPHICS);
        let sides = [
            ("node", &mut self.of_nodes, names_node || is_among(choices.of_nodes())),
            ("edge", &mut self.of_edges, is_weight(&name) || is_among(choices.of_edges())),
        ];
        for (side, (kind, Keys(keys), matters)) in sides.into_iter().enumerate() {
            // Cytoscape declares a key for nodes and uses it on edges, so a key of the other side
            // serves too, without its default, unless this side has its own under that id.
            let is_own = domain.as_deref().is_none_or(|domain| domain == kind || domain == "all");
            if is_own {
                keys.retain(|key| key.id != id);
                self.declared.insert((id.clone(), side));
            }
            if matters && (is_own || !self.declared.contains(&(id.clone(), side))) {
                limits::check(keys.len(), MAX_KEYS, "keys")?;
                let default = default.clone().filter(|_| is_own);
                keys.push(Key { id: id.clone(), name: name.clone(), default });
            }
        }
        Ok(())
    }

    fn read_graph(
        &self,
        xml: &mut Xml,
        graph: &Element,
        mut directed: bool,
        found: &mut Declared,
    ) -> Parsed<()> {
        if let [Some(default)] = graph.attributes(["edgedefault"])? {
            (directed, found.builder.listing) = (default == "directed", Listing::Undirected);
        }
        while let Some(element) = xml.next_in(graph)? {
            match element.name() {
                "node" => self.read_node(xml, &element, directed, found)?,
                "edge" => self.read_edge(xml, &element, directed, found)?,
                "hyperedge" => {
                    return Err(Fault::new("hyperedges are not read; export plain edges"));
                }
                "locator" => return Err(Fault::new("the graph is kept in another file")),
                _ => xml.skip(&element)?,
            }
        }
        Ok(())
    }

    fn read_node(
        &self,
        xml: &mut Xml,
        element: &Element,
        directed: bool,
        found: &mut Declared,
    ) -> Parsed<()> {
        let node = found.declare(element.attributes(["id"])?[0].as_deref())?;
        for (name, default) in self.of_nodes.defaults() {
            found.builder.describe_node(node, name, default)?;
        }
        while let Some(child) = xml.next_in(element)? {
            if child.name() == "graph" {
                found.groups.push(node);
                self.read_graph(xml, &child, directed, found)?;
            } else if let Some(name) = self.of_nodes.name_in(&child)? {
                let value =
                    if name == GRAPHICS { caption(xml, &child)? } else { xml.text(&child)? };
                found.builder.describe_node(node, name, &value)?;
                match name {
                    "name" => found.names.give(node, &value),
                    "label" | GRAPHICS => found.captions.give(node, &value),
                    _ => {}
                }
            }
            xml.skip(&child)?;
        }
        Ok(())
    }

    fn read_edge(
        &self,
        xml: &mut Xml,
        element: &Element,
        directed: bool,
        found: &mut Declared,
    ) -> Parsed<()> {
        let [source, target, own] = element.attributes(["source", "target", "directed"])?;
        found.builder.point(own.map_or(directed, |own| own == "true" || own == "1"));
        let mut strength = None;
        let mut take = |name: &str, value: &str| {
            if is_weight(name) {
                strength = Some(weight(value)?);
            }
            found.builder.describe_edge(name, value)
        };
        self.of_edges.defaults().try_for_each(|(name, default)| take(name, default))?;
        while let Some(child) = xml.next_in(element)? {
            if let Some(name) = self.of_edges.name_in(&child)? {
                take(name, &xml.text(&child)?)?;
            }
            xml.skip(&child)?;
        }
        found.edge([source.as_deref(), target.as_deref()], strength)
    }
}

/// The text that yEd draws on a node.
fn caption<'a>(xml: &mut Xml<'a>, graphics: &Element) -> Parsed<Cow<'a, str>> {
    while let Some(element) = xml.next_in(graphics)? {
        if element.name() == "NodeLabel" {
            return xml.text(&element);
        }
    }
    Ok("".into())
}
