import { hasOwnToString, inspect, showPrimitive, USUAL_DEPTH } from "../inspect";
import { STDERR, STDOUT, writeLine } from "../output";
import { indexOf, slice, unitAt } from "../text";
import { stringifyForLog } from "../stringify";
import { parseFloat, parseInt } from "./number";

let sink: ((stream: int, line: string) => void) | undefined;

/** Has each message go to a function, without its last line break, in place of being written. */
export function redirectConsole(to: (stream: int, line: string) => void): void {
  sink = to;
}

function emit(stream: int, line: string): void {
  if (sink === undefined) writeLine(stream, line);
  else sink(stream, line);
}

function show(value: Value): string {
  return __is(value, "reference") ? inspect(value, USUAL_DEPTH, false) : showPrimitive(value);
}

/** Returns what a directive such as %d makes of a value, or undefined if it is none. */
function directive(letter: int, value: Value): string | undefined {
  __cold();
  switch (letter) {
    case 0x73: // s
      if (typeof value !== "object" || value === null) return showPrimitive(value);
      return hasOwnToString(value) ? `${value}` : inspect(value, 0, false);
    case 0x64: // d
      return show(+value);
    case 0x69: // i
      return show(parseInt(value, 0));
    case 0x66: // f
      return show(parseFloat(value));
    case 0x6a: // j
      return stringifyForLog(value);
    case 0x6f: // o
      return inspect(value, 4, true);
    case 0x4f: // O
      return inspect(value, USUAL_DEPTH, false);
    case 0x63: // c
      return "";
  }
  return undefined;
}

function print(stream: int, args: Value[]): void {
  __outOfLine();
  const first = args[0];
  let line = "";
  let next = 0;
  if (typeof first === "string" && args.length > 1) {
    next = 1;
    let done = 0;
    for (let at = indexOf(first, "%", 0); at >= 0 && at + 1 < first.length; at = indexOf(first, "%", at + 2)) {
      const letter = unitAt(first, at + 1);
      const part = letter === 0x25 ? "%" : next < args.length ? directive(letter, __item(args, next)) : undefined;
      if (part === undefined) continue;
      if (letter !== 0x25) next++;
      line += slice(first, done, at) + part;
      done = at + 2;
    }
    line += slice(first, done, first.length);
  }
  for (; next < args.length; next++) line += next > 0 ? " " + show(__item(args, next)) : show(__item(args, next));
  emit(stream, line);
}

export class ConsoleClass {
  static log$1(value: Value): void {
    emit(STDOUT, show(value));
  }
  static log(...args: Value[]): void {
    print(STDOUT, args);
  }
  static info(...args: Value[]): void {
    print(STDOUT, args);
  }
  static debug(...args: Value[]): void {
    print(STDOUT, args);
  }
  static warn(...args: Value[]): void {
    print(STDERR, args);
  }
  static error(...args: Value[]): void {
    print(STDERR, args);
  }
}
