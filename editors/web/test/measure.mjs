// Prints the figures in docs/playground.md.

import console from "node:console";

import { firstLoadBytes, gzippedBytes, start } from "./browser.mjs";

const KEYS = 61;
const TIER = [
  "┌────┴─────┐     ┌──────────┐     ┌──────────┐",
  "│ Thresh   │────►│ Winnow   │────►│ Grind    │",
  "└────┬─────┘     └──────────┘     └──────────┘",
  "     │",
];

const site = await start();
const visitor = await site.visit();
const { page } = visitor;
await page.getByLabel("Straighten as I type").uncheck();
await visitor.paste(Array(50).fill(TIER.join("\n")).join("\n"));
await visitor.goTo(101, 8);

// From the key's event to just after the first frame that has the squiggle.
await page.evaluate(`
  addEventListener("keydown", ({ key, timeStamp }) => {
    if (key !== "x") return;
    window.latency = new Promise((resolve) => {
      const look = () => document.querySelector(".cm-line .cm-lintRange")
        ? setTimeout(() => resolve(performance.now() - timeStamp))
        : requestAnimationFrame(look);
      requestAnimationFrame(look);
    });
  }, true)`);
const times = [];
for (let key = 0; key < KEYS; key++) {
  await page
    .locator(".cm-line .cm-lintRange")
    .first()
    .waitFor({ state: "detached" });
  await visitor.keys.press("x");
  times.push(await page.evaluate("window.latency"));
  await visitor.keys.press("Backspace");
}
await site.stop();

times.sort((a, b) => a - b);
console.log(`First load, gzipped: ${Math.round(firstLoadBytes() / 1000)} kB`);
console.log(
  `Mermaid, gzipped: ${Math.round(gzippedBytes("mermaid.wasm") / 1000)} kB`,
);
console.log(
  `Keystroke to painted squiggle, 200 rows: ${times[KEYS >> 1].toFixed(0)} ms, the median of ${KEYS}`,
);
