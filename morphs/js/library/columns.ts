// How console.log fills its lines. The numbers are Node's.
import { indexOf, repeat } from "./text";
import { widthOf } from "./unicode";

export const LINE_WIDTH = 80;
const SEPARATOR = 2;
const MOST_COLUMNS = 12;
/** How much taller than wide a character is taken to be. */
const ASPECT = 2.5;

export function fitsOnOneLine(parts: string[], used: int): boolean {
  let width = used + 10;
  for (const part of parts) {
    if (indexOf(part, "\n", 0) >= 0) return false;
    width += part.length + SEPARATOR;
  }
  return width <= LINE_WIDTH;
}

/** Returns how many columns make a block that is about square. */
function countColumns(widths: int[], shown: int, indent: int): int {
  let total = 0;
  let widest = 0;
  for (const width of widths) {
    total += width + SEPARATOR;
    if (width + SEPARATOR > widest) widest = width + SEPARATOR;
  }
  const uneven = total / widest <= 5 && widest > 6 + SEPARATOR;
  if (uneven || widest * 3 + indent >= LINE_WIDTH) return 1;
  const cell = Math.max(widest - 3 - __sqrt(widest - total / shown), 1);
  const square = Math.round(__sqrt(ASPECT * cell * widths.length) / cell);
  return __int(Math.min(Math.min(square, (LINE_WIDTH - indent) / widest), MOST_COLUMNS));
}

/** Sets many short items in rows. If lastApart, the last has a row of its own. */
export function columns(parts: string[], lastApart: boolean, alignsRight: boolean, indent: int): string[] {
  if (parts.length <= 6) return parts;
  const count = lastApart ? parts.length - 1 : parts.length;
  const widths: int[] = [];
  for (let i = 0; i < count; i++) __append(widths, widthOf(__item(parts, i)));
  const across = countColumns(widths, parts.length, indent);
  if (across <= 1) return parts;

  const widest = __allocateInts(across);
  for (let i = 0; i < count; i++) {
    const column = __remainder(i, across);
    if (__item(widths, i) > __getInt(widest, column)) __setInt(widest, column, __item(widths, i));
  }
  const rows: string[] = [];
  let row = "";
  for (let i = 0; i < count; i++) {
    const column = __remainder(i, across);
    const padding = repeat(" ", __getInt(widest, column) - __item(widths, i));
    row += alignsRight ? padding + __item(parts, i) : __item(parts, i);
    if (column < across - 1 && i < count - 1) {
      row += alignsRight ? ", " : ", " + padding;
    } else {
      __append(rows, row);
      row = "";
    }
  }
  if (lastApart) __append(rows, __item(parts, count));
  return rows;
}
