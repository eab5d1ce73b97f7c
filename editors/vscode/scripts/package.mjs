// Builds the .vsix, with the server inside it.
//
//   npm run package [-- --binary PATH --target linux-x64 --out FILE.vsix]

import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, rmSync } from "node:fs";
import path from "node:path";
import process from "node:process";
import { parseArgs } from "node:util";

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const extension = path.dirname(import.meta.dirname);
const repository = path.join(extension, "..", "..");
const dist = path.join(extension, "dist");

const { values } = parseArgs({
  options: {
    binary: { type: "string" },
    target: { type: "string" },
    out: { type: "string" },
  },
});
const isForWindows = (values.target ?? process.platform).startsWith("win32");
const name = isForWindows ? "boxmend.exe" : "boxmend";

/** @returns {string} The path of a release build for this machine. */
function buildServer() {
  if (values.target) {
    throw new Error("--target needs the --binary that was built for it");
  }
  const target = path.resolve(
    repository,
    process.env.CARGO_TARGET_DIR ?? "target",
  );
  execFileSync(
    "cargo",
    ["build", "--release", "--locked", "--target-dir", target],
    { cwd: repository, stdio: "inherit" },
  );
  return path.join(target, "release", name);
}

const server = values.binary ?? buildServer();
rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
copyFileSync(server, path.join(dist, name));
chmodSync(path.join(dist, name), 0o755);
copyFileSync(path.join(repository, "LICENSE"), path.join(dist, "LICENSE"));
await build({
  entryPoints: [path.join(extension, "src", "extension.ts")],
  outdir: dist,
  bundle: true,
  platform: "node",
  external: ["vscode"],
});
await createVSIX({
  cwd: extension,
  packagePath: path.resolve(values.out ?? path.join(extension, "boxmend.vsix")),
  target: values.target,
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
