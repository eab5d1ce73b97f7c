-- Runs the language server on the built-in client.

local options = require("boxmend.options")

local NAME = "boxmend"
local TIMEOUT_MS = 5000

local M = {}

M.advice = "Install boxmend, or give its path: require('boxmend').setup({ path = ... })"

---@param buffer integer
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ name = NAME, bufnr = buffer })[1]
end

---The answer to a request about the current buffer, or nil once the user knows why there is none.
---@param client vim.lsp.Client
---@param method string
---@param params table
---@return any
function M.ask(client, method, params)
  local reply, failure = client:request_sync(method, params, TIMEOUT_MS, 0)
  if reply and not reply.err then
    return reply.result == nil and {} or reply.result
  end
  local cause = reply and reply.err.message or failure or "no answer"
  vim.notify("boxmend: " .. cause, vim.log.levels.ERROR)
  return nil
end

---The binary's full path, or nil if there is none.
---@return string?
function M.binary()
  local found = vim.fn.exepath(vim.fs.normalize(options.current.path))
  return found ~= "" and found or nil
end

---@param buffer integer
---@param start fun(root?: string)
local function find_root(buffer, start)
  -- All unnamed buffers share one URI, so the server could not tell them apart.
  if vim.api.nvim_buf_get_name(buffer) ~= "" then
    start(vim.fs.root(buffer, ".git"))
  end
end

---Left to the server, this would only move the cursor.
---@param command lsp.Command
---@param context { client_id: integer }
local function select_after_edit(command, context)
  local place = command.arguments[1] --[[@as lsp.Location]]
  local client = vim.lsp.get_client_by_id(context.client_id)
  if client and vim.uri_to_bufnr(place.uri) == vim.api.nvim_get_current_buf() then
    require("boxmend.selection").select(place.range, client.offset_encoding)
  end
end

---Starts the server for matching buffers, and brings running ones up to date with the options.
---@param on_attach fun(client: vim.lsp.Client, buffer: integer)
function M.enable(on_attach)
  local binary = M.binary()
  if not binary then
    local message = ("boxmend: cannot run %q. %s"):format(options.current.path, M.advice)
    vim.notify(message, vim.log.levels.WARN)
    return
  end
  local own = { ["fix-source-files"] = options.current.fix_source_files }
  local settings = { [NAME] = vim.tbl_extend("force", options.current.settings, own) }
  local command = { binary, "server" }
  vim.lsp.config[NAME] = {
    cmd = command,
    filetypes = options.current.filetypes,
    root_dir = find_root,
    init_options = settings,
    settings = settings,
    capabilities = { textDocument = { codeAction = { disabledSupport = true } } },
    commands = { ["boxmend.select"] = select_after_edit },
    on_attach = on_attach,
    on_init = function(client)
      -- Neovim would hand `gq` to any server that formats ranges.
      client.server_capabilities.documentRangeFormattingProvider = false
      -- `boxmend.live` asks by itself, and also follows Backspace and paste.
      client.server_capabilities.documentOnTypeFormattingProvider = nil
    end,
  }
  for _, client in ipairs(vim.lsp.get_clients({ name = NAME })) do
    if vim.deep_equal(client.config.cmd, command) then
      client.settings = settings
      client:notify("workspace/didChangeConfiguration", { settings = settings })
    else
      client:stop()
    end
  end
  vim.lsp.enable(NAME)
end

return M
