import { connectNative } from "./native";
import { nextDue, runNextTimer } from "./timers";

export function describe(value: Value): string {
  connectNative();
  return morph_native_describe(value);
}

export function each(items: Value[], convert: Function): Value[] {
  connectNative();
  return morph_native_each(items, convert);
}

/** Runs the timers that are due by then, without waiting. */
export function later(time: number): void {
  while (nextDue() <= time) runNextTimer();
}
