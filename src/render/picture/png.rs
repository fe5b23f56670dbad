//! A scene as a PNG with a palette.

use std::io::{self, Write};

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

use super::scene::{GLYPH, Item, Scene, colour};
use super::{Colour, Picture, Spend};

/// The palette starts with this many greys for text, from paper to black.
const GREYS: u8 = 16;

pub(super) fn write(
    scene: &Scene,
    picture: Option<&Picture<'_>>,
    output: &mut dyn Write,
    spend: Spend<'_>,
) -> io::Result<()> {
    let [width, height] = scene.size;
    let mut palette: Vec<Colour> = (0..GREYS).map(|level| [255 - 17 * level; 3]).collect();
    let mut pixels: Vec<u8> = vec![0; width * height];
    let mut fill = |[left, top]: [usize; 2], size: [usize; 2], colour: Colour| {
        let index = palette
            .iter()
            .rposition(|&known| known == colour)
            .unwrap_or_else(|| {
                palette.push(colour);
                palette.len() - 1
            });
        (top..top + size[1]).for_each(|y| pixels[y * width + left..][..size[0]].fill(index as u8));
    };
    for &([left, top], ref item) in &scene.items {
        match item {
            Item::Box { size, colour } => fill([left, top], *size, *colour),
            Item::Panel(panel) => {
                let Some(picture) = picture else { continue };
                for (column, row) in (0..picture.columns)
                    .flat_map(|column| (0..picture.rows).map(move |row| (column, row)))
                {
                    spend(1)?;
                    fill(
                        [left + column * scene.scale, top + row * scene.scale],
                        [scene.scale; 2],
                        colour(picture.cell(*panel, column, row)),
                    );
                }
            }
            Item::Text(text) => {
                let glyph = |character: char| {
                    get_raster(character, FontWeight::Regular, RasterHeight::Size16)
                };
                for (place, glyph) in text
                    .chars()
                    .filter_map(|character| glyph(character).or_else(|| glyph('?')))
                    .enumerate()
                {
                    for (y, line) in glyph.rows().enumerate() {
                        for (x, &ink) in line.iter().enumerate().filter(|(_, ink)| **ink > 0) {
                            fill(
                                [left + place * GLYPH[0] + x, top + y],
                                [1, 1],
                                [255 - 17 * ink.div_ceil(17); 3],
                            );
                        }
                    }
                }
            }
        }
    }
    let mut encoder = png::Encoder::new(output, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.concat());
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    for row in pixels.chunks(width) {
        spend(width)?;
        stream.write_all(row)?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}
