-- Runs the language server on the built-in client, as `lsp/boxmend.lua` and the user configure it.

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
  -- Given 0 for the buffer, Neovim would not send its latest changes first.
  local buffer = vim.api.nvim_get_current_buf()
  local reply, failure = client:request_sync(method, params, TIMEOUT_MS, buffer)
  if reply and not reply.err then
    return reply.result == nil and {} or reply.result
  end
  local cause = reply and reply.err.message or failure or "no answer"
  vim.notify("boxmend: " .. cause, vim.log.levels.ERROR)
  return nil
end

---The full path of a program, or nil if there is none.
---@param name string
---@return string?
function M.find(name)
  local found = vim.fn.exepath(vim.fs.normalize(name))
  return found ~= "" and found or nil
end

---The program that the server's command runs, or nil if the user's own function starts it.
---@return string?
function M.program()
  local command = vim.lsp.config[NAME].cmd
  return type(command) == "table" and command[1] or nil
end

---Says what is wrong, if the server's program can't be run.
---@return string?
function M.complaint()
  local program = M.program()
  return program and not M.find(program) and ("cannot run %q"):format(program) or nil
end

---@param buffer integer
---@param start fun(root?: string)
function M.find_root(buffer, start)
  -- All unnamed buffers share one URI, so the server could not tell them apart.
  if vim.api.nvim_buf_get_name(buffer) ~= "" and not M.complaint() then
    start(vim.fs.root(buffer, vim.lsp.config[NAME].root_markers or {}))
  end
end

---What Neovim's options imply, then what `setup` chose, then the user's `vim.lsp.config`.
---@return table<string, any>
local function settings()
  local config = vim.lsp.config[NAME]
  local initial = config.init_options or {}
  return vim.tbl_deep_extend(
    "force",
    { ["ambiguous-width"] = vim.o.ambiwidth == "double" and 2 or nil },
    options.current.settings,
    {
      ["fix-source-files"] = options.current.fix_source_files,
      ["fix-edited-only"] = options.current.fix_edited_only or nil,
    },
    initial[NAME] or initial,
    (config.settings or {})[NAME] or {}
  )
end

---@param client vim.lsp.Client
local function send_settings(client)
  local current = settings()
  if not vim.deep_equal(client.settings[NAME], current) then
    client.settings[NAME] = current
    client:notify("workspace/didChangeConfiguration", { settings = client.settings })
  end
end

---@type table<vim.lsp.Client, boolean>
local is_deferring = setmetatable({}, { __mode = "k" })

---Neovim asks each server in turn to rename, and would end another's work with "Nothing to rename".
---@param client vim.lsp.Client
local function leave_renames_to_others(client)
  if is_deferring[client] then
    return
  end
  is_deferring[client] = true
  local supports_method = client.supports_method
  local function is_other(other)
    return other.name ~= NAME and other:supports_method("textDocument/rename")
  end
  ---@diagnostic disable-next-line: duplicate-set-field
  client.supports_method = function(self, method, ...)
    if
      method == "textDocument/rename"
      and vim.lsp.buf_is_attached(0, client.id)
      and vim.iter(vim.lsp.get_clients({ bufnr = 0 })):any(is_other)
    then
      local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
      return next(M.ask(client, "textDocument/prepareRename", place) or {}) ~= nil
    end
    return supports_method(self, method, ...)
  end
end

---Fits a client to this editor.
---@param client vim.lsp.Client
function M.adopt(client)
  -- Neovim would hand `gq` to any server that formats ranges.
  client.server_capabilities.documentRangeFormattingProvider = false
  -- `boxmend.live` asks by itself, and also follows Backspace and paste.
  client.server_capabilities.documentOnTypeFormattingProvider = nil
  leave_renames_to_others(client)
  send_settings(client)
end

---Does what a user's own `on_init`, which replaces ours, has left undone.
---@param client vim.lsp.Client
---@param buffer integer
local function adopt_late(client, buffer)
  M.adopt(client)
  local formatters =
    vim.lsp.get_clients({ bufnr = buffer, method = "textDocument/rangeFormatting" })
  if #formatters == 0 and vim.bo[buffer].formatexpr == "v:lua.vim.lsp.formatexpr()" then
    vim.bo[buffer].formatexpr = ""
  end
end

local function update_clients()
  local command = vim.lsp.config[NAME].cmd
  for _, client in ipairs(vim.lsp.get_clients({ name = NAME })) do
    if vim.deep_equal(client.config.cmd, command) then
      send_settings(client)
    else
      client:stop()
    end
  end
end

---Left to the server, this would only move the cursor.
---@param command lsp.Command
---@param context { client_id: integer }
function M.select_after_edit(command, context)
  local place = command.arguments[1] --[[@as lsp.Location]]
  local client = vim.lsp.get_client_by_id(context.client_id)
  if client and vim.uri_to_bufnr(place.uri) == vim.api.nvim_get_current_buf() then
    require("boxmend.selection").select(place.range, client.offset_encoding)
  end
end

---Starts the server for matching buffers, and brings running ones up to date with the options.
---@param on_attach fun(client: vim.lsp.Client, buffer: integer)
function M.enable(on_attach)
  local group = vim.api.nvim_create_augroup("boxmend.server", {})
  vim.api.nvim_create_autocmd("LspAttach", {
    group = group,
    desc = "Set up a buffer that boxmend serves",
    callback = function(event)
      local client = vim.lsp.get_client_by_id(event.data.client_id)
      if client and client.name == NAME then
        adopt_late(client, event.buf)
        on_attach(client, event.buf)
      end
    end,
  })
  vim.api.nvim_create_autocmd("OptionSet", {
    group = group,
    pattern = "ambiwidth",
    desc = "Tell boxmend how wide glyphs are",
    callback = update_clients,
  })

  -- Neovim then reads `lsp/boxmend.lua` again, which depends on the options.
  vim.lsp.config(NAME, {})
  update_clients()
  vim.lsp.enable(NAME)
  for _, client in ipairs(vim.lsp.get_clients({ name = NAME })) do
    for buffer in pairs(client.attached_buffers) do
      on_attach(client, buffer)
    end
  end

  -- The rest of the user's configuration may yet give another command.
  vim.schedule(function()
    local complaint = M.complaint()
    if complaint then
      vim.notify(("boxmend: %s. %s"):format(complaint, M.advice), vim.log.levels.WARN)
    end
  end)
end

return M
