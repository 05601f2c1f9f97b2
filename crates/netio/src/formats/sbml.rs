//! SBML, as a substrate-product network: an edge from each substrate of a reaction to each product.

use foldhash::HashSet;

use super::xml::{self, Element, Xml};
use crate::builder::Builder;
use crate::collector::Collector;
use crate::error::{Fault, Parsed, quoted};
use crate::limits;
use crate::names::Interner;
use crate::notes::Note;
use crate::options::Choices;
use crate::raw::{Listing, RawNetwork};

struct Species {
    id: String,
    name: String,
    compartment: String,
    /// The value of each wanted attribute.
    attributes: Vec<Option<String>>,
}

impl Species {
    /// The id without the compartment that it ends in: `M_atp` for `M_atp_c` or `M_atp[c]`.
    fn bare_id(&self) -> Option<&str> {
        let compartment = self.compartment.strip_prefix("C_").unwrap_or(&self.compartment);
        let brackets = [("_", ""), ("[", "]"), ("__91__", "__93__"), ("_LSQBKT_", "_RSQBKT_")];
        let strip = |(open, close)| {
            self.id.strip_suffix(close)?.strip_suffix(compartment)?.strip_suffix(open)
        };
        // A boundary copy ends in `_b` but keeps the compartment of its original.
        brackets.into_iter().find_map(strip).or(self.id.strip_suffix("_b"))
    }

    /// The name without a compartment in brackets: `ATP` for `ATP [cytoplasm]`.
    fn bare_name(&self) -> &str {
        let bare = self.name.strip_suffix(']').and_then(|name| name.rsplit_once(" ["));
        Some(bare.map_or(&*self.name, |(name, _)| name))
            .filter(|name| !name.is_empty())
            .unwrap_or(&self.id)
    }

    fn is_among(&self, lower_case: &HashSet<String>) -> bool {
        let ids = [&*self.id, self.bare_id().unwrap_or(&self.id)];
        let unprefixed = ids.map(|id| id.strip_prefix("M_").unwrap_or(id));
        let mut spellings =
            ids.into_iter().chain(unprefixed).chain([&*self.name, self.bare_name()]);
        spellings.any(|spelling| lower_case.contains(&spelling.to_lowercase()))
    }
}

struct Reaction {
    /// The substrates and the products, as places among the species.
    sides: [Vec<u32>; 2],
    reversible: bool,
}

struct Model {
    species: Vec<Species>,
    ids: Interner,
    reactions: Vec<Reaction>,
    /// The attributes of species that are wanted.
    wanted: Vec<String>,
}

pub(super) fn read(text: &str, choices: Choices) -> Parsed<RawNetwork> {
    let wanted = Collector::of(choices.of_nodes()).wanted().into_iter().map(String::from).collect();
    let mut model =
        Model { species: vec![], ids: Interner::for_text(""), reactions: vec![], wanted };
    xml::parse(text, "sbml", |xml, root| {
        while let Some(element) = xml.next_in(root)? {
            match element.name() {
                "species" | "specie" => model.add_species(&element)?,
                "reaction" => model.add_reaction(xml, &element)?,
                "annotation" | "notes" | "listOfLayouts" => xml.skip(&element)?,
                "submodel" => return Err(Fault::new("the model has submodels; flatten it first")),
                _ => {}
            }
        }
        Ok(())
    })?;
    if model.reactions.is_empty() {
        return Err(Fault::new("the model has no reactions"));
    }
    model.into_network(choices)
}

impl Model {
    fn add_species(&mut self, element: &Element) -> Parsed<()> {
        let [id, name, compartment] = element.attributes(["id", "name", "compartment"])?;
        // Level 1 has names for ids.
        let id = id.or(name.clone()).ok_or_else(|| Fault::new("a species has no id"))?;
        if self.ids.node(&id) as usize != self.species.len() {
            return Err(Fault::new(format!("two species have the id {}", quoted(&id))));
        }
        let value =
            |name: &String| element.attributes([name]).map(|[value]| value.map(String::from));
        let attributes = self.wanted.iter().map(value).collect::<Parsed<_>>()?;
        self.species.push(Species {
            id: id.into(),
            name: name.unwrap_or_default().into(),
            compartment: compartment.unwrap_or_default().into(),
            attributes,
        });
        Ok(())
    }

    fn add_reaction(&mut self, xml: &mut Xml, reaction: &Element) -> Parsed<()> {
        let mut sides = [Vec::new(), Vec::new()];
        while let Some(list) = xml.next_in(reaction)? {
            let side =
                ["listOfReactants", "listOfProducts"].iter().position(|&name| name == list.name());
            while let Some(reference) = xml.next_in(&list)? {
                if let Some(side) = side
                    && let [Some(id), _] | [_, Some(id)] =
                        reference.attributes(["species", "specie"])?
                {
                    sides[side].push(self.ids.find(&id).ok_or_else(|| {
                        Fault::new(format!(
                            "a reaction names the undeclared species {}",
                            quoted(&id)
                        ))
                    })?);
                }
                xml.skip(&reference)?;
            }
        }
        // Reactions are reversible unless they say otherwise.
        let reversible =
            !matches!(reaction.attributes(["reversible"])?[0].as_deref(), Some("false" | "0"));
        self.reactions.push(Reaction { sides, reversible });
        Ok(())
    }

    fn into_network(self, choices: Choices) -> Parsed<RawNetwork> {
        let pairs = |Reaction { sides, reversible }: &Reaction| {
            sides[0].len() * sides[1].len() * (1 + usize::from(*reversible))
        };
        limits::check_edges(self.reactions.iter().map(pairs).sum())?;
        let (merge_compartments, unwanted) = choices.of_metabolites();
        let unwanted = unwanted.iter().map(|name| name.trim().to_lowercase());
        let unwanted: HashSet<String> = unwanted.filter(|name| !name.is_empty()).collect();
        // Some models tell a metabolite's copies apart by a suffix; the others give them one name.
        let suffixed = self.species.iter().filter(|species| species.bare_id().is_some()).count();
        let by_suffix = 2 * suffixed > self.species.len();

        let mut builder = Builder::new(Listing::Undirected);
        builder.node_attributes = Collector::of(choices.of_nodes());
        let mut names = Interner::for_text("");
        let mut node_of = |species: &Species| {
            let node = names.node(match (merge_compartments, by_suffix) {
                (false, _) => &species.id,
                (true, true) => species.bare_id().unwrap_or(&species.id),
                (true, false) => species.bare_name(),
            });
            for (name, value) in self.wanted.iter().zip(&species.attributes) {
                value.iter().try_for_each(|value| builder.describe_node(node, name, value))?;
            }
            Ok(node)
        };
        let kept = self
            .species
            .iter()
            .map(|one| (!one.is_among(&unwanted)).then(|| node_of(one)).transpose());
        let nodes: Vec<Option<u32>> = kept.collect::<Parsed<_>>()?;
        let dropped = nodes.iter().filter(|node| node.is_none()).count();
        builder.notes.add(Note::DroppedMetabolites, dropped);
        builder.notes.add(Note::NothingToDrop, dropped == 0 && !unwanted.is_empty());
        for Reaction { sides: [substrates, products], reversible } in &self.reactions {
            builder.point(!reversible);
            for u in substrates.iter().filter_map(|&species| nodes[species as usize]) {
                for v in products.iter().filter_map(|&species| nodes[species as usize]) {
                    builder.edge(u, v, None);
                }
            }
        }
        builder.finish_named(names)
    }
}
