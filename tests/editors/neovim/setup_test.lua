local h = require("harness")

local test, CROOKED, STRAIGHT = h.test, h.CROOKED, h.STRAIGHT

local SEVERITY = "(vim.diagnostic.get(0)[1] or {}).severity"

test("it attaches to every kind of file that the manual lists", {}, function(editor)
  local count = 0
  for line in io.lines("docs/files.md") do
    for code in (line:match("^|.*") or ""):gmatch("`(%..-)`") do
      for extension in code:gmatch("%.%w+") do
        -- Neovim tells Objective-C++ from troff by its content.
        editor:open("a" .. extension, extension == ".mm" and "#import <a.h>\n" or "# a\n")
        count = count + 1
      end
    end
  end
  assert(count > 50, "the manual lists too few")
  editor:open("rules.mdc", CROOKED)
  editor:saves(STRAIGHT)
end)

test("a user's own file type comes first", {}, function(editor)
  editor:lua("vim.filetype.add({ extension = { mdx = 'mdx' } })")
  editor:setup()
  editor:open("a.mdx", CROOKED)
  editor:wait("vim.bo.filetype", "mdx")
end)

-- Straight only if `α` takes two columns.
local GREEK = h.fenced({ "+------+", "| αβ |", "| abcd |", "+------+" })

test("ambiwidth reaches the server, whenever it is set", {}, function(editor)
  editor:lua("vim.o.ambiwidth = 'double'")
  editor:open("a.md", GREEK .. h.fenced({ "+------+", "| αβ  |", "| abcd |", "+------+" }))
  editor:saves(GREEK:rep(2))
  editor:keys(":set ambiwidth=single<CR>")
  editor:wait("vim.lsp.get_clients()[1].settings.boxmend['ambiguous-width'] == nil", true)
  editor:open("b.md", h.fenced({ "+------+", "| αβ  |", "| abcd |", "+------+" }))
  editor:saves(h.fenced({ "+------+", "| αβ   |", "| abcd |", "+------+" }))
end)

local OWN_CONFIG = [[
  vim.lsp.config("boxmend", {
    cmd = { ..., "server" },
    filetypes = { "markdown" },
    root_markers = { "marker" },
    settings = { boxmend = { rules = { wall = "error" } } },
    on_init = function() _G.started = true end,
    on_attach = function() _G.attached = true end,
  })
]]
local SETUP = "require('boxmend').setup({ path = 'no-such-boxmend' })\n"

for order, code in pairs({ before = OWN_CONFIG .. SETUP, after = SETUP .. OWN_CONFIG }) do
  test(("a user's own vim.lsp.config, %s setup"):format(order), false, function(editor)
    editor:lua("vim.opt.runtimepath:append(...)", h.plugin)
    editor:lua("vim.notify = function(text) _G.notified = text end " .. code, h.binary)
    editor:write("marker", "")
    editor:open("a.md", "one two three\n" .. CROOKED)
    editor:wait(SEVERITY, vim.diagnostic.severity.ERROR)
    editor:wait("{ started, attached, notified }", { true, true })
    editor:wait("vim.lsp.get_clients()[1].root_dir", editor.folder)
    editor:wait("vim.lsp.config.boxmend.filetypes", { "markdown" })
    editor:keys(":set textwidth=8<CR>gqq")
    editor:shows("one two\nthree\n" .. CROOKED)
    editor:saves("one two\nthree\n" .. STRAIGHT)
  end)
end

local function put_on_path(editor)
  assert(vim.uv.fs_symlink(h.binary, editor.folder .. "/boxmend"))
  editor:lua("vim.env.PATH = ... .. ':' .. vim.env.PATH", editor.folder)
end

test("vim.lsp.enable alone reports, and changes nothing", false, function(editor)
  put_on_path(editor)
  editor:lua("vim.opt.runtimepath:append(...) vim.lsp.enable('boxmend')", h.plugin)
  editor:open("a.md", CROOKED)
  editor:wait(SEVERITY, vim.diagnostic.severity.WARN)
  editor:saves(CROOKED)
  editor:setup({ path = "boxmend" })
  editor:saves(STRAIGHT)
end)

---The manual's example that mentions `word`, for a clone at `path`.
local function example(word, path)
  for code in vim.fn.readblob("docs/editors.md"):gmatch("```lua\n(.-)```") do
    if code:find(word, 1, true) then
      return (code:gsub("/path/to/boxmend", path))
    end
  end
  error("the manual has no example with " .. word)
end

test("the manual's set-up for a plain clone", false, function(editor)
  put_on_path(editor)
  editor:lua(example('runtimepath:append("/path', vim.fn.getcwd()))
  editor:open("a.md", CROOKED)
  editor:saves(STRAIGHT)
end)

test("the manual's set-up for vim.pack", false, function(editor)
  put_on_path(editor)
  local clone = editor.folder .. "/source/boxmend"
  vim.fn.mkdir(clone .. "/editors", "p")
  local commit = [[cp -r "$0" editors && git init -q && git add . &&
    git -c user.name=test -c user.email=test@example.com commit -qm Start]]
  local git = vim.system({ "sh", "-c", commit, h.plugin }, { cwd = clone }):wait()
  assert(git.code == 0, git.stderr)
  editor:lua(
    [[vim.env.XDG_DATA_HOME, vim.env.XDG_CONFIG_HOME = ..., ...
    vim.fn.confirm = function() return 1 end]],
    editor.folder
  )
  editor:lua(example("vim.pack", clone))
  editor:open("a.md", CROOKED)
  editor:saves(STRAIGHT)
end)
