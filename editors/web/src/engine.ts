// The engine, in WebAssembly. It follows the editor's text, and survives its own failures.

import type { ChangeSet, Text } from "@codemirror/state";

import init, {
  Page,
  __wbg_reset_state as restart,
  fromMermaid,
  width,
} from "../generated/boxmend.js";
import { warn } from "./page";

/** The engine runs between keystrokes, and a longer text could stall the page. */
export const MAX_LENGTH = 300_000;

export interface Span {
  from: number;
  to: number;
}

export interface Finding extends Span {
  severity: "error" | "warning" | "info" | "hint";
  /** Null for a notice that something was not checked. */
  rule: string | null;
  message: string;
}

export interface Action {
  title: string;
  kind: string;
  refusal: string | null;
}

export interface Edit {
  changes: (Span & { insert: string })[];
  /** What to select afterwards, in the new text. */
  selection: Span | null;
}

export type Key = "typed" | "delete" | "tab" | "backTab";

export interface Refusal {
  refusal: string;
}

/** Each question gives `undefined` if the engine can't answer, and the visitor is told why. */
class Engine {
  private status: "loading" | "ready" | "missing" = "loading";
  private open?: { page: Page; text: Text };

  async load(): Promise<void> {
    try {
      await init({ module_or_path: "boxmend.wasm" });
      this.status = "ready";
    } catch {
      this.status = "missing";
    }
  }

  get isReady(): boolean {
    return this.status === "ready";
  }

  width(grapheme: string): number | undefined {
    return this.guarded(() => width(grapheme));
  }

  fromMermaid(source: string) {
    return this.guarded(
      () => JSON.parse(fromMermaid(source)) as { text: string } | Refusal,
    );
  }

  /** Tells the engine of each change, since it reads typing by what came before. */
  follow(before: Text, changes: ChangeSet, after: Text): void {
    const { open } = this;
    if (!open?.text.eq(before) || after.length > MAX_LENGTH) {
      return;
    }
    const steps: [number, number, string][] = [];
    changes.iterChanges((from, to, _from, _to, text) =>
      steps.push([from, to, text.toString()]),
    );
    this.guarded(() => {
      for (const step of steps.reverse()) {
        open.page.replace(...step);
      }
      open.text = after;
    });
  }

  isMarkdown(text: Text): boolean | undefined {
    return this.withPage(text, (page) => page.isMarkdown());
  }

  findings(text: Text) {
    return this.ask(text, (page) => page.diagnostics()) as
      Finding[] | undefined;
  }

  realigned(text: Text) {
    return this.ask(text, (page) => page.realigned()) as Edit | undefined;
  }

  mermaid(text: Text) {
    return this.ask(text, (page) => page.mermaid()) as string[] | undefined;
  }

  converted(text: Text, toUnicode: boolean) {
    return this.ask(text, (page) => page.converted(toUnicode)) as
      { edit: Edit; refusals: string[] } | undefined;
  }

  /** Null if the key does what it does anywhere. */
  press(text: Text, cursor: number, key: Key) {
    return this.ask(text, (page) => page.press(cursor, key)) as
      Edit | null | undefined;
  }

  actions(text: Text, { from, to }: Span, kind: string) {
    return this.ask(text, (page) => page.actions(from, to, kind)) as
      Action[] | undefined;
  }

  resolve(text: Text, { from, to }: Span, { kind, title }: Action) {
    return this.ask(text, (page) => page.resolve(from, to, kind, title)) as
      Edit | Refusal | undefined;
  }

  private ask(text: Text, question: (page: Page) => string): unknown {
    return this.withPage(text, (page): unknown => JSON.parse(question(page)));
  }

  private withPage<T>(text: Text, use: (page: Page) => T): T | undefined {
    if (text.length > MAX_LENGTH) {
      const limit = MAX_LENGTH.toLocaleString("en");
      warn(
        `The text is past this page's limit of ${limit} characters, and is not checked. The boxmend command can check it.`,
      );
      return undefined;
    }
    return this.guarded(() => {
      if (!this.open?.text.eq(text)) {
        this.open?.page.free();
        this.open = { page: new Page(text.toString()), text };
      }
      return use(this.open.page);
    });
  }

  private guarded<T>(work: () => T): T | undefined {
    if (this.status === "missing") {
      warn(
        "The engine could not be loaded. Your text is kept; reload to try again.",
      );
    }
    try {
      return this.isReady ? work() : undefined;
    } catch (error) {
      console.error(error);
      warn("boxmend ran into a bug on this text. Your text is kept as it is.");
      // A panic leaves the module's memory in any state.
      this.open = undefined;
      restart();
      return undefined;
    }
  }
}

export const engine = new Engine();
