// Merging two runs for sort.ts. When one run has given many items in a row, the merge gallops: it
// searches for the end of that streak, in place of comparing each item.

export type Order = (a: Value, b: Value) => Value;
/** Whether the item at one position belongs strictly before that at another. */
type Less = (i: int, j: int) => boolean;

/** How long a streak must be to make galloping pay. */
export const USUAL_STREAK = 7;

interface Run {
  next: int;
  /** The position past its last item. */
  end: int;
  /** The merge is decided when next gets here. */
  stop: int;
}

/** A merge goes through both runs in steps of 1 or, if the second is the shorter, from their backs in steps of -1. */
interface Merge {
  source: Memory | undefined;
  target: Memory | undefined;
  first: Run;
  second: Run;
  step: int;
  /** The next item's place is this far from the sum of the runs' next positions. */
  offset: int;
}

/** Of equal items, that of the first run comes first. */
function precedes(less: Less, item: int, key: int): boolean {
  return item < key ? !less(key, item) : less(item, key);
}

/** Returns where in from..to the item at key belongs. It searches from one end, with steps that double. */
function gallop(less: Less, key: int, from: int, to: int, fromFront: boolean): int {
  __outOfLine();
  const start = fromFront ? from : to - 1;
  const rises = precedes(less, start, key);
  const most = rises ? to - start : start - from + 1;
  let near = 0;
  let far = 1;
  for (; far < most && precedes(less, rises ? start + far : start - far, key) === rises; far += far + 1) near = far;
  if (far > most) far = most;
  let low = rises ? start + near + 1 : start - far + 1;
  for (let high = rises ? start + far : start - near; low < high; ) {
    const middle = (low + high) >>> 1;
    if (precedes(less, middle, key)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Moves the items of a run to their places, up to a position. */
function take(m: Merge, run: Run, until: int): void {
  __outOfLine();
  for (; run.next !== until; run.next += m.step) __setWord(m.target, m.first.next + m.second.next + m.offset, __getWord(m.source, run.next));
}

function goesOn({ first, second }: Merge): boolean {
  return first.next !== first.stop && first.next !== first.end && second.next !== second.stop && second.next !== second.end;
}

/** Takes what a run has ahead of the other's next item, and then that item. Returns the length of the streak. */
function takeStreak(m: Merge, less: Less, run: Run, other: Run): int {
  __outOfLine();
  const until = m.step > 0 ? gallop(less, other.next, run.next, run.end, true) : gallop(less, other.next, run.end + 1, run.next + 1, false) - 1;
  const length = __times(until - run.next, m.step);
  take(m, run, until);
  if (goesOn(m)) take(m, other, other.next + m.step);
  return length;
}

/** Gallops until that no longer pays. Returns the streak to wait for next time: the longer it paid, the shorter. */
function takeStreaks(m: Merge, less: Less, streak: int): int {
  __outOfLine();
  for (let next = streak; ; next = next > 1 ? next - 1 : 1) {
    const ofFirst = takeStreak(m, less, m.first, m.second);
    const ofSecond = goesOn(m) ? takeStreak(m, less, m.second, m.first) : 0;
    if (!goesOn(m)) return next;
    if (ofFirst < USUAL_STREAK && ofSecond < USUAL_STREAK) return next + 1;
  }
}

/**
 * Leaves out the items at both ends that are in place. That shows the second run's first item to come
 * first, and the first run's last to come last: the merge takes one at once, and stops short of the other.
 */
function begin(source: Memory | undefined, target: Memory | undefined, less: Less, from: int, middle: int, to: int): Merge | undefined {
  __outOfLine();
  const start = gallop(less, middle, from, middle, true);
  const end = start < middle ? gallop(less, middle - 1, middle, to, false) : middle;
  if (end === middle) return undefined;
  const forward = middle - start <= end - middle;
  const first = forward ? { next: start, end: middle, stop: middle - 1 } : { next: middle - 1, end: start - 1, stop: start - 1 };
  const second = forward ? { next: middle, end, stop: end } : { next: end - 1, end: middle - 1, stop: middle };
  const m = { source, target, first, second, step: forward ? 1 : -1, offset: (forward ? 0 : 1) - middle };
  const leader = forward ? second : first;
  take(m, leader, leader.next + m.step);
  return m;
}

function finish(m: Merge): void {
  __outOfLine();
  if (m.step > 0) take(m, m.second, m.second.end);
  take(m, m.first, m.first.end);
  take(m, m.second, m.second.end);
}

/**
 * Merges the runs from..middle and middle..to, by way of a spare array that is as long as items.
 * It gallops after a streak of the given length, and returns the length for the next merge.
 */
export function merge(items: Value[], spare: Value[], from: int, middle: int, to: int, order: Order, streak: int): int {
  __specialize();
  const less = (i: int, j: int): boolean => +order(__item(spare, i), __item(spare, j)) < 0;
  __copyWords(__borrow(spare).$data, from, __borrow(items).$data, from, to - from);
  const m = begin(__borrow(spare).$data, __borrow(items).$data, less, from, middle, to);
  if (m === undefined) return streak;
  const { source, target, first, second, step, offset } = m;
  let wanted = streak;
  while (goesOn(m)) {
    // Most comparisons are made here, so the loop keeps its positions in variables, and needs no branch on their result.
    let a = first.next;
    let b = second.next;
    let previous = false;
    for (let wins = 0; wins < wanted && a !== first.stop && b !== second.stop; ) {
      const secondWins = less(b, a) === step > 0;
      __setWord(target, a + b + offset, __getWord(source, secondWins ? b : a));
      a += secondWins ? 0 : step;
      b += secondWins ? step : 0;
      wins = secondWins === previous ? wins + 1 : 1;
      previous = secondWins;
    }
    first.next = a;
    second.next = b;
    if (goesOn(m)) wanted = takeStreaks(m, less, wanted);
  }
  finish(m);
  return wanted;
}
