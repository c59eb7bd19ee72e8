// What the compiler's emission calls, and the start of an app.
import { redirectConsole } from "../builtin/console";
import { reportUncaught } from "../main";
import { STDOUT, write, writeLine } from "../output";
import { indexOf, slice } from "../text";
import { useOwnClock, useVirtualDate } from "../timers";
import { connect } from "./native";
import { makeView } from "./view";

// JSX is read as calls of these. The compiler replaces every one.
export function jsx(): void {}
export function Fragment(): void {}

/** What a part of a component's body gives when it does not return. */
export function noView(): void {}

export function live(template: int, closures: Value[]): Value {
  return makeView(template + template + 1, undefined, closures);
}

export function snapshot(template: int, key: Value, values: Value[]): Value {
  return makeView(template + template, key, values);
}

/** The view of a component whose function picks one of its returns. */
export function pick(choose: () => Value): Value {
  return live(0, [choose]);
}

export function enter(component: int, props: Value): Memory {
  return morph_ui_component_enter(component, props);
}

export function prop(site: Memory, slot: int): Value {
  return morph_ui_component_prop(site, slot);
}

export function state(initial: Value): Memory {
  return morph_ui_signal_state(initial);
}

export function store(index: int, initial: Value): Memory {
  return morph_ui_signal_store(index, initial);
}

export function memo(compute: () => Value): Memory {
  return morph_ui_signal_derive(compute, 0);
}

export function derivation(compute: () => Value): Memory {
  return morph_ui_signal_derive(compute, 1);
}

export function read(signal: Memory): Value {
  return morph_ui_signal_read(signal);
}

export function setterOf(signal: Memory): (value: Value) => void {
  return (value) => morph_ui_signal_write(signal, value);
}

export function effect(callback: () => Value, deps: Value): void {
  morph_ui_effect_create(callback, deps);
}

export function subscribe(channel: int, handler: () => Value): void {
  morph_ui_channel_subscribe(channel, handler);
}

export function channel(index: int): object {
  return {
    emit: (payload: Value) => morph_ui_channel_emit(index, payload),
    on: () => {
      throw new Error("on must be called on an event by its name, directly in a component's body");
    },
  };
}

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

export function main(): int {
  try {
    connect();
    useOwnClock();
    if (morph_ui_app_open() !== 0) {
      useVirtualDate();
      redirectConsole(logInScript);
    }
    __runModules();
    return morph_ui_app_run(root);
  } catch (thrown) {
    reportUncaught(thrown);
    return 1;
  }
}
