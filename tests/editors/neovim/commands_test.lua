-- The commands and keys that draw.

local h = require("harness")

local PAIR = h.fenced({
  "┌─────┐    ┌─────┐",
  "│ rye │───▶│ oat │",
  "└─────┘    └─────┘",
})

local function record_messages(editor)
  editor:lua("vim.notify = function(text) _G.notified = text end")
end

local function is_told(editor, text)
  editor:wait(("(notified or ''):find(%q, 1, true) and true or notified"):format(text), true)
end

h.test("commands: each operation is one that the server knows", {}, function(editor)
  editor:open("a.md", "words\n")
  record_messages(editor)
  local names = editor:lua("return vim.fn.getcompletion('Boxmend ', 'cmdline')")
  assert(#names == 24, ("%d names"):format(#names))
  for _, name in ipairs(names) do
    local reason = editor:lua("notified = nil vim.cmd.Boxmend(...) return notified", name)
    assert(reason:find("Put the cursor") or reason:find("Select"), name .. ": " .. reason)
  end
  editor:keys(":Boxmend fly<CR>")
  is_told(editor, 'no operation "fly"')
  editor:keeps("words\n")
end)

h.test("commands: Mermaid is drawn, or its fault is shown", {}, function(editor)
  editor:open("a.md", "```mermaid\ngraph LR\nA[rye --> B\n```\n")
  record_messages(editor)
  editor:keys("3G:Boxmend draw-as-text<CR>")
  is_told(editor, "line 3: `[` is never closed")
  editor:keys("fea]<Esc>:Boxmend draw-as-text<CR>")
  editor:shows(
    "```text\n┌─────┐  ┌───┐\n│ rye ├─►│ B │\n└─────┘  └───┘\n```\n"
  )
end)

h.test("commands: a snippet keeps the indent of its fence", {}, function(editor)
  editor:open("a.md", "- ```\n  \n  ```\n")
  editor:keys("2G\\bn1<CR>")
  editor:wait("vim.fn.mode()", "s")
  editor:keys("rye<Esc>")
  editor:shows("- ```\n  ┌─────┐\n  │ rye │\n  └─────┘\n  ```\n")
end)

h.test("keys: a move takes a count, and is one step to undo", {}, function(editor)
  editor:open("a.md", PAIR)
  editor:keys("3Gfo3<M-l><M-h>")
  editor:shows(h.fenced({
    "┌─────┐      ┌─────┐",
    "│ rye │─────▶│ oat │",
    "└─────┘      └─────┘",
  }))
  editor:keys("uu")
  editor:keeps(PAIR)
end)

h.test("keys: they do as before outside a diagram", {}, function(editor)
  editor:open("a.md", "one\ntwo\n" .. PAIR)
  editor:keys("<M-j>")
  editor:wait("vim.fn.line('.')", 2)
  editor:wait("vim.bo.omnifunc", "htmlcomplete#CompleteTags")
end)

h.test("keys: none of the user's is taken over", false, function(editor)
  local function mapped(key)
    return editor:lua("return vim.fn.maparg(..., 'n', false, true).desc or 'no'", key)
  end
  editor:lua("vim.opt.runtimepath:append(...)", h.plugin)
  editor:lua([[for _, key in ipairs({ "<M-j>", "\\b" }) do
    vim.keymap.set("n", key, "G", { desc = "mine" })
  end]])
  editor:setup()
  assert(mapped("<M-j>") == "mine" and mapped("\\bl") == "no", "a key of the user's was taken")
  assert(mapped("<M-k>") == "boxmend: move-up", "a free key was not mapped")
  editor:setup({ keys = false })
  assert(mapped("<M-j>") == "mine" and mapped("<M-k>") == "no", "a key was not given back")
end)

h.test("rename: a label is renamed, and other words are left to other servers", {}, function(editor)
  editor:open("a.md", "word\n" .. PAIR)
  editor:keys("4Gfrgrn")
  editor:wait("vim.fn.getcmdline()", "rye")
  editor:keys("<C-u>spelt<CR>")
  editor:wait("vim.fn.getline(4):find('│ spelt │', 1, true)", 1)
  editor:wait("#vim.diagnostic.get(0)", 0)

  local renamers = [[#vim.lsp.get_clients({ bufnr = 0, method = "textDocument/rename" })]]
  editor:lua("vim.lsp.start({ name = 'other', cmd = { ..., 'server' } })", h.binary)
  editor:wait(renamers, 2)
  editor:keys("gg")
  editor:wait(renamers, 1)
end)
