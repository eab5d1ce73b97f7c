import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

import { asRange, FORMATTING_OPTIONS } from "./edits";
import { DOCUMENTS } from "./files";
import type { Server } from "./server";
import { onDidChangeSettings, setting } from "./settings";

/** Makes boxmend a formatter while the setting asks for it. */
export class Formatter implements vscode.Disposable {
  private registration?: vscode.Disposable;
  private readonly listener = onDidChangeSettings(["formatter"], () => {
    this.register();
  });

  constructor(private readonly server: Server) {
    this.register();
  }

  dispose(): void {
    this.listener.dispose();
    this.registration?.dispose();
  }

  /** VS Code formats whole documents with a range formatter too. */
  private register(): void {
    this.registration?.dispose();
    this.registration = setting("formatter")
      ? vscode.languages.registerDocumentRangeFormattingEditProvider(
          DOCUMENTS,
          this,
        )
      : undefined;
  }

  async provideDocumentRangeFormattingEdits(
    document: vscode.TextDocument,
    range: vscode.Range,
  ): Promise<vscode.TextEdit[] | undefined> {
    const client = this.server.clientFor(document);
    const edits = await client?.sendRequest(
      lsp.DocumentRangeFormattingRequest.type,
      {
        textDocument:
          client.code2ProtocolConverter.asTextDocumentIdentifier(document),
        range: client.code2ProtocolConverter.asRange(range),
        options: FORMATTING_OPTIONS,
      },
    );
    return edits?.map(
      (edit) => new vscode.TextEdit(asRange(edit.range), edit.newText),
    );
  }
}
