// Records the README's animation in real VS Code. Needs boxmend.vsix and ImageMagick.

import { execFileSync } from "node:child_process";
import path from "node:path";
import process from "node:process";

import { DRAWINGS, EMPTY_FENCE, perform } from "../test/drawing.mjs";
import { Workbench } from "../test/workbench.mjs";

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
    clip: { x: x + 1, y: y + 1, width: 660, height: 240 },
  });
  frames.push("-delay", String(Math.round(100 * seconds)), file);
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
      "editor.fontSize": 14,
      "editor.guides.indentation": false,
      "editor.lightbulb.enabled": "off",
      "editor.lineHeight": 16,
      "editor.occurrencesHighlight": "off",
      "workbench.colorTheme": "Dark Modern",
    },
  });
  await code.open("architecture.md", EMPTY_FENCE);
  // Away from the tab, whose tooltip would cover the diagram.
  await code.page.mouse.click(1200, 600);
  await code.moveTo(2, 1);
  await shoot(0.8);
  for (const step of DRAWINGS.architecture) {
    await perform(code, step);
    await shoot(0.7);
  }
  await code.hasSquiggles(0);
  await shoot(3);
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
