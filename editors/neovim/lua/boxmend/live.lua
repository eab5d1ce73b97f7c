-- Realigns the box that is being edited, after a short pause.

local options = require("boxmend.options")
local server = require("boxmend.server")

local M = {}

---A change whose box has yet to be realigned.
---@class (private) boxmend.Change
---@field tick integer The buffer's `changedtick` after it.
---@field position lsp.Position Where it left the cursor.

---@class (private) boxmend.Live
---@field buffer integer
---@field pending? boxmend.Change
---@field newest_change integer The highest undo number so far, which undo and redo never pass.
---@field own_tick? integer The `changedtick` after the last realignment.
---@field in_block_insert boolean
local Live = {}
Live.__index = Live

---Whether an edit now would disturb nothing, such as a selection or a completion menu.
---@return boolean
function Live:is_calm()
  local mode = vim.api.nvim_get_mode()
  return vim.api.nvim_get_current_buf() == self.buffer
    and (mode.mode == "i" or mode.mode == "n")
    and not mode.blocking
    and not self.in_block_insert
    and vim.bo[self.buffer].modifiable
end

---@param change boxmend.Change
---@return boolean
function Live:is_current(change)
  return self.pending == change
    and vim.api.nvim_buf_is_loaded(self.buffer)
    and vim.api.nvim_buf_get_changedtick(self.buffer) == change.tick
    and self:is_calm()
end

---@param change boxmend.Change
function Live:realign(change)
  local client = self:is_current(change) and server.client(self.buffer)
  if not client then
    return
  end
  client:request("textDocument/onTypeFormatting", {
    textDocument = vim.lsp.util.make_text_document_params(self.buffer),
    position = change.position,
    ch = " ",
    options = { tabSize = vim.bo[self.buffer].tabstop, insertSpaces = true },
  }, function(_, edits)
    if not self:is_current(change) then
      return
    end
    self.pending = nil
    if edits and #edits > 0 then
      -- One `u` takes back the typing and its realignment. It can't be joined after an undo.
      if pcall(vim.cmd.undojoin) then
        vim.lsp.util.apply_text_edits(edits, self.buffer, client.offset_encoding)
        self.own_tick = vim.api.nvim_buf_get_changedtick(self.buffer)
      end
    end
  end, self.buffer)
end

function Live:realign_soon()
  local change = self.pending
  if change then
    vim.defer_fn(function()
      self:realign(change)
    end, options.current.live_delay)
  end
end

function Live:changed()
  local tick = vim.api.nvim_buf_get_changedtick(self.buffer)
  if self.pending and self.pending.tick == tick then
    return
  end
  local number = vim.fn.changenr()
  local is_new = number > self.newest_change
    or (number == self.newest_change and vim.fn.mode() == "i")
  self.newest_change = math.max(number, self.newest_change)
  local is_typed = is_new
    and tick ~= self.own_tick
    and vim.bo[self.buffer].modified
    and vim.fn.line("'.") == vim.fn.line(".")
  local client = is_typed and options.current.live_realign and server.client(self.buffer)
  self.pending = nil
  if client and not self.in_block_insert then
    local position = vim.lsp.util.make_position_params(0, client.offset_encoding).position
    self.pending = { tick = tick, position = position }
    self:realign_soon()
  end
end

---A blockwise insert copies its text to the other rows at its end, by how much its row grew.
---@param old string
---@param new string
function Live:mode_changed(old, new)
  local BLOCKWISE = "\22"
  if old == BLOCKWISE or old == "no" .. BLOCKWISE then
    self.in_block_insert = true
  end
  if new == "n" and self.in_block_insert then
    vim.schedule(function()
      self.in_block_insert = self.in_block_insert and vim.fn.mode() == "i"
    end)
  end
  self:realign_soon()
end

---@param buffer integer
---@param group integer
function M.attach(buffer, group)
  local live = setmetatable({
    buffer = buffer,
    newest_change = vim.fn.undotree(buffer).seq_last,
    in_block_insert = false,
  }, Live)
  vim.api.nvim_create_autocmd({ "TextChanged", "TextChangedI", "TextChangedP" }, {
    group = group,
    buffer = buffer,
    desc = "Realign the box being edited",
    callback = function()
      live:changed()
    end,
  })
  vim.api.nvim_create_autocmd("ModeChanged", {
    group = group,
    buffer = buffer,
    desc = "Realign the box being edited, once nothing is in the way",
    callback = function(event)
      live:mode_changed(event.match:match("(.*):(.*)"))
    end,
  })
end

return M
