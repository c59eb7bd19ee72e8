// The logic as a library of the host that `morphc dev` keeps open. The other side is in dev/.
import { reportUncaught } from "../main";
import { advanceClock } from "../timers";
import { carry, hasTypeOf, mayHaveTypeOf } from "./carry";
import { counts, resumeCounting } from "./counters";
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
  __export("morph_logic_may_have_type_of", mayHaveTypeOf);
  __export("morph_logic_counts", counts);
  return 0;
}

/** Runs the modules, with timers that count from now, and returns the root component. */
function rewire(headless: Value, now: Value, oldCounts: Value): Value {
  advanceClock(__asNumber(now));
  const root = runModules(headless === true);
  resumeCounting(oldCounts);
  return root;
}

/** Prints the error that the host has caught. */
function report(): void {
  try {
    morph_ui_dev_rethrow();
  } catch (thrown) {
    reportUncaught(thrown);
  }
}
