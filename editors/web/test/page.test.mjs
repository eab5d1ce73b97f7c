import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import process from "node:process";
import { after, test } from "node:test";
import { URL } from "node:url";
import { deflateSync } from "node:zlib";

import { LATER, firstLoadBytes, start } from "./browser.mjs";

const CROOKED = "┌───────┐\n│ mill │\n└───────┘\n";
const STRAIGHT = "┌───────┐\n│ mill  │\n└───────┘\n";

const site = await start();
after(() => site.stop());

/** A test with a new visitor, in which the page may throw nothing and ask no other host. */
function visit(name, body, { prepare, ...options } = {}) {
  test(name, { timeout: 600_000 }, async (t) => {
    const faults = [];
    const visitor = await site.visit({
      ...options,
      async prepare(page) {
        page.on("pageerror", (error) => faults.push(error));
        page.on(
          "request",
          (request) =>
            request.url().startsWith(site.url) || faults.push(request.url()),
        );
        await prepare?.(page);
      },
    });
    t.after(() => visitor.page.context().close());
    await body(visitor, visitor.page);
    assert.deepEqual(faults, []);
  });
}

test("the first load is under 1 MB compressed", () => {
  assert.ok(firstLoadBytes() < 1e6, `${firstLoadBytes()} bytes`);
});

visit(
  "the first load is enough to repair, and Mermaid says that it is missing",
  async (visitor, page) => {
    await visitor.paste(CROOKED);
    await visitor.press("Realign");
    await visitor.press("Convert");
    await visitor.pick("From Mermaid…");
    await visitor.press("Draw as text");
    await page
      .getByRole("alert")
      .filter({ hasText: "has not loaded" })
      .waitFor();
    await visitor.keys.press("Escape");
    assert.equal(await visitor.text(), STRAIGHT);
  },
  {
    prepare: (page) =>
      page.route(
        (url) => LATER.includes(url.pathname.slice(1)),
        (route) => route.abort(),
      ),
  },
);

visit(
  "a paste gets a squiggle; Realign marks its rows, and undo takes it back",
  async (visitor, page) => {
    await visitor.paste(CROOKED);
    assert.deepEqual(await page.locator(".cm-lintRange").allTextContents(), [
      "│",
    ]);
    await visitor.press("Realign");
    assert.equal(await visitor.text(), STRAIGHT);
    assert.deepEqual(await page.locator(".changed-row").allTextContents(), [
      "│ mill  │",
    ]);
    assert.equal(await page.locator(".cm-lintRange").count(), 0);
    await visitor.press("Undo");
    assert.equal(await visitor.text(), CROOKED);
    assert.equal(await page.locator(".changed-row").count(), 0);
  },
);

visit(
  "a squiggle shows its message and its quick fixes",
  async (visitor, page) => {
    await visitor.paste(CROOKED);
    await page.locator(".cm-lintRange").hover();
    await page.locator(".cm-tooltip", { hasText: "expected col 9" }).waitFor();
    await visitor.press("Realign box");
    assert.equal(await visitor.text(), STRAIGHT);
  },
);

visit(
  "the keyboard alone reaches a fix, and leaves the editor",
  async (visitor, page) => {
    await visitor.paste(CROOKED);
    await visitor.keys.press("F8");
    await visitor.keys.press("Control+.");
    await page.locator("[role=menuitem]:focus").waitFor();
    await visitor.keys.press("ArrowDown");
    assert.equal(await page.locator(":focus").textContent(), "Realign diagram");
    await visitor.keys.press("Enter");
    assert.equal(await visitor.text(), STRAIGHT);
    assert.equal(
      await page.locator(":focus").getAttribute("aria-label"),
      "Diagram",
    );
    await visitor.keys.press("Tab");
    assert.equal(await page.locator(":focus").getAttribute("id"), "live");
  },
);

