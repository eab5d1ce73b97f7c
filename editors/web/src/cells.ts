// Holds every glyph to the cells that the engine gives it, whichever font draws it.

import { RangeSetBuilder } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  ViewPlugin,
} from "@codemirror/view";

import { engine } from "./engine";

/** ASCII and box drawing are all in our font, at one cell each. */
const UNSURE = /[^\t -~\u2500-\u257f]/;
const graphemes = new Intl.Segmenter();

function cells(view: EditorView): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  for (const { from, to } of view.visibleRanges) {
    let start = from;
    for (const line of view.state.sliceDoc(from, to).split("\n")) {
      const segments = UNSURE.test(line) ? graphemes.segment(line) : [];
      for (const { segment, index } of segments) {
        const width = UNSURE.test(segment) ? engine.width(segment) : undefined;
        if (width !== undefined) {
          const attributes = { style: `width: ${String(width)}ch` };
          const cell = Decoration.mark({ class: "cell", attributes });
          builder.add(start + index, start + index + segment.length, cell);
        }
      }
      start += line.length + 1;
    }
  }
  return builder.finish();
}

export const trueCells = ViewPlugin.define(
  (view) => {
    let wasReady = engine.isReady;
    const plugin = {
      cells: cells(view),
      update(update: { docChanged: boolean; viewportChanged: boolean }) {
        if (update.docChanged || update.viewportChanged || !wasReady) {
          wasReady = engine.isReady;
          plugin.cells = cells(view);
        }
      },
    };
    return plugin;
  },
  { decorations: (plugin) => plugin.cells },
);
