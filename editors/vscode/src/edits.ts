import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient/node";

/** The protocol asks for these, and the server has no use for them. */
export const FORMATTING_OPTIONS: lsp.FormattingOptions = {
  tabSize: 4,
  insertSpaces: true,
};

export function asRange({ start, end }: lsp.Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

/**
 * Applies edits that were made for `version`, unless the document has moved on. Says whether it did.
 *
 * VS Code makes the same check again, against keystrokes that haven't reached extensions yet.
 */
export async function applyEdits(
  editor: vscode.TextEditor,
  version: number,
  edits: lsp.TextEdit[],
  undo: "own step" | "with typing",
): Promise<boolean> {
  const isOpen = vscode.window.visibleTextEditors.includes(editor);
  if (!isOpen || editor.document.version !== version || edits.length === 0) {
    return false;
  }
  const stop = undo === "own step";
  return editor.edit(
    (builder) => {
      for (const { range, newText } of edits) {
        builder.replace(asRange(range), newText);
      }
    },
    { undoStopBefore: stop, undoStopAfter: stop },
  );
}

/** Moves the cursor as `applyEdits` edits. Only a snippet has VS Code check the version. */
export async function moveCursor(
  editor: vscode.TextEditor,
  version: number,
  { line, character }: lsp.Position,
): Promise<boolean> {
  const place = new vscode.Position(line, character);
  return (
    editor.document.version === version &&
    editor.insertSnippet(new vscode.SnippetString("$0"), place)
  );
}
