import { createSignal } from "solid-js";
import { render } from "@solidjs/web";
import App from "./app.tsx";
import TryCatch from "./try-catch.tsx";
import data from "./try-catch.json";
import { play, rows } from "./play.js";

const [count, setCount] = createSignal(0);

play((app, page) => {
  render(() => <App count={count()} rows={rows(count())} add={() => setCount(count() + 1)} reset={() => setCount(0)} />, app);
  render(() => <TryCatch {...data} />, page);
});
