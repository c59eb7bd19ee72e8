import { clamp, relative, toInteger } from "../convert";
import { describeValue, throwRangeError } from "../errors";
import { characterAt, checkTextLength, codePointIn, flatten, fromCodePoint, fromUnit, indexOf, matchesAt, newText, repeat, slice, trim, unitAt } from "../text";
import { changeCase } from "../unicode";
import { refuseWrapper } from "./number";

function filler(text: string, wanted: int, fill: Value): string {
  __outOfLine();
  if (wanted <= text.length) return "";
  const unit = fill === undefined ? " " : `${fill}`;
  if (unit === "") return "";
  checkTextLength(wanted);
  const missing = wanted - text.length;
  return repeat(unit, __quotient(missing, unit.length)) + slice(unit, 0, __remainder(missing, unit.length));
}

/** Expands $$, $&, $` and $' for a match of text from..to. */
function substitute(template: string, text: string, from: int, to: int): string {
  let result = "";
  let done = 0;
  for (let at = indexOf(template, "$", 0); at >= 0 && at + 1 < template.length; at = indexOf(template, "$", done)) {
    const code = characterAt(template, at + 1);
    const part = code === "$" ? "$" : code === "&" ? slice(text, from, to) : code === "`" ? slice(text, 0, from) : code === "'" ? slice(text, to, text.length) : "$" + code;
    result += slice(template, done, at) + part;
    done = at + 2;
  }
  return result + slice(template, done, template.length);
}

function replace(text: string, part: string, replacement: Value, all: boolean): string {
  __outOfLine();
  const template = typeof replacement === "function" ? "" : `${replacement}`;
  let result = "";
  let done = 0;
  for (let at = indexOf(text, part, 0); at >= 0; ) {
    result += slice(text, done, at);
    done = at + part.length;
    result += typeof replacement === "function" ? `${replacement(part, at, text)}` : substitute(template, text, at, done);
    const next = part === "" ? done + 1 : done;
    at = all && next <= text.length ? indexOf(text, part, next) : -1;
  }
  return result + slice(text, done, text.length);
}

export class StringClass {
  static $new$0(this: Value): string {
    refuseWrapper(this, "String");
    return "";
  }
  static $new(this: Value, value: Value): string {
    refuseWrapper(this, "String");
    return `${value}`;
  }
  static fromCharCode$1(code: Value): string {
    return fromUnit(code & 0xffff);
  }
  static fromCharCode(...codes: Value[]): string {
    const text = newText(codes.length);
    for (let i = 0; i < text.length; i++) __setUnit(text.$data, i, __item(codes, i) & 0xffff);
    return text;
  }
  static fromCodePoint(...codes: Value[]): string {
    let text = "";
    for (const code of codes) {
      const c = +code;
      if (!(c >= 0 && c <= 0x10ffff && __int(c) === c)) throwRangeError(`Invalid code point ${describeValue(code)}`);
      text += fromCodePoint(__int(c));
    }
    return text;
  }
  static raw(texts: Value, ...values: Value[]): string {
    const raw = texts.raw;
    let text = "";
    for (let i = 0; i < raw.length; i++) text += i + 1 < raw.length && i < values.length ? `${raw[i]}${values[i]}` : `${raw[i]}`;
    return text;
  }

  toString(this: string): string {
    return this;
  }
  valueOf(this: string): string {
    return this;
  }
  at(this: string, position: Value): string | undefined {
    const n = toInteger(position);
    return this[n < 0 ? n + this.length : n];
  }
  charAt(this: string, position: Value): string {
    return this[toInteger(position)] ?? "";
  }
  charCodeAt(this: string, position: Value): number {
    const at = toInteger(position);
    return at >= 0 && at < this.length ? unitAt(this, at) : NaN;
  }
  codePointAt(this: string, position: Value): int | undefined {
    const at = toInteger(position);
    flatten(this);
    return at >= 0 && at < this.length ? codePointIn(this, at) : undefined;
  }
  indexOf(this: string, part: Value, position: Value): int {
    return indexOf(this, `${part}`, clamp(toInteger(position), this.length));
  }
  lastIndexOf(this: string, wanted: Value, position: Value): int {
    const part = `${wanted}`;
    const from = +position;
    const last = this.length - part.length;
    let at = from === from && last >= 0 ? clamp(toInteger(from), last) : last;
    while (at >= 0 && !matchesAt(this, part, at)) at--;
    return at < 0 ? -1 : at;
  }
  includes(this: string, part: Value, position: Value): boolean {
    return indexOf(this, `${part}`, clamp(toInteger(position), this.length)) >= 0;
  }
  startsWith(this: string, wanted: Value, position: Value): boolean {
    const part = `${wanted}`;
    const at = clamp(toInteger(position), this.length);
    return at + part.length <= this.length && matchesAt(this, part, at);
  }
  endsWith(this: string, wanted: Value, end: Value): boolean {
    const part = `${wanted}`;
    const at = (end === undefined ? this.length : clamp(toInteger(end), this.length)) - part.length;
    return at >= 0 && matchesAt(this, part, at);
  }
  slice(this: string, start: Value, end: Value): string {
    return slice(this, relative(start, this.length, 0), relative(end, this.length, this.length));
  }
  substring(this: string, start: Value, end: Value): string {
    const from = clamp(toInteger(start), this.length);
    const to = end === undefined ? this.length : clamp(toInteger(end), this.length);
    return from < to ? slice(this, from, to) : slice(this, to, from);
  }
  substr(this: string, start: Value, length: Value): string {
    const from = relative(start, this.length, 0);
    return slice(this, from, length === undefined ? this.length : clamp(from + toInteger(length), this.length));
  }
  concat(this: string, ...parts: Value[]): string {
    let text = this;
    for (const part of parts) text += `${part}`;
    return text;
  }
  split(this: string, by: Value, limit: Value): string[] {
    __fresh();
    const most = limit === undefined ? 0xffffffff : limit >>> 0;
    const separator = `${by}`;
    const parts: string[] = [];
    for (let from = 0; parts.length < most && (separator !== "" || from < this.length); ) {
      const end = by === undefined ? -1 : separator === "" ? from + 1 : indexOf(this, separator, from);
      __append(parts, slice(this, from, end < 0 ? this.length : end));
      if (end < 0) break;
      from = end + separator.length;
    }
    return parts;
  }
  trim(this: string): string {
    return trim(this, true, true);
  }
  trimStart(this: string): string {
    return trim(this, true, false);
  }
  trimEnd(this: string): string {
    return trim(this, false, true);
  }
  trimLeft(this: string): string {
    return trim(this, true, false);
  }
  trimRight(this: string): string {
    return trim(this, false, true);
  }
  padStart(this: string, length: Value, fill: Value): string {
    return filler(this, toInteger(length), fill) + this;
  }
  padEnd(this: string, length: Value, fill: Value): string {
    return this + filler(this, toInteger(length), fill);
  }
  repeat(this: string, times: Value): string {
    const count = +times;
    if (count <= -1 || count === Infinity) throwRangeError(`Invalid count value: ${describeValue(times)}`);
    return repeat(this, toInteger(count));
  }
  replace(this: string, part: Value, replacement: Value): string {
    return replace(this, `${part}`, replacement, false);
  }
  replaceAll(this: string, part: Value, replacement: Value): string {
    return replace(this, `${part}`, replacement, true);
  }
  toUpperCase(this: string): string {
    return changeCase(this, true);
  }
  toLowerCase(this: string): string {
    return changeCase(this, false);
  }
}
