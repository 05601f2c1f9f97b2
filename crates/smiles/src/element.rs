//! The periodic table, as far as SMILES needs it.

const SYMBOLS: [&str; 119] = [
    "*", "H", "He", "Li", "Be", "B", "C", "N", "O", "F", "Ne", "Na", "Mg", "Al", "Si", "P", "S",
    "Cl", "Ar", "K", "Ca", "Sc", "Ti", "V", "Cr", "Mn", "Fe", "Co", "Ni", "Cu", "Zn", "Ga", "Ge",
    "As", "Se", "Br", "Kr", "Rb", "Sr", "Y", "Zr", "Nb", "Mo", "Tc", "Ru", "Rh", "Pd", "Ag", "Cd",
    "In", "Sn", "Sb", "Te", "I", "Xe", "Cs", "Ba", "La", "Ce", "Pr", "Nd", "Pm", "Sm", "Eu", "Gd",
    "Tb", "Dy", "Ho", "Er", "Tm", "Yb", "Lu", "Hf", "Ta", "W", "Re", "Os", "Ir", "Pt", "Au", "Hg",
    "Tl", "Pb", "Bi", "Po", "At", "Rn", "Fr", "Ra", "Ac", "Th", "Pa", "U", "Np", "Pu", "Am", "Cm",
    "Bk", "Cf", "Es", "Fm", "Md", "No", "Lr", "Rf", "Db", "Sg", "Bh", "Hs", "Mt", "Ds", "Rg", "Cn",
    "Nh", "Fl", "Mc", "Lv", "Ts", "Og",
];

/// A chemical element, or the wildcard `*`, whose atomic number is 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Element(u8);

impl Element {
    pub(crate) const WILDCARD: Self = Self(0);
    pub(crate) const H: Self = Self(1);
    pub(crate) const B: Self = Self(5);
    pub(crate) const C: Self = Self(6);
    pub(crate) const N: Self = Self(7);
    pub(crate) const O: Self = Self(8);
    pub(crate) const F: Self = Self(9);
    pub(crate) const P: Self = Self(15);
    pub(crate) const S: Self = Self(16);
    pub(crate) const CL: Self = Self(17);
    pub(crate) const BR: Self = Self(35);
    pub(crate) const I: Self = Self(53);

    /// The element with this atomic number, up to 118.
    pub fn from_number(number: u8) -> Option<Self> {
        (usize::from(number) < SYMBOLS.len()).then_some(Self(number))
    }

    /// The element with this symbol, such as `Cl`.
    pub fn from_symbol(symbol: &str) -> Option<Self> {
        Self::from_bytes(symbol.as_bytes())
    }

    pub(crate) fn from_bytes(symbol: &[u8]) -> Option<Self> {
        SYMBOLS.iter().position(|known| known.as_bytes() == symbol).map(|at| Self(at as u8))
    }

    /// The atomic number.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The symbol, such as `Cl`.
    pub fn symbol(self) -> &'static str {
        SYMBOLS[usize::from(self.0)]
    }

    /// The electrons in the outer shell, for the non-metals and metalloids of groups 13 to 17.
    pub(crate) fn outer_electrons(self) -> Option<i32> {
        match self.0 {
            5 => Some(3),
            6 | 14 | 32 => Some(4),
            7 | 15 | 33 | 51 => Some(5),
            8 | 16 | 34 | 52 => Some(6),
            9 | 17 | 35 | 53 => Some(7),
            _ => None,
        }
    }

    /// How far `valence`, a sum of bond orders, lies below the next normal one; 0 above them all.
    /// An ion has the valences of the element with as many electrons: N⁺ those of carbon.
    pub(crate) fn free_valence(self, charge: i8, valence: u32) -> u32 {
        let normal: &[u32] = match self.outer_electrons().map(|outer| outer - i32::from(charge)) {
            Some(3) => &[3],
            Some(4) => &[4],
            Some(5) if self == Self::N || self > Self::F => &[3, 5],
            Some(5) => &[3],
            Some(6) if self > Self::F => &[2, 4, 6],
            Some(6) => &[2],
            // OpenSMILES knows only 1, but RDKit, which writes most SMILES, has these.
            Some(7) if self == Self::I => &[1, 3, 5],
            Some(7) => &[1],
            _ => &[],
        };
        normal.iter().find_map(|normal| normal.checked_sub(valence)).unwrap_or(0)
    }
}
