import * as vscode from "vscode";

const MAX_STATES = 2000;

/** A text that the document has had, known by its length and by the line that changed. */
interface State {
  length: number;
  line: number;
  text: string;
  /** Whether undo and redo go on past it. */
  isPassed: boolean;
}

/** The keys that VS Code groups into steps of undo. */
type Stroke = "letter" | "space" | "enter" | "deletion" | "other";

/**
 * Makes undo go by word in a diagram, and never stop at a crooked text.
 *
 * After any extension's edit, VS Code starts a new step at the next key, and no API prevents that.
 * So when undo or redo comes to such a stop, it is sent on.
 */
export class UndoTrail {
  private readonly states: State[] = [];
  /** How many states lead up to the present text. */
  private present = 0;
  /** How many of them are before the typing that has yet to be realigned. */
  private settled = 0;
  private stroke: Stroke = "other";
  private isAfterRealignment = false;

  constructor(private readonly document: vscode.TextDocument) {}

  /** `goesOn` if the change was made where the last one left the cursor. */
  typed(change: vscode.TextDocumentContentChangeEvent, goesOn: boolean): void {
    const stroke = strokeOf(change);
    const last = this.states[this.present - 1];
    if (last && this.isAfterRealignment) {
      last.isPassed = goesOn && sharesStep(this.stroke, stroke);
    }
    if (!goesOn) {
      this.settle();
    }
    [this.stroke, this.isAfterRealignment] = [stroke, false];
    this.add(change);
  }

  /** The texts since the last `settle` have turned out to be crooked. */
  realigned(change: vscode.TextDocumentContentChangeEvent): void {
    for (const state of this.states.slice(this.settled)) {
      state.isPassed = true;
    }
    this.add(change);
    this.settle();
    this.isAfterRealignment = true;
  }

  /** The present text is as it should be. */
  settle(): void {
    this.settled = this.present;
  }

  travelled(reason: vscode.TextDocumentChangeReason): void {
    const isUndo = reason === vscode.TextDocumentChangeReason.Undo;
    const length = this.length();
    const isPresent = ({ line, ...state }: State, index: number) =>
      (isUndo ? index < this.present - 1 : index >= this.present) &&
      state.length === length &&
      line < this.document.lineCount &&
      state.text === this.document.lineAt(line).text;
    const matches = this.states.map(isPresent);
    const index = isUndo ? matches.lastIndexOf(true) : matches.indexOf(true);
    // An undo may also go back to before the first state.
    if (index >= 0 || isUndo) {
      this.present = index + 1;
    }
    this.settle();
    this.isAfterRealignment = false;
    if (this.states[index]?.isPassed) {
      void vscode.commands.executeCommand(isUndo ? "undo" : "redo");
    }
  }

  private add({ range }: vscode.TextDocumentContentChangeEvent): void {
    const line = this.document.validatePosition(range.start).line;
    const text = this.document.lineAt(line).text;
    this.states.length = this.present;
    this.states.push({ length: this.length(), line, text, isPassed: false });
    if (this.states.length > MAX_STATES) {
      this.states.shift();
      this.settled = Math.max(0, this.settled - 1);
    }
    this.present = this.states.length;
  }

  private length(): number {
    const { document } = this;
    return document.offsetAt(document.lineAt(document.lineCount - 1).range.end);
  }
}

function strokeOf({ text }: vscode.TextDocumentContentChangeEvent): Stroke {
  if (text === "") {
    return "deletion";
  }
  if (text === " ") {
    return "space";
  }
  if (/^\r?\n[^\n\p{L}]*$/u.test(text)) {
    return "enter";
  }
  return /^.$/u.test(text) ? "letter" : "other";
}

/** Whether VS Code, left to itself, takes two keys back together. */
function sharesStep(first: Stroke, second: Stroke): boolean {
  return second === "letter"
    ? first !== "deletion" && first !== "other"
    : first === second && (first === "space" || first === "deletion");
}
