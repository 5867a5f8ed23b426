//! A run's progress, as a picture.

use crate::bot::Tally;

/// The edges of the plotted area, in pixels.
const LEFT: f64 = 56.0;
const RIGHT: f64 = 560.0;
const TOP: f64 = 40.0;
const BOTTOM: f64 = 300.0;

/// Each share with its interval. The test stands apart, on the right.
pub(super) fn svg(progress: &[(u32, Tally)], test: Option<Tally>) -> String {
    let rounds = progress.last().map_or(1, |last| last.0);
    let x = |round: u32| LEFT + (RIGHT - LEFT) * f64::from(round) / f64::from(rounds);
    let y = |share: f64| BOTTOM + (TOP - BOTTOM) * share;
    let label = |x: f64, y: f64, anchor: &str, text: &str| {
        format!(r#"<text x="{x:.0}" y="{y:.0}" text-anchor="{anchor}">{text}</text>"#)
    };
    let point = |x: f64, tally: Tally, colour: &str| {
        let ([low, high], middle) = (tally.interval().map(y), y(tally.share()));
        format!(
            r#"<path d="M{x:.1} {low:.1}V{high:.1}" stroke="{colour}"/><circle cx="{x:.1}" cy="{middle:.1}" r="4" fill="{colour}"/>"#
        )
    };
    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 348" font-family="sans-serif" font-size="13">"#.to_owned(),
        r#"<rect width="640" height="348" fill="white"/>"#.to_owned(),
        label(LEFT, 22.0, "start", "Share of the points against the first character, with 95% intervals"),
        label(LEFT.midpoint(RIGHT), 338.0, "middle", "round"),
    ];
    for percent in [0, 25, 50, 75, 100] {
        let (y, colour) =
            (y(f64::from(percent) / 100.0), if percent == 50 { "#555" } else { "#ddd" });
        parts.push(format!(r#"<path d="M{LEFT} {y}H625" stroke="{colour}"/>"#));
        parts.push(label(LEFT - 8.0, y + 4.0, "end", &format!("{percent}%")));
    }
    let line: String = progress
        .iter()
        .map(|&(round, it)| format!("L{:.1} {:.1}", x(round), y(it.share())))
        .collect();
    parts.push(format!(r##"<path d="M{LEFT} {}{line}" fill="none" stroke="#2b7ba3"/>"##, y(0.5)));
    for &(round, tally) in progress {
        parts.extend([
            point(x(round), tally, "#2b7ba3"),
            label(x(round), 318.0, "middle", &round.to_string()),
        ]);
    }
    if let Some(tally) = test {
        parts.extend([point(605.0, tally, "#e5432e"), label(605.0, 318.0, "middle", "test")]);
    }
    parts.join("\n") + "\n</svg>\n"
}
