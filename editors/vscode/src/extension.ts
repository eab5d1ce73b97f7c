import * as vscode from "vscode";

import { registerCommands } from "./commands";
import { Formatter } from "./formatter";
import { CursorContext, MoveMode } from "./keys";
import { LiveRealign } from "./live";
import { Server } from "./server";

let server: Server | undefined;

export async function activate(
  context: vscode.ExtensionContext,
): Promise<void> {
  server = new Server(context);
  const diagram = new CursorContext(server, "inDiagram", "boxmend/isInDiagram");
  context.subscriptions.push(
    new Formatter(server),
    new LiveRealign(server, diagram),
    diagram,
    new CursorContext(server, "inTable", "boxmend/isInTable"),
    new MoveMode(),
    ...registerCommands(server),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
