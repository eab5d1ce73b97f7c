import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

import { applyEdits } from "./edits";
import type { Server } from "./server";

/** The palette's commands, and the code action that each applies to the selection. */
const ACTIONS = {
  realignBox: "Realign box",
  realignDiagram: "Realign diagram",
  convertToUnicode: "Convert to Unicode lines",
  convertToAscii: "Convert to ASCII lines",
  drawBox: "Draw box around selection",
  fitBox: "Fit box to text",
};

export function registerCommands(server: Server): vscode.Disposable[] {
  const register = (name: string, run: () => Promise<void>) =>
    vscode.commands.registerCommand(`boxmend.${name}`, run);
  return [
    register("restart", () => server.restart()),
    register("realignAll", () =>
      applyAction(server, ACTIONS.realignDiagram, wholeDocument),
    ),
    ...Object.entries(ACTIONS).map(([name, title]) =>
      register(name, () =>
        applyAction(server, title, (editor) => editor.selection),
      ),
    ),
  ];
}

function wholeDocument({ document }: vscode.TextEditor): vscode.Range {
  return document.validateRange(new vscode.Range(0, 0, document.lineCount, 0));
}

async function applyAction(
  server: Server,
  title: string,
  rangeIn: (editor: vscode.TextEditor) => vscode.Range,
): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const client = editor && server.clientFor(editor.document);
  if (!client) {
    void vscode.window.showWarningMessage(
      "boxmend is not running for this file.",
    );
    return;
  }
  const { version } = editor.document;
  const convert = client.code2ProtocolConverter;
  const actions = await client.sendRequest(lsp.CodeActionRequest.type, {
    textDocument: convert.asTextDocumentIdentifier(editor.document),
    range: convert.asRange(rangeIn(editor)),
    context: {
      diagnostics: [],
      only: [lsp.CodeActionKind.QuickFix, lsp.CodeActionKind.Refactor],
    },
  });
  const action = actions?.find((offered) => offered.title === title);
  const [change] = (action as lsp.CodeAction | undefined)?.edit
    ?.documentChanges ?? [undefined];
  if (lsp.TextDocumentEdit.is(change)) {
    const edits = change.edits.filter((edit) => lsp.TextEdit.is(edit));
    await applyEdits(editor, version, edits, "own step");
  } else {
    vscode.window.setStatusBarMessage(`${title}: nothing to do here`, 5000);
  }
}
