// Timers. Their order follows a clock that moves only when a timer runs or the program reads the
// time, so a busy machine does not change it. A console program also waits for each in real time.
//
// Another event loop can drive them through `nextDue`, `advanceClock` and `runNextTimer`.
import { hasBrand, TIMER } from "./brands";
import { apply } from "./call";
import { describeValue, throwTypeError } from "./errors";
import { allocate } from "./object";

const LONGEST_DELAY = 2147483647;

let clock = 0;
let scheduled = 0;
let keepingAlive = 0;
let waitsInRealTime = true;
let dateIsVirtual = false;
/** A binary heap. A timer that has been cleared stays in it until it comes to the top. */
const queue: Timer[] = [];
/** When each timer is due on the real clock, and the timers that are pending, by id. */
const pending = new Map<number, { timer: Timer; deadline: number }>();

class TimeoutClass {
  static $brand = TIMER;
  static $layout = "Timer";

  valueOf(this: Timer): number {
    return hasBrand(this, TIMER) ? this.$id : NaN;
  }
  toString(this: Timer): string {
    return `${+this}`;
  }
  hasRef(this: Timer): boolean {
    return hasBrand(this, TIMER) && this.$keepsAlive;
  }
  ref(this: Timer): Timer {
    return keepAlive(this, true);
  }
  unref(this: Timer): Timer {
    return keepAlive(this, false);
  }
}

function keepAlive(timer: Timer, wanted: boolean): Timer {
  if (!hasBrand(timer, TIMER) || timer.$keepsAlive === wanted) return timer;
  timer.$keepsAlive = wanted;
  if (timer.$callback !== undefined) keepingAlive += wanted ? 1 : -1;
  return timer;
}

function realTime(): number {
  return morph_time_elapsed() * 1000;
}

function comesFirst(a: Timer, b: Timer): boolean {
  return a.$due < b.$due || (a.$due === b.$due && a.$order < b.$order);
}

function enqueue(timer: Timer, delay: number): void {
  timer.$due = clock + delay;
  timer.$order = ++scheduled;
  pending.set(timer.$id, { timer, deadline: waitsInRealTime ? realTime() + delay : 0 });
  let at: int = queue.length;
  __append(queue, timer);
  for (; at > 0 && comesFirst(timer, __item(queue, (at - 1) >> 1)); at = (at - 1) >> 1) queue[at] = queue[(at - 1) >> 1];
  queue[at] = timer;
}

function dequeue(): void {
  const last = queue.pop()!;
  let at = 0;
  for (let child = 1; child < queue.length; at = child, child = at + at + 1) {
    if (child + 1 < queue.length && comesFirst(queue[child + 1], queue[child])) child++;
    if (!comesFirst(queue[child], last)) break;
    queue[at] = queue[child];
  }
  if (at < queue.length) queue[at] = last;
}

export function schedule(callback: Value, after: Value, args: Value[], repeats: boolean): Timer {
  if (typeof callback !== "function") {
    throwTypeError(`The "callback" argument must be of type function. Received ${describeValue(callback)}`);
  }
  const wanted = +after;
  const delay = wanted >= 1 && wanted <= LONGEST_DELAY ? __trunc(wanted) : waitsInRealTime || repeats ? 1 : 0;
  const timer: Timer = allocate(__shapeOf(TimeoutClass));
  timer.$id = scheduled + 1;
  timer.$callback = callback;
  timer.$arguments = args;
  timer.$period = repeats ? delay : 0;
  enqueue(keepAlive(timer, true), delay);
  return timer;
}

export function setTimeout(callback: Value, after?: Value, ...args: Value[]): Timer {
  return schedule(callback, after, args, false);
}

export function setInterval(callback: Value, after?: Value, ...args: Value[]): Timer {
  return schedule(callback, after, args, true);
}

export function clearTimeout(handle: Value): void {
  const isId = typeof handle === "number" || typeof handle === "string";
  const timer = hasBrand(handle, TIMER) ? handle : isId ? pending.get(+handle)?.timer : undefined;
  if (timer === undefined || timer.$callback === undefined) return;
  if (timer.$keepsAlive) keepingAlive--;
  timer.$callback = undefined;
  pending.delete(timer.$id);
}

export function clearInterval(handle: Value): void {
  clearTimeout(handle);
}

/** Returns the time, in milliseconds, at which the next timer is due; Infinity if there is none. */
export function nextDue(): number {
  while (queue.length > 0 && queue[0].$callback === undefined) dequeue();
  return queue.length > 0 ? queue[0].$due : Infinity;
}

export function now(): number {
  return clock;
}

export function advanceClock(to: number): void {
  if (to > clock) clock = to;
}

/** Leaves the clock to the caller. A delay of 0 then stays 0, as in a browser. */
export function useOwnClock(): void {
  waitsInRealTime = false;
}

/** Has Date.now give this clock, so that a scripted run prints the same every time. */
export function useVirtualDate(): void {
  dateIsVirtual = true;
}

export function dateNow(): number {
  return dateIsVirtual ? __floor(clock) : morph_time_now() * 1;
}

/** A program that reads the time may be waiting for it to pass, so its timers count from then. */
export function noticeTime(): void {
  if (waitsInRealTime) advanceClock(__floor(realTime()));
}

/** Runs the timer that `nextDue` has found, and brings the clock up to it. */
export function runNextTimer(): void {
  const timer = queue[0];
  const callback = timer.$callback;
  dequeue();
  advanceClock(timer.$due);
  const started = clock;
  if (timer.$period === 0) clearTimeout(timer);
  apply(callback, timer, timer.$arguments);
  if (timer.$callback !== undefined) enqueue(timer, timer.$period - (clock - started));
}

export function runEventLoop(): void {
  while (keepingAlive > 0 && nextDue() < Infinity) {
    morph_time_sleep(__ceil(pending.get(queue[0].$id)!.deadline - realTime()));
    runNextTimer();
  }
}
