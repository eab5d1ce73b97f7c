import * as vscode from "vscode";

/** These take over the composition commands, and fail to start if another has them. */
const OWNERS = ["vscodevim.vim", "asvetliakov.vscode-neovim"];

/**
 * Tells whether an input method is composing text.
 *
 * VS Code has no event for that, only two commands that one extension at a time may wrap.
 */
export class Composition implements vscode.Disposable {
  private hooks: vscode.Disposable[] = [];
  private isOpen = false;

  constructor(private readonly onEnd: () => void) {}

  /** Wraps the commands, or gives them back, as the cursor enters and leaves boxes. */
  watch(isWanted: boolean): void {
    if (!isWanted && !this.isOpen) {
      this.dispose();
    } else if (
      this.hooks.length === 0 &&
      !OWNERS.some((id) => vscode.extensions.getExtension(id))
    ) {
      try {
        this.wrap("compositionStart", true);
        this.wrap("compositionEnd", false);
      } catch {
        this.dispose();
      }
    }
  }

  /** Whether `change` may be unfinished. Without the commands, its shape has to tell. */
  mayHold({
    text,
    rangeLength,
  }: vscode.TextDocumentContentChangeEvent): boolean {
    return this.hooks.length > 0
      ? this.isOpen
      : text !== "" && (rangeLength > 0 || /[^ -~]/.test(text));
  }

  dispose(): void {
    vscode.Disposable.from(...this.hooks.splice(0)).dispose();
  }

  private wrap(command: string, opens: boolean): void {
    const hook = async (...args: unknown[]): Promise<void> => {
      this.isOpen = opens;
      await vscode.commands.executeCommand(`default:${command}`, ...args);
      if (!opens) {
        this.onEnd();
      }
    };
    this.hooks.push(vscode.commands.registerCommand(command, hook));
  }
}
