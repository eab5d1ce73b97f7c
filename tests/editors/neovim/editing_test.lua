local h = require("harness")

local test, fenced, box = h.test, h.fenced, h.box
local CROOKED, STRAIGHT = h.CROOKED, h.STRAIGHT

test("squiggle, quick fix, save", {}, function(editor)
  editor:open("[id].md", CROOKED .. "\n" .. box("│ 😀  │"))
  local places =
    "vim.tbl_map(function(d) return { d.lnum, d.col, d.code } end, vim.diagnostic.get(0))"
  editor:wait(places, { { 2, 9, "wall" }, { 8, 10, "wall" } })
  editor:keys("3G")
  editor:wait("vim.fn.line('.')", 3)
  editor:quick_fix("Realign box")
  editor:shows(STRAIGHT .. "\n" .. box("│ 😀  │"))
  editor:saves(STRAIGHT .. "\n" .. box("│ 😀      │"))
  editor:wait(places, {})
end)

for _, pause in ipairs({ 30, 52, 90 }) do
  test(("a label typed at %d ms a key"):format(pause), {}, function(editor)
    editor:open(
      "a.md",
      fenced({
        "┌───────────────────┐",
        "│ ┌─────┐   ┌─────┐ │",
        "│ │ api │──▶│ db  │ │",
        "│ └─────┘   └─────┘ │",
        "└───────────────────┘",
      })
    )
    editor:keys("4Gfia")
    editor:type(" gatw\beway for all pubic\b\blic clients", pause)
    editor:shows(fenced({
      "┌──────────────────────────────────────────────────┐",
      "│ ┌────────────────────────────────────┐   ┌─────┐ │",
      "│ │ api gateway for all public clients │──▶│ db  │ │",
      "│ └────────────────────────────────────┘   └─────┘ │",
      "└──────────────────────────────────────────────────┘",
    }))
    editor:wait(
      "vim.fn.getline('.'):sub(1, vim.fn.col('.') - 1)",
      "│ │ api gateway for all public clients"
    )
  end)
end

test("Backspace, x and paste are followed, and the cursor stays", {}, function(editor)
  editor:open("a.md", STRAIGHT)
  editor:keys("3G$i<BS>")
  editor:keeps(STRAIGHT)
  editor:keys("z")
  editor:shows(box("│ api   z │"))
  editor:keys("<Esc>x")
  editor:shows(STRAIGHT)
  editor:keys("0faylp")
  editor:shows(box("│ aapi    │"))
end)

test("undo, redo and repeat are not fought", {}, function(editor)
  editor:open("a.md", CROOKED)
  editor:keys("3Gfia")
  editor:type("xy", 150)
  editor:shows(box("│ apixy   │"))
  editor:keys("<Esc>.")
  editor:shows(box("│ apixyxy │"))
  editor:keys("u")
  editor:keeps(box("│ apixy   │"))
  editor:keys("u")
  editor:keeps(CROOKED)
  editor:keys("<C-r>")
  editor:keeps(box("│ apixy   │"))
end)

test("a stale reply is dropped", { live_delay = 0 }, function(editor)
  editor:open("a.md", STRAIGHT)
  editor:lua([[
    local client = vim.lsp.get_clients()[1]
    local request = client.request
    _G.held = {}
    function client:request(method, params, handler, ...)
      return request(self, method, params, function(...)
        table.insert(held, vim.F.pack_len(handler, ...))
      end, ...)
    end
    function _G.release(index) held[index][1](unpack(held[index], 2, held[index].n)) end]])
  editor:keys("3Gfiax")
  editor:wait("#held > 0", true)
  editor:keys("yz")
  editor:shows(box("│ apixyz     │"))
  editor:lua("release(1)")
  editor:shows(box("│ apixyz     │"))
  editor:wait("release(#held) or vim.fn.getline(3)", "│ apixyz  │")
end)

