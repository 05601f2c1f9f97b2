//! The grammar of OpenSMILES, read in one pass without recursion.
//!
//! Beyond it, this takes what toolkits write: ring bonds after a branch, ring numbers such as
//! `%(123)`, and the dative bonds `->` and `<-`.

mod atom;
mod cursor;

use crate::draft::Draft;
use crate::element::Element;
use crate::error::{Cause, MAX_ATOMS, MAX_BONDS, SmilesError};
use crate::parts::{Bond, BondOrder};
use crate::structure::Structure;
use cursor::Cursor;

/// What is written between two atoms.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Symbol {
    /// Nothing, `/` or `\`: aromatic between aromatic atoms, and otherwise single.
    Implied,
    Order(BondOrder),
    /// `<-`
    DativeBack,
}

impl Symbol {
    /// The same bond, read from its other end.
    fn reversed(self) -> Self {
        match self {
            Self::Order(BondOrder::Dative) => Self::DativeBack,
            Self::DativeBack => Self::Order(BondOrder::Dative),
            other => other,
        }
    }
}

/// The first end of a ring bond.
#[derive(Debug, Clone, Copy)]
struct OpenRing {
    atom: u32,
    symbol: Symbol,
    at: usize,
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    draft: Draft,
    /// Where each atom begins in the text.
    starts: Vec<usize>,
    /// For each open branch, the atom that it leaves and the place of its `(`.
    branches: Vec<(u32, usize)>,
    /// Indexed by ring number.
    rings: Vec<Option<OpenRing>>,
}

pub(crate) fn parse(smiles: &str) -> Result<Structure, SmilesError> {
    let room = smiles.len().min(MAX_ATOMS);
    let mut parser = Parser {
        cursor: Cursor::new(smiles),
        draft: Draft {
            atoms: Vec::with_capacity(room),
            spellings: Vec::with_capacity(room),
            bonds: Vec::with_capacity(room),
        },
        starts: Vec::with_capacity(room),
        branches: Vec::new(),
        rings: vec![None; 10],
    };
    parser.read_all()?;
    let Parser { cursor, draft, starts, .. } = parser;
    draft.resolve().map_err(|error| cursor.error(starts[error.atom], error.cause))
}

