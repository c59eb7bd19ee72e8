// What the compiler's emission calls, and the functions that an app may start in.
import { makeView } from "./view";

export { noteClass } from "./carry";
export { noteCounter } from "./counters";
export { connectCpp, expose } from "./cpp";
export { reloadableMain } from "./reload";
export { main, setRoot } from "./start";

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
