// Tests the packaged extension, which VSIX names, in real VS Code.
// If SCREENSHOTS names a folder, each test leaves its last screen there.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import process from "node:process";
import { after, afterEach, before, beforeEach, describe, it } from "node:test";

import { createVSIX } from "@vscode/vsce";

import { eventually, Workbench } from "./workbench.mjs";

const VSIX = path.resolve(process.env.VSIX ?? "boxmend.vsix");

const fenced = (...rows) => ["```", ...rows, "```", ""].join("\n");
const box = (row) => fenced("┌─────────┐", row, "└─────────┘");
const CROOKED = box("│ api  │");
const STRAIGHT = box("│ api     │");

describe("in a trusted workspace, beside Prettier", () => {
  const code = new Workbench();

  /** Opens a straight box, with the cursor after its label, once the server follows it. */
  async function openLabel(name) {
    await code.open(name, `${STRAIGHT}\n${CROOKED}`);
    await code.hasSquiggles(1);
    await code.moveTo(3, 6);
    return (row) => `${box(row)}\n${CROOKED}`;
  }

  before(async () => {
    const standIn = path.join(code.scratch, "prettier.vsix");
    await createVSIX({
      cwd: path.join(import.meta.dirname, "prettier-stand-in"),
      packagePath: standIn,
      dependencies: false,
      allowMissingRepository: true,
      skipLicense: true,
    });
    const env = {
      PRETTIER: createRequire(import.meta.url).resolve("prettier"),
    };
    await code.start({ extensions: [VSIX, standIn], trusted: true, env });

    // Saving skips its hooks for the first seconds. A final newline shows that they have started.
    await code.configure({ "files.insertFinalNewline": true });
    await code.open("ready.md", "a");
    await eventually(async () => {
      await code.press("Control+End", "a", "Control+s");
      assert.match(fs.readFileSync(`${code.folder}/ready.md`, "utf8"), /\n$/);
    });
  });
  beforeEach(async () => {
    await code.press("Escape");
    await code.configure({});
  });
  afterEach(async ({ name }) => {
    const folder = process.env.SCREENSHOTS;
    if (folder) await code.page.screenshot({ path: `${folder}/${name}.png` });
  });
  after(() => code.stop());

  it("squiggles, applies the quick fix, and realigns on save", async () => {
    await code.open("[id].md", `${CROOKED}\n${box("│ 😀  │")}`);
    await code.hasSquiggles(2);
    await code.moveTo(3, 3);
    await code.openQuickFix("Realign box");
    await code.press("Enter");
    await code.shows(`${STRAIGHT}\n${box("│ 😀  │")}`);
    await code.saves("[id].md", `${STRAIGHT}\n${box("│ 😀      │")}`);
    await code.hasSquiggles(0);
  });

  for (const pause of [30, 60, 120]) {
    it(`follows a label typed at ${pause} ms a key`, async () => {
      await code.open(
        `typed-${pause}.md`,
        fenced(
          "┌───────────────────┐",
          "│ ┌─────┐   ┌─────┐ │",
          "│ │ api │──▶│ db  │ │",
          "│ └─────┘   └─────┘ │",
          "└───────────────────┘",
        ),
      );
      await code.moveTo(4, 8);
      await code.type(" gatw\beway for all pubic\b\blic clients", pause);
      await code.shows(
        fenced(
          "┌──────────────────────────────────────────────────┐",
          "│ ┌────────────────────────────────────┐   ┌─────┐ │",
          "│ │ api gateway for all public clients │──▶│ db  │ │",
          "│ └────────────────────────────────────┘   └─────┘ │",
          "└──────────────────────────────────────────────────┘",
        ),
      );
      await code.hasCursorAt(4, 39);
    });
  }

  it("follows paste and Backspace, and leaves the cursor", async () => {
    const withRow = await openLabel("paste.md");
    await code.page.evaluate("navigator.clipboard.writeText(' v2')");
    await code.press("Control+v");
    await code.shows(withRow("│ api v2  │"));
    await code.moveTo(3, 11);
    await code.press("Backspace");
    await code.hasCursorAt(3, 10);
    await code.keeps(withRow("│ api v2  │"));
    await code.hasCursorAt(3, 10);
  });

  it("takes back typing and its realignment in one undo, for good", async () => {
    await code.open("undo.md", CROOKED);
    await code.moveTo(3, 6);
    await code.press("x");
    await code.shows(box("│ apix    │"));
    await code.press("Control+z");
    await code.keeps(CROOKED);
    await code.press("Control+y");
    await code.keeps(box("│ apix    │"));
  });

  it("waits for an input method to finish", async () => {
    const withRow = await openLabel("ime.md");
    await code.press("Backspace");
    await code.shows(withRow("│ ap      │"));
    const input = await code.page.context().newCDPSession(code.page);
    for (const text of ["k", "ka", "か"]) {
      const end = { selectionStart: text.length, selectionEnd: text.length };
      await input.send("Input.imeSetComposition", { text, ...end });
      await code.keeps(withRow(`│ ap${text}      │`));
    }
    await input.send("Input.insertText", { text: "課" });
    await code.shows(withRow("│ ap課    │"));
  });

  it("lets a box be drawn in an untitled file, and converts it", async () => {
    await code.command("File: New Untitled Text File");
    await code.shows("");
    await code.type("+------+\n| a b  |\n+------+", 90);
    await code.keeps("+------+\n| a b  |\n+------+");
    await code.moveTo(2, 3);
    await code.command("boxmend: Convert to Unicode Lines");
    await code.shows("┌──────┐\n│ a b  │\n└──────┘");
    await code.command("boxmend: Fit Box to Text");
    await code.shows("┌─────┐\n│ a b │\n└─────┘");
  });

  it("realigns from the palette, after a restart too", async () => {
    await code.open("palette.md", CROOKED.repeat(3));
    await code.moveTo(3, 3);
    await code.command("boxmend: Realign Box");
    await code.shows(STRAIGHT + CROOKED.repeat(2));
    await code.command("boxmend: Restart Server");
    await eventually(async () => {
      await code.command("boxmend: Realign All Diagrams");
      assert.equal(await code.text(), STRAIGHT.repeat(3));
    });
  });

  it("leaves Prettier and other actions on save in place", async () => {
    await code.configure({
      "editor.formatOnSave": true,
      "editor.codeActionsOnSave": { "source.organizeImports": "explicit" },
    });
    await code.open("prettier.md", `*   item\n\n${CROOKED}`);
    await code.hasSquiggles(1);
    await code.saves("prettier.md", `- item\n\n${STRAIGHT}`);
  });

  it("is a formatter on request", async () => {
    await code.configure({
      "boxmend.formatter": true,
      "editor.defaultFormatter": "boxmend.boxmend",
    });
    await code.open("formatter.md", `*   item\n\n${CROOKED}`);
    await code.hasSquiggles(1);
    await code.command("Format Document");
    await code.shows(`*   item\n\n${STRAIGHT}`);
  });

  it("has an off switch for each automatic behaviour", async () => {
    await code.configure({
      "boxmend.liveRealign": false,
      "boxmend.realignOnSave": false,
    });
    const withRow = await openLabel("off.md");
    await code.press("x");
    await code.keeps(withRow("│ apix     │"));
    await code.saves("off.md", withRow("│ apix     │"));
  });

  it("fixes a source file on save only after opting in", async () => {
    const source = (row) => `// ┌─────┐\n// ${row}\n// └─────┘\nfn main() {}\n`;
    await code.open("main.rs", source("│ ap │"));
    await code.hasSquiggles(1);
    await code.moveTo(2, 7);
    await code.press("Delete");
    await code.saves("main.rs", source("│ a │"));
    await code.configure({ "boxmend.fixSourceFiles": true });
    await code.saves("main.rs", source("│ a   │"));
  });

  it("takes up settings without a restart", async () => {
    await code.open("settings/a.md", CROOKED);
    await code.hasSquiggles(1);
    await code.configure({ "boxmend.settings": { rules: { wall: "info" } } });
    await code.hasSquiggles(1, "info");
    code.write("settings/boxmend.toml", "rules.wall = 'error'\n");
    await code.hasSquiggles(1, "error");
  });

  it("says what to do about a missing binary, and recovers", async () => {
    await code.open("missing.md", CROOKED);
    await code.configure({ "boxmend.path": "no/such/boxmend" });
    const message = /cannot run .*no\/such\/boxmend.*Correct the setting/;
    await code.page.locator(".notification-toast").getByText(message).waitFor();
    await code.hasSquiggles(0);
    await code.configure({});
    await code.hasSquiggles(1);
  });
});

describe("in a workspace that isn't trusted", () => {
  const code = new Workbench();
  after(() => code.stop());

  it("runs the workspace's binary only once it is trusted", async () => {
    const ran = path.join(code.folder, "ran");
    code.write("own-server", `#!/bin/sh\ntouch '${ran}'\nexit 1\n`);
    const settings = { "boxmend.path": path.join(code.folder, "own-server") };
    await code.start({ extensions: [VSIX], trusted: false, settings });
    await code.open("a.md", CROOKED);
    await code.hasSquiggles(1);
    assert.ok(!fs.existsSync(ran));

    await code.command("Workspaces: Manage Workspace Trust");
    await code.page
      .getByRole("button", { name: /^Trust/ })
      .first()
      .click();
    await eventually(() => assert.ok(fs.existsSync(ran)));
  });
});
