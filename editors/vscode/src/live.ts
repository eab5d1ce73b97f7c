import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

import { Composition } from "./composition";
import { applyEdits, FORMATTING_OPTIONS } from "./edits";
import type { DiagramContext } from "./keys";
import type { Server } from "./server";
import { setting } from "./settings";

const BETWEEN_WALLS = /[|\u2500-\u257f].*[|\u2500-\u257f]/;

/** A change whose box has yet to be realigned. */
interface Pending {
  editor: vscode.TextEditor;
  version: number;
  change: vscode.TextDocumentContentChangeEvent;
}

/**
 * Realigns the box that is being edited, after a short pause.
 *
 * VS Code's own formatting on type misses Backspace, paste and fast typing, and adds undo steps.
 */
export class LiveRealign implements vscode.Disposable {
  private pending?: Pending;
  private timer?: NodeJS.Timeout;
  private readonly composition = new Composition(() => {
    this.realignSoon();
  });
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly diagram: DiagramContext,
  ) {
    this.listeners = vscode.Disposable.from(
      this.composition,
      diagram.onDidChange(this.watchComposition.bind(this)),
      vscode.workspace.onDidChangeTextDocument(this.changed.bind(this)),
      vscode.window.onDidChangeTextEditorSelection(this.moved.bind(this)),
      vscode.window.onDidChangeActiveTextEditor(this.moved.bind(this)),
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listeners.dispose();
  }

  private moved(): void {
    // The cursor's move is reported after the change that caused it, and maybe after the pause.
    if (this.pending && !isAtCursor(this.pending)) {
      this.pending = undefined;
    }
    this.realignSoon();
    this.watchComposition();
  }

  private watchComposition(): void {
    const editor = vscode.window.activeTextEditor;
    this.composition.watch(
      editor !== undefined &&
        this.diagram.isInDiagram &&
        setting("liveRealign", editor.document) &&
        BETWEEN_WALLS.test(editor.document.lineAt(editor.selection.end).text),
    );
  }

  private changed(event: vscode.TextDocumentChangeEvent): void {
    const editor = vscode.window.activeTextEditor;
    const [change, ...others] = event.contentChanges;
    if (editor?.document !== event.document || change === undefined) {
      return;
    }
    const isUndoOrRedo = event.reason !== undefined;
    const isTyped = !isUndoOrRedo && others.length === 0;
    this.pending =
      isTyped && setting("liveRealign", editor.document)
        ? { editor, version: editor.document.version, change }
        : undefined;
    this.realignSoon();
  }

  private realignSoon(): void {
    clearTimeout(this.timer);
    const pending = this.pending;
    if (pending) {
      // The client logs a request that fails, and the next keystroke asks again.
      const realign = () => void this.realign(pending).catch(() => undefined);
      const delay = setting("liveDelay", pending.editor.document);
      this.timer = setTimeout(realign, delay);
    }
  }

  private async realign(pending: Pending): Promise<void> {
    const { editor, version, change } = pending;
    const client = this.server.clientFor(editor.document);
    // A reload changes the text too, but leaves nothing to save.
    const isTyped = editor.document.isDirty && isAtCursor(pending);
    if (!client || !isTyped || this.composition.mayHold(change)) {
      return;
    }
    const cursor = editor.selection.active;
    const convert = client.code2ProtocolConverter;
    const edits = await client.sendRequest(
      lsp.DocumentOnTypeFormattingRequest.type,
      {
        textDocument: convert.asTextDocumentIdentifier(editor.document),
        position: convert.asPosition(cursor),
        ch: " ",
        options: FORMATTING_OPTIONS,
      },
    );
    const isCurrent =
      this.pending === pending && editor.selection.active.isEqual(cursor);
    if (isCurrent && !this.composition.mayHold(change)) {
      this.pending = undefined;
      await applyEdits(editor, version, edits ?? [], "with typing");
    }
  }
}

/** Whether the change was made at the only cursor, and not from afar. */
function isAtCursor({ editor, change }: Pending): boolean {
  const { document, selection, selections } = editor;
  const cursor = document.offsetAt(selection.active) - change.rangeOffset;
  return (
    selections.length === 1 &&
    selection.isEmpty &&
    cursor >= 0 &&
    cursor <= change.text.length
  );
}
