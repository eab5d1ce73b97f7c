-- Draws the pictures in fixtures/drawing from an empty fence. The manual gives the keys counted.

local h = require("harness")

local TEXT = [[table.concat(vim.fn.getline(1, '$'), '\n') .. '\n']]

---Presses each step's keys, and waits for what they change to be straight, as a user would.
---@param steps string[]
local function draws(name, steps)
  h.test("drawing: " .. name, {}, function(editor)
    editor:open("a.md", "```text\n\n```\n")
    editor:lua("vim.fn.cursor(2, 1)")
    local count = 0
    for _, step in ipairs(steps) do
      local before = editor:lua("return " .. TEXT)
      if vim.startswith(step, "<Tab>") then
        editor:keys("<Tab>")
        editor:wait("vim.fn.mode()", "s")
      end
      editor:keys((step:gsub("^<Tab>", "")))
      count = count + vim.fn.strchars((step:gsub("<[%w-]+>", "k")))
      local function is_done()
        local text = editor:lua("return " .. TEXT)
        local check = { h.binary, "check", "--stdin-filename", "a.md", "-" }
        return text ~= before and vim.system(check, { stdin = text }):wait().code == 0
      end
      assert(vim.wait(30000, is_done, 50), step .. "\n" .. editor:lua("return " .. TEXT))
    end
    editor:shows(vim.fn.readblob("fixtures/drawing/" .. name .. ".md"))
    local row = ("| `%s` | %%d+ | %d |"):format(name, count)
    assert(vim.fn.readblob("docs/draw.md"):find(row), count .. " keys, unlike in docs/draw.md")
  end)
end

-- stylua: ignore
draws("architecture", {
  "\\bn1<CR>", "Web", "<Esc>\\bl", "Api", "<Esc>\\bl", "Cart", "<Esc>\\bl", "Db",
  "<Esc>?Api<CR>\\bl", "Search", "<Esc>\\bl", "Index",
  "<Esc>?Api<CR>4hihttps",
  "<Esc>/Db<CR>4hisql",
  "<Esc>?Cart<CR>v/Index<CR>\\bb", "i Shop ",
})

-- stylua: ignore
draws("sequence", {
  "\\bn4<CR>", "User", "<Tab>Web", "<Tab>click", "<Tab>page",
  "<Esc>?Web<CR>\\bl", "Api", "<Esc>\\bl", "Db",
  "<Esc>?Web<CR>jjj\\bc1<CR>", "iorder",
  "<Esc>j$\\bc1<CR>", "irows",
})

-- stylua: ignore
draws("table", {
  "\\bn3<CR>", "Service", "<Tab>Port", "<Tab>api", "<Tab>443",
  "<Esc>\\bJ", "isearch", "<Esc>f│2li9200",
})
