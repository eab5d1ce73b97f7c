local h = require("harness")

local test, box, CROOKED, STRAIGHT = h.test, h.box, h.CROOKED, h.STRAIGHT

test("writing from Visual mode realigns, and keeps the selection", {}, function(editor)
  editor:open("a.md", CROOKED)
  editor:keys("ggVj<Cmd>write<CR>")
  editor:wait("vim.fn.readblob('a.md')", STRAIGHT)
  editor:wait("{ vim.fn.mode(), vim.fn.line('v'), vim.fn.line('.') }", { "V", 1, 2 })
end)

test("writing to another file makes an exact copy", {}, function(editor)
  editor:open("a.md", CROOKED)
  editor:keys(":write other.md<CR>")
  editor:wait("vim.fn.filereadable('other.md') == 1 and vim.fn.readblob('other.md')", CROOKED)
  editor:keeps(CROOKED)
  editor:wait("vim.bo.modified", false)
  editor:keys(":write ./a.md<CR>")
  editor:wait("vim.fn.readblob('a.md')", STRAIGHT)
end)

test("writing a buffer that can't be modified", {}, function(editor)
  editor:open("a.md", CROOKED)
  editor:lua("vim.bo.modifiable = false vim.cmd.write('copy.md')")
  editor:wait("vim.fn.readblob('copy.md')", CROOKED)
  editor:saves(CROOKED)
end)

test("writing all buffers realigns each", {}, function(editor)
  editor:open("a.md", CROOKED)
  editor:lua("vim.fn.append('$', 'end')")
  editor:open("b.md", CROOKED)
  editor:lua("vim.cmd.wall()")
  editor:wait("vim.fn.readblob('a.md')", STRAIGHT .. "end\n")
end)

local EDITED_ONLY = { fix_edited_only = true, live_realign = false }

test("writing can keep to the edited diagrams", EDITED_ONLY, function(editor)
  editor:open("a.md", CROOKED:rep(3))
  editor:saves(CROOKED:rep(3))
  editor:keys("8Gfiax<Esc>ggOA new line<Esc>")
  editor:shows("A new line\n" .. CROOKED .. box("│ apix  │") .. CROOKED)
  editor:saves("A new line\n" .. CROOKED .. box("│ apix    │") .. CROOKED)
  editor:keys(":BoxmendRealign!<CR>")
  editor:shows("A new line\n" .. STRAIGHT .. box("│ apix    │") .. STRAIGHT)
end)

test("in plain text too, writing can keep to the edited diagrams", EDITED_ONLY, function(editor)
  local function bare(row)
    return "+------+\n" .. row .. "\n+------+\n\nSome words.\n\n"
  end
  editor:open("a.txt", bare("| a  |") .. bare("| b  |"))
  editor:keys("8Gfbax<Esc>")
  editor:shows(bare("| a  |") .. bare("| bx  |"))
  editor:saves(bare("| a  |") .. bare("| bx   |"))
end)

test("a grid table's column follows what is typed", {}, function(editor)
  editor:open("a.rst", "+-----+---+\n| rye | 1 |\n+-----+---+\n")
  editor:keys("2Gfea")
  editor:type(" malt", 90)
  editor:shows("+----------+---+\n| rye malt | 1 |\n+----------+---+\n")
end)
