-- Ordinary keys that mean something else in a box: `o`, and Tab and Shift+Tab in a table.

local live = require("boxmend.live")
local options = require("boxmend.options")

local DESCRIPTION = "boxmend, in a box: "

---`after` starts the insert, or gives the next cell an undo step of its own.
local KEYS = {
  openLine = { mode = "n", lhs = "o", after = "i", title = "open a line" },
  tab = { mode = "i", lhs = "<Tab>", after = "<C-g>u", title = "next cell" },
  backTab = { mode = "i", lhs = "<S-Tab>", after = "<C-g>u", title = "previous cell" },
}

local M = {}

---Neovim's own mappings that ours stand in for.
---@type table<string, table?>
local replaced = {}

---@param name "tab"|"backTab"|"openLine"
function M.press(name)
  local keys = live.press(name) and KEYS[name].after or KEYS[name].lhs
  vim.api.nvim_feedkeys(vim.keycode(keys), "in", false)
end

---@param name string
---@return string
local function expand(name)
  local key, default = KEYS[name], replaced[name]
  local ordinary = default and default.callback() or key.lhs
  local is_plain = key.mode == "i" or vim.v.count == 0 and vim.fn.mode(true) == "n"
  if ordinary == key.lhs and is_plain and vim.fn.pumvisible() == 0 and live.may_take_key() then
    return ("<Cmd>lua require('boxmend.box_keys').press(%q)<CR>"):format(name)
  end
  return ordinary
end

---Brings the mappings up to date with the options. One that the user has made stays.
function M.setup()
  local is_wanted = options.current.live_realign and options.current.keys
  for name, key in pairs(KEYS) do
    local present = vim.fn.maparg(key.lhs, key.mode, false, true)
    local description = present.desc or ""
    local is_default = vim.startswith(description, "vim.snippet.jump") and present.callback
    if not is_wanted and vim.startswith(description, DESCRIPTION) then
      vim.keymap.del(key.mode, key.lhs)
      if replaced[name] then
        vim.fn.mapset(key.mode, false, replaced[name])
      end
    elseif is_wanted and (is_default or vim.tbl_isempty(present)) then
      replaced[name] = is_default and present or nil
      vim.keymap.set(key.mode, key.lhs, function()
        return expand(name)
      end, { expr = true, desc = DESCRIPTION .. key.title })
    end
  end
end

return M
