local options = require("boxmend.options")
local server = require("boxmend.server")

local UNKNOWN_EXTENSIONS = { hlsl = "hlsl", mdc = "markdown", mdx = "markdown.mdx", rest = "rst" }

local M = {}

---Neovim gives 'omnifunc' to any server that completes, but ours has only snippets for a fence.
---@param buffer integer
local function give_back_omnifunc(buffer)
  local completing = vim.lsp.get_clients({ bufnr = buffer, method = "textDocument/completion" })
  local has_other = vim.iter(completing):any(function(client)
    return client.name ~= "boxmend"
  end)
  if not has_other and vim.bo[buffer].omnifunc == "v:lua.vim.lsp.omnifunc" then
    local usual = vim.filetype.get_option(vim.bo[buffer].filetype, "omnifunc")
    vim.bo[buffer].omnifunc = usual --[[@as string]]
  end
end

---@param buffer integer
---@param group integer
local function attach(buffer, group)
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  require("boxmend.save").attach(buffer, group)
  require("boxmend.live").attach(buffer, group)
end

---Names the kinds of file that Neovim doesn't know. Any other rule for them comes first.
local function add_filetypes()
  local pattern = {}
  for extension, name in pairs(UNKNOWN_EXTENSIONS) do
    pattern[".*%." .. extension] = { name, { priority = -math.huge } }
  end
  vim.filetype.add({ pattern = pattern })
end

---Starts boxmend in every buffer of a kind that it reads. Call it again to change the options.
---@param chosen? boxmend.Options
function M.setup(chosen)
  if vim.fn.has("nvim-0.11") == 0 then
    vim.notify("boxmend needs Neovim 0.11 or later", vim.log.levels.ERROR)
    return
  end
  options.set(chosen or {})
  add_filetypes()
  local group = vim.api.nvim_create_augroup("boxmend", { clear = false })
  server.enable(function(_, buffer)
    attach(buffer, group)
    give_back_omnifunc(buffer)
  end)
  vim.api.nvim_create_user_command("BoxmendRealign", function(command)
    require("boxmend.realign")(command)
  end, { range = true, bang = true, bar = true, desc = "Realign the diagram under the cursor" })
  local draw = require("boxmend.draw")
  vim.api.nvim_create_user_command("Boxmend", function(command)
    draw.run(vim.trim(command.args), command.range > 0 and { command.line1, command.line2 } or nil)
  end, {
    nargs = 1,
    range = true,
    bar = true,
    desc = "Draw in the diagram under the cursor",
    complete = function(typed)
      return typed == "" and draw.names or vim.fn.matchfuzzy(draw.names, typed)
    end,
  })
  require("boxmend.keys").setup()
  require("boxmend.box_keys").setup()
end

return M