test("a blockwise insert reaches every row", {}, function(editor)
  local function rows(one, two)
    return fenced({
      "┌─────────┐",
      one,
      two,
      "└─────────┘",
    })
  end
  editor:open("a.md", rows("│ one     │", "│ two     │"))
  editor:keys("3Gfo<C-v>jI")
  editor:type("a ", 200)
  editor:keys("<Esc>")
  editor:saves(rows("│ a one   │", "│ a two   │"))
end)

test("a box can be drawn key by key", {}, function(editor)
  editor:open("a.md", "```\n```\n")
  editor:keys("o")
  editor:type("+-----+\r| a b |\r+-----+", 90)
  editor:keeps(fenced({ "+-----+", "| a b |", "+-----+" }))
end)

test("the server keeps track of a file with no final newline", {}, function(editor)
  editor:lua("vim.o.fixendofline = false")
  editor:open("a.md", CROOKED .. "\nend")
  for _, keys in ipairs({ "Gomore<Esc>", "dd", "yyp", "kdG" }) do
    editor:keys(keys)
    vim.wait(200)
  end
  editor:lua("vim.cmd('BoxmendRealign!')")
  editor:shows(STRAIGHT .. "\n")
end)

test("each automatic behaviour has an off switch", {}, function(editor)
  editor:open("a.md", STRAIGHT)
  editor:setup({ live_realign = false, format_on_save = false })
  editor:keys("3Gfiax<Esc>")
  editor:keeps(box("│ apix     │"))
  editor:saves(box("│ apix     │"))
end)

test(":BoxmendRealign takes the cursor's diagram, or all", {}, function(editor)
  editor:open("a.md", CROOKED:rep(3))
  editor:keys("7G:BoxmendRealign<CR>")
  editor:shows(CROOKED .. STRAIGHT .. CROOKED)
  editor:keys(":BoxmendRealign!<CR>")
  editor:shows(STRAIGHT:rep(3))
end)

test("a source file is fixed on save only after opting in", {}, function(editor)
  local crooked =
    "// ┌─────┐\n// │ api  │\n// └─────┘\nfn main() {}\n"
  editor:open("main.rs", crooked)
  editor:wait("#vim.diagnostic.get(0)", 1)
  editor:saves(crooked)
  editor:setup({ fix_source_files = true })
  editor:saves((crooked:gsub("api ", "api")))
end)

test("settings take effect without a restart", {}, function(editor)
  local severity = "(vim.diagnostic.get(0)[1] or {}).severity"
  editor:open("a.md", CROOKED)
  editor:wait(severity, vim.diagnostic.severity.WARN)
  editor:setup({ settings = { rules = { wall = "info" } } })
  editor:wait(severity, vim.diagnostic.severity.INFO)
  editor:write("boxmend.toml", "rules.wall = 'error'\n")
  editor:wait(severity, vim.diagnostic.severity.ERROR)
  editor:wait("vim.lsp.get_clients()[1].id", 1)
end)

test("gq still wraps prose", {}, function(editor)
  editor:open("a.md", "one two three\n")
  editor:keys(":set textwidth=8<CR>gqq")
  editor:shows("one two\nthree\n")
end)

test("help and :checkhealth", {}, function(editor)
  editor:open("a.md", STRAIGHT)
  assert(editor:health():find("OK boxmend %d.*attached to 1 buffer"))
  editor:lua("vim.notify = function(text) _G.notified = text end")
  editor:setup({ path = "no-such-boxmend" })
  editor:wait("notified:match('Install boxmend')", "Install boxmend")
  assert(editor:health():find('ERROR cannot run "no%-such%-boxmend"'))

  vim.fn.mkdir(editor.folder .. "/doc")
  assert(vim.uv.fs_copyfile(h.plugin .. "/doc/boxmend.txt", editor.folder .. "/doc/boxmend.txt"))
  editor:lua("vim.opt.runtimepath:append('.') vim.cmd('helptags doc | help :BoxmendRealign')")
  editor:wait("vim.fn.expand('%:t')", "boxmend.txt")
end)
