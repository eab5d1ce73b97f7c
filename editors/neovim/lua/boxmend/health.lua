local options = require("boxmend.options")
local server = require("boxmend.server")

local M = {}

local function check_binary()
  local binary, complaint = server.program(), server.complaint()
  if complaint then
    vim.health.error(complaint, server.advice)
    return
  elseif not binary then
    vim.health.info("your own function starts the server")
    return
  end
  local run = vim.system({ binary, "--version" }, { text = true }):wait()
  if run.code == 0 and vim.startswith(run.stdout or "", "boxmend") then
    vim.health.ok(("%s (%s)"):format(vim.trim(run.stdout), binary))
  else
    vim.health.error(binary .. " does not answer as boxmend does", server.advice)
  end
end

local function check_setup()
  if vim.fn.exists(":BoxmendRealign") == 0 then
    vim.health.error("not set up", "Call require('boxmend').setup() in your configuration")
    return
  end
  local buffers = vim.tbl_filter(server.client, vim.api.nvim_list_bufs())
  vim.health.ok(("attached to %d buffer(s)"):format(#buffers))
  for _, name in ipairs({ "format_on_save", "live_realign", "fix_source_files", "fix_edited_only" }) do
    vim.health.info(("%s = %s"):format(name, options.current[name]))
  end
end

function M.check()
  vim.health.start("boxmend")
  if vim.fn.has("nvim-0.11") == 0 then
    vim.health.error("Neovim 0.11 or later is needed")
    return
  end
  check_binary()
  check_setup()
end

return M
