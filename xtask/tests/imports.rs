//! No module of any crate depends on itself by way of others.
//!
//! A module depends on those that define what it names. Its submodules are part of it: they may
//! use it and be used by it, and what they depend on outside it, it does. Re-exporting a name is no
//! dependence, and neither is anything under `#[cfg(test)]`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use petgraph::Graph;
use petgraph::algo::tarjan_scc;
use proc_macro2::{TokenStream, TokenTree};

/// A path from the crate's root, such as `["dataset", "tu"]`.
type Segments = Vec<String>;

/// A path in the source, and the name that a `use` would give it.
struct Mention {
    path: Segments,
    name: String,
}

/// What one file names.
#[derive(Default)]
struct Module {
    children: Vec<String>,
    /// What each name that a `use` brings in stands for.
    imports: BTreeMap<String, Segments>,
    /// The paths that it needs, as they are written.
    used: Vec<Segments>,
}

impl Module {
    fn scan(&mut self, stream: TokenStream) {
        let tokens: Vec<_> = stream.into_iter().collect();
        let mut rest = &tokens[..];
        while let [token, after @ ..] = rest {
            let before = &tokens[..tokens.len() - rest.len()];
            let is_public = before.iter().rev().take(2).any(|token| is(token, "pub"));
            let is_member = matches!(before, [.., owner, dot] if is(dot, ".") && !is(owner, "."));
            rest = match token {
                TokenTree::Group(group) if group.stream().to_string() == "cfg (test)" => {
                    let ends_item =
                        |token: &_| is(token, ";") || token.to_string().starts_with('{');
                    &after[after.iter().position(ends_item).map_or(0, |end| end + 1)..]
                }
                TokenTree::Group(group) => {
                    self.scan(group.stream());
                    after
                }
                _ if is(token, "use") => {
                    let (mentions, after) = paths(after, Vec::new());
                    // A trait is used without being named again.
                    if !is_public {
                        self.used.extend(mentions.iter().map(|one| one.path.clone()));
                    }
                    self.imports.extend(mentions.into_iter().map(|one| (one.name, one.path)));
                    after
                }
                _ if is(token, "mod") => {
                    self.children.push(after[0].to_string());
                    &after[1..]
                }
                // A field or a method is no path.
                TokenTree::Ident(_) if is_member => after,
                TokenTree::Ident(_) => {
                    let (mentions, after) = paths(rest, Vec::new());
                    self.used.extend(mentions.into_iter().map(|one| one.path));
                    after
                }
                _ => after,
            };
        }
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

/// Reads `a::b as c` or `a::{b, c::*}` from the start of `tokens`, and gives the tokens after it.
fn paths(tokens: &[TokenTree], mut path: Segments) -> (Vec<Mention>, &[TokenTree]) {
    match tokens {
        [TokenTree::Ident(name), a, b, rest @ ..] if is(a, ":") && is(b, ":") => {
            path.push(name.to_string());
            paths(rest, path)
        }
        [TokenTree::Ident(last), rest @ ..] => {
            path.extend((last != "self" || path.is_empty()).then(|| last.to_string()));
            let (name, rest) = match rest {
                [word, alias @ TokenTree::Ident(_), rest @ ..] if is(word, "as") => {
                    (alias.to_string(), rest)
                }
                _ => (path[path.len() - 1].clone(), rest),
            };
            (vec![Mention { path, name }], rest)
        }
        [TokenTree::Group(list), rest @ ..] => {
            let list: Vec<_> = list.stream().into_iter().collect();
            let branches = list.split(|token| is(token, ",")).filter(|branch| !branch.is_empty());
            (branches.flat_map(|branch| paths(branch, path.clone()).0).collect(), rest)
        }
        rest => (vec![Mention { name: format!("*{}", path.join("::")), path }], rest),
    }
}

struct Crate(BTreeMap<Segments, Module>);

impl Crate {
    /// Reads the module at `path` and those below it. `source` gives a module's text.
    fn load(&mut self, path: Segments, source: &dyn Fn(&Segments) -> Option<String>) {
        let Some(text) = source(&path) else { return };
        let mut module = Module::default();
        module.scan(text.parse().unwrap());
        for child in &module.children {
            self.load([&path[..], std::slice::from_ref(child)].concat(), source);
        }
        self.0.insert(path, module);
    }

    /// The module that defines `path`, as the module `from` writes it. Names that are not the
    /// crate's count as `from`'s own.
    fn definer(&self, from: &[String], path: &[String]) -> Segments {
        let [first, rest @ ..] = path else { return from.into() };
        let child = [from, std::slice::from_ref(first)].concat();
        let import = self.0[from].imports.get(first);
        match (first.as_str(), import) {
            ("crate", _) if !rest.is_empty() => self.definer(&[], rest),
            ("super", _) => self.definer(&from[..from.len().saturating_sub(1)], rest),
            ("self", _) => self.definer(from, rest),
            _ if !rest.is_empty() && self.0.contains_key(&child) => self.definer(&child, rest),
            // `use anyhow::anyhow` does not stand for itself.
            (_, Some(target)) if target[0] != *first => {
                self.definer(from, &[target, rest].concat())
            }
            _ if self.0.contains_key(&child) && import.is_some() => child,
            _ => from.into(),
        }
    }

    /// Each circle, as the dependences between files that make it.
    fn circles(source: &dyn Fn(&Segments) -> Option<String>) -> Vec<Vec<String>> {
        let mut modules = Self(BTreeMap::new());
        modules.load(Vec::new(), source);
        let mut graph = Graph::new();
        let nodes: BTreeMap<_, _> =
            modules.0.keys().map(|path| (&path[..], graph.add_node(()))).collect();
        for (from, module) in &modules.0 {
            for to in module.used.iter().map(|path| modules.definer(from, path)) {
                // The two sibling modules that hold them, unless one holds the other.
                if let Some(depth) = from.iter().zip(&to).position(|(a, b)| a != b) {
                    let arrow = format!("{} → {}", from.join("::"), to.join("::"));
                    graph.add_edge(nodes[&from[..=depth]], nodes[&to[..=depth]], arrow);
                }
            }
        }
        let arrows = |circle: Vec<_>| {
            let inside = graph
                .raw_edges()
                .iter()
                .filter(|edge| circle.contains(&edge.source()) && circle.contains(&edge.target()));
            Vec::from_iter(inside.map(|edge| edge.weight.clone()).collect::<BTreeSet<_>>())
        };
        tarjan_scc(&graph).into_iter().filter(|circle| circle.len() > 1).map(arrows).collect()
    }
}

#[test]
fn a_circle_shows_through_re_exports_but_tests_make_none() {
    let circles = |b: &str| {
        Crate::circles(&|path| match path.first().map(String::as_str) {
            None => Some("mod a; mod b; pub use a::A; pub use b::{B as Bee};".into()),
            Some("a") => Some("use crate::Bee; pub struct A(Bee);".into()),
            _ => Some(b.into()),
        })
    };
    let circle = [["a → b", "b → a"]];
    assert_eq!(circles("pub struct B(Box<super::A>);"), circle);
    assert_eq!(circles("use crate::{a::{self}}; pub struct B(Box<a::A>);"), circle);
    assert!(circles("pub struct B; #[cfg(test)] mod tests { type T = crate::A; }").is_empty());
}

#[test]
fn no_crate_has_an_import_circle() {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    let crates = xtask.with_file_name("crates").read_dir().unwrap();
    let mut report = String::new();
    for folder in crates.map(|entry| entry.unwrap().path()).chain([xtask.into()]) {
        let source = |path: &Segments| {
            let base = folder.join("src").join(path.iter().collect::<PathBuf>());
            let files = match path.is_empty() {
                true => [base.join("lib.rs"), base.join("main.rs")],
                false => [base.with_extension("rs"), base.join("mod.rs")],
            };
            files.iter().find_map(|file| std::fs::read_to_string(file).ok())
        };
        for circle in Crate::circles(&source) {
            report += &format!("{}:\n  {}\n", folder.display(), circle.join("\n  "));
        }
    }
    assert!(report.is_empty(), "{report}");
}
