export const rows = (count) => (count === 0 ? ["a", "b"] : ["b", "c", "a"]);

// play mounts two components, uses the first, and leaves what it saw as the page's only text.
export async function play(mount) {
  const [app, page] = [0, 1].map(() => document.body.appendChild(document.createElement("div")));
  const $ = (selector) => app.querySelector(selector);
  const seen = [];
  const look = async () => {
    await new Promise((resolve) => setTimeout(resolve, 50));
    seen.push([$("#add").textContent, $("#box").checked, $("#result").textContent, $("ol").textContent].join(" "));
  };
  try {
    mount(app, page);
    await look();
    const firstRow = $("li");
    $("#add").click();
    await look();
    seen.push("row kept: " + (firstRow === $("li:last-child")));
    $("#spread").click();
    await look();
    $("#add").dispatchEvent(new MouseEvent("dblclick", { bubbles: true }));
    await look();
    seen.push(page.innerHTML.replace(/<!--.*?-->/g, ""));
  } catch (error) {
    seen.push(error.stack);
  }
  document.body.textContent = seen.join("\n");
}
