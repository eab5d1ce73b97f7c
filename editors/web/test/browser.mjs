// Serves dist/ on this machine, and opens it in real Chromium.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { URL, fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import * as esbuild from "esbuild";
import { chromium } from "playwright-core";

const DIST = fileURLToPath(new URL("../dist", import.meta.url));

/** What the page works without, and a test holds it to that. */
export const LATER = ["mermaid.wasm", "letters.woff2", "licences.txt"];

export const gzippedBytes = (name) =>
  gzipSync(fs.readFileSync(`${DIST}/${name}`)).length;

export function firstLoadBytes() {
  const names = fs.readdirSync(DIST).filter((name) => !LATER.includes(name));
  return names.reduce((sum, name) => sum + gzippedBytes(name), 0);
}

export async function start() {
  const server = await esbuild.context({});
  const { port } = await server.serve({
    servedir: DIST,
    host: "127.0.0.1",
    port: 0,
  });
  const browser = await chromium.launch({
    executablePath: String(execFileSync("which", ["chromium"])).trim(),
    args: [
      "--disable-gpu",
      "--disable-background-networking",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
  const url = `http://127.0.0.1:${port}/`;
  return {
    url,
    /** A new visitor. `prepare` gets the page before it loads. */
    async visit({ fragment = "", prepare, ...options } = {}) {
      const context = await browser.newContext({
        permissions: ["clipboard-read", "clipboard-write"],
        ...options,
      });
      const page = await context.newPage();
      page.setDefaultTimeout(120_000);
      await prepare?.(page);
      await page.goto(url + fragment);
      const visitor = new Visitor(page);
      await visitor.loaded();
      return visitor;
    },
    async stop() {
      await browser.close();
      await server.dispose();
    },
  };
}

class Visitor {
  constructor(page) {
    this.page = page;
    this.keys = page.keyboard;
    this.editor = page.getByRole("textbox", { name: "Diagram" });
  }

  async loaded() {
    await this.page
      .locator("#finding-list li, #no-findings:not(:empty)")
      .first()
      .waitFor();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  pick(name) {
    return this.page.getByRole("menuitem", { name, exact: true }).click();
  }

  isTold(words) {
    return this.page.getByRole("status").filter({ hasText: words }).waitFor();
  }

  clipboard() {
    return this.page.evaluate("navigator.clipboard.readText()");
  }

  async paste(text) {
    await this.page.evaluate(
      (text) => globalThis.navigator.clipboard.writeText(text),
      text,
    );
    await this.editor.focus();
    await this.keys.press("Control+a");
    await this.keys.press("Control+v");
  }

  /** The whole text, by the Copy button, which leaves the focus where it was. */
  async text() {
    await this.page.evaluate("navigator.clipboard.writeText('(not copied)')");
    await this.page.evaluate("document.getElementById('copy').click()");
    for (;;) {
      const text = await this.clipboard();
      if (text !== "(not copied)") {
        return text;
      }
    }
  }

  /** Puts the cursor after this many characters of this row, both from 0. */
  async goTo(row, column) {
    await this.editor.focus();
    await this.keys.press("Control+Home");
    for (const key of [
      ...Array(row).fill("ArrowDown"),
      ...Array(column).fill("ArrowRight"),
    ]) {
      await this.keys.press(key);
    }
  }
}
