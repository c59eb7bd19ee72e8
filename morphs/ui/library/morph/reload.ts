// The logic as a library of the host that `morphc dev` keeps open. The other side is in dev/.
import { reportUncaught } from "../main";
import { advanceClock } from "../timers";
import { carry, hasTypeOf } from "./carry";
import { exportKeys } from "./cpp";
import { connect } from "./native";
import { runModules } from "./start";

export function reloadableMain(): int {
  connect();
  exportKeys();
  __export("morph_logic_rewire", rewire);
  __export("morph_logic_report", report);
  __export("morph_logic_carry", carry);
  __export("morph_logic_has_type_of", hasTypeOf);
  return 0;
}

/** Runs the modules, with timers that count from now, and returns the root component. */
function rewire(headless: Value, now: Value): Value {
  advanceClock(__asNumber(now));
  return runModules(headless === true);
}

/** Prints the error that the host has caught. */
function report(): void {
  try {
    morph_ui_dev_rethrow();
  } catch (thrown) {
    reportUncaught(thrown);
  }
}
