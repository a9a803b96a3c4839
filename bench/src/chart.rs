//! The chart of docs/performance.md.

use std::error::Error;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const LEFT: i32 = 230;
const TOP: i32 = 44;
const ROW: i32 = 26;
/// The length of a bar as long as blst's.
const UNIT: f64 = 400.0;

/// Writes each ratio to blst's time as a bar, to `target/speed.svg`.
pub fn draw(bars: &[(&str, f64)]) -> Result<(), Box<dyn Error>> {
    let (path, bottom) = (concat!(env!("CARGO_MANIFEST_DIR"), "/../target/speed.svg"), TOP + ROW * bars.len() as i32);
    let area = SVGBackend::new(path, (700, bottom as u32 + 12)).into_drawing_area();
    let text = |side| TextStyle::from(("sans-serif", 17)).pos(Pos::new(side, VPos::Center));
    let x = |ratio: f64| LEFT + (ratio * UNIT) as i32;
    area.fill(&WHITE)?;
    area.draw_text("Time on bls12-381, one thread (shorter is faster)", &text(HPos::Left), (LEFT, 20))?;
    for ((label, ratio), y) in bars.iter().zip((TOP + ROW / 2..).step_by(ROW as usize)) {
        area.draw_text(label, &text(HPos::Right), (LEFT - 8, y))?;
        area.draw(&Rectangle::new([(LEFT, y - 9), (x(*ratio), y + 9)], RGBColor(42, 111, 151).filled()))?;
        area.draw_text(&format!("{ratio:.2}"), &text(HPos::Left), (x(*ratio) + 6, y))?;
    }
    area.draw(&PathElement::new([(x(1.0), TOP - 4), (x(1.0), bottom)], BLACK))?;
    area.draw_text("blst = 1", &text(HPos::Left), (x(1.0) + 6, TOP + 4))?;
    Ok(area.present()?)
}
