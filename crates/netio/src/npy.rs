//! NumPy's `.npy`: a header that is a Python dict, then the array's bytes.

use crate::error::{Fault, Parsed, quoted};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";

#[derive(Debug, Clone)]
pub(crate) struct Header {
    /// The type's letter, such as `f` for floats or `U` for text.
    pub kind: u8,
    /// The bytes of one value.
    pub item_bytes: usize,
    pub big_endian: bool,
    /// The first index changes fastest, rather than the last.
    pub fortran_order: bool,
    pub shape: Vec<usize>,
    /// Where the values start.
    pub offset: usize,
}

impl Header {
    /// Parses the start of a file.
    pub fn parse(bytes: &[u8]) -> Parsed<Self> {
        let damaged = || Fault::new("the NumPy array's header is truncated or damaged");
        let (start, length) = match *bytes.strip_prefix(MAGIC).ok_or_else(damaged)? {
            [1, _, a, b, ..] => (10, usize::from(u16::from_le_bytes([a, b]))),
            [2 | 3, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
            _ => return Err(damaged()),
        };
        let text = bytes.get(start..start + length).and_then(|text| str::from_utf8(text).ok());
        let value = |key: &str| {
            let (_, rest) = text?.split_once(key)?;
            Some(rest.trim_start_matches(['\'', '"', ':', ' ']))
        };
        let descr =
            value("descr").and_then(|rest| rest.split(['\'', '"']).next()).ok_or_else(damaged)?;
        let (order, kind, size) = match descr.as_bytes() {
            [_, b'O', ..] => {
                return Err(Fault::new(
                    "the array holds pickled objects, which are not read; save arrays of numbers",
                ));
            }
            &[order @ (b'<' | b'>' | b'|' | b'='), kind, ..] if kind.is_ascii() => {
                (order, kind, descr[2..].parse::<u32>().ok())
            }
            _ => (0, 0, None),
        };
        let size = size.ok_or_else(|| {
            Fault::new(format!("arrays of the type {} are not read", quoted(descr)))
        })?;
        let shape = value("shape").and_then(|rest| rest.strip_prefix('(')?.split(')').next());
        let lengths =
            shape.ok_or_else(damaged)?.split([',', ' ', 'L']).filter(|word| !word.is_empty());
        let header = Self {
            kind,
            item_bytes: size as usize * if kind == b'U' { 4 } else { 1 },
            big_endian: order == b'>',
            fortran_order: value("fortran_order").ok_or_else(damaged)?.starts_with("True"),
            shape: lengths.map(str::parse).collect::<Result<_, _>>().map_err(|_| damaged())?,
            offset: start + length,
        };
        let bytes = header
            .shape
            .iter()
            .try_fold(header.item_bytes.max(1), |all, &n| all.checked_mul(n.max(1)));
        bytes.filter(|&bytes| bytes < 1 << 56).map(|_| header).ok_or_else(damaged)
    }

    /// The number of values.
    pub fn count(&self) -> usize {
        self.shape.iter().product()
    }

    /// Refuses a file of `size` bytes that does not hold just this array.
    pub fn check_size(&self, size: usize) -> Parsed<()> {
        let needed = self.offset + self.count() * self.item_bytes;
        match size.cmp(&needed) {
            std::cmp::Ordering::Equal => Ok(()),
            std::cmp::Ordering::Less => Err(Fault::new(format!(
                "the array is truncated: it needs {needed} bytes, {size} found"
            ))),
            std::cmp::Ordering::Greater => {
                Err(Fault::new("the file goes on after its array; save several with numpy.savez"))
            }
        }
    }

    /// Appends to `values` the numbers in `data`, from the value `first` on in steps of `step`.
    pub fn read_numbers(
        &self,
        data: &[u8],
        [first, step, count]: [usize; 3],
        values: &mut Vec<f64>,
    ) -> Parsed<()> {
        macro_rules! read {
            ($type:ty, $widen:expr) => {{
                let items = data.as_chunks().0.iter().skip(first).step_by(step.max(1)).take(count);
                match self.big_endian {
                    true => {
                        values.extend(items.map(|&item| <$type>::from_be_bytes(item)).map($widen))
                    }
                    false => {
                        values.extend(items.map(|&item| <$type>::from_le_bytes(item)).map($widen))
                    }
                }
            }};
        }
        match (self.kind, self.item_bytes) {
            (b'f', 8) => read!(f64, f64::from),
            (b'f', 4) => read!(f32, f64::from),
            (b'f', 2) => read!(u16, half_float),
            (b'i', 8) => read!(i64, |value| value as f64),
            (b'i', 4) => read!(i32, f64::from),
            (b'i', 2) => read!(i16, f64::from),
            (b'i', 1) => read!(i8, f64::from),
            (b'u', 8) => read!(u64, |value| value as f64),
            (b'u', 4) => read!(u32, f64::from),
            (b'u', 2) => read!(u16, f64::from),
            (b'u' | b'b', 1) => read!(u8, f64::from),
            _ => return Err(Fault::new("the array does not hold real numbers of up to 64 bits")),
        }
        Ok(())
    }
}

/// IEEE binary16: a sign, five bits of exponent and ten of fraction.
fn half_float(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023));
    let magnitude = match exponent {
        0 => fraction * 2f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2f64.powi(exponent - 25),
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}
