// Which files the packaged extension serves, and which parts of them.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { after, before, beforeEach, describe, it } from "node:test";

import { createVSIX } from "@vscode/vsce";

import { eventually, Workbench } from "./workbench.mjs";

const VSIX = path.resolve(process.env.VSIX ?? "boxmend.vsix");

const box = (row) => `\`\`\`\n┌─────────┐\n${row}\n└─────────┘\n\`\`\`\n`;
const CROOKED = box("│ api  │");
const STRAIGHT = box("│ api     │");

describe("files and their parts", () => {
  const code = new Workbench();

  before(async () => {
    const probe = path.join(code.scratch, "probe.vsix");
    await createVSIX({
      cwd: path.join(import.meta.dirname, "composition-probe"),
      packagePath: probe,
      dependencies: false,
      allowMissingRepository: true,
      skipLicense: true,
    });
    await code.start({ extensions: [VSIX, probe], trusted: true });
  });
  beforeEach(async () => {
    await code.press("Escape");
    await code.configure({});
  });
  after(() => code.stop());

  // The first of these must start the extension by itself.
  for (const [name, language] of [
    ["rival.md", "rival-markdown"],
    ["skills/a/SKILL.md", "Skill"],
    [".github/copilot-instructions.md", "Instructions"],
    ["review.prompt.md", "Prompt"],
    ["planner.agent.md", "Agent"],
  ]) {
    it(`files: serves ${name}, which VS Code calls ${language}`, async () => {
      await code.open(name, CROOKED);
      const mode = code.page.locator('[id="status.editor.mode"]');
      await mode.getByText(language).waitFor();
      await code.hasSquiggles(1);
      // Saving skips its hooks for the first seconds.
      await eventually(async () => {
        await code.press("Control+s");
        const saved = fs.readFileSync(path.join(code.folder, name), "utf8");
        assert.equal(saved, STRAIGHT);
      });
    });
  }

  it("files: can keep to the edited diagrams on save", async () => {
    await code.configure({
      "boxmend.fixEditedOnly": true,
      "boxmend.liveRealign": false,
    });
    await code.open("edited.md", CROOKED.repeat(3));
    await code.hasSquiggles(3);
    await code.moveTo(8, 6);
    await code.press("x");
    await code.saves("edited.md", CROOKED + box("│ apix    │") + CROOKED);
  });

  it("files: takes the composition commands only in a diagram", async () => {
    const expectAt = async (line, column, state) => {
      await code.moveTo(line, column);
      await eventually(async () => {
        await code.command("Probe Composition");
        const message = `Composition is ${state} on ${line}`;
        await code.page.getByText(message).first().waitFor({ timeout: 3000 });
      });
    };
    await code.open("bars.md", `${CROOKED}| a | b |\n\`\`\`c\na || b\n\`\`\``);
    await code.hasSquiggles(1);
    await expectAt(3, 4, "taken");
    await expectAt(6, 4, "free");
    await expectAt(8, 4, "free");
    await code.open("bars.js", "// a\nconst c = a || b;\n");
    await expectAt(2, 14, "free");
  });

  it("files: serves a notebook's Markdown cells, by its settings", async () => {
    const cell = { cell_type: "markdown", metadata: {}, source: [CROOKED] };
    const notebook = { cells: [cell], metadata: {}, nbformat: 4 };
    code.write("book/boxmend.toml", "rules.wall = 'error'\n");
    code.write("book/a.ipynb", JSON.stringify(notebook));
    await code.show("book/a.ipynb");
    // Offline, the cell's preview never loads, and so the cell has no height.
    const row = code.page.locator(".markdown-cell-row");
    await row.waitFor({ state: "attached" });
    await code.command("Notebook: Edit Cell");
    await code.hasSquiggles(1, "error");
    await eventually(async () => {
      await code.press("Control+s");
      const saved = fs.readFileSync(`${code.folder}/book/a.ipynb`, "utf8");
      assert.equal(JSON.parse(saved).cells[0].source.join(""), STRAIGHT);
    });
  });
});
