import type * as vscode from "vscode";

export type Selector = (
  { scheme: string; language: string } | { scheme: string; pattern: string }
)[];

const MARKDOWN = ["markdown", "chatagent", "instructions", "prompt", "skill"];

/** VS Code and its extensions keep giving such files languages of their own. */
const BY_NAME: Selector = [
  {
    scheme: "file",
    pattern: "**/*.{md,markdown,mdown,mkd,mkdn,mdc,mdx,qmd,rmd,rst,adoc}",
  },
];

const NOTEBOOK_CELLS: Selector = [
  { scheme: "vscode-notebook-cell", language: "markdown" },
];

function byLanguage(languages: string[]): Selector {
  return ["file", "untitled"].flatMap((scheme) =>
    languages.map((language) => ({ scheme, language })),
  );
}

/** What boxmend may format. Other languages have formatters that it is no match for. */
export const DOCUMENTS: Selector = [
  ...byLanguage(MARKDOWN),
  ...byLanguage(["mdx", "plaintext", "restructuredtext", "asciidoc"]),
  ...BY_NAME,
  ...NOTEBOOK_CELLS,
];

/** What the server follows: the manifest's languages, and documents under any language. */
export function servedFiles(extension: vscode.Extension<unknown>): Selector {
  const manifest = extension.packageJSON as { activationEvents: string[] };
  const languages = manifest.activationEvents.flatMap(
    (event) => /^onLanguage:(.+)/.exec(event)?.slice(1) ?? [],
  );
  return [...byLanguage(languages), ...BY_NAME, ...NOTEBOOK_CELLS];
}
