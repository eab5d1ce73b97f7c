// Writes dist/ from src/ and from the bindings that `.ci/web build` has put in generated/.

import { execFileSync } from "node:child_process";
import fs from "node:fs/promises";

import * as esbuild from "esbuild";
import subsetFont from "subset-font";

const FONT = "node_modules/dejavu-fonts-ttf";

/** The font in two parts, with the ranges that style.css gives them. The second loads if used. */
const FONT_PARTS = /** @type {const} */ ({
  // ASCII, punctuation, arrows, lines and shapes.
  mono: [
    [0x20, 0x7e],
    [0x2010, 0x2027],
    [0x2190, 0x2195],
    [0x2500, 0x25ff],
  ],
  // Latin, Greek, Cyrillic and signs.
  letters: [
    [0xa0, 0x17f],
    [0x370, 0x45f],
    [0x2030, 0x20bf],
    [0x2196, 0x22ff],
    [0x2713, 0x2718],
  ],
});

async function writeFonts() {
  const whole = await fs.readFile(`${FONT}/ttf/DejaVuSansMono.ttf`);
  for (const [name, ranges] of Object.entries(FONT_PARTS)) {
    const glyphs = ranges.flatMap(([first, last]) =>
      Array.from({ length: last - first + 1 }, (_, index) =>
        String.fromCodePoint(first + index),
      ),
    );
    const part = await subsetFont(whole, glyphs.join(""), {
      targetFormat: "woff2",
    });
    await fs.writeFile(`dist/${name}.woff2`, part);
  }
}

/**
 * In the order of their names, like functions stand together, and compress better.
 * @param {string} name
 */
function writeModule(name) {
  execFileSync("wasm-opt", [
    `generated/${name}_bg.wasm`,
    "--reorder-functions-by-name",
    "--strip-debug",
    `--output=dist/${name}.wasm`,
  ]);
}

/** @param {string[]} bundled The paths of the bundle's sources. */
async function writeLicences(bundled) {
  const folders = bundled.flatMap(
    (path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  let text = await fs.readFile("../../LICENSE", "utf8");
  for (const folder of new Set([FONT, ...folders])) {
    const licence = await fs.readFile(`${folder}/LICENSE`, "utf8");
    text += `\n\n=== ${folder.replace("node_modules/", "")}\n\n${licence}`;
  }
  await fs.writeFile("dist/licences.txt", text);
}

await fs.rm("dist", { recursive: true, force: true });
const { metafile } = await esbuild.build({
  entryPoints: [
    "src/main.ts",
    "src/style.css",
    "src/index.html",
    "src/icon.svg",
  ],
  loader: { ".html": "copy", ".svg": "copy" },
  external: ["*.woff2"],
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  metafile: true,
});
writeModule("boxmend");
writeModule("mermaid");
await writeFonts();
await writeLicences(Object.keys(metafile.inputs));
