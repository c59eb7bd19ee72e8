// Strings as literals.
import { characterAt, codePointIn, flatten, fromUnit, indexOf, slice } from "./text";

function hex(n: int, width: int, digits: string): string {
  let text = "";
  for (let shift = (width - 1) << 2; shift >= 0; shift -= 4) text += characterAt(digits, (n >> shift) & 15);
  return text;
}

/** Puts text between marks, with the escapes of JSON or of console.log. */
export function quote(text: string, mark: string, isForJSON: boolean): string {
  __outOfLine();
  flatten(text);
  const end = codePointIn(mark, 0);
  let result = mark;
  let done = 0;
  for (let i = 0; i < text.length; i++) {
    const c = codePointIn(text, i);
    if (c > 0xffff) i++;
    const lone = c >= 0xd800 && c <= 0xdfff;
    if (c >= 0x20 && c !== end && c !== 0x5c && !lone && (isForJSON || c < 0x7f || c > 0x9f)) continue;
    const short = indexOf("\b\t\n\f\r", fromUnit(c), 0);
    let escape = short >= 0 ? characterAt("btnfr", short) : fromUnit(c);
    if (short < 0 && c !== end && c !== 0x5c) {
      escape = isForJSON || lone ? "u" + hex(c, 4, "0123456789abcdef") : "x" + hex(c, 2, "0123456789ABCDEF");
    }
    result += `${slice(text, done, i)}\\${escape}`;
    done = i + 1;
  }
  return result + slice(text, done, text.length) + mark;
}
