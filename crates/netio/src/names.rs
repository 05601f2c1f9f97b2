//! Node names, and the table that numbers them while a file is read.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::OnceLock;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use prefetch_index::prefetch_index;

use crate::error::{Fault, Parsed, quoted};
use crate::text::{is_whole_spelling, loosely, spelled_whole, whole_number};

/// The name that each node has in its file.
#[derive(Debug, Clone)]
pub struct NodeNames(Repr);

#[derive(Debug, Clone)]
enum Repr {
    Numbered { first: usize, len: usize },
    Listed { list: NameList, sorted: OnceLock<Vec<u32>> },
}

impl NodeNames {
    /// The names `first`, `first + 1` and so on.
    pub fn numbered(first: usize, len: usize) -> Self {
        Self(Repr::Numbered { first, len })
    }

    /// The first name, if they are known to count up from it.
    pub(crate) fn first_number(&self) -> Option<usize> {
        match self.0 {
            Repr::Numbered { first, .. } => Some(first),
            Repr::Listed { .. } => None,
        }
    }

    /// The number of nodes.
    pub fn len(&self) -> usize {
        match &self.0 {
            Repr::Numbered { len, .. } => *len,
            Repr::Listed { list, .. } => list.ends.len(),
        }
    }

    /// Whether there are no nodes.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The name of `node`. Panics, as a slice does, if there is no such node.
    pub fn get(&self, node: usize) -> Cow<'_, str> {
        assert!(node < self.len(), "node {node} of {}", self.len());
        match &self.0 {
            Repr::Numbered { first, .. } => (first + node).to_string().into(),
            Repr::Listed { list, .. } => list.get(node as u32).into(),
        }
    }

    /// Every name, in node order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Cow<'_, str>> {
        (0..self.len()).map(|node| self.get(node))
    }

    /// The node called `name`.
    pub fn find(&self, name: &str) -> Option<usize> {
        match &self.0 {
            Repr::Numbered { first, len } => {
                plain_number(name)?.checked_sub(*first).filter(|node| node < len)
            }
            Repr::Listed { list, sorted } => {
                let sorted = sorted.get_or_init(|| {
                    let mut nodes: Vec<u32> = (0..self.len() as u32).collect();
                    nodes.sort_by_key(|&node| list.get(node));
                    nodes
                });
                let place = sorted.binary_search_by_key(&name, |&node| list.get(node)).ok()?;
                Some(sorted[place] as usize)
            }
        }
    }
}

impl<S: AsRef<str>> FromIterator<S> for NodeNames {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        let mut list = NameList::default();
        for name in names {
            list.push(name.as_ref());
        }
        list.into_names()
    }
}

/// Names end to end in one allocation.
#[derive(Debug, Clone, Default)]
pub(crate) struct NameList {
    text: String,
    ends: Vec<usize>,
}

impl NameList {
    #[inline]
    pub fn get(&self, node: u32) -> &str {
        let node = node as usize;
        &self.text[node.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[node]]
    }

    #[inline]
    pub fn push(&mut self, name: &str) -> u32 {
        self.text.push_str(name);
        self.ends.push(self.text.len());
        self.ends.len() as u32 - 1
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
    }

    fn into_names(self) -> NodeNames {
        NodeNames(Repr::Listed { list: self, sorted: OnceLock::new() })
    }
}

/// A whole number in its shortest spelling: `007` and `7` are different names.
#[inline]
fn plain_number(name: &str) -> Option<usize> {
    whole_number(name).filter(|_| name.len() == 1 || !name.starts_with('0'))
}

/// A hashed name. It carries what a comparison needs, to spare cache misses in large files.
struct Slot {
    key: Key,
    node: u32,
}

/// A name's length, first three bytes and last eight, which is all of a short name.
#[derive(Clone, Copy, PartialEq)]
struct Key([u32; 3]);

const WHOLE_IN_KEY: usize = 11;

impl Key {
    #[inline]
    fn of(name: &str) -> Self {
        let bytes = name.as_bytes();
        let length = bytes.len().min(255) as u32;
        let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk()) else {
            return Self([
                length,
                0,
                bytes.iter().fold(0, |word, &byte| word << 8 | u32::from(byte)),
            ]);
        };
        let middle = bytes[bytes.len().saturating_sub(8)..].first_chunk().unwrap_or(&first);
        let [first, middle, last] = [first, *middle, last].map(u32::from_le_bytes);
        Self([first << 8 | length, middle, last])
    }
}

