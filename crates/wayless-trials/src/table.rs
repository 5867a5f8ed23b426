//! A Markdown table of figures, with the geometric means of its ratios.

use std::fmt;

/// Every comparison of times points this way, in the tables and in the plot.
pub(crate) const DIRECTION: &str =
    "A speed-up is the peer's time over ours, so over 1 means that Wayless is faster.";

pub(crate) struct Column<R> {
    title: &'static str,
    decimals: usize,
    is_ratio: bool,
    value: fn(&R) -> f64,
}

impl<R> Column<R> {
    pub(crate) const fn plain(title: &'static str, decimals: usize, value: fn(&R) -> f64) -> Self {
        Self { title, decimals, is_ratio: false, value }
    }

    pub(crate) const fn ratio(title: &'static str, value: fn(&R) -> f64) -> Self {
        Self { title, decimals: 3, is_ratio: true, value }
    }

    fn cell(&self, value: f64) -> String {
        format!("{value:.*}", self.decimals)
    }
}

pub(crate) struct Table<'a, R> {
    columns: &'a [Column<R>],
    rows: &'a [R],
    lines: Vec<String>,
}

impl<'a, R> Table<'a, R> {
    pub(crate) fn new(columns: &'a [Column<R>], rows: &'a [R], name: fn(&R) -> &str) -> Self {
        let mut table = Self { columns, rows, lines: Vec::new() };
        table.line("map", |column| column.title.into());
        table.line("---", |_| "---:".into());
        for row in rows {
            table.line(name(row), |column| column.cell((column.value)(row)));
        }
        table
    }

    /// Adds a line of the means over the `chosen` rows, if there are any.
    pub(crate) fn mean(&mut self, label: &str, chosen: impl Fn(&R) -> bool) {
        let rows: Vec<_> = self.rows.iter().filter(|row| chosen(row)).collect();
        let mean = |column: &Column<R>| {
            let logs: f64 = rows.iter().map(|row| (column.value)(row).ln()).sum();
            if column.is_ratio {
                column.cell((logs / rows.len() as f64).exp())
            } else {
                String::new()
            }
        };
        if !rows.is_empty() {
            self.line(&format!("{label} ({} maps)", rows.len()), mean);
        }
    }

    fn line(&mut self, label: &str, cell: impl Fn(&Column<R>) -> String) {
        let cells: Vec<_> = self.columns.iter().map(cell).collect();
        self.lines.push(format!("| {label} | {} |", cells.join(" | ")));
    }
}

impl<R> fmt::Display for Table<'_, R> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(out, "{line}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mean_is_geometric_and_over_the_chosen_rows() {
        let columns = [Column::plain("ms", 0, |&row| row), Column::ratio("ratio", |&row| row)];
        let mut table = Table::new(&columns, &[2.0, 8.0, 99.0], |_| "yard");
        table.mean("mean", |&row| row < 10.0);
        assert!(
            table.to_string().ends_with("| yard | 99 | 99.000 |\n| mean (2 maps) |  | 4.000 |\n")
        );
    }
}
