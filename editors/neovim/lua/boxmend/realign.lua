local server = require("boxmend.server")

---`:BoxmendRealign`: the diagrams on the cursor's line or in a range; with `!`, all of them.
---@param command vim.api.keyset.create_user_command.command_args
return function(command)
  local client = server.client(0)
  if not client then
    vim.notify("boxmend is not attached here; see :checkhealth boxmend", vim.log.levels.WARN)
    return
  end
  local first = command.bang and 1 or command.line1
  local last = command.bang and vim.api.nvim_buf_line_count(0) or command.line2
  local actions = server.ask(client, "textDocument/codeAction", {
    textDocument = vim.lsp.util.make_text_document_params(),
    range = {
      start = { line = first - 1, character = 0 },
      ["end"] = { line = last, character = 0 },
    },
    context = { diagnostics = {}, only = { "quickfix" } },
  })
  if not actions then
    return
  end
  for _, action in ipairs(actions) do
    if action.title == "Realign diagram" then
      vim.lsp.util.apply_workspace_edit(action.edit, client.offset_encoding)
      return
    end
  end
  vim.notify("boxmend: nothing to realign here. If something is underlined, try gra on that.")
end