impl Parser<'_> {
    fn read_all(&mut self) -> Result<(), SmilesError> {
        if self.cursor.peek().is_none() {
            return Err(SmilesError { column: 1, cause: Cause::Empty });
        }
        let mut current = self.read_atom()?;
        while let Some(next) = self.cursor.peek() {
            match next {
                b')' => match self.branches.pop() {
                    Some((atom, _)) => (current, self.cursor.at) = (atom, self.cursor.at + 1),
                    None => return Err(self.cursor.error(self.cursor.at, Cause::UnopenedBranch)),
                },
                b' ' | b'\t' if is_extension(self.cursor.rest()) => break,
                _ => current = self.read_step(current)?,
            }
        }
        if let Some(&(_, at)) = self.branches.last() {
            return Err(self.cursor.error(at, Cause::UnclosedBranch));
        }
        let open = (0..).zip(&self.rings).filter_map(|(number, &ring)| Some((ring?.at, number)));
        match open.min() {
            Some((at, number)) => Err(self.cursor.error(at, Cause::UnclosedRing(number))),
            None => Ok(()),
        }
    }

    /// Reads `(`? (bond | `.`)? atom, or bond? ring number. Returns the atom to go on from.
    fn read_step(&mut self, current: u32) -> Result<u32, SmilesError> {
        let start = self.cursor.at;
        let branches = self.cursor.eat(b'(');
        if branches {
            self.branches.push((current, start));
        }
        let symbol = (!self.cursor.eat(b'.')).then(|| self.read_symbol());
        match (self.cursor.peek(), symbol) {
            (Some(b'0'..=b'9' | b'%'), Some(symbol)) if !branches => {
                self.read_ring_bond(current, symbol)?;
                Ok(current)
            }
            (None | Some(b'0'..=b'9' | b'%' | b'(' | b')' | b'.'), _) => {
                let last = self.cursor.at - 1;
                Err(self.cursor.error(last, Cause::MissingAtom(self.cursor.char_at(last))))
            }
            _ => {
                let atom = self.read_atom()?;
                symbol.map_or(Ok(()), |symbol| self.bond(current, atom, symbol, start))?;
                Ok(atom)
            }
        }
    }

    fn read_atom(&mut self) -> Result<u32, SmilesError> {
        let index = self.starts.len();
        if index == MAX_ATOMS {
            return Err(self.cursor.error(self.cursor.at, Cause::TooManyAtoms));
        }
        self.starts.push(self.cursor.at);
        let (atom, spelling) = atom::read_atom(&mut self.cursor)?;
        self.draft.atoms.push(atom);
        self.draft.spellings.push(spelling);
        Ok(index as u32)
    }

    fn read_symbol(&mut self) -> Symbol {
        let (symbol, length) = match self.cursor.rest() {
            [b'-', b'>', ..] => (Symbol::Order(BondOrder::Dative), 2),
            [b'<', b'-', ..] => (Symbol::DativeBack, 2),
            [b'-', ..] => (Symbol::Order(BondOrder::Single), 1),
            [b'=', ..] => (Symbol::Order(BondOrder::Double), 1),
            [b'#', ..] => (Symbol::Order(BondOrder::Triple), 1),
            [b'$', ..] => (Symbol::Order(BondOrder::Quadruple), 1),
            [b':', ..] => (Symbol::Order(BondOrder::Aromatic), 1),
            [b'/' | b'\\', ..] => (Symbol::Implied, 1),
            _ => (Symbol::Implied, 0),
        };
        self.cursor.at += length;
        symbol
    }

    fn read_ring_bond(&mut self, atom: u32, symbol: Symbol) -> Result<(), SmilesError> {
        let at = self.cursor.at;
        let number = self.read_ring_number();
        let number = number.ok_or_else(|| self.cursor.error(at, Cause::RingNumber))?;
        self.rings.resize(self.rings.len().max(number as usize + 1), None);
        let Some(open) = self.rings[number as usize].take() else {
            self.rings[number as usize] = Some(OpenRing { atom, symbol, at });
            return Ok(());
        };
        match (open.symbol, symbol.reversed()) {
            (Symbol::Implied, symbol) | (symbol, Symbol::Implied) => {
                self.bond(open.atom, atom, symbol, at)
            }
            (first, second) if first == second => self.bond(open.atom, atom, first, at),
            _ => Err(self.cursor.error(at, Cause::RingBondConflict(number))),
        }
    }

    fn read_ring_number(&mut self) -> Option<u32> {
        let cursor = &mut self.cursor;
        let start = cursor.at;
        if !cursor.eat(b'%') {
            cursor.number(1)
        } else if cursor.eat(b'(') {
            cursor.number(3).filter(|_| cursor.eat(b')'))
        } else {
            cursor.number(2).filter(|_| cursor.at == start + 3)
        }
    }

    fn bond(&mut self, from: u32, to: u32, symbol: Symbol, at: usize) -> Result<(), SmilesError> {
        let Draft { atoms, spellings, bonds } = &mut self.draft;
        if bonds.len() == MAX_BONDS {
            return Err(self.cursor.error(at, Cause::TooManyBonds));
        }
        let lower_case = |atom: u32| spellings[atom as usize].lower_case;
        let fits =
            |atom: u32| lower_case(atom) || atoms[atom as usize].element == Element::WILDCARD;
        let (atoms, order) = match symbol {
            Symbol::Implied if lower_case(from) && fits(to) || lower_case(to) && fits(from) => {
                ([from, to], BondOrder::Aromatic)
            }
            Symbol::Implied => ([from, to], BondOrder::Single),
            Symbol::Order(order) => ([from, to], order),
            Symbol::DativeBack => ([to, from], BondOrder::Dative),
        };
        bonds.push(Bond { atoms, order });
        Ok(())
    }
}

/// Whether the rest of the text is a CXSMILES extension, which holds coordinates, names of atoms
/// and stereochemistry. Other text after a space is refused, as it may be the rest of the molecule.
fn is_extension(rest: &[u8]) -> bool {
    matches!(rest.trim_ascii_start(), [b'|', .., b'|'])
}
