import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

import { applyEdits, asRange } from "./edits";
import { OPERATIONS } from "./operations";
import type { Server } from "./server";

/** The command with which the server says what to select after an edit. */
const SELECT = "boxmend.select";

/** The code action that a command applies. */
interface Wanted {
  kind: string;
  /** Tells apart the quick fixes, which share their kind. */
  title?: string;
  isForWholeFile?: boolean;
  /** What to say if the server gives neither an action nor a reason. */
  refusal: string;
}

const REALIGNMENTS: Record<string, Wanted> = {
  realignBox: {
    kind: lsp.CodeActionKind.QuickFix,
    title: "Realign box",
    refusal:
      "There is no crooked box here that can be realigned safely. Put the cursor in one that has a squiggle.",
  },
  realignDiagram: {
    kind: lsp.CodeActionKind.QuickFix,
    title: "Realign diagram",
    refusal:
      "There is no diagram here that can be realigned safely. If one has a squiggle, try Quick Fix on that.",
  },
  realignAll: {
    kind: lsp.CodeActionKind.QuickFix,
    title: "Realign diagram",
    isForWholeFile: true,
    refusal:
      "No diagram in this file can be realigned safely. If one has a squiggle, try Quick Fix on that.",
  },
};

export function registerCommands(server: Server): vscode.Disposable[] {
  // Commands take turns, so that a key which repeats finds the box where the last one left it.
  let turn = Promise.resolve();
  const register = (name: string, wanted: Wanted) =>
    vscode.commands.registerCommand(`boxmend.${name}`, () => {
      const done = turn.then(() => applyAction(server, wanted));
      turn = done.catch(() => undefined);
      return done;
    });
  return [
    vscode.commands.registerCommand("boxmend.restart", () => server.restart()),
    ...Object.entries(REALIGNMENTS).map(([name, fix]) => register(name, fix)),
    ...Object.entries(OPERATIONS).map(([name, kind]) =>
      register(name, {
        kind: `refactor.rewrite.boxmend.${kind}`,
        refusal:
          "boxmend can't edit this file. Check that its settings don't exclude it, or reopen it.",
      }),
    ),
  ];
}

async function applyAction(server: Server, wanted: Wanted): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const client = editor && server.clientFor(editor.document);
  if (!client) {
    void vscode.window.showWarningMessage(
      'boxmend is not running for this file. Choose a language that it reads, such as Markdown, or run "boxmend: Restart Server".',
    );
    return;
  }
  const { version } = editor.document;
  const offered = await request(client, editor, wanted);
  const possible = offered.filter((action) => !action.disabled);
  if (possible.length === 0) {
    const reason = offered[0]?.disabled?.reason ?? wanted.refusal;
    void vscode.window.showInformationMessage(withoutLinks(reason));
    return;
  }
  const action = await choose(possible);
  const change = action?.edit?.documentChanges?.[0];
  if (!action || !lsp.TextDocumentEdit.is(change)) {
    return;
  }
  const edits = change.edits.filter((edit) => lsp.TextEdit.is(edit));
  if (!(await applyEdits(editor, version, edits, "own step"))) {
    void vscode.window.showInformationMessage(
      "The text changed before boxmend could act. Try again.",
    );
    return;
  }
  const place: unknown = action.command?.arguments?.[0];
  if (action.command?.command === SELECT && lsp.Location.is(place)) {
    const range = asRange(place.range);
    editor.selection = new vscode.Selection(range.start, range.end);
    editor.revealRange(range);
  }
}

/** The actions come with their edits, since the request names a kind and no trigger. */
async function request(
  client: lsp.LanguageClient,
  { document, selection }: vscode.TextEditor,
  { kind, title, isForWholeFile }: Wanted,
): Promise<lsp.CodeAction[]> {
  const whole = new vscode.Range(0, 0, document.lineCount, 0);
  const convert = client.code2ProtocolConverter;
  const actions = await client.sendRequest(lsp.CodeActionRequest.type, {
    textDocument: convert.asTextDocumentIdentifier(document),
    range: convert.asRange(
      isForWholeFile ? document.validateRange(whole) : selection,
    ),
    context: { diagnostics: [], only: [kind] },
  });
  return ((actions ?? []) as lsp.CodeAction[]).filter(
    (action) => title === undefined || action.title === title,
  );
}

async function choose(
  actions: lsp.CodeAction[],
): Promise<lsp.CodeAction | undefined> {
  if (actions.length === 1) {
    return actions[0];
  }
  const items = actions.map((action) => ({ label: action.title, action }));
  return (await vscode.window.showQuickPick(items))?.action;
}

/** A reason may quote the file, and a notification would make a link of `[text](target)`. */
function withoutLinks(message: string): string {
  return message.replaceAll("](", "]\u200b(");
}
