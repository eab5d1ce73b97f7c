// Records the README's animation in real VS Code. Needs boxmend.vsix and ImageMagick.

import { execFileSync } from "node:child_process";
import path from "node:path";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";

import { Workbench } from "../test/workbench.mjs";

const TEXT = `\`\`\`text
┌─ cluster ─────────────────┐
│ ┌────────┐    ┌─────────┐ │
│ │ api    │───▶│ cache  │ │
│ └───┬────┘    └─────────┘ │
│     ▼                     │
│ ┌────────┐                │
│ │ store  │                │
│ └────────┘                │
└───────────────────────────┘
\`\`\`
`;

const code = new Workbench();
/** @type {string[]} */
const frames = [];

/** @param {number} seconds How long the frame is shown. */
async function shoot(seconds) {
  const file = path.join(code.scratch, `${String(frames.length)}.png`);
  const editor = await code.page.locator(".part.editor").boundingBox();
  const { x, y } = editor ?? { x: 0, y: 0 };
  await code.page.screenshot({
    path: file,
    clip: { x: x + 1, y: y + 1, width: 660, height: 320 },
  });
  frames.push("-delay", String(Math.round(100 * seconds)), file);
}

async function settle() {
  await sleep(500);
  await code.hasSquiggles(0);
}

try {
  await code.start({
    extensions: [path.resolve("boxmend.vsix")],
    trusted: true,
    scale: 2,
    settings: {
      "breadcrumbs.enabled": false,
      "editor.cursorBlinking": "solid",
      "editor.fontFamily": "DejaVu Sans Mono",
      "editor.fontSize": 18,
      "editor.guides.indentation": false,
      "editor.lightbulb.enabled": "off",
      "editor.lineHeight": 21,
      "editor.occurrencesHighlight": "off",
      "workbench.colorTheme": "Dark Modern",
    },
  });
  await code.open("architecture.md", TEXT);
  await code.page.waitForSelector(".squiggly-warning");
  // Away from the tab, whose tooltip would cover the diagram.
  await code.page.mouse.click(1200, 600);
  await code.moveTo(4, 24);
  await shoot(1.5);
  await code.openQuickFix("Realign box");
  await sleep(1000);
  await shoot(2);
  await code.press("Enter");
  await settle();
  await shoot(1.2);

  await code.moveTo(4, 8);
  await shoot(0.6);
  for (const key of " gateway v2") {
    await code.press(key);
    await settle();
    await shoot(0.16);
  }
  await shoot(2.5);
  const output = process.argv[2] ?? "boxmend.gif";
  execFileSync("convert", [
    ...frames,
    "+dither",
    "-layers",
    "Optimize",
    output,
  ]);
} finally {
  await code.stop();
}