visit(
  "a box grows as its label is typed, and one undo takes it all back",
  async (visitor) => {
    await visitor.paste(STRAIGHT);
    await visitor.goTo(1, 6);
    await visitor.keys.type(" 😀 race");
    assert.equal(
      await visitor.text(),
      "┌──────────────┐\n│ mill 😀 race │\n└──────────────┘\n",
    );
    await visitor.keys.press("Control+z");
    assert.equal(await visitor.text(), STRAIGHT);
  },
  { prepare: (page) => page.clock.setFixedTime(0) },
);

visit("with live realign off, every key is ordinary", async (visitor, page) => {
  await page.getByLabel("Straighten as I type").uncheck();
  await visitor.paste(STRAIGHT);
  await visitor.goTo(1, 6);
  await visitor.keys.type("s\n");
  assert.equal(await visitor.text(), STRAIGHT.replace("mill", "mills\n"));
});

visit(
  "lines convert both ways, and a conversion that can't act says why",
  async (visitor) => {
    await visitor.paste(STRAIGHT);
    const convert = async (title) => {
      await visitor.press("Convert");
      await visitor.pick(title);
    };
    await convert("To Unicode lines");
    await visitor.isTold("no lines to convert");
    await convert("To ASCII lines");
    assert.equal(await visitor.text(), "+-------+\n| mill  |\n+-------+\n");
    await convert("To Unicode lines");
    assert.equal(await visitor.text(), STRAIGHT);
  },
);

visit("Convert takes every fence, wherever the cursor is", async (visitor) => {
  const twice = (drawing) => `\`\`\`\n${drawing}\`\`\`\n\na | b\n\n`.repeat(2);
  await visitor.paste(twice("+-------+\n| mill  |\n+-------+\n"));
  await visitor.press("Convert");
  await visitor.pick("To Unicode lines");
  assert.equal(await visitor.text(), twice(STRAIGHT));
});

visit(
  "Enter starts a line in a box, and Backspace takes it back",
  async (visitor) => {
    await visitor.paste(STRAIGHT);
    await visitor.goTo(1, 6);
    await visitor.keys.type("\nrace");
    assert.equal(await visitor.text(), STRAIGHT.replace("└", "│ race  │\n└"));
    for (let key = 0; key < 5; key++) {
      await visitor.keys.press("Backspace");
    }
    await visitor.keys.type("s");
    assert.equal(await visitor.text(), STRAIGHT.replace("mill ", "mills"));
  },
);

visit(
  "Tab goes to a table's next cell, and leaves after Escape",
  async (visitor, page) => {
    await visitor.paste("┌───┬───┐\n│ a │ b │\n└───┴───┘\n");
    await visitor.goTo(1, 3);
    await visitor.keys.press("Tab");
    await visitor.keys.type("ee");
    assert.equal(
      await visitor.text(),
      "┌───┬─────┐\n│ a │ bee │\n└───┴─────┘\n",
    );
    await visitor.keys.press("Escape");
    await visitor.keys.press("Tab");
    assert.equal(await page.locator(":focus").getAttribute("id"), "live");
  },
);

visit(
  "a diagram is drawn from the menu and from keys",
  async (visitor, page) => {
    const { keys } = visitor;
    const chord = async (key) => {
      await keys.press("Control+k");
      await keys.press(key);
    };
    await visitor.paste(STRAIGHT);
    await visitor.goTo(1, 3);
    await visitor.press("Draw");
    await visitor.pick("Add box to the right");
    await keys.type("oven");
    await chord("ArrowDown");
    await keys.type("shop");
    await chord("c");
    await page.getByRole("menuitem", { name: "Connect to mill" }).click();
    await chord("r");
    await visitor.goTo(6, 17);
    const before = await visitor.text();
    await keys.press("Alt+ArrowDown");
    assert.equal(
      (await visitor.text()).split("\n").length,
      before.split("\n").length + 1,
    );
    await chord("r");
    await page.locator("#message.warning").waitFor();

    await visitor.press("Convert");
    await visitor.pick("To Mermaid…");
    const chart = await page
      .getByRole("textbox", { name: "Mermaid" })
      .inputValue();
    assert.deepEqual(chart.trim().split(/\n */).slice(1), [
      'b0["mill"]',
      'b1["oven"]',
      'b2["shop"]',
      "b0 --> b1",
      "b0 --> b2",
      "b1 --> b2",
    ]);
  },
);

