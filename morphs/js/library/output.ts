// Strings to and from UTF-8.
import { codePointIn, flatten, newText, slice } from "./text";

export const STDOUT = 1;
export const STDERR = 2;

const CHUNK = 1024;
const REPLACEMENT = 0xfffd;

/** Writes units from..to of text, with at most three bytes for each, and returns how many. */
export function encode(text: string, from: int, to: int, bytes: Memory): int {
  flatten(text);
  let size = 0;
  for (let i = from; i < to; i++) {
    let c = codePointIn(text, i);
    if (c < 0x80) {
      __setByte(bytes, size++, c);
      continue;
    }
    if (c >= 0xd800 && c <= 0xdfff) c = REPLACEMENT;
    const tail = c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
    if (tail === 3) i++;
    for (let k = tail; k > 0; k--) {
      __setByte(bytes, size + k, 0x80 | (c & 0x3f));
      c >>= 6;
    }
    __setByte(bytes, size, (0xff80 >> tail) | c);
    size += tail + 1;
  }
  return size;
}

/** A sequence that is not valid gives one replacement character. */
export function decode(bytes: Memory, size: int): string {
  const text = newText(size);
  let length = 0;
  for (let i = 0; i < size; ) {
    const first = __getByte(bytes, i++);
    let c = first;
    if (first >= 0x80) {
      let tail = first < 0xc2 || first > 0xf4 ? 0 : first < 0xe0 ? 1 : first < 0xf0 ? 2 : 3;
      c = tail === 0 ? REPLACEMENT : first & (0x3f >> tail);
      let least = first === 0xe0 ? 0xa0 : first === 0xf0 ? 0x90 : 0x80;
      let most = first === 0xed ? 0x9f : first === 0xf4 ? 0x8f : 0xbf;
      for (; tail > 0 && i < size && __getByte(bytes, i) >= least && __getByte(bytes, i) <= most; tail--) {
        c = (c << 6) | (__getByte(bytes, i++) & 0x3f);
        least = 0x80;
        most = 0xbf;
      }
      if (tail > 0) c = REPLACEMENT;
    }
    if (c > 0xffff) __setUnit(text.$data, length++, 0xd7c0 + (c >> 10));
    __setUnit(text.$data, length++, c > 0xffff ? 0xdc00 | (c & 0x3ff) : c);
  }
  return slice(text, 0, length);
}

export function write(stream: int, text: string, newline: boolean): void {
  __outOfLine();
  const bytes = __static(400); // three bytes for each unit of a chunk, and for one more
  let from = 0;
  do {
    let to = text.length - from > CHUNK ? from + CHUNK : text.length;
    flatten(text);
    if (to < text.length && codePointIn(text, to - 1) > 0xffff) to++;
    morph_print_write(stream, bytes, encode(text, from, to, bytes), newline && to === text.length ? 1 : 0);
    from = to;
  } while (from < text.length);
}

export function writeLine(stream: int, text: string): void {
  write(stream, text, true);
}
