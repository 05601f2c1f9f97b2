//! GEXF. Nested nodes join the graph, and a dynamic graph is the union over all times.

use super::declared::Declared;
use super::xml::{self, Element, Xml};
use crate::builder::weight;
use crate::error::{Fault, Parsed};
use crate::limits::{self, MAX_KEYS};
use crate::options::Choices;
use crate::raw::{Listing, RawNetwork};

/// A declared attribute that matters.
struct Attribute {
    id: String,
    title: String,
    default: Option<String>,
}

struct Reader<'a> {
    found: Declared<'a>,
    of_nodes: Vec<Attribute>,
    of_edges: Vec<Attribute>,
    directed: bool,
    graphs: usize,
}

pub(super) fn read(text: &str, choices: Choices) -> Parsed<RawNetwork> {
    let mut found = Declared::new(text, 0, choices)?;
    // An edge without a weight weighs 1, so Gephi leaves that out.
    found.builder.weights = Some(Vec::new());
    let mut reader =
        Reader { found, of_nodes: Vec::new(), of_edges: Vec::new(), directed: false, graphs: 0 };
    xml::parse(text, "gexf", |xml, root| reader.read_inside(xml, root, None))?;
    reader.found.finish()
}

/// The title and value in an `attvalue` element, if it is for one of `attributes`.
fn value_in<'a>(
    element: &Element,
    attributes: &'a [Attribute],
) -> Parsed<Option<(&'a str, String)>> {
    if attributes.is_empty() || element.name() != "attvalue" {
        return Ok(None);
    }
    let [key, id, value] = element.attributes(["for", "id", "value"])?;
    let key = key.or(id).unwrap_or_default();
    let attribute = attributes.iter().find(|attribute| attribute.id == key);
    Ok(attribute.zip(value).map(|(attribute, value)| (&*attribute.title, value.into())))
}

fn defaults(attributes: &[Attribute]) -> impl Iterator<Item = (&str, &str)> {
    attributes.iter().filter_map(|one| Some((&*one.title, one.default.as_deref()?)))
}

fn is_weight(title: &str) -> bool {
    title.eq_ignore_ascii_case("weight")
}

impl Reader<'_> {
    /// Reads the content of `parent`, which is the element of `node` if that is given.
    fn read_inside(&mut self, xml: &mut Xml, parent: &Element, node: Option<u32>) -> Parsed<()> {
        while let Some(element) = xml.next_in(parent)? {
            match (element.name(), node) {
                ("graph", _) => {
                    self.graphs += 1;
                    if self.graphs > 1 {
                        return Err(Fault::new("a GEXF file holds one graph, but here is another"));
                    }
                    if let [Some(kind)] = element.attributes(["defaultedgetype"])? {
                        self.directed = kind == "directed";
                        self.found.builder.listing = Listing::Undirected;
                    }
                }
                ("attributes", _) => self.read_attributes(xml, &element)?,
                ("node", _) => self.read_node(xml, &element)?,
                ("edge", _) => self.read_edge(xml, &element)?,
                ("position", Some(node)) => {
                    let axes = ["x", "y", "z"];
                    for (axis, value) in axes.into_iter().zip(element.attributes(axes)?) {
                        // A declared attribute of that name comes first.
                        if !self.of_nodes.iter().any(|attribute| attribute.title == axis) {
                            self.found.builder.describe_node(
                                node,
                                axis,
                                &value.unwrap_or_default(),
                            )?;
                        }
                    }
                }
                (_, Some(node)) => {
                    if let Some((title, value)) = value_in(&element, &self.of_nodes)? {
                        self.found.builder.describe_node(node, title, &value)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn read_attributes(&mut self, xml: &mut Xml, list: &Element) -> Parsed<()> {
        let of_edges = list.attributes(["class"])?[0].as_deref() == Some("edge");
        let builder = &self.found.builder;
        let (known, wanted) = match of_edges {
            true => (&mut self.of_edges, &builder.edge_attributes),
            false => (&mut self.of_nodes, &builder.node_attributes),
        };
        while let Some(attribute) = xml.next_in(list)? {
            let [id, title] = attribute.attributes(["id", "title"])?.map(Option::unwrap_or_default);
            let mut default = None;
            while let Some(child) = xml.next_in(&attribute)? {
                if child.name() == "default" {
                    default = Some(xml.text(&child)?.into());
                }
            }
            if wanted.wants(&title) || of_edges && is_weight(&title) {
                limits::check(known.len(), MAX_KEYS, "attributes")?;
                known.push(Attribute { id: id.into(), title: title.into(), default });
            }
        }
        Ok(())
    }

    fn read_node(&mut self, xml: &mut Xml, element: &Element) -> Parsed<()> {
        let [id, caption] = element.attributes(["id", "label"])?;
        let node = self.found.declare(id.as_deref())?;
        caption.iter().for_each(|caption| self.found.captions.give(node, caption));
        let own = caption.as_deref().map(|caption| ("label", caption));
        for (title, value) in own.into_iter().chain(defaults(&self.of_nodes)) {
            self.found.builder.describe_node(node, title, value)?;
        }
        self.read_inside(xml, element, Some(node))
    }

    fn read_edge(&mut self, xml: &mut Xml, element: &Element) -> Parsed<()> {
        let [source, target, way, stated, label, kind] =
            element.attributes(["source", "target", "type", "weight", "label", "kind"])?;
        let builder = &mut self.found.builder;
        builder.point(way.map_or(self.directed, |way| way == "directed"));
        let own = [("weight", &stated), ("label", &label), ("kind", &kind)];
        let own = own.into_iter().filter_map(|(title, value)| Some((title, value.as_deref()?)));
        let mut strength = None;
        for (title, value) in defaults(&self.of_edges).chain(own) {
            builder.describe_edge(title, value)?;
            if is_weight(title) {
                strength = Some(weight(value)?);
            }
        }
        // A weight that changes with time counts at its strongest.
        let mut strongest: Option<f64> = None;
        while let Some(child) = xml.next_in(element)? {
            let Some((title, value)) = value_in(&child, &self.of_edges)? else { continue };
            builder.describe_edge(title, &value)?;
            if is_weight(title) {
                let value = weight(&value)?;
                let holds = |old: &f64| old.abs() >= value.abs() || value.is_nan();
                strongest = strongest.filter(holds).or(Some(value));
            }
        }
        self.found.edge([source.as_deref(), target.as_deref()], strongest.or(strength))
    }
}
