-- Neovim's cursor and selection, to and from the protocol's ranges.

local M = {}

---@param row integer From 1.
---@return string
local function line(row)
  return vim.fn.getline(row)
end

---@param row integer From 1.
---@param byte integer From 0.
---@param encoding string
---@return lsp.Position
local function position(row, byte, encoding)
  return { line = row - 1, character = vim.str_utfindex(line(row), encoding, byte, false) }
end

---A position as `nvim_win_set_cursor` takes it.
---@param at lsp.Position
---@param encoding string
---@return [integer, integer]
function M.place(at, encoding)
  return { at.line + 1, vim.str_byteindex(line(at.line + 1), encoding, at.character, false) }
end

---The range of the selection, which ends, or else of the cursor.
---@param encoding string
---@param lines? [integer, integer] A command's range. If it is `'<,'>`, the columns count too.
---@return lsp.Range
function M.take(encoding, lines)
  if vim.fn.mode():find("[vV\22sS\19]") then
    vim.cmd("normal! \27")
    lines = { vim.fn.line("'<"), vim.fn.line("'>") }
  end
  if not lines then
    local cursor = position(vim.fn.line("."), vim.fn.col(".") - 1, encoding)
    return { start = cursor, ["end"] = cursor }
  end
  local first, last = lines[1], lines[2]
  local start, stop = 0, #line(last)
  if first == vim.fn.line("'<") and last == vim.fn.line("'>") then
    start, stop = vim.fn.col("'<") - 1, math.min(stop, vim.fn.col("'>") - 1)
    if vim.o.selection ~= "exclusive" then
      stop = stop + #vim.fn.strcharpart(line(last):sub(stop + 1), 0, 1, 1)
    end
  end
  return { start = position(first, start, encoding), ["end"] = position(last, stop, encoding) }
end

---Moves the cursor to a range, and selects any text in it so that typing replaces that.
---@param range lsp.Range
---@param encoding string
function M.select(range, encoding)
  local start, stop = M.place(range.start, encoding), M.place(range["end"], encoding)
  if vim.fn.mode():find("[vV\22sS\19]") then
    vim.cmd("normal! \27")
  end
  vim.api.nvim_win_set_cursor(0, start)
  if not vim.deep_equal(start, stop) then
    if vim.o.selection ~= "exclusive" then
      stop[2] = stop[2] - 1
    end
    vim.cmd("normal! gh")
    vim.api.nvim_win_set_cursor(0, stop)
  end
end

return M