visit(
  "Mermaid comes in as a drawing, and goes out again",
  async (visitor, page) => {
    const field = page.getByRole("textbox", { name: "Mermaid" });
    await visitor.paste(CROOKED);
    await visitor.press("Convert");
    await visitor.pick("From Mermaid…");
    await field.fill("flowchart LR\n  A --> B\n  B[mill --> ");
    await visitor.press("Draw as text");
    await page.getByRole("alert").filter({ hasText: "line 3" }).waitFor();
    await field.fill("```mermaid\nflowchart LR\n  Mill -->|flour| Oven\n```");
    await visitor.press("Draw as text");
    assert.match(await visitor.text(), /^┌─+┐.*\n│ Mill .*│ Oven │\n/);

    await visitor.press("Convert");
    await visitor.pick("To Mermaid…");
    await visitor.press("Copy Mermaid");
    await page.getByRole("alert").filter({ hasText: "Copied" }).waitFor();
    assert.match(
      await visitor.clipboard(),
      /^flowchart LR\n +b0\["Mill"\]\n +b1\["Oven"\]\n +b0 -->\|"flour"\| b1\n$/,
    );
    await visitor.keys.press("Escape");
    await visitor.press("Undo");
    assert.equal(await visitor.text(), CROOKED);
  },
);

visit(
  "a box grows once an input method has finished",
  async (visitor, page) => {
    await visitor.paste(STRAIGHT);
    await visitor.goTo(1, 6);
    const browser = await page.context().newCDPSession(page);
    await browser.send("Input.imeSetComposition", {
      text: "みず",
      selectionStart: 2,
      selectionEnd: 2,
    });
    await browser.send("Input.insertText", { text: "水車" });
    await page.locator(".cm-line", { hasText: "┌──────────┐" }).waitFor();
    assert.equal(
      await visitor.text(),
      "┌──────────┐\n│ mill水車 │\n└──────────┘\n",
    );
  },
);

visit(
  "every glyph takes the cells that the engine gives it",
  async (visitor, page) => {
    const rows = [
      "abcdef",
      "──────",
      "図図図",
      "😀👩‍🌾⚠️",
      "e\u0301►◄→ｶ⌘",
      "한글Ａ",
    ];
    await visitor.paste(rows.map((row) => `${row}|`).join("\n"));
    await page.evaluate("document.fonts.ready");
    const sizes = await page.locator(".cm-line").evaluateAll((lines) =>
      lines.map((line) => {
        const range = line.ownerDocument.createRange();
        range.selectNodeContents(line);
        return [
          Math.round(range.getBoundingClientRect().width),
          line.getBoundingClientRect().height,
        ];
      }),
    );
    assert.deepEqual(
      sizes,
      rows.map(() => [70, 19]),
    );
  },
);

visit(
  "the text survives a reload, and a link carries it",
  async (visitor, page) => {
    const text = `${CROOKED}図 & #1 100%`;
    await visitor.paste(text);
    await page.reload();
    await visitor.loaded();
    assert.equal(await visitor.text(), text);

    await visitor.press("Share");
    await visitor.isTold("Link copied");
    const friend = await site.visit({
      fragment: new URL(await visitor.clipboard()).hash,
    });
    assert.equal(await friend.text(), text);
    await friend.press("Realign");
    await friend.page.reload();
    await friend.loaded();
    assert.equal(await friend.text(), text.replace(CROOKED, STRAIGHT));
    await friend.page.context().close();
  },
);

visit(
  "no link, good or bad, loses the visitor's own text",
  async (visitor, page) => {
    const link = (text) => `#text=${deflateSync(text).toString("base64url")}`;
    const open = async (fragment) => {
      await page.goto("about:blank");
      await page.goto(site.url + fragment);
      await visitor.loaded();
    };
    await visitor.paste(CROOKED);
    for (const fragment of [
      link(STRAIGHT).slice(0, -4),
      "#text=%",
      "#other",
      link(" ".repeat(2e6)),
    ]) {
      await open(fragment);
      await visitor.isTold("This link is broken");
      assert.equal(await visitor.text(), CROOKED);
    }
    await open(link("theirs"));
    assert.equal(await visitor.text(), "theirs");
    await open(link("theirs"));
    await visitor.press("Undo");
    assert.equal(await visitor.text(), CROOKED);
  },
);

