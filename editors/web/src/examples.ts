// Texts to start from. The first greets a new visitor.

export const FIRST_EXAMPLE = `\
┌────────────┐      ┌──────────────┐      ┌───────────┐
│ Orchard     │─────►│ Cider press  │─────►│ Cellar    │
│ 40 trees   │      │ two batches a day │      │ oak casks │
└─────┬──────┘      └──────┬───────┘      └─────┬─────┘
      │                     │                    │
      ▼                    ▼                    ▼
┌────────────┐      ┌──────────────┐      ┌───────────┐
│ Farm shop │      │ Compost      │      │ Bottling  │
└────────────┘      └──────────────┘      └───────────┘
`;

export const EXAMPLES: Record<string, string> = {
  "A crooked flow": FIRST_EXAMPLE,

  "Markdown from a chat": `\
The weather station has three parts:

\`\`\`text
+--------------------------------+
| Mast                            |
|  +--------+     +-----------+  |
|  | Vane   |---->| Data logger |  |
|  +--------+     +-----------+  |
+---------------+----------------+
                |
                v
          +-----------+
          | Archive  |
          +-----------+
\`\`\`

Only the drawing is repaired:   these words stay as they are.
`,

  "Wide characters": `\
┌────────────┐     ┌────────────┐
│ 茶畑 field   │────►│ 工場 works   │
│ 🌱 spring   │     │ 🍵 sencha   │
└────────────┘     └────────────┘
`,

  "A sequence": `\
┌───────┐       ┌────────┐       ┌──────┐
│ Barge │       │ Keeper │       │ Lock │
└───┬───┘       └───┬────┘       └──┬───┘
    │  sound horn   │               │
    │──────────────►│               │
    │               │  fill         │
    │               │──────────────►│
    │  green light  │               │
    │◄──────────────│               │
    │               │               │
`,

  "A table": `\
┌────────┬───────┬─────────┐
│ Crop   │ Sow   │ Harvest │
├────────┼───────┼─────────┤
│ Leek   │ March │ October │
│ Radish │ April │ May     │
└────────┴───────┴─────────┘
`,

  "One box to draw from": `\
┌───────┐
│ Start │
└───────┘
`,
};
