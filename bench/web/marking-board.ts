// The board that is measured: ships of ten cells and marks, both spread evenly.

/** The letters of a column, from 0. */
function letters(column: number): string {
  return column < 0 ? "" : letters(Math.floor(column / 26) - 1) + String.fromCharCode(97 + (column % 26));
}

export function label(row: number, column: number): string {
  return `${letters(column)}${row + 1}`;
}

/** One ship in each block of 5 rows by 20 columns, which is 10,000 on 1,000 x 1,000. */
export function shipList(size: number): string {
  const lines = [];
  for (let row = 0; row < size; row += 5) {
    for (let column = 0; column < size; column += 20) {
      lines.push(`Ship ${lines.length + 1}: ${label(row, column)}-${label(row, column + 9)}`);
    }
  }
  return lines.join("\n");
}

/** Every tenth cell, which is 100,000 on 1,000 x 1,000. */
export function markedCells(size: number): { row: number; column: number }[] {
  return Array.from({ length: (size * size) / 10 }, (_, at) => {
    const row = Math.floor((at * 10) / size);
    return { row, column: ((at * 10) % size) + (row % 10) };
  });
}

/** Those marks as entries of local storage, in both colours. */
export function storedRows(size: number): Record<string, string> {
  const rows = Array.from({ length: size }, () => Array<string>(size).fill("."));
  markedCells(size).forEach(({ row, column }, at) => (rows[row][column] = at % 2 ? "r" : "w"));
  return Object.fromEntries(rows.map((cells, row) => [`gridfold.v1.marking-row.${row}`, cells.join("")]));
}