/// Numbers names in the order of their first appearance.
pub(crate) struct Interner {
    list: NameList,
    /// Node + 1 for the names that are numbers below `small`; 0 where there is none.
    by_number: Vec<u32>,
    small: usize,
    by_hash: HashTable<Slot>,
    hasher: RandomState,
}

impl Interner {
    /// The size of the text bounds the table of numbers, so that a huge id costs nothing.
    pub fn for_text(text: &str) -> Self {
        Self {
            list: NameList::default(),
            by_number: Vec::new(),
            small: text.len() / 2 + 64,
            by_hash: HashTable::new(),
            hasher: RandomState::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.list.ends.len()
    }

    pub fn name(&self, node: u32) -> &str {
        self.list.get(node)
    }

    #[inline(always)]
    pub fn find(&self, name: &str) -> Option<u32> {
        match self.small_number(name) {
            Some(number) => self.by_number.get(number)?.checked_sub(1),
            None => self.find_hashed(name),
        }
    }

    fn find_hashed(&self, name: &str) -> Option<u32> {
        let key = Key::of(name);
        let is_it = |slot: &Slot| {
            slot.key == key && (name.len() <= WHOLE_IN_KEY || self.list.get(slot.node) == name)
        };
        self.by_hash.find(self.hasher.hash_one(name), is_it).map(|slot| slot.node)
    }

    /// The number of names that are not small numbers.
    #[inline]
    pub fn hashed(&self) -> usize {
        self.by_hash.len()
    }

    /// Brings into the cache what looking up `names` will read. Each loop is short, so that the
    /// processor has many of its reads under way at once.
    pub fn fetch<'a>(&self, names: impl Iterator<Item = &'a str>) {
        let probe = |name: &str| (self.hasher.hash_one(name), Key::of(name), name.len());
        let probes: Vec<_> = names.map(probe).collect();
        let long_match = |&(hash, key, length): &(u64, Key, usize)| {
            let slot = self.by_hash.find(hash, |slot| slot.key == key)?;
            (length > WHOLE_IN_KEY).then_some(slot.node as usize)
        };
        let nodes: Vec<_> = probes.iter().filter_map(long_match).collect();
        for node in nodes {
            prefetch_index(&self.list.text, self.list.ends[node] - 1);
            prefetch_index(&self.list.text, self.list.ends[node.saturating_sub(1)]);
        }
    }

    /// The node called `name`, added if it is new.
    #[inline(always)]
    pub fn node(&mut self, name: &str) -> u32 {
        self.find(name).unwrap_or_else(|| self.add(name))
    }

    fn add(&mut self, name: &str) -> u32 {
        let node = self.list.push(name);
        if let Some(number) = self.small_number(name) {
            if number >= self.by_number.len() {
                self.by_number.resize(number + 1, 0);
            }
            self.by_number[number] = node + 1;
        } else {
            let slot = Slot { key: Key::of(name), node };
            let rehash = |slot: &Slot| self.hasher.hash_one(self.list.get(slot.node));
            self.by_hash.insert_unique(self.hasher.hash_one(name), slot, rehash);
        }
        node
    }

    #[inline]
    fn small_number(&self, name: &str) -> Option<usize> {
        // No file within the limit makes a longer number small.
        if name.len() > 10 {
            None
        } else {
            plain_number(name).filter(|&number| number < self.small)
        }
    }

