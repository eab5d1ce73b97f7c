local server = require("boxmend.server")

local TIMEOUT_MS = 5000

---`:BoxmendRealign`: the diagrams on the cursor's line or in a range; with `!`, all of them.
---@param command vim.api.keyset.create_user_command.command_args
return function(command)
  local buffer = vim.api.nvim_get_current_buf()
  local client = server.client(buffer)
  if not client then
    vim.notify("boxmend is not attached here; see :checkhealth boxmend", vim.log.levels.WARN)
    return
  end
  local first = command.bang and 1 or command.line1
  local last = command.bang and vim.api.nvim_buf_line_count(buffer) or command.line2
  local reply, failure = client:request_sync("textDocument/codeAction", {
    textDocument = vim.lsp.util.make_text_document_params(buffer),
    range = {
      start = { line = first - 1, character = 0 },
      ["end"] = { line = last, character = 0 },
    },
    context = { diagnostics = {}, only = { "quickfix" } },
  }, TIMEOUT_MS, buffer)
  if not reply or reply.err then
    local cause = reply and reply.err.message or failure or "no answer"
    vim.notify("boxmend: " .. cause, vim.log.levels.ERROR)
    return
  end
  for _, action in ipairs(reply.result or {}) do
    if action.title == "Realign diagram" then
      vim.lsp.util.apply_workspace_edit(action.edit, client.offset_encoding)
      return
    end
  end
  vim.notify("boxmend: nothing to realign here")
end
