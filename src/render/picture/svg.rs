//! A scene as an SVG.

use std::io::{self, Write};

use super::scene::{GLYPH, Item, PAPER, Scene, colour};
use super::{Colour, Picture, Spend};
use crate::table::Outcome;

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub(super) fn write(
    scene: &Scene,
    picture: Option<&Picture<'_>>,
    output: &mut dyn Write,
    spend: Spend<'_>,
) -> io::Result<()> {
    let [width, height] = scene.size;
    writeln!(
        output,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace" font-size="11.5" shape-rendering="crispEdges">"#
    )?;
    writeln!(
        output,
        r#"<rect width="{width}" height="{height}" fill="{}"/>"#,
        hex(PAPER)
    )?;
    for ([x, y], item) in &scene.items {
        match item {
            Item::Text(text) if text.is_empty() => {}
            Item::Text(text) => {
                let text = text
                    .replace('&', "&amp;")
                    .replace('<', "&lt;")
                    .replace('>', "&gt;");
                writeln!(
                    output,
                    r#"<text x="{x}" y="{}">{text}</text>"#,
                    y + GLYPH[1] * 3 / 4
                )?;
            }
            Item::Box {
                size: [width, height],
                colour,
            } => {
                writeln!(
                    output,
                    r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{}"/>"#,
                    hex(*colour)
                )?;
            }
            Item::Panel(panel) => {
                let Some(picture) = picture else { continue };
                writeln!(
                    output,
                    r#"<g transform="translate({x} {y}) scale({})">"#,
                    scene.scale
                )?;
                // One path for each colour, with a rectangle for each run of cells.
                for kind in Outcome::ALL.map(Some).into_iter().chain([None]) {
                    let mut path = String::new();
                    for row in 0..picture.rows {
                        spend(picture.columns)?;
                        let cells: Vec<usize> = (0..picture.columns)
                            .filter(|&column| picture.cell(*panel, column, row) == kind)
                            .collect();
                        path.extend(
                            cells
                                .chunk_by(|a, b| a + 1 == *b)
                                .map(|run| format!("M{} {row}h{1}v1h-{1}z", run[0], run.len())),
                        );
                    }
                    if !path.is_empty() {
                        writeln!(output, r#"<path fill="{}" d="{path}"/>"#, hex(colour(kind)))?;
                    }
                }
                writeln!(output, "</g>")?;
            }
        }
    }
    writeln!(output, "</svg>")
}
