// The rows of both data grids: more than either draws at once.

export interface Stock {
  id: number;
  item: string;
  shelf: string;
  count: number;
}

export const stock = (): Stock[] =>
  Array.from({ length: 80 }, (_, id) => ({
    id,
    item: ["Kettle", "Lantern", "Tent"][id] ?? `Part ${id}`,
    shelf: "North",
    count: 100 + id,
  }));

/** The rows that are no longer as they began. */
export function edited(rows: Stock[]): string[] {
  const line = ({ item, shelf, count }: Stock) => `${item}, ${shelf}, ${count}`;
  const first = stock().map(line);
  return rows.map(line).filter((now, index) => now !== first[index]);
}
