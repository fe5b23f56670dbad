//! The map in characters.

use anstyle::{Ansi256Color, Style};

use super::{Cell, Picture};

/// Panels stand side by side up to this many columns.
const WIDTH: usize = 100;
const GUTTER: &str = "   ";

/// N is a dot, since it fills most of an impartial game's map and the rest should stand out.
fn symbol(cell: Cell, coloured: bool) -> String {
    /// The nearest to the pictures' colours, by outcome code: the text, then the background.
    const PALETTE: [(u8, u8); 5] = [(231, 234), (231, 25), (16, 214), (16, 253), (16, 175)];
    let Some(outcome) = cell else {
        return "  ".into();
    };
    let (text, background) = PALETTE[usize::from(outcome.0)];
    let style = if coloured {
        Ansi256Color(text).on(Ansi256Color(background))
    } else {
        Style::new()
    };
    format!(
        "{style}{} {style:#}",
        if outcome.letter() == 'N' {
            '.'
        } else {
            outcome.letter()
        }
    )
}

impl Picture<'_> {
    pub fn text(&self, coloured: bool) -> String {
        let [across, up] = self.axes();
        let margin = self
            .row_label(if self.is_wrapped() { self.rows - 1 } else { 0 })
            .to_string()
            .len()
            .max(up.len());
        let mut ticks: String = (0..self.columns)
            .step_by(5)
            .map(|column| format!("{column:<10}"))
            .collect();
        ticks = format!("{:<1$} {across}", ticks.trim_end(), 2 * self.columns);
        let width = ticks.len().max(self.panel_title(self.panels - 1).len());
        let fit = (WIDTH / (margin + 3 + width + GUTTER.len())).max(1);
        let side_by_side = if self.game.piles.len() == 4 {
            fit.min(self.size)
        } else {
            fit
        };
        let mut lines: Vec<String> = Vec::new();
        for panels in (0..self.panels)
            .collect::<Vec<usize>>()
            .chunks(side_by_side)
        {
            let mut line = |label: &str, edge: &str, body: &dyn Fn(usize) -> String| {
                let parts: Vec<String> = panels
                    .iter()
                    .map(|&panel| format!("{label:>margin$}{edge}{}", body(panel)))
                    .collect();
                lines.push(parts.join(GUTTER).trim_end().into());
            };
            line(up, "   ", &|panel| {
                format!("{:<width$}", self.panel_title(panel))
            });
            for row in 0..self.rows {
                line(&self.row_label(row).to_string(), " | ", &|panel| {
                    let cells: String = (0..self.columns)
                        .map(|column| symbol(self.cell(panel, column, row), coloured))
                        .collect();
                    cells + &" ".repeat(width - 2 * self.columns)
                });
            }
            line("", " +-", &|_| {
                format!("{:<width$}", "-".repeat(2 * self.columns))
            });
            line("", "   ", &|_| format!("{ticks:<width$}"));
            lines.push(String::new());
        }
        lines.extend(
            self.legend()
                .into_iter()
                .map(|(cell, meaning)| format!("[ {}] {meaning}", symbol(cell, coloured))),
        );
        lines.join("\n") + "\n"
    }
}
