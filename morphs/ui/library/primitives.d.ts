// The symbols of runtime/ui.toml, for tsc. A ptr in their signature is a word, and any other type a number.

declare function morph_ui_app_open(): int;
declare function morph_ui_app_run(root: Value): int;
declare function morph_ui_component_enter(component: int, props: Value): Memory;
declare function morph_ui_component_prop(site: Memory, slot: int): Value;
declare function morph_ui_signal_state(initial: Value): Memory;
declare function morph_ui_signal_store(index: int, initial: Value): Memory;
declare function morph_ui_signal_derive(compute: () => Value, alwaysChanges: int): Memory;
declare function morph_ui_signal_read(signal: Memory): Value;
declare function morph_ui_signal_write(signal: Memory, value: Value): void;
declare function morph_ui_effect_create(callback: () => Value, deps: Value): void;
declare function morph_ui_channel_subscribe(channel: int, handler: () => Value): void;
declare function morph_ui_channel_emit(channel: int, payload: Value): void;

// Those of interop/interop.toml and dev/dev.toml.

declare function morph_ui_cpp_open(): void;
declare function morph_ui_cpp_call(key: string, args: Value[]): Value;
declare function morph_ui_cpp_expose(key: string, fn: Value): void;
declare function morph_ui_dev_copy_of(old: Value): Value;
declare function morph_ui_dev_note_copy(old: Value, copy: Value): Value;
declare function morph_ui_dev_rethrow(): void;
