//! Reads cells and ranges of cells, such as `A1, A2` and `b7-b9`.

use crate::marking::MarkingRules;
use crate::{Area, Cell, Refusal, reasons, text};

/// What separates the fields of a line.
pub const SEPARATORS: [char; 7] = [',', ';', '\t', '|', '،', '؛', '，'];
const DASHES: [char; 6] = ['-', '‐', '–', '—', '−', ':'];
const WRAPPERS: [char; 10] = ['"', '\'', '“', '”', '‘', '’', '(', ')', '[', ']'];

/// The cell with this label on the largest board. `Sub1` would lie beyond it, so that is a word.
pub fn label(word: &str) -> Option<Cell> {
    Cell::from_label(word).filter(|cell| cell.column < *MarkingRules::SIZES.end())
}

/// Whether the word is a cell or starts a range.
pub fn starts_with_cell(word: &str) -> bool {
    words(word).first().is_some_and(|first| label(first).is_some())
}

/// Reads the cells of one ship after another, and stops before ranges can fill the memory.
#[derive(Default)]
pub struct CellReader {
    count: usize,
}

impl CellReader {
    pub fn read(&mut self, typed: &str, line: usize) -> Result<Vec<Cell>, Refusal> {
        let bad_cell = |word: &str| {
            reasons::LIST_BAD_CELL.with("line", line).with("text", text::excerpt(word))
        };
        let mut cells: Vec<Cell> = Vec::new();
        let mut words = words(typed).into_iter();
        while let Some(word) = words.next() {
            let Some(&from) = cells.last().filter(|_| word == "-") else {
                self.add(&mut cells, label(&word).ok_or_else(|| bad_cell(&word))?)?;
                continue;
            };
            let end = words.next().unwrap_or(word);
            // `B7-9` stays in its column.
            let below = text::number(&end).map(|row| Cell::new(row - 1, from.column));
            let to = label(&end).or(below).ok_or_else(|| bad_cell(&end))?;
            if from.row != to.row && from.column != to.column {
                let refusal = reasons::LIST_BAD_RANGE.with("line", line);
                return Err(refusal.with("from", from).with("to", to));
            }
            let between =
                Area::between(from, to).cells().filter(|&cell| cell != from && cell != to);
            for cell in between.chain((to != from).then_some(to)) {
                self.add(&mut cells, cell)?;
            }
        }
        Ok(cells)
    }

    pub fn check_count(&self) -> Result<(), Refusal> {
        MarkingRules::check_cell_count(self.count)
    }

    fn add(&mut self, cells: &mut Vec<Cell>, cell: Cell) -> Result<(), Refusal> {
        self.count += 1;
        cells.push(cell);
        self.check_count()
    }
}

/// Splits into words, with each way to write a range as the word `-`.
fn words(typed: &str) -> Vec<String> {
    let spaced = typed.trim_end().trim_end_matches('.').replace("..", "-").replace(DASHES, " - ");
    spaced
        .split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c) || WRAPPERS.contains(&c))
        .filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("and"))
        .map(|word| if word.eq_ignore_ascii_case("to") { "-" } else { word }.to_owned())
        .collect()
}
