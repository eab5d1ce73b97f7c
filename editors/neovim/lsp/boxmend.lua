-- The defaults of `vim.lsp.config("boxmend", ...)`. `vim.lsp.enable("boxmend")` starts the server.

local options = require("boxmend.options").current
local server = require("boxmend.server")

---@type vim.lsp.Config
return {
  cmd = { server.find(options.path or "") or options.path or "", "server" },
  filetypes = options.filetypes,
  root_markers = { ".git" },
  root_dir = server.find_root,
  capabilities = { textDocument = { codeAction = { disabledSupport = true } } },
  commands = { ["boxmend.select"] = server.select_after_edit },
  on_init = server.adopt,
}
