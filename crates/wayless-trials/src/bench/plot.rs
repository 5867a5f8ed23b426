//! A dot plot of speed-ups on a logarithmic scale, as SVG.

/// One row of the plot.
pub(super) struct Series {
    pub(super) label: &'static str,
    /// The peer's time over ours, on each map.
    pub(super) speed_ups: Vec<f64>,
}

const LEFT: f64 = 250.0;
const DOUBLING: f64 = 40.0;
const ROW: f64 = 36.0;

fn x(speed_up: f64) -> f64 {
    LEFT + DOUBLING * (speed_up.clamp(1.0 / 32.0, 256.0).log2() + 5.0)
}

pub(super) fn svg(all: &[Series]) -> String {
    let bottom = ROW * (all.len() + 1) as f64;
    let (width, height) = (x(256.0) + 70.0, bottom + 28.0);
    let mut parts = vec![
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" font-size="13">"#),
        r#"<rect width="100%" height="100%" fill="white"/>"#.into(),
        r#"<text x="8" y="20">Times as fast as the peer. A dot is a map, and the bar their geometric mean.</text>"#.into(),
    ];
    for speed_up in (-4..=8).step_by(2).map(f64::from).map(f64::exp2) {
        let (x, shade) = (x(speed_up), if speed_up == 1.0 { "gray" } else { "gainsboro" });
        parts.push(format!(r#"<path d="M{x} {ROW}V{bottom}" stroke="{shade}"/>"#));
        parts.push(format!(
            r#"<text x="{x}" y="{}" text-anchor="middle">{speed_up}</text>"#,
            bottom + 18.0
        ));
    }
    for (row, Series { label, speed_ups }) in all.iter().enumerate() {
        let y = ROW * (row as f64 + 1.5);
        let mean = (speed_ups.iter().map(|it| it.ln()).sum::<f64>() / speed_ups.len() as f64).exp();
        let dot = |&it: &f64| {
            format!(r#"<circle cx="{:.1}" cy="{y}" r="4" fill="steelblue" opacity="0.6"/>"#, x(it))
        };
        let bar = format!(
            r#"<path d="M{:.1} {}v24" stroke="black" stroke-width="3"/>"#,
            x(mean),
            y - 12.0
        );
        parts.extend(speed_ups.iter().map(dot).chain([bar]));
        parts.push(format!(r#"<text x="8" y="{}">{label}</text>"#, y + 4.0));
        parts.push(format!(
            r#"<text x="{}" y="{}" text-anchor="end">{mean:.2}</text>"#,
            width - 8.0,
            y + 4.0
        ));
    }
    parts.join("\n") + "\n</svg>\n"
}
