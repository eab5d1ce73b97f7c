// Draws with real keys. The manual gives the keys counted.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { after, before, describe, it } from "node:test";
import { URL } from "node:url";

import { DRAWINGS, EMPTY_FENCE, perform } from "./drawing.mjs";
import { Workbench } from "./workbench.mjs";

const VSIX = path.resolve(process.env.VSIX ?? "boxmend.vsix");

const read = (file) =>
  fs.readFileSync(new URL(`../../../${file}`, import.meta.url), "utf8");
const fenced = (...rows) => ["```text", ...rows, "```", ""].join("\n");

describe("drawing", () => {
  const code = new Workbench();
  before(async () => {
    await code.start({ extensions: [VSIX], trusted: true });
    // A squiggle shows that the server has started.
    await code.open("ready.md", fenced("┌────┐", "│ a │", "└────┘"));
    await code.hasSquiggles(1);
  });
  after(() => code.stop());

  for (const [name, steps] of Object.entries(DRAWINGS)) {
    it(`draws the ${name} from an empty fence`, async () => {
      await code.open(`${name}.md`, EMPTY_FENCE);
      await code.moveTo(2, 1);
      for (const step of steps) await perform(code, step);
      await code.shows(read(`fixtures/drawing/${name}.md`));
      const keys = steps.flat().filter((key) => typeof key === "string");
      const row = `| \`${name}\` | ${String(keys.length)} |`;
      assert.ok(read("docs/draw.md").includes(row), row);
    });
  }

  it("draws Mermaid, renames a box, and moves it with the arrow keys", async () => {
    await code.open("mermaid.md", "```mermaid\ngraph LR\nA --> B\n```\n");
    await code.moveTo(3, 1);
    await code.command("boxmend: Draw Mermaid as Text");
    await code.shows(fenced("┌───┐  ┌───┐", "│ A ├─►│ B │", "└───┘  └───┘"));

    await code.moveTo(3, 10);
    await code.press("F2");
    await code.page.locator(".rename-input:focus").fill("oven");
    await code.press("Enter");
    await code.shows(
      fenced("┌───┐  ┌──────┐", "│ A ├─►│ oven │", "└───┘  └──────┘"),
    );

    await code.press("Control+k", "b", "m");
    await code.page.getByText("Arrow keys move the box").waitFor();
    await code.press("ArrowRight", "ArrowRight", "Escape");
    await code.shows(
      fenced("┌───┐    ┌──────┐", "│ A ├───►│ oven │", "└───┘    └──────┘"),
    );

    await code.command("boxmend: Add Table Row");
    const toast = code.page.locator(".notification-toast");
    await toast.getByText(/no table here/).waitFor();
  });
});
