import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient/node";

import { Composition } from "./composition";
import { applyEdits, asRange, moveCursor } from "./edits";
import type { CursorContext } from "./keys";
import type { Server } from "./server";
import { setting } from "./settings";
import { UndoTrail } from "./undo";

const BETWEEN_WALLS = /[|\u2500-\u257f].*[|\u2500-\u257f]/;

type Key = "typed" | "delete" | "tab" | "backTab";

/** The answer to `boxmend/press`. */
interface Pressed {
  edits: lsp.TextEdit[];
  cursor: lsp.Position;
}

/** Keys that have yet to be made room for. */
interface Pending {
  editor: vscode.TextEditor;
  version: number;
  /** The last of them. */
  key: Key;
  change?: vscode.TextDocumentContentChangeEvent;
  /** Where they left the cursor, once VS Code has told. */
  cursor?: vscode.Position;
}

/**
 * Makes room for what is typed in a diagram, after a short pause.
 *
 * VS Code's own formatting on type misses Backspace, paste and fast typing, and adds undo steps.
 */
export class LiveRealign implements vscode.Disposable {
  private pending?: Pending;
  private timer?: NodeJS.Timeout;
  /** The edits that are on their way into the document. */
  private own: lsp.TextEdit[] = [];
  /** Where the cursor was last seen, and whether an edit took it there. */
  private cursor?: vscode.Position;
  private hasMoved = true;
  /** How many presses of Tab were sent, and how many of them have been acted on. */
  private readonly tabs = { sent: 0, done: 0 };
  private readonly trails = new WeakMap<vscode.TextDocument, UndoTrail>();
  private readonly composition = new Composition(() => {
    this.realignSoon();
  });
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly diagram: CursorContext,
  ) {
    this.listeners = vscode.Disposable.from(
      this.composition,
      diagram.onDidChange(this.watchComposition.bind(this)),
      vscode.workspace.onDidChangeTextDocument(this.changed.bind(this)),
      vscode.window.onDidChangeTextEditorSelection(this.moved.bind(this)),
      vscode.window.onDidChangeActiveTextEditor(this.moved.bind(this)),
      vscode.commands.registerCommand("boxmend.nextCell", () =>
        this.tab("tab"),
      ),
      vscode.commands.registerCommand("boxmend.previousCell", () =>
        this.tab("backTab"),
      ),
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listeners.dispose();
  }

  private trail(document: vscode.TextDocument): UndoTrail {
    const trail = this.trails.get(document) ?? new UndoTrail(document);
    this.trails.set(document, trail);
    return trail;
  }

  private moved(): void {
    const editor = vscode.window.activeTextEditor;
    const cursor = editor && onlyCursor(editor);
    // The cursor's move is reported after the change that caused it, and maybe after the pause.
    const pending = this.pending;
    if (pending && pending.editor !== editor) {
      this.pending = undefined;
    } else if (pending?.change && !pending.cursor) {
      pending.cursor = cursorAt(pending.editor, pending.change);
      this.pending = pending.cursor && pending;
    } else if (!cursor || !this.cursor?.isEqual(cursor)) {
      this.hasMoved ||= this.own.length === 0;
    }
    this.cursor = cursor;
    this.realignSoon();
    this.watchComposition();
  }

  private watchComposition(): void {
    const editor = vscode.window.activeTextEditor;
    this.composition.watch(
      editor !== undefined &&
        this.diagram.isSet &&
        setting("liveRealign", editor.document) &&
        BETWEEN_WALLS.test(editor.document.lineAt(editor.selection.end).text),
    );
  }

  private changed(event: vscode.TextDocumentChangeEvent): void {
    const editor = vscode.window.activeTextEditor;
    const { document, contentChanges, reason } = event;
    // Enter also takes back an indent that the Enter before it left unused.
    const change = contentChanges.find(({ text }) => text) ?? contentChanges[0];
    if (editor?.document !== document || change === undefined) {
      return;
    }
    const hasDeleted = this.pending?.key === "delete";
    this.pending = undefined;
    if (reason !== undefined) {
      this.trail(document).travelled(reason);
    } else if (isMadeBy(this.own, contentChanges)) {
      this.trail(document).realigned(change);
    } else {
      this.trail(document).typed(change, !this.hasMoved);
      [this.hasMoved, this.own] = [false, []];
      const isTrimming = (other: typeof change) =>
        other === change || other.text === "";
      if (
        setting("liveRealign", document) &&
        contentChanges.every(isTrimming)
      ) {
        // Delete leaves the cursor where it is, so no move will be reported.
        const isDelete =
          !change.text && this.cursor?.isEqual(change.range.start);
        const key = isDelete || hasDeleted ? "delete" : "typed";
        const cursor = isDelete ? this.cursor : undefined;
        this.pending = {
          editor,
          version: document.version,
          key,
          change,
          cursor,
        };
      }
    }
    this.realignSoon();
  }

  private realignSoon(): void {
    clearTimeout(this.timer);
    const pending = this.pending;
    if (pending?.change) {
      // The client logs a request that fails, and the next keystroke asks again.
      const realign = () => void this.realign(pending).catch(() => undefined);
      // A row that is cut in two is an ugly sight, even for a moment.
      const isCut = pending.change.text.includes("\n");
      const delay = isCut ? 0 : setting("liveDelay", pending.editor.document);
      this.timer = setTimeout(realign, delay);
    }
  }

  private async realign(pending: Pending): Promise<void> {
    const { editor, change } = pending;
    const cursor = pending.cursor ?? (change && cursorAt(editor, change));
    const isComposing = () => change && this.composition.mayHold(change);
    // A reload changes the text too, but leaves nothing to save.
    if (!cursor || !editor.document.isDirty || isComposing()) {
      return;
    }
    const pressed = await this.press(editor, cursor, pending.key);
    if (this.pending === pending && !isComposing()) {
      this.pending = undefined;
      await this.apply(pending, pressed);
    }
  }

  /**
   * Goes to another cell. Keys that overtake the answer are not lost: the server has noted this one
   * among them, and takes them to their cell when it is next asked.
   */
  private async tab(key: "tab" | "backTab"): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const ordinary = key === "tab" ? "tab" : "outdent";
    if (!editor || !setting("liveRealign", editor.document)) {
      return vscode.commands.executeCommand(ordinary);
    }
    const pending: Pending = { editor, version: editor.document.version, key };
    const cursor = editor.selection.active;
    this.pending = pending;
    const answer = this.press(editor, cursor, key);
    this.tabs.sent++;
    const pressed = await answer;
    if (this.pending === pending) {
      this.pending = undefined;
      await this.apply(pending, pressed);
      if (!pressed) {
        await vscode.commands.executeCommand(ordinary);
      }
    }
  }

  private async press(
    { document }: vscode.TextEditor,
    cursor: vscode.Position,
    key: Key,
  ): Promise<Pressed | null | undefined> {
    const client = this.server.clientFor(document);
    return client?.sendRequest<Pressed | null>("boxmend/press", {
      ...client.code2ProtocolConverter.asTextDocumentPositionParams(
        document,
        cursor,
      ),
      key,
      openTabs: this.tabs.sent - this.tabs.done,
    });
  }

  private async apply(
    { editor, version }: Pending,
    pressed?: Pressed | null,
  ): Promise<void> {
    const [edits, tabs] = [pressed?.edits ?? [], this.tabs.sent];
    let isDone: boolean;
    if (edits.length > 0) {
      this.own = edits;
      isDone = await applyEdits(editor, version, edits, "with typing");
      this.own = this.own === edits ? [] : this.own;
    } else {
      this.trail(editor.document).settle();
      isDone = !pressed || (await moveCursor(editor, version, pressed.cursor));
    }
    this.tabs.done = Math.max(this.tabs.done, isDone ? tabs : 0);
  }
}

function onlyCursor({
  selection,
  selections,
}: vscode.TextEditor): vscode.Position | undefined {
  return selections.length === 1 && selection.isEmpty
    ? selection.active
    : undefined;
}

/** The only cursor, if the change was made at it and not from afar. */
function cursorAt(
  editor: vscode.TextEditor,
  change: vscode.TextDocumentContentChangeEvent,
): vscode.Position | undefined {
  const cursor = onlyCursor(editor);
  const offset = cursor
    ? editor.document.offsetAt(cursor) - change.rangeOffset
    : -1;
  return offset >= 0 && offset <= change.text.length ? cursor : undefined;
}

function isMadeBy(
  edits: lsp.TextEdit[],
  changes: readonly vscode.TextDocumentContentChangeEvent[],
): boolean {
  return changes.every(({ range, text }) =>
    edits.some(
      (edit) => asRange(edit.range).isEqual(range) && edit.newText === text,
    ),
  );
}
