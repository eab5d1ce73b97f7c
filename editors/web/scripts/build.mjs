// Writes dist/ from src/ and from the bindings that `.ci/web build` has put in generated/.

import fs from "node:fs/promises";

import * as esbuild from "esbuild";
import subsetFont from "subset-font";

const FONT = "node_modules/dejavu-fonts-ttf";

/** Latin, Greek, Cyrillic, punctuation, arrows, signs, lines and shapes. */
const FONT_RANGES = /** @type {const} */ ([
  [0x20, 0x17f],
  [0x370, 0x45f],
  [0x2010, 0x20bf],
  [0x2190, 0x22ff],
  [0x2500, 0x25ff],
  [0x2713, 0x2718],
]);

async function writeFont() {
  const glyphs = FONT_RANGES.flatMap(([first, last]) =>
    Array.from({ length: last - first + 1 }, (_, index) =>
      String.fromCodePoint(first + index),
    ),
  );
  const whole = await fs.readFile(`${FONT}/ttf/DejaVuSansMono.ttf`);
  const part = await subsetFont(whole, glyphs.join(""), {
    targetFormat: "woff2",
  });
  await fs.writeFile("dist/mono.woff2", part);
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
await fs.copyFile("generated/boxmend_bg.wasm", "dist/boxmend.wasm");
await writeFont();
await writeLicences(Object.keys(metafile.inputs));
