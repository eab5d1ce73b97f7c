local h = require("harness")

local test, fenced = h.test, h.fenced

local CURSOR = "‸"
local KEYS =
  { ["⏎"] = "<CR>", ["⌫"] = "<BS>", ["⌦"] = "<Del>", ["⇥"] = "<Tab>", ["⇤"] = "<S-Tab>" }
local MARKED = [[(function()
  local lines, at = vim.fn.getline(1, '$'), vim.api.nvim_win_get_cursor(0)
  lines[at[1] ] = lines[at[1] ]:sub(1, at[2]) .. '‸' .. lines[at[1] ]:sub(at[2] + 1)
  return table.concat(lines, '\n') .. '\n'
end)()]]

local function unmarked(text)
  return (text:gsub(CURSOR, ""))
end

local function move_to(editor, before)
  local lines = vim.split(before, "\n")
  editor:lua("vim.api.nvim_win_set_cursor(0, { ... })", #lines, #lines[#lines])
end

-- Opens a text in Insert mode, with the cursor at its mark.
local function insert_in(editor, name, marked)
  editor:open(name, unmarked(marked))
  editor:keys("i")
  editor:wait("vim.fn.mode()", "i")
  move_to(editor, marked:match("^(.*)" .. CURSOR))
  editor:keys("<C-g>u")
end

local function type_keys(editor, keys, pause)
  for _, key in ipairs(vim.fn.split(keys, [[\zs]])) do
    editor:keys(KEYS[key] or key)
    vim.wait(pause)
  end
end

local cases = vim.split(vim.fn.readblob("fixtures/typing/gestures.txt"), "\n§ ")
for case in vim.iter(cases):skip(1) do
  local lines = vim.split(vim.trim(case), "\n")
  local name, title = lines[1]:match("(%S+) (.*)")
  local steps = { { text = "" } }
  for line in vim.iter(lines):skip(1) do
    local place, keys = line:match("^(.*)» (.*)")
    if keys then
      table.insert(steps, { word = place:match("after (%S+)"), keys = keys, text = "" })
    else
      steps[#steps].text = steps[#steps].text .. line .. "\n"
    end
  end
  for _, pause in ipairs({ 30, 130 }) do
    test(
      ("gesture at %d ms: %s"):format(pause, title),
      { fix_source_files = true },
      function(editor)
        insert_in(editor, name, steps[1].text)
        for index = 2, #steps do
          local step = steps[index]
          if step.word then
            move_to(editor, unmarked(steps[index - 1].text):match("^.-" .. step.word))
            editor:keys("<C-g>u")
          end
          type_keys(editor, step.keys, pause)
          editor:wait(MARKED, step.text)
        end
        editor:keys("<Esc>" .. ("u"):rep(20))
        editor:shows(unmarked(steps[1].text))
      end
    )
  end
end

local function two_boxes(...)
  local rows = vim.list_extend({ "+-----+    +-----+" }, { ... })
  return fenced(vim.list_extend(rows, { rows[1] }))
end
local ROW = "| rye |--->| bin |"

for _, pause in ipairs({ 30, 130 }) do
  test(
    ("gesture at %d ms: o opens a line, and one u takes it back"):format(pause),
    {},
    function(editor)
      editor:open("a.md", two_boxes(ROW))
      type_keys(editor, "3Gfbooat", pause)
      editor:wait(MARKED, two_boxes(ROW, "|     |    | oat‸ |"))
      editor:keys("<Esc>u")
      editor:keeps(two_boxes(ROW))
      editor:keys("<C-r>")
      editor:keeps(two_boxes(ROW, "|     |    | oat |"))
    end
  )

  for gesture, keys in pairs({ deleted = "x", overtyped = "rs" }) do
    test(
      ("gesture at %d ms: a wall that is %s has one fix"):format(pause, gesture),
      {},
      function(editor)
        local function boxes(row)
          return fenced({
            "┌─────┐  ┌─────┐",
            row,
            "└─────┘  └─────┘",
          })
        end
        editor:open("a.md", boxes("│ rye │  │ bin │"))
        type_keys(editor, "3Gfell" .. keys, pause)
        editor:wait("#vim.diagnostic.get(0) > 0", true)
        editor:quick_fix("Add missing wall")
        editor:wait("#vim.diagnostic.get(0)", 0)
        editor:wait("vim.fn.getline(3):match('^│ rye.*│ +│ bin │$') ~= nil", true)
      end
    )
  end
end

test("gesture: g; and `. return to what was typed", {}, function(editor)
  local centred = fenced({ "+--------------+", "|     Mill‸     |", "+--------------+" })
  for index, marked in ipairs({ two_boxes("| rye |--->| bin‸ |"), centred }) do
    insert_in(editor, index .. ".md", marked)
    type_keys(editor, "⏎barley", 90)
    editor:keys("<Esc>")
    for _, keys in ipairs({ "ggg;", "gg`." }) do
      editor:keys(keys)
      editor:wait("vim.fn.getline('.'):sub(vim.fn.col('.')):gsub(' ', '') .. ''", "y|")
      editor:keys("gg")
      editor:wait("vim.fn.line('.')", 1)
    end
  end
end)

test("gesture: keys that come all at once, as from a macro", {}, function(editor)
  editor:open("a.md", two_boxes(ROW))
  editor:keys("3Gfea<CR>oat<Esc>")
  editor:wait(MARKED, two_boxes(ROW, "| oa‸t |    |     |"))
end)

test("gesture: x in a line's padding joins nothing", {}, function(editor)
  editor:open("a.md", two_boxes(ROW, "| oat |    |     |"))
  editor:keys("4G0lx")
  editor:keeps(two_boxes(ROW, "|oat  |    |     |"))
end)

test("gesture: o and Tab are ordinary elsewhere, and with live realign off", {}, function(editor)
  editor:open("a.md", "| a | b |\n")
  editor:keys(":set noexpandtab softtabstop=0<CR>ox<Tab>y<Esc>2oz<Esc>")
  editor:keeps("| a | b |\nx\ty\nz\nz\n")
  editor:lua("vim.cmd.write()")

  editor:setup({ live_realign = false })
  editor:wait("vim.fn.maparg('o', 'n')", "")
  editor:wait("vim.fn.maparg('<Tab>', 'i', 0, 1).desc:match('^vim.snippet')", "vim.snippet")
  insert_in(editor, "b.md", fenced({ "+---+---+", "| a‸ | b |", "+---+---+" }))
  type_keys(editor, "⏎", 90)
  editor:keeps(fenced({ "+---+---+", "| a", "| b |", "+---+---+" }))
end)

test("gesture: a user's own o and Tab stay", false, function(editor)
  editor:lua("vim.opt.runtimepath:append(...)", h.plugin)
  editor:lua("vim.keymap.set('n', 'o', 'O') vim.keymap.set('i', '<Tab>', 'x')")
  editor:setup({})
  editor:wait("vim.fn.maparg('o', 'n') .. vim.fn.maparg('<Tab>', 'i')", "Ox")
end)
