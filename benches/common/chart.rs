//! A bar chart of times, as SVG.

const LEFT: f64 = 110.0;
const TOP: f64 = 50.0;
const BAR: f64 = 9.0;
/// The width of a bar for C's own time.
const UNIT: f64 = 100.0;
/// A longer bar is cut here, and its label gives its length.
const LONGEST: f64 = 6.0;
const SERIES: [(&str, &str); 3] = [("patc", "#0b6bcb"), ("LuaJIT", "#e69f00"), ("Node", "#999999")];
const ROW: f64 = BAR * (SERIES.len() + 1) as f64;

/// A program's name, and the times of patc, LuaJIT and Node as multiples of C's.
pub type Row = (String, [Option<f64>; SERIES.len()]);

pub fn chart(rows: &[Row]) -> String {
    let (width, bottom) = (LEFT + UNIT * LONGEST + 40.0, TOP + ROW * rows.len() as f64);
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom}" font-family="sans-serif">"#
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        text(LEFT, 20.0, 13, "start", "Time as a multiple of C's; shorter is faster"),
    ];
    for (place, (name, colour)) in SERIES.iter().enumerate() {
        let x = width - 70.0 * (SERIES.len() - place) as f64;
        lines.extend([bar(x, 11.0, BAR, colour), text(x + 13.0, 20.0, 12, "start", name)]);
    }
    for (place, (name, times)) in rows.iter().enumerate() {
        let top = TOP + ROW * place as f64;
        lines.push(text(LEFT - 6.0, top + 2.0 * BAR, 12, "end", name));
        for (place, (time, (_, colour))) in times.iter().zip(SERIES).enumerate() {
            let Some(time) = time else { continue };
            let (y, length) = (top + BAR * place as f64, UNIT * time.min(LONGEST));
            lines.push(bar(LEFT, y, length, colour));
            lines.push(text(LEFT + length + 3.0, y + BAR - 1.0, 9, "start", &format!("{time:.2}")));
        }
    }
    let x = LEFT + UNIT;
    lines.push(format!(r#"<path d="M{x} {}V{bottom}" stroke="black" stroke-opacity="0.3"/>"#, TOP - BAR));
    lines.extend([text(x, TOP - BAR - 3.0, 12, "middle", "C"), "</svg>\n".to_owned()]);
    lines.join("\n")
}

fn bar(x: f64, y: f64, width: f64, colour: &str) -> String {
    format!(r#"<rect x="{x}" y="{y}" width="{width:.0}" height="{}" fill="{colour}"/>"#, BAR - 1.0)
}

fn text(x: f64, y: f64, size: u32, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.0}" y="{y}" font-size="{size}" text-anchor="{anchor}">{words}</text>"#)
}
