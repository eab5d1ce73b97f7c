---@class boxmend.Options
---@field path? string The binary, by its name on `$PATH` or its path.
---@field filetypes? string[] The buffers to attach to.
---@field format_on_save? boolean
---@field live_realign? boolean Whether a box follows what is typed in it.
---@field live_delay? integer The pause after which it does, in milliseconds.
---@field keys? boolean Whether to map the keys that draw, where they are free.
---@field key_prefix? string What those keys start with, but for the four moves.
---@field fix_source_files? boolean Whether saving and typing may change comments in source files.
---@field fix_edited_only? boolean Whether saving keeps to the diagrams edited since the file was opened.
---@field settings? table<string, any> Keys of `boxmend.toml`, for where there is no such file.

---@type boxmend.Options
local defaults = {
  path = "boxmend",
  filetypes = require("boxmend.filetypes"),
  format_on_save = true,
  live_realign = true,
  live_delay = 50,
  keys = true,
  key_prefix = "<LocalLeader>b",
  fix_source_files = false,
  fix_edited_only = false,
  settings = {},
}

local M = { current = defaults }

---@param chosen boxmend.Options
function M.set(chosen)
  for name, value in pairs(chosen) do
    if defaults[name] == nil then
      local names = vim.fn.sort(vim.tbl_keys(defaults))
      error(("boxmend: no option %q; there are %s"):format(name, table.concat(names, ", ")), 0)
    end
    vim.validate(name, value, type(defaults[name]))
  end
  M.current = vim.tbl_extend("force", defaults, chosen)
end

return M
