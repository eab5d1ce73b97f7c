import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

import { findBinary } from "./binary";
import { type Selector, servedFiles } from "./files";
import { onDidChangeSettings, setting } from "./settings";

/** Registers no formatter by itself: with two of them, VS Code runs neither. */
class Client extends lsp.LanguageClient {
  override registerFeature(
    feature: lsp.StaticFeature | lsp.DynamicFeature<unknown>,
  ): void {
    const method =
      "registrationType" in feature ? feature.registrationType.method : "";
    if (!/formatting$/i.test(method)) {
      super.registerFeature(feature);
    }
  }
}

function serverSettings(): object {
  const own = {
    "fix-source-files": setting("fixSourceFiles"),
    // An older server, named by `boxmend.path`, would refuse the key.
    "fix-edited-only": setting("fixEditedOnly") || undefined,
  };
  return { boxmend: { ...setting("settings"), ...own } };
}

const middleware: lsp.Middleware = {
  provideCodeActions(document, range, context, token, next) {
    const isSaving =
      context.triggerKind === vscode.CodeActionTriggerKind.Automatic &&
      context.only?.intersects(vscode.CodeActionKind.SourceFixAll);
    return isSaving && !setting("realignOnSave", document)
      ? []
      : next(document, range, context, token);
  },
  // The client turns "no label here" into a refusal, which would stop the language's own Rename.
  async prepareRename(document, position, token, next) {
    try {
      return await next(document, position, token);
    } catch {
      return undefined;
    }
  },
};

/** The language server's process, from one restart to the next. */
export class Server {
  private client?: Client;
  /** Starts and stops take turns, so that no process is left behind. */
  private turn: Promise<void> = Promise.resolve();
  private readonly home: string;
  private readonly selector: Selector;
  private readonly log = vscode.window.createOutputChannel("boxmend", {
    log: true,
  });

  constructor(context: vscode.ExtensionContext) {
    this.selector = servedFiles(context.extension);
    this.home = context.extensionPath;
    context.subscriptions.push(
      this.log,
      onDidChangeSettings(["path"], () => this.restart()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.restart()),
      onDidChangeSettings(["fixSourceFiles", "fixEditedOnly", "settings"], () =>
        this.inTurn(() => this.sendSettings()),
      ),
    );
  }

  /** The running client, if `document` is one that it follows. */
  clientFor(document: vscode.TextDocument): lsp.LanguageClient | undefined {
    const follows = vscode.languages.match(this.selector, document) > 0;
    return follows && this.client?.isRunning() ? this.client : undefined;
  }

  restart(): Promise<void> {
    void this.stop();
    return this.inTurn(() => this.start());
  }

  stop(): Promise<void> {
    return this.inTurn(async () => {
      const client = this.client;
      this.client = undefined;
      await client?.dispose();
    });
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    this.turn = this.turn.then(work).catch((error: unknown) => {
      this.log.error(String(error));
    });
    return this.turn;
  }

  private async start(): Promise<void> {
    const command = await findBinary(this.home);
    if (command === undefined) {
      return;
    }
    this.log.info(`Starting ${command}`);
    this.client = new Client(
      "boxmend",
      // Not in the workspace's folder, where Windows would look for the command first.
      { command, args: ["server"], options: { cwd: this.home } },
      {
        documentSelector: this.selector,
        initializationOptions: serverSettings,
        outputChannel: this.log,
        middleware,
      },
    );
    await this.client.start();
  }

  private async sendSettings(): Promise<void> {
    await this.client?.sendNotification(
      lsp.DidChangeConfigurationNotification.type,
      { settings: serverSettings() },
    );
  }
}
