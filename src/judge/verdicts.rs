//! Writing winners' names, four to a copy.

use crate::base::wide::widen;

/// Room for four names with their line ends.
const GROUP: usize = 64;

pub(super) struct VerdictLines {
    /// The line for a loss of the starting player, and for a win.
    lines: [Vec<u8>; 2],
    /// The text and length of every four verdicts, if the names are short enough.
    groups: Option<[([u8; GROUP], usize); 16]>,
}

impl VerdictLines {
    pub fn new(starter: &str, other: &str) -> Self {
        let lines = [other, starter].map(|name| format!("{name}\n").into_bytes());
        let groups = lines.iter().all(|line| 4 * line.len() <= GROUP).then(|| {
            std::array::from_fn(|wins| {
                let text = [0, 1, 2, 3]
                    .map(|case| &lines[wins >> case & 1][..])
                    .concat();
                (
                    std::array::from_fn(|at| text.get(at).copied().unwrap_or(0)),
                    text.len(),
                )
            })
        });
        Self { lines, groups }
    }

    /// Appends a line for each of `wins`, which are 0 or 1.
    pub fn write(&self, mut wins: &[u8], output: &mut Vec<u8>) {
        if let Some(groups) = &self.groups {
            let fours: &[[u8; 4]];
            (fours, wins) = wins.as_chunks();
            // Held here, the length stays in a register.
            let mut lines = std::mem::take(output);
            *output = widen(
                #[inline(always)]
                move || {
                    for &four in fours {
                        // The product gathers the low bit of each byte.
                        let (text, length) = &groups
                            [(u32::from_le_bytes(four).wrapping_mul(0x1020_4080) >> 28) as usize];
                        let end = lines.len() + length;
                        lines.extend_from_slice(text);
                        lines.truncate(end);
                    }
                    lines
                },
            );
        }
        for &wins in wins {
            output.extend_from_slice(&self.lines[usize::from(wins)]);
        }
    }
}
