// Case, and the width of text on a terminal.
import { CASED, IGNORED_BY_CASE, LOWER, LOWER_SPECIAL, NO_WIDTH, UPPER, UPPER_SPECIAL, WIDE } from "./unicode-tables";
import { codePointIn, flatten, fromCodePoint, fromUnit, indexOf, newText, slice, unitAt } from "./text";

/** The tables are strings, with two units for each number. */
function numberIn(table: string, index: int): int {
  return (unitAt(table, index + index) << 16) | unitAt(table, index + index + 1);
}

/** Returns where the row starts whose first two numbers have c between them, or -1. */
function rowOf(table: string, rowSize: int, c: int): int {
  __outOfLine();
  for (let low = 0, high = __quotient(table.length, rowSize + rowSize); low < high; ) {
    const middle = (low + high) >> 1;
    const row = __times(middle, rowSize);
    if (c < numberIn(table, row)) high = middle;
    else if (c > numberIn(table, row + 1)) low = middle + 1;
    else return row;
  }
  return -1;
}

function isIn(ranges: string, c: int): boolean {
  return rowOf(ranges, 2, c) >= 0;
}

/** Whether a cased letter comes next in that direction, after any marks. */
function nextToLetter(text: string, from: int, step: int): boolean {
  for (let i = from + step; i >= 0 && i < text.length; i += step) {
    if (i > 0 && codePointIn(text, i - 1) > 0xffff) continue;
    const c = codePointIn(text, i);
    if (!isIn(IGNORED_BY_CASE, c)) return isIn(CASED, c);
  }
  return false;
}

function changeOne(text: string, at: int, toUpper: boolean): string {
  const c = codePointIn(text, at);
  if (c === 0x3a3 && !toUpper && nextToLetter(text, at, -1) && !nextToLetter(text, at, 1)) return "\u03c2";
  const specials = toUpper ? UPPER_SPECIAL : LOWER_SPECIAL;
  const special = c > 0x7f && c <= 0xffff ? indexOf(specials, " " + fromUnit(c), 0) : -1;
  if (special >= 0) return slice(specials, special + 2, indexOf(specials, " ", special + 1));
  const table = toUpper ? UPPER : LOWER;
  const row = rowOf(table, 4, c);
  const changes = row >= 0 && __remainder(c - numberIn(table, row), numberIn(table, row + 2)) === 0;
  return fromCodePoint(changes ? c + numberIn(table, row + 3) : c);
}

export function changeCase(text: string, toUpper: boolean): string {
  __outOfLine();
  const units = flatten(text);
  const ascii = newText(text.length);
  const first = toUpper ? 0x61 : 0x41;
  let i = 0;
  for (; i < text.length && __getUnit(units, i) < 0x80; i++) {
    const c = __getUnit(units, i);
    __setUnit(ascii.$data, i, c >= first && c < first + 26 ? c ^ 0x20 : c);
  }
  let result = slice(ascii, 0, i);
  for (; i < text.length; i += codePointIn(text, i) > 0xffff ? 2 : 1) result += changeOne(text, i, toUpper);
  return result;
}

export function widthOf(text: string): int {
  flatten(text);
  let width = 0;
  for (let i = 0; i < text.length; i++) {
    const c = codePointIn(text, i);
    if (c > 0xffff) i++;
    width += c < 0x7f ? (c < 0x20 ? 0 : 1) : isIn(NO_WIDTH, c) ? 0 : isIn(WIDE, c) ? 2 : 1;
  }
  return width;
}
