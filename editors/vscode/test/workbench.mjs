// Real VS Code: code-server, shown in headless Chromium. Both are found on PATH.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import * as fs from "node:fs";
import os from "node:os";
import path from "node:path";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

/** Only there to turn a hang into a failure. */
const PATIENCE = 120_000;

const QUIET = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/**
 * Tries `attempt` until it no longer throws.
 * @template T
 * @param {() => T | Promise<T>} attempt
 * @returns {Promise<T>}
 */
export async function eventually(attempt) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

export class Workbench {
  scratch = fs.mkdtempSync(path.join(os.tmpdir(), "boxmend-vscode-"));
  folder = path.join(this.scratch, "project");
  /** @type {import("playwright-core").Page | undefined} */
  #page;
  /** @type {(() => unknown)[]} */
  #cleanups = [];
  #revision = 0;

  get page() {
    assert.ok(this.#page, "VS Code has not started");
    return this.#page;
  }

  /** @param {{extensions: string[], trusted: boolean, env?: object, settings?: object, scale?: number}} options */
  async start({ extensions, trusted, env, settings, scale }) {
    this.write("../user/User/settings.json", JSON.stringify(QUIET));
    this.write(".vscode/settings.json", JSON.stringify(settings ?? {}));
    const home = path.join(this.scratch, "home");
    const options = {
      env: {
        ...process.env,
        ...env,
        EXTENSIONS_GALLERY: "{}",
        XDG_CONFIG_HOME: home,
        XDG_DATA_HOME: home,
      },
    };
    const folders = [
      `--user-data-dir=${this.scratch}/user`,
      `--extensions-dir=${this.scratch}/extensions`,
    ];
    const installs = extensions.map((file) => `--install-extension=${file}`);
    execFileSync("code-server", [...folders, ...installs], options);
    const server = spawn(
      "code-server",
      [
        ...folders,
        "--bind-addr=127.0.0.1:0",
        "--auth=none",
        "--disable-telemetry",
        "--disable-update-check",
        "--disable-proxy",
        ...(trusted ? ["--disable-workspace-trust"] : []),
      ],
      { ...options, detached: true, stdio: ["ignore", "pipe", "ignore"] },
    );
    this.#cleanups.push(
      () => server.pid && process.kill(-server.pid, "SIGKILL"),
    );
    let log = "";
    server.stdout.on("data", (chunk) => (log += String(chunk)));
    const url = await eventually(
      () => /http:\/\/127\.0\.0\.1:\d+/.exec(log)?.[0] ?? assert.fail(log),
    );

    const browser = await chromium.launch({
      executablePath: String(execFileSync("which", ["chromium"])).trim(),
      args: [
        "--disable-gpu",
        "--disable-background-networking",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    });
    this.#cleanups.push(() => browser.close());
    this.#page = await browser.newPage({
      deviceScaleFactor: scale,
      permissions: ["clipboard-read", "clipboard-write"],
    });
    this.page.setDefaultTimeout(PATIENCE);
    await this.page.goto(`${url}/?folder=${this.folder}`);
    await this.page.waitForSelector(".explorer-folders-view");
  }

  async stop() {
    for (const cleanup of this.#cleanups.reverse()) await cleanup();
    fs.rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
  }

  /**
   * Replaces the workspace's settings, and waits for the window's title to show that they apply.
   * @param {object} settings
   */
  async configure(settings) {
    const title = `settings ${String(++this.#revision)}`;
    await eventually(async () => {
      const titled = { ...settings, "window.title": title };
      this.write(".vscode/settings.json", JSON.stringify(titled));
      await sleep(500);
      assert.equal(await this.page.title(), title);
    });
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  write(name, text) {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, {
      mode: text.startsWith("#!") ? 0o755 : 0o644,
    });
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  async open(name, text) {
    this.write(name, text);
    await this.show(name);
    await this.page.waitForSelector(
      `.monaco-editor.focused[data-uri$="${encodeURI(name)}"]`,
    );
    await this.shows(text);
  }

  /** @param {string} name */
  async show(name) {
    await this.#pick(path.join(this.folder, name), path.basename(name));
  }

  /** @param {string} title */
  async command(title) {
    await this.#pick(`>${title}`, title);
  }

  /**
   * @param {string} query
   * @param {string} label
   */
  async #pick(query, label) {
    const soon = { timeout: 5000 };
    await eventually(async () => {
      await this.press("Control+p");
      await this.page.locator(".quick-input-box input").fill(query, soon);
      const rows = this.page.locator(".quick-input-list .label-name");
      await rows.getByText(label, { exact: true }).first().click(soon);
    });
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /**
   * Types `text`, in which `\b` is Backspace.
   * @param {string} text
   * @param {number} pause
   */
  async type(text, pause) {
    for (const key of text) {
      await Promise.all([
        this.press(key === "\b" ? "Backspace" : key),
        sleep(pause),
      ]);
    }
  }

  /**
   * Counts from 1, as the status bar does.
   * @param {number} line
   * @param {number} column
   */
  async moveTo(line, column) {
    await this.press("Control+Home");
    await this.press(...Array.from({ length: line - 1 }, () => "ArrowDown"));
    await this.press(...Array.from({ length: column - 1 }, () => "ArrowRight"));
    await this.hasCursorAt(line, column);
  }

  /**
   * @param {number} line
   * @param {number} column
   */
  async hasCursorAt(line, column) {
    const item = this.page.locator('[id="status.editor.selection"]');
    await eventually(async () => {
      const expected = `Ln ${String(line)}, Col ${String(column)}`;
      assert.equal((await item.innerText()).trim(), expected);
    });
  }

  /** @param {string} title */
  async openQuickFix(title) {
    const item = this.page
      .locator(".action-widget")
      .getByText(title, { exact: true });
    await eventually(async () => {
      await this.press("Escape", "Control+.");
      await item.waitFor({ timeout: 5000 });
    });
  }

  /** The text on the screen. */
  async text() {
    const lines = this.page.locator(
      ".editor-instance .view-lines > .view-line",
    );
    const rows = await lines.evaluateAll((elements) =>
      elements
        .sort((a, b) => parseInt(a.style.top) - parseInt(b.style.top))
        .map((element) => element.textContent),
    );
    return rows.join("\n").replaceAll("\u00a0", " ");
  }

  /** @param {string} text */
  async shows(text) {
    await eventually(async () => {
      assert.equal(await this.text(), text);
    });
  }

  /**
   * Waits long enough for an unwanted edit to have come.
   * @param {string} text
   */
  async keeps(text) {
    await this.shows(text);
    await sleep(1500);
    assert.equal(await this.text(), text);
  }

  /**
   * @param {number} count
   * @param {string} severity
   */
  async hasSquiggles(count, severity = "warning") {
    await eventually(async () => {
      assert.equal(
        await this.page.locator(`.squiggly-${severity}`).count(),
        count,
      );
    });
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  async saves(name, text) {
    await this.press("Control+s");
    await eventually(() => {
      assert.equal(fs.readFileSync(path.join(this.folder, name), "utf8"), text);
    });
  }
}
