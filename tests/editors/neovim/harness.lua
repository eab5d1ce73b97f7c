-- Drives the plugin in a second Neovim, so that keys pass through its real input loop.

local plugin = vim.fs.abspath("editors/neovim")
local binary = vim.fs.abspath(assert(vim.env.BOXMEND, "set BOXMEND"))

local function fenced(rows)
  return "```\n" .. table.concat(rows, "\n") .. "\n```\n"
end

local function box(row)
  return fenced({ "┌─────────┐", row, "└─────────┘" })
end

local CROOKED, STRAIGHT = box("│ api  │"), box("│ api     │")

local Editor = {}
Editor.__index = Editor

function Editor:lua(code, ...)
  return vim.rpcrequest(self.channel, "nvim_exec_lua", code, { ... })
end

function Editor:wait(expression, expected)
  local found
  local function holds()
    found = self:lua("return " .. expression)
    return vim.deep_equal(found, expected)
  end
  if not vim.wait(30000, holds, 10) then
    error(("%s\nis:\n%s\nnot:\n%s"):format(expression, found, expected), 2)
  end
end

function Editor:setup(options)
  options = vim.tbl_extend("keep", options or {}, { path = binary })
  self:lua("require('boxmend').setup(...)", options)
end

function Editor:write(name, text)
  vim.fn.writefile(vim.split(text, "\n"), vim.fs.joinpath(self.folder, name), "b")
end

function Editor:open(name, text)
  self:write(name, text)
  self:lua("vim.cmd.edit({ ..., magic = { file = false } })", name)
  self:wait("#vim.lsp.get_clients({ bufnr = 0 })", 1)
end

function Editor:keys(keys)
  vim.rpcrequest(self.channel, "nvim_input", keys)
end

function Editor:type(keys, pause)
  for _, key in ipairs(vim.fn.split(keys, [[\zs]])) do
    self:keys(key == "\b" and "<BS>" or key)
    vim.wait(pause)
  end
end

function Editor:shows(text)
  self:wait([[table.concat(vim.fn.getline(1, '$'), '\n') .. '\n']], text)
end

-- Waits out the pause and one answer from the server, so that an unwanted edit would have come.
function Editor:keeps(text)
  self:shows(text)
  vim.wait(300)
  self:lua(
    [[vim.lsp.buf_request_sync(0, 'textDocument/formatting', vim.lsp.util.make_formatting_params(), 30000)]]
  )
  assert(self:lua([[return table.concat(vim.fn.getline(1, '$'), '\n') .. '\n']]) == text, "changed")
end

function Editor:saves(text)
  self:lua("vim.cmd.write()")
  self:wait("vim.fn.readblob(vim.api.nvim_buf_get_name(0))", text)
end

function Editor:quick_fix(title)
  local code = [[local title = ...
    vim.lsp.buf.code_action({ apply = true, filter = function(a) return a.title == title end })]]
  self:lua(code, title)
end

function Editor:health()
  self:lua("vim.cmd.checkhealth('boxmend')")
  self:wait("vim.bo.filetype", "checkhealth")
  return self:lua([[return table.concat(vim.fn.getline(1, '$'), '\n')]])
end

local cases = {}

-- `options` go to `setup`. With `false`, the test sets the plugin up by itself.
local function test(name, options, body)
  if name:find(vim.env.ONLY or "", 1, true) then
    table.insert(cases, { name = name, options = options, body = body })
  end
end

local function run()
  local failed = 0
  for _, case in ipairs(cases) do
    local folder = vim.fn.tempname()
    vim.fn.mkdir(folder)
    local command = { vim.v.progpath, "--clean", "--headless", "--embed", "-n" }
    local channel = vim.fn.jobstart(command, { rpc = true, cwd = folder })
    local editor = setmetatable({ channel = channel, folder = folder }, Editor)
    local passed, why = pcall(function()
      if case.options then
        editor:lua("vim.opt.runtimepath:append(...)", plugin)
        editor:setup(case.options)
      end
      case.body(editor)
      editor:wait("vim.v.errmsg", "")
    end)
    vim.fn.jobstop(channel)
    failed = failed + (passed and 0 or 1)
    io.write(passed and "ok     " or "FAILED ", case.name, passed and "" or "\n" .. why, "\n")
  end
  io.write(("neovim: %d passed, %d failed\n"):format(#cases - failed, failed))
  os.exit(failed == 0 and #cases > 0 and 0 or 1)
end

return {
  plugin = plugin,
  binary = binary,
  fenced = fenced,
  box = box,
  CROOKED = CROOKED,
  STRAIGHT = STRAIGHT,
  test = test,
  run = run,
}
