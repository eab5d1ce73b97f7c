// Types the gestures that the server's tests and Neovim's do, with real keys.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { after, before, describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { URL } from "node:url";

import { eventually, Workbench } from "./workbench.mjs";

const VSIX = path.resolve(process.env.VSIX ?? "boxmend.vsix");
const GESTURES = new URL(
  "../../../fixtures/typing/gestures.txt",
  import.meta.url,
);
const CURSOR = "‸";
const KEYS = new Map([
  ["⏎", "Enter"],
  ["⌫", "Backspace"],
  ["⌦", "Delete"],
  ["⇥", "Tab"],
  ["⇤", "Shift+Tab"],
]);
const SETTINGS = { "boxmend.fixSourceFiles": true };

const fenced = (...rows) => ["```", ...rows, "```", ""].join("\n");
const unmarked = (text) => text.replace(CURSOR, "");

/** The line and the column at the end of a text, from 1. */
function placeAfter(text) {
  const lines = text.split("\n");
  return [lines.length, lines.at(-1).length + 1];
}

function readGestures() {
  const [, ...cases] = fs.readFileSync(GESTURES, "utf8").split(/^§ /m);
  return cases.map((text) => {
    const [heading, name, title] = /(\S+) (.*)\n/.exec(text);
    const [start, ...rest] = text.slice(heading.length).split(/^(?=.*» )/m);
    const steps = rest.map((step) => {
      const [line, word, keys] = /(?:after (\S+) )?» (.*)\n/.exec(step);
      return { word, keys, text: step.slice(line.length) };
    });
    return { name, title, start, steps };
  });
}

describe("typing in a diagram", () => {
  const code = new Workbench();
  let files = 0;

  async function open(name, marked, isTable = false) {
    const place = placeAfter(marked.split(CURSOR)[0]);
    await code.open(`${String(++files)}${name}`, unmarked(marked));
    await code.moveTo(...place);
    if (isTable) {
      await awaitTable(place);
    }
  }

  /** Tab is bound only once the server has said that the cursor is in a table. */
  async function awaitTable([line, column]) {
    const cursor = code.page.locator('[id="status.editor.selection"]');
    const isBack = async () =>
      (await cursor.innerText()).trim() === `Ln ${line}, Col ${column}`;
    // Until then, Shift+Tab does nothing to a row with no indent. From then on, it goes round.
    for (const wanted of [false, true]) {
      await eventually(async () => {
        await code.press("Shift+Tab");
        await sleep(1000);
        assert.equal(await isBack(), wanted);
      });
    }
  }

  async function type(keys, pause, isInTable = false) {
    for (const key of keys) {
      const name = KEYS.get(key) ?? key;
      await (name.endsWith("Tab") && isInTable
        ? changeCell(name)
        : Promise.all([code.press(name), sleep(pause)]));
    }
  }

  /** Waits for each Tab, since one that overtakes the edit of another is lost. See docs/typing.md. */
  async function changeCell(key) {
    const cursor = code.page.locator('[id="status.editor.selection"]');
    await sleep(1000);
    const before = await cursor.innerText();
    await code.press(key);
    await eventually(async () => {
      assert.notEqual(await cursor.innerText(), before);
    });
  }

  async function shows(marked) {
    await code.shows(unmarked(marked));
    await code.hasCursorAt(...placeAfter(marked.split(CURSOR)[0]));
  }

  before(async () => {
    await code.start({ extensions: [VSIX], trusted: true, settings: SETTINGS });
    await code.open("ready.md", fenced("┌────┐", "│ a │", "└────┘"));
    await code.hasSquiggles(1);
  });
  after(() => code.stop());

  const boxes = (row) => fenced("┌─────┐  ┌─────┐", row, "└─────┘  └─────┘");

  for (const pause of [30, 130]) {
    for (const { name, title, start, steps } of readGestures()) {
      it(`gesture at ${pause} ms: ${title}`, async () => {
        const isInTable = steps[0].keys.includes("⇥");
        await open(name, start, isInTable);
        for (const { word, keys, text } of steps) {
          if (word) {
            const [head] = (await code.text()).split(word);
            await code.moveTo(...placeAfter(head + word));
          }
          await type(keys, pause, isInTable);
          await shows(text);
        }
      });
    }

    for (const [gesture, keys] of [
      ["deleted", "⌦"],
      ["overtyped", "⌦s"],
    ]) {
      it(`gesture at ${pause} ms: a wall that is ${gesture} has one fix`, async () => {
        await open("a.md", boxes("│ rye ‸│  │ bin │"));
        await type(keys, pause);
        await eventually(async () => {
          assert.ok(await code.page.locator("[class*=squiggly-]").count());
        });
        await code.openQuickFix("Add missing wall");
        const focused = code.page.locator(".action-widget .focused .title");
        await eventually(async () => {
          await code.press("ArrowDown");
          assert.equal(await focused.innerText(), "Add missing wall");
        });
        await code.press("Enter");
        await eventually(async () => {
          assert.match(await code.text(), /^│ rye.*│ +│ bin │$/m);
        });
        await eventually(async () => {
          assert.equal(
            await code.page.locator("[class*=squiggly-]").count(),
            0,
          );
        });
      });
    }
  }

  const label = (text) => {
    const border = "─".repeat(text.length + 2);
    return fenced(`┌${border}┐`, `│ ${text} │`, `└${border}┘`);
  };

  it("gesture: undo and redo go by word", async () => {
    const texts = [
      "api",
      "api gateway",
      "api gateway for",
      "api gateway for all",
    ];
    await open("a.md", label("api").replace("api", "api‸"));
    for (let length = 4; length <= texts[3].length; length++) {
      await code.press(texts[3][length - 1]);
      await code.shows(label(texts[3].slice(0, length)));
    }
    for (const text of texts.slice(0, -1).reverse()) {
      await code.press("Control+z");
      await code.keeps(label(text));
    }
    for (const text of texts.slice(1)) {
      await code.press("Control+y");
      await code.keeps(label(text));
    }
  });

  for (const pause of [30, 130]) {
    it(`gesture at ${pause} ms: undo stops at no crooked text`, async () => {
      const words = ["api", "gateway", "for", "all", "clients"];
      const texts = words.map((_, index) =>
        label(words.slice(0, index + 1).join(" ")),
      );
      await open("a.md", texts[0].replace("api", "api‸"));
      await type(" gateway for all clients", pause);
      await code.shows(texts[4]);
      for (let at = 4; at > 0;) {
        await code.press("Control+z");
        at = await eventually(async () => {
          const text = await code.text();
          assert.ok(texts.slice(0, at).includes(text), text);
          return texts.indexOf(text);
        });
        await code.keeps(texts[at]);
      }
    });
  }

  const table = (...rows) => fenced("+---+---+", ...rows, "+---+---+");

  it("gesture: Tab alone changes nothing in the file", async () => {
    await open("a.md", table("| a‸ | b |"), true);
    await code.press("Tab");
    await shows(table("| a | b‸ |"));
    assert.equal(await code.page.locator(".tab.active.dirty").count(), 0);
  });

  it("gesture: every key is ordinary with live realign off", async () => {
    await code.configure({ "[markdown]": { "boxmend.liveRealign": false } });
    await open("a.md", table("| a‸ | b |"));
    await type("⇥", 500);
    await code.shows(table("| a  | b |"));
    await type("⏎", 130);
    await code.keeps(table("| a ", " | b |"));
  });
});
