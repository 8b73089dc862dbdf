//! Tables, which fit a terminal and are left whole for a pipe.

use std::fmt::Display;

use comfy_table::{
    Attribute, Color, ColumnConstraint, ContentArrangement, Row, Table, presets::NOTHING,
};

use super::{Rendered, harmless};

pub struct Cell(comfy_table::Cell);

impl<T: Display> From<T> for Cell {
    fn from(value: T) -> Self {
        Self(comfy_table::Cell::new(harmless(&value.to_string()).replace(['\n', '\t'], " ")))
    }
}

/// A status, health or verdict, in the colour of its meaning.
pub fn state(word: impl Display) -> Cell {
    let colour = match word.to_string().as_str() {
        "active" | "completed" | "ok" | "enabled" => Color::Green,
        "claimed" | "working" => Color::Cyan,
        "held" | "paused" | "warning" | "disabled" => Color::Yellow,
        "failed" | "unserved" | "stalled" | "problem" => Color::Red,
        "pending" | "idle" => Color::Reset,
        _ => Color::DarkGrey,
    };
    Cell(Cell::from(word).0.fg(colour))
}

/// Only the last column gives way on a narrow terminal, so ids and names can always be copied.
pub fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [Cell; N]>,
) -> Rendered {
    let mut table = bare();
    table.set_header(
        header.map(|title| Cell::from(title.to_uppercase()).0.add_attribute(Attribute::Dim)),
    );
    for cells in rows {
        let mut row = Row::from(cells.map(|cell| cell.0));
        row.max_height(1);
        table.add_row(row);
    }
    render(table)
}

/// Labels and their values, one to a line. Nothing is wrapped, so a value can be copied.
pub fn fields<'a>(fields: impl IntoIterator<Item = (&'a str, Cell)>) -> Rendered {
    let mut table = bare();
    table.set_content_arrangement(ContentArrangement::Disabled);
    table.add_rows(
        fields
            .into_iter()
            .map(|(label, value)| [Cell::from(label).0.add_attribute(Attribute::Dim), value.0]),
    );
    render(table)
}

fn bare() -> Table {
    let mut table = Table::new();
    table
        .load_style(NOTHING)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_truncation_indicator("…");
    if anstream::AutoStream::choice(&std::io::stdout()) == anstream::ColorChoice::Never {
        let width = table.width();
        table.force_no_tty();
        width.map(|width| table.set_width(width));
    }
    table
}

fn render(mut table: Table) -> Rendered {
    let last = table.column_count().saturating_sub(1);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, if index < last { 2 } else { 0 }));
        column.set_constraint(if index < last {
            ColumnConstraint::ContentWidth
        } else {
            ColumnConstraint::LowerBoundary(comfy_table::Width::Fixed(12))
        });
    }
    Rendered(table.trim_fmt())
}
