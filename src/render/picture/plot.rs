//! Grundy values as a plot or as CSV.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::scene::{GLYPH, INK, Item, MARGIN, Scene, tick_step, width};
use super::{COLOURS, MapFormat, png, svg};
use crate::render::{Style, Words};
use crate::report::grundy::GrundyValues;

/// The area that the dots' centres lie in.
const AREA: [usize; 2] = [900, 400];
/// The room between that and the axes.
const GAP: usize = 8;

pub fn write_values(
    report: &GrundyValues,
    format: MapFormat,
    output: &mut dyn Write,
) -> io::Result<()> {
    // The work is bounded by the area, whatever the count.
    let spend = |_| Ok(());
    match format {
        MapFormat::Text => output.write_all(report.words(&Style::PLAIN).as_bytes()),
        MapFormat::Png => png::write(&plot(report), None, output, &spend),
        MapFormat::Svg => svg::write(&plot(report), None, output, &spend),
        MapFormat::Csv => write_csv(report, output),
    }
}

fn write_csv(report: &GrundyValues, output: &mut dyn Write) -> io::Result<()> {
    let piles = &report.game.piles;
    let mut heading = String::from("grundy");
    while piles.contains(&heading) {
        heading.push('_');
    }
    writeln!(output, "{},{heading}", piles.join(","))?;
    report.each(|piles, value| {
        piles
            .iter()
            .try_for_each(|pile| write!(output, "{pile},"))?;
        writeln!(output, "{value}")
    })
}

/// A dot for each value against its pile; with several piles, against the first.
fn plot(report: &GrundyValues) -> Scene {
    let piles = &report.game.piles;
    let ends = [
        report.side - 1,
        report
            .values
            .iter()
            .flatten()
            .max()
            .map_or(0, |&most| most as usize),
    ]
    .map(|end| end.max(1));
    let offset =
        |axis: usize, value: usize| (value as u64 * AREA[axis] as u64 / ends[axis] as u64) as usize;
    let left = MARGIN + width(&ends[1].to_string()) + GLYPH[0];
    let top = MARGIN + 2 * GLYPH[1];
    let bottom = top + AREA[1] + GAP;
    let across = |pile: usize| left + GAP + offset(0, pile);
    let up = |value: usize| bottom - GAP - offset(1, value);
    let line = |size: [usize; 2]| Item::Box { size, colour: INK };

    let mut scene = Scene {
        size: [0, 0],
        scale: 1,
        items: Vec::new(),
    };
    scene.add(
        [MARGIN, MARGIN],
        Item::Text(format!("g({})", piles.join(", "))),
    );
    scene.add([left, top - GAP], line([1, AREA[1] + 2 * GAP]));
    scene.add([left, bottom], line([AREA[0] + 2 * GAP, 1]));
    let label_width = width(&ends[0].to_string());
    scene.add(
        [across(ends[0]) + label_width / 2 + 2 * GLYPH[0], bottom + 5],
        Item::Text(piles[0].clone()),
    );
    for pile in (0..=ends[0]).step_by(tick_step(1, ends[0].div_ceil(10))) {
        let label = pile.to_string();
        scene.add([across(pile), bottom], line([1, 4]));
        scene.add(
            [across(pile).saturating_sub(width(&label) / 2), bottom + 5],
            Item::Text(label),
        );
    }
    for value in (0..=ends[1]).step_by(tick_step(1, ends[1].div_ceil(10))) {
        let label = value.to_string();
        scene.add([left - 3, up(value)], line([3, 1]));
        scene.add(
            [left - GLYPH[0] - width(&label), up(value) - GLYPH[1] / 2],
            Item::Text(label),
        );
    }

    let side = (AREA[0] / ends[0]).clamp(2, 5);
    let mut dots: BTreeSet<[usize; 2]> = BTreeSet::new();
    let _ = report.each(|piles, value| {
        dots.insert([across(piles[0]) - side / 2, up(value as usize) - side / 2]);
        Ok::<(), ()>(())
    });
    for dot in dots {
        scene.add(
            dot,
            Item::Box {
                size: [side; 2],
                colour: COLOURS[1],
            },
        );
    }
    scene
}
