-- Realigns diagrams before a buffer is written to its own file.

local options = require("boxmend.options")
local server = require("boxmend.server")

local TIMEOUT_MS = 1000

local M = {}

---@param buffer integer
---@param target string The full path that is being written.
---@return boolean
local function is_own_file(buffer, target)
  return vim.fn.resolve(target) == vim.fn.resolve(vim.api.nvim_buf_get_name(buffer))
end

---In Visual mode, `vim.lsp.buf.format` would ask for the selection alone.
---@param client vim.lsp.Client
---@param buffer integer
local function realign(client, buffer)
  local tick = vim.api.nvim_buf_get_changedtick(buffer)
  local reply, failure = client:request_sync("textDocument/formatting", {
    textDocument = vim.lsp.util.make_text_document_params(buffer),
    options = { tabSize = vim.bo[buffer].tabstop, insertSpaces = true },
  }, TIMEOUT_MS, buffer)
  if not reply or reply.err then
    local cause = reply and reply.err.message or failure or "no answer"
    vim.notify("boxmend: written without realigning: " .. cause, vim.log.levels.WARN)
  elseif reply.result and vim.api.nvim_buf_get_changedtick(buffer) == tick then
    vim.lsp.util.apply_text_edits(reply.result, buffer, client.offset_encoding)
  end
end

---@param buffer integer
---@param group integer
function M.attach(buffer, group)
  vim.api.nvim_create_autocmd("BufWritePre", {
    group = group,
    buffer = buffer,
    desc = "Realign diagrams",
    callback = function(event)
      local client = options.current.format_on_save and server.client(buffer)
      if client and vim.bo[buffer].modifiable and is_own_file(buffer, event.match) then
        realign(client, buffer)
      end
    end,
  })
end

return M