    /// How many names look like slips for earlier ones.
    pub fn near_repeats(&self) -> usize {
        let words = (0..self.len() as u32).map(|node| self.name(node));
        let words = words.filter(|name| !name.bytes().all(|byte| byte.is_ascii_digit()));
        let is_loose = |name: &str| {
            !name.ends_with('.')
                && name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase())
        };
        // Names that are all in their loose form differ in it too.
        if words.clone().all(is_loose) {
            return 0;
        }
        let mut hashes: Vec<u64> = words.map(|name| self.hasher.hash_one(loosely(name))).collect();
        hashes.sort_unstable();
        hashes.windows(2).filter(|pair| pair[0] == pair[1]).count()
    }

    /// The names, and the node that each is. Names that are all small numbers are put in ascending
    /// order, so that ids from 0 stay the nodes that they were.
    pub fn in_order(self) -> (NodeNames, Vec<u32>) {
        if !self.by_hash.is_empty() {
            let order = (0..self.len() as u32).collect();
            return (self.list.into_names(), order);
        }
        let order: Vec<u32> =
            self.by_number.iter().filter_map(|node| node.checked_sub(1)).collect();
        let first = self.by_number.iter().position(|&entry| entry != 0).unwrap_or(0);
        let names = match self.by_number.len() - first == self.len() {
            true => NodeNames::numbered(first, self.len()),
            false => order.iter().map(|&node| self.list.get(node)).collect(),
        };
        (names, order)
    }

    /// The names [`in_order`](Self::in_order), and each node's new number if any changes. One
    /// number in two spellings, such as `2` and `2.0`, is one node.
    pub fn finish_merging(self) -> Parsed<(NodeNames, Option<Vec<u32>>)> {
        let (merged, names) = match self.respelled()? {
            Some((merged, names)) => (Some(merged), names),
            None => (None, self),
        };
        let (names, order) = names.in_order();
        if order.is_sorted() {
            return Ok((names, merged));
        }
        let mut new = vec![0; order.len()];
        (0..).zip(order).for_each(|(place, node)| new[node as usize] = place);
        let merged = merged.map(|merged| merged.iter().map(|&node| new[node as usize]).collect());
        Ok((names, merged.or(Some(new))))
    }

    /// Each node's place among the names with whole numbers spelled plainly, if that merges any.
    fn respelled(&self) -> Parsed<Option<(Vec<u32>, Self)>> {
        let names = (0..self.len() as u32).map(|node| self.name(node));
        let is_odd = |name: &&str| is_whole_spelling(name) && name.contains(['.', ',', '+']);
        // Chinese and Japanese keyboards type digits of full width.
        let is_wide = |name: &&str| {
            name.starts_with(|c| ('０'..='９').contains(&c))
                && spelled_whole(&loosely(name)).is_some()
        };
        if self.by_hash.is_empty() || !names.clone().any(|name| is_odd(&name) || is_wide(&name)) {
            return Ok(None);
        }
        if let Some(name) = names.clone().filter(is_odd).find(|name| spelled_whole(name).is_none())
        {
            return Err(Fault::new(format!(
                "the node {} is a rounded number, so different nodes may have become one; save \
                 the ids as text",
                quoted(name)
            )));
        }
        let mut plain = Self { small: self.small, ..Self::for_text("") };
        let node = |name| {
            let narrow = is_wide(&name).then(|| loosely(name));
            match narrow.as_deref().or(Some(name).filter(is_odd)).and_then(spelled_whole) {
                Some(number) => plain.node(itoa::Buffer::new().format(number)),
                None => plain.node(name),
            }
        };
        let merged = names.clone().map(node).collect();
        let matters = plain.len() < self.len() || names.clone().any(|name| is_wide(&name));
        Ok(matters.then_some((merged, plain)))
    }
}

/// Other names that a file gives its nodes.
#[derive(Default)]
pub(crate) struct Aliases {
    list: NameList,
    /// Where each node's is in the list.
    places: Vec<Option<u32>>,
}

impl Aliases {
    pub fn give(&mut self, node: u32, name: &str) {
        if self.places.len() <= node as usize {
            self.places.resize(node as usize + 1, None);
        }
        self.places[node as usize] = Some(self.list.push(name));
    }

    /// Those of `nodes`, if each has a different one.
    pub fn of(&self, nodes: &[u32]) -> Option<NodeNames> {
        let name = |&node: &u32| Some(self.list.get((*self.places.get(node as usize)?)?));
        let names: Vec<&str> = nodes.iter().map(name).collect::<Option<_>>()?;
        let distinct: foldhash::HashSet<&str> = names.iter().copied().collect();
        (distinct.len() == names.len()).then(|| names.into_iter().collect())
    }
}
