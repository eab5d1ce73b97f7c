// The keys that draw the pictures in fixtures/drawing from an empty fence.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import process from "node:process";

import { eventually } from "./workbench.mjs";

export const EMPTY_FENCE = "```text\n\n```\n";

/**
 * Keys, in which a function waits for something to show. Each step changes the text.
 * @typedef {import("./workbench.mjs").Workbench} Workbench
 * @typedef {(string | ((code: Workbench) => Promise<void>))[]} Step
 */

/** @type {(list: string, text: string) => (code: Workbench) => Promise<void>} */
const listed = (list, text) => (code) =>
  code.page
    .locator(`${list} .monaco-list-row.focused:visible`, { hasText: text })
    .waitFor();
/** @param {string} text */
const offered = (text) => listed(".quick-input-list", text);
/**
 * None has the focus unless the cursor is in it.
 * @param {Workbench} code
 */
const hasSymbols = (code) =>
  code.page
    .locator(".quick-input-list .codicon[class*=codicon-symbol]:visible")
    .first()
    .waitFor();
/** @param {Workbench} code */
const inEditor = (code) =>
  code.page.locator(".editor-instance .monaco-editor.focused").waitFor();

/** @param {string} text */
const typed = (text) => Array.from(text);
/** @type {(count: number, key: string) => string[]} */
const times = (count, key) => Array.from({ length: count }, () => key);
/** @param {string} key */
const draw = (key) => ["Control+k", "b", key];
/** @param {string} name */
const snippet = (name) => [
  ...typed(name),
  "Control+Space",
  listed(".suggest-widget", name),
  "Enter",
];
/** @param {string} label */
const goTo = (label) => [
  "Control+Shift+o",
  hasSymbols,
  ...typed(label),
  offered(label),
  "Enter",
  inEditor,
];
/** @param {string} label The nearest party, which is offered first. */
const connect = (label) => [...draw("c"), offered(label), "Enter", inEditor];

/** @type {Record<"architecture" | "sequence" | "table", Step[]>} */
export const DRAWINGS = {
  architecture: [
    snippet("box"),
    typed("Web"),
    ...["Api", "Cart", "Db"].flatMap((it) => [draw("ArrowRight"), typed(it)]),
    [...goTo("Api"), ...draw("ArrowRight")],
    typed("Search"),
    draw("ArrowRight"),
    typed("Index"),
    [...goTo("Api"), ...times(4, "ArrowLeft"), ...typed("https")],
    [...goTo("Db"), ...times(4, "ArrowLeft"), ...typed("sql")],
    [
      ...goTo("Cart"),
      ...times(4, "Shift+ArrowDown"),
      "Shift+End",
      ...draw("b"),
    ],
    typed(" Shop "),
  ],
  sequence: [
    snippet("seq"),
    typed("User"),
    ...["Web", "click", "page"].map((it) => ["Tab", ...typed(it)]),
    [...goTo("Web"), ...draw("ArrowRight")],
    typed("Api"),
    draw("ArrowRight"),
    typed("Db"),
    [...goTo("Web"), ...times(3, "ArrowDown"), ...connect("Api")],
    typed("order"),
    ["ArrowDown", "End", ...connect("Api")],
    typed("rows"),
  ],
  table: [
    snippet("table"),
    typed("Service"),
    ...["Port", "api", "443"].map((it) => ["Tab", ...typed(it)]),
    draw("Shift+ArrowDown"),
    typed("search"),
    ["Tab", ...typed("9200")],
  ],
};

/** @param {string} input */
function isStraight(input) {
  const check = ["check", "--stdin-filename", "a.md", "-"];
  const binary = process.env.BOXMEND ?? "boxmend";
  return spawnSync(binary, check, { input }).status === 0;
}

/**
 * Presses a step's keys, and waits for what they change to be straight, as a user would.
 * @param {Workbench} code
 * @param {Step} step
 */
export async function perform(code, step) {
  let before = "";
  for (const [index, key] of step.entries()) {
    if (index === 0 || key === "Enter") before = await code.text();
    await (typeof key === "string" ? code.press(key) : key(code));
  }
  await eventually(async () => {
    const text = await code.text();
    assert.ok(text !== before && isStraight(text), text);
    assert.equal(await code.text(), text);
  });
}