visit("a paste past the limit is kept, and is not checked", async (visitor) => {
  const text = CROOKED.repeat(11_000);
  await visitor.paste(text);
  await visitor.isTold("past this page's limit");
  await visitor.press("Realign");
  assert.ok((await visitor.text()) === text);
  await visitor.paste(CROOKED);
  await visitor.press("Realign");
  assert.equal(await visitor.text(), STRAIGHT);
});

visit(
  "without the engine, the page says so and keeps the text",
  async (visitor) => {
    await visitor.isTold("could not be loaded");
    await visitor.paste(CROOKED);
    await visitor.press("Realign");
    assert.equal(await visitor.text(), CROOKED);
  },
  { prepare: (page) => page.route("**/*.wasm", (route) => route.abort()) },
);

visit(
  "a failure inside the engine loses no text, and the engine starts again",
  async (visitor, page) => {
    await visitor.paste(CROOKED);
    // The bindings decode each answer, so this fails in the middle of a call.
    await page.evaluate(`{
    const { decode } = TextDecoder.prototype;
    TextDecoder.prototype.decode = () => {
      TextDecoder.prototype.decode = decode;
      throw new WebAssembly.RuntimeError("unreachable");
    };
    undefined
  }`);
    await visitor.press("Realign");
    await visitor.isTold("ran into a bug");
    assert.equal(await visitor.text(), CROOKED);
    await visitor.press("Realign");
    assert.equal(await visitor.text(), STRAIGHT);
  },
);

visit("labels are never HTML", async (visitor, page) => {
  const text =
    "┌─────────────┐\n│ <img src=x> │\n└─────────────┘\n┌───┐\n│ a │\n└───┘\n";
  await visitor.paste(text.replace("x>", "xy>"));
  await visitor.goTo(4, 2);
  await visitor.press("Draw");
  await page.getByRole("menu").waitFor();
  assert.equal(await page.locator("img[src=x], img[src=xy]").count(), 0);
  assert.ok((await visitor.editor.textContent()).includes("<img src=xy>"));
});

visit("every example is straight after Realign", async (visitor, page) => {
  await visitor.press("Examples");
  const titles = await page.getByRole("menuitem").allTextContents();
  assert.ok(titles.length >= 4);
  await visitor.keys.press("Escape");
  for (const title of titles) {
    await visitor.press("Examples");
    await visitor.pick(title);
    await visitor.press("Realign");
    assert.equal(
      await page.locator("#no-findings").textContent(),
      "Nothing is out of line.",
      title,
    );
  }
});

visit(
  "nothing sticks out at a phone's width",
  async (visitor, page) => {
    await visitor.press("Examples");
    const menu = await page.getByRole("menu").boundingBox();
    assert.ok(menu.x >= 0 && menu.x + menu.width <= 360);
    assert.equal(
      await page.evaluate("document.documentElement.scrollWidth"),
      360,
    );
  },
  { viewport: { width: 360, height: 700 } },
);

visit(
  "the page repairs every Markdown fixture as the command line does",
  async (visitor) => {
    const folder = new URL("../../../fixtures/", import.meta.url);
    const names = fs
      .readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith(".md"));
    let repaired = 0;
    for (const name of names) {
      // The editor keeps line feeds alone.
      const input = fs
        .readFileSync(new URL(name, folder), "utf8")
        .replace(/\r\n?/g, "\n");
      const { stdout } = spawnSync(
        process.env.BOXMEND,
        ["fix", "--isolated", "-"],
        { input, encoding: "utf8" },
      );
      await visitor.paste(input);
      await visitor.keys.press("Control+Enter");
      assert.equal(await visitor.text(), stdout, name);
      repaired += Number(stdout !== input);
    }
    assert.ok(repaired >= 20, `${repaired} of ${names.length} were repaired`);
  },
);
