// The start and the end of a program.
import { ERROR, hasBrand } from "./brands";
import { describeValue, lineText } from "./errors";
import { STDERR, writeLine } from "./output";
import { getProperty, ownKeys } from "./property";
import { runEventLoop, schedule } from "./timers";

let exitCode: number | undefined;

export function getExitCode(): number | undefined {
  return exitCode;
}

export function setExitCode(code: number | undefined): void {
  exitCode = code;
}

export function main(): int {
  try {
    __runModules();
    if (__uses(schedule)) runEventLoop();
  } catch (thrown) {
    reportUncaught(thrown);
    return 1;
  }
  return exitCode ?? 0;
}

export function reportUncaught(thrown: Value): void {
  __cold();
  const line = lineText(__line());
  let what = "exception";
  try {
    what = summary(thrown);
  } catch {
    // A getter threw as well.
  }
  writeLine(STDERR, `Uncaught ${what}\n    at ${line}`);
}

// This runs none of console.log's code, which a small program is the smaller for.
function summary(thrown: Value): string {
  if (hasBrand(thrown, ERROR)) {
    const name = describeValue(thrown.name);
    const message = describeValue(thrown.message);
    return message === "" ? name : `${name}: ${message}`;
  }
  if (!__is(thrown, "ordinary")) return describeValue(thrown);
  let fields = "";
  for (const key of ownKeys(thrown)) fields += `${fields === "" ? "" : ","} ${key}: ${describeValue(getProperty(thrown, key))}`;
  return `{${fields} }`;
}
