// Tim Peters's stable merge sort. It makes the comparisons that V8 makes, in the same order, so a
// comparator that counts its calls or answers at random gives what it gives in Node.
import { reserve } from "./list";
import { merge, type Order, USUAL_STREAK } from "./merge";

/** Arrays shorter than this are one run. */
const SHORT = 64;

/** Returns the end of the run that starts at from, which it has put in order and made at least that long. */
function makeRun(items: Value[], from: int, length: int, order: Order): int {
  __specialize();
  const count = items.length;
  if (count - from < 2) return count;
  let end = from + 2;
  const falls = +order(__item(items, from + 1), __item(items, from)) < 0;
  while (end < count && +order(__item(items, end), __item(items, end - 1)) < 0 === falls) end++;
  if (falls) reverse(__borrow(items), from, end);
  for (; end < from + length && end < count; end++) {
    const item = __item(items, end);
    let low = from;
    for (let high = end; low < high; ) {
      const middle = (low + high) >>> 1;
      if (+order(item, __item(items, middle)) < 0) high = middle;
      else low = middle + 1;
    }
    const data = __borrow(items).$data;
    __copyWords(data, low + 1, data, low, end - low);
    __setWord(data, low, __borrow(item));
  }
  return end;
}

export function reverse(items: List, from: int, to: int): void {
  for (let low = from, high = to - 1; low < high; low++, high--) {
    const item = __getWord(items.$data, low);
    __setWord(items.$data, low, __getWord(items.$data, high));
    __setWord(items.$data, high, item);
  }
}

/** Returns a length that cuts count items into a power of 2 of runs, or a little fewer. */
function shortestRun(count: int): int {
  let length = count;
  let odd = 0;
  for (; length >= SHORT; length >>>= 1) odd |= length & 1;
  return length + odd;
}

function lengthOfRun(bounds: int[], run: int): int {
  return __item(bounds, run + 1) - __item(bounds, run);
}

function outgrown(bounds: int[], run: int): boolean {
  return run >= 0 && lengthOfRun(bounds, run) <= lengthOfRun(bounds, run + 1) + lengthOfRun(bounds, run + 2);
}

/** Returns the run to merge with the next one, or -1. Merges stay balanced while each run is longer than the next two. */
function dueRun(bounds: int[], noMoreRuns: boolean): int {
  const run = bounds.length - 3;
  if (run < 0) return -1;
  const due = noMoreRuns || outgrown(bounds, run - 1) || outgrown(bounds, run - 2) || lengthOfRun(bounds, run) <= lengthOfRun(bounds, run + 1);
  if (!due) return -1;
  return run > 0 && lengthOfRun(bounds, run - 1) < lengthOfRun(bounds, run + 1) ? run - 1 : run;
}

/** Sorts an array that nothing else can reach. */
export function sort(items: Value[], order: Order): void {
  __specialize();
  const count = items.length;
  const shortest = shortestRun(count);
  const spare: Value[] = [];
  const bounds: int[] = []; // of the runs that are in order
  let streak = USUAL_STREAK;
  for (let end = 0; end < count; ) {
    end = makeRun(items, end, shortest, order);
    if (bounds.length === 0) {
      if (end === count) return; // most sorts end here, before either array has storage
      reserve(__borrow(spare), count);
      for (const item of items) __append(spare, item);
      __append(bounds, 0);
    }
    __append(bounds, end);
    for (let run = dueRun(bounds, end === count); run >= 0; run = dueRun(bounds, end === count)) {
      streak = merge(items, spare, __item(bounds, run), __item(bounds, run + 1), __item(bounds, run + 2), order, streak);
      __setItem(bounds, run + 1, __item(bounds, run + 2));
      __setItem(bounds, bounds.length - 2, end);
      bounds.pop();
    }
  }
}
