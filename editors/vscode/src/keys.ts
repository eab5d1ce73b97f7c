import * as vscode from "vscode";

import type { Server } from "./server";

function setContext(name: string, value: boolean): void {
  void vscode.commands.executeCommand("setContext", `boxmend.${name}`, value);
}

/** Keeps a context key current, on which the manifest's keys depend, by asking the server. */
export class CursorContext implements vscode.Disposable {
  isSet = false;
  private isAsking = false;
  private isStale = false;
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private readonly listeners = vscode.Disposable.from(
    this.changes,
    vscode.window.onDidChangeTextEditorSelection(() => void this.update()),
    vscode.window.onDidChangeActiveTextEditor(() => void this.update()),
    // Diagnostics follow each change of the text or the settings, and the server's start.
    vscode.languages.onDidChangeDiagnostics(() => void this.update()),
  );

  constructor(
    private readonly server: Server,
    private readonly name: string,
    private readonly method: string,
  ) {}

  dispose(): void {
    this.listeners.dispose();
  }

  /** One question is open at a time, however fast the cursor moves. */
  private async update(): Promise<void> {
    this.isStale = true;
    while (this.isStale && !this.isAsking) {
      [this.isStale, this.isAsking] = [false, true];
      const answer = await this.ask().catch(() => false);
      this.isAsking = false;
      if (answer !== this.isSet) {
        this.isSet = answer;
        setContext(this.name, answer);
        this.changes.fire();
      }
    }
  }

  private async ask(): Promise<boolean> {
    const editor = vscode.window.activeTextEditor;
    const client = editor && this.server.clientFor(editor.document);
    if (!client) {
      return false;
    }
    return client.sendRequest<boolean>(
      this.method,
      client.code2ProtocolConverter.asTextDocumentPositionParams(
        editor.document,
        editor.selection.active,
      ),
    );
  }
}

/**
 * Lends the arrow keys to a box, until the user leaves off or does anything else.
 *
 * A chord can't repeat, and every modifier with an arrow has a use on some platform.
 */
export class MoveMode implements vscode.Disposable {
  private isOn = false;
  private readonly status = vscode.window.createStatusBarItem("boxmend.moving");
  private readonly listeners = vscode.Disposable.from(
    this.status,
    vscode.commands.registerCommand("boxmend.startMoving", () => {
      this.turn(true);
    }),
    vscode.commands.registerCommand("boxmend.stopMoving", () => {
      this.turn(false);
    }),
    vscode.window.onDidChangeActiveTextEditor(() => {
      this.turn(false);
    }),
    vscode.window.onDidChangeTextEditorSelection(({ kind }) => {
      const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;
      if (kind === Keyboard || kind === Mouse) {
        this.turn(false);
      }
    }),
  );

  constructor() {
    this.status.name = "boxmend";
    this.status.text = "$(move) Arrow keys move the box. Escape ends";
    this.status.command = "boxmend.stopMoving";
    this.status.backgroundColor = new vscode.ThemeColor(
      "statusBarItem.warningBackground",
    );
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private turn(isOn: boolean): void {
    if (isOn !== this.isOn) {
      this.isOn = isOn;
      setContext("moving", isOn);
      this.status[isOn ? "show" : "hide"]();
    }
  }
}
