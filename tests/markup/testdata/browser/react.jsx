import { useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import App from "./app.tsx";
import TryCatch from "./try-catch.tsx";
import data from "./try-catch.json";
import { play, rows } from "./play.js";

function Main() {
  const [count, setCount] = useState(0);
  return <App count={count} rows={rows(count)} add={() => setCount(count + 1)} reset={() => setCount(0)} />;
}

play((app, page) => {
  flushSync(() => createRoot(app).render(<Main />));
  flushSync(() => createRoot(page).render(<TryCatch {...data} />));
});
