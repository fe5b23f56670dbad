//! Where everything goes in an image, in pixels.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster_width};

use super::{COLOURS, Cell, Colour, Picture};

/// The box of one character.
pub(super) const GLYPH: [usize; 2] = [
    get_raster_width(FontWeight::Regular, RasterHeight::Size16),
    16,
];
pub(super) const PAPER: Colour = [0xFF; 3];
pub(super) const INK: Colour = [0x60; 3];
pub(super) const MARGIN: usize = 14;

pub(super) enum Item {
    Text(String),
    Box { size: [usize; 2], colour: Colour },
    Panel(usize),
}

pub(super) struct Scene {
    pub size: [usize; 2],
    /// The side of a cell.
    pub scale: usize,
    /// Each with its top left corner, in drawing order.
    pub items: Vec<([usize; 2], Item)>,
}

pub(super) fn colour(cell: Cell) -> Colour {
    cell.map_or(PAPER, |outcome| COLOURS[usize::from(outcome.0)])
}

pub(super) fn width(text: &str) -> usize {
    GLYPH[0] * unicode_width::UnicodeWidthStr::width(text).max(text.chars().count())
}

/// The least of 1, 2, 5, 10, 20 and so on that leaves `room` pixels between ticks.
pub(super) fn tick_step(scale: usize, room: usize) -> usize {
    (0..18)
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)))
        .find(|step| step * scale >= room)
        .unwrap_or(1)
}

impl Scene {
    pub fn of(picture: &Picture<'_>) -> Self {
        let side_by_side = if picture.game.piles.len() == 4 {
            picture.size
        } else {
            (picture.panels - 1).isqrt() + 1
        };
        let scale = (720 / (side_by_side * picture.columns).max(picture.rows)).clamp(1, 24);
        let mut scene = Self {
            size: [0, 0],
            scale,
            items: Vec::new(),
        };
        scene.panel(picture, picture.panels - 1, [0, 0]);
        let pitch = std::mem::take(&mut scene.size);
        scene.items.clear();
        for panel in 0..picture.panels {
            scene.panel(
                picture,
                panel,
                [
                    MARGIN + panel % side_by_side * pitch[0],
                    MARGIN + panel / side_by_side * pitch[1],
                ],
            );
        }
        for (cell, meaning) in picture.legend() {
            let top = scene.size[1] - MARGIN / 2;
            scene.add(
                [MARGIN, top],
                Item::Box {
                    size: [GLYPH[1]; 2],
                    colour: INK,
                },
            );
            scene.add(
                [MARGIN + 1, top + 1],
                Item::Box {
                    size: [GLYPH[1] - 2; 2],
                    colour: colour(cell),
                },
            );
            scene.add([MARGIN + GLYPH[1] + GLYPH[0], top], Item::Text(meaning));
        }
        scene
    }

    /// Adds an item, and grows the scene to hold it. A panel lies within its frame.
    pub fn add(&mut self, at: [usize; 2], item: Item) {
        let size = match &item {
            Item::Text(text) => [width(text), GLYPH[1]],
            Item::Box { size, .. } => *size,
            Item::Panel(_) => [0, 0],
        };
        self.size = [0, 1].map(|axis| self.size[axis].max(at[axis] + size[axis] + MARGIN));
        self.items.push((at, item));
    }

    fn panel(&mut self, picture: &Picture<'_>, panel: usize, corner: [usize; 2]) {
        let ([across, up], scale) = (picture.axes(), self.scale);
        let label_width = width(&(picture.size - 1).to_string());
        let [left, top] = [
            corner[0] + label_width.max(width(up)) + GLYPH[0],
            corner[1] + GLYPH[1] * 3 / 2,
        ];
        let [right, bottom] = [left + scale * picture.columns, top + scale * picture.rows];
        self.add(
            [left - GLYPH[0] - width(up), corner[1]],
            Item::Text(up.into()),
        );
        self.add(
            [left + GLYPH[0], corner[1]],
            Item::Text(picture.panel_title(panel)),
        );
        self.add(
            [left - 1, top - 1],
            Item::Box {
                size: [right - left + 2, bottom - top + 2],
                colour: INK,
            },
        );
        self.add([left, top], Item::Panel(panel));
        for step in (0..picture.rows).step_by(tick_step(scale, 2 * GLYPH[1])) {
            let row = if picture.is_wrapped() {
                step
            } else {
                picture.rows - 1 - step
            };
            let (label, middle) = (
                picture.row_label(row).to_string(),
                top + row * scale + scale / 2,
            );
            self.add(
                [left - 4, middle],
                Item::Box {
                    size: [3, 1],
                    colour: INK,
                },
            );
            self.add(
                [left - GLYPH[0] - width(&label), middle - GLYPH[1] / 2],
                Item::Text(label),
            );
        }
        for column in (0..picture.columns).step_by(tick_step(
            scale,
            width(&picture.columns.to_string()) + 3 * GLYPH[0],
        )) {
            let (label, middle) = (column.to_string(), left + column * scale + scale / 2);
            self.add(
                [middle, bottom + 1],
                Item::Box {
                    size: [1, 3],
                    colour: INK,
                },
            );
            self.add([middle - width(&label) / 2, bottom + 5], Item::Text(label));
        }
        self.add(
            [right + label_width / 2 + GLYPH[0], bottom + 5],
            Item::Text(across.into()),
        );
    }
}
