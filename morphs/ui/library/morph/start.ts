// The start of an app.
import { redirectConsole } from "../builtin/console";
import { reportUncaught } from "../main";
import { STDOUT, write, writeLine } from "../output";
import { indexOf, slice } from "../text";
import { useOwnClock, useVirtualDate } from "../timers";
import { connect } from "./native";

let root: Value;

export function setRoot(component: Value): void {
  root = component;
}

function logInScript(stream: int, message: string): void {
  if (stream !== STDOUT) return writeLine(stream, message);
  for (let start = 0, end = 0; start <= message.length; start = end + 1) {
    end = indexOf(message, "\n", start);
    if (end < 0) end = message.length;
    write(stream, "log: ", false);
    writeLine(stream, slice(message, start, end));
  }
}

/** Returns the root component. */
export function runModules(headless: boolean): Value {
  useOwnClock();
  if (headless) {
    useVirtualDate();
    redirectConsole(logInScript);
  }
  __runModules();
  return root;
}

export function main(): int {
  try {
    connect();
    return morph_ui_app_run(runModules(morph_ui_app_open() !== 0));
  } catch (thrown) {
    reportUncaught(thrown);
    return 1;
  }
}
