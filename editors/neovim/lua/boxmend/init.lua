local options = require("boxmend.options")
local server = require("boxmend.server")

local M = {}

---@param buffer integer
---@param group integer
local function attach(buffer, group)
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  vim.api.nvim_create_autocmd("BufWritePre", {
    group = group,
    buffer = buffer,
    desc = "Realign diagrams",
    callback = function()
      local client = server.client(buffer)
      if client and options.current.format_on_save then
        vim.lsp.buf.format({ bufnr = buffer, id = client.id })
      end
    end,
  })
  require("boxmend.live").attach(buffer, group)
end

---Starts boxmend in every buffer of a kind that it reads. Call it again to change the options.
---@param chosen? boxmend.Options
function M.setup(chosen)
  if vim.fn.has("nvim-0.11") == 0 then
    vim.notify("boxmend needs Neovim 0.11 or later", vim.log.levels.ERROR)
    return
  end
  options.set(chosen or {})
  local group = vim.api.nvim_create_augroup("boxmend", { clear = false })
  server.enable(function(_, buffer)
    attach(buffer, group)
  end)
  vim.api.nvim_create_user_command("BoxmendRealign", function(command)
    require("boxmend.realign")(command)
  end, { range = true, bang = true, bar = true, desc = "Realign the diagram under the cursor" })
end

return M
