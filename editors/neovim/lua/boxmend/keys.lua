-- The keys that draw. They act only in a diagram, and only keys that are free are mapped.

local options = require("boxmend.options")
local server = require("boxmend.server")

local DESCRIPTION = "boxmend: "

local MOVES = {
  ["<M-h>"] = "move-left",
  ["<M-j>"] = "move-down",
  ["<M-k>"] = "move-up",
  ["<M-l>"] = "move-right",
}

local AFTER_PREFIX = {
  n = "snippet",
  l = "add-box-right",
  j = "add-box-below",
  c = "connect",
  i = "insert-box",
  d = "delete-box",
  x = "delete-connector",
  r = "reverse-arrow",
  L = "add-table-column",
  J = "add-table-row",
  b = "draw-box",
  t = "tidy",
}

local M = {}

---@return boolean
local function is_in_diagram()
  local client = server.client(0)
  if not client then
    return false
  end
  local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return server.ask(client, "boxmend/isInDiagram", place) == true
end

---@param key string
---@param name string
local function map(key, name)
  local mode = name == "draw-box" and "x" or "n"
  -- This also finds a mapping that only starts alike, which ours would make wait.
  if vim.fn.mapcheck(key, mode) ~= "" or vim.fn.maparg(key, mode) ~= "" then
    return
  end
  vim.keymap.set(mode, key, function()
    local count = MOVES[key] and vim.v.count1 or 1
    if is_in_diagram() then
      repeat
        count = count - 1
      until not require("boxmend.draw").run(name) or count == 0
    elseif MOVES[key] then
      vim.api.nvim_feedkeys(vim.keycode(key), "in", false)
    else
      vim.notify("boxmend: Put the cursor in a diagram, or in an empty fence.", vim.log.levels.WARN)
    end
  end, { desc = DESCRIPTION .. name })
end

---Brings the mappings up to date with the options. They are global, so that any mapping which is
---made later, for all buffers or for one, wins over them.
function M.setup()
  for _, mode in ipairs({ "n", "x" }) do
    for _, mapping in ipairs(vim.api.nvim_get_keymap(mode)) do
      if vim.startswith(mapping.desc or "", DESCRIPTION) then
        vim.keymap.del(mode, mapping.lhs)
      end
    end
  end
  if options.current.keys then
    for key, name in pairs(MOVES) do
      map(key, name)
    end
    for key, name in pairs(AFTER_PREFIX) do
      map(options.current.key_prefix .. key, name)
    end
  end
end

return M
