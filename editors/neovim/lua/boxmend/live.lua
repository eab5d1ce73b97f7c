-- Makes room for what is typed in a diagram, after a short pause.

local options = require("boxmend.options")
local selection = require("boxmend.selection")
local server = require("boxmend.server")

---How long a key that can't wait for the pause may hold up the next.
local PATIENCE_MS = 250
---@type any Neovim's types know only the standard requests.
local PRESS = "boxmend/press"
local UPRIGHT = vim.regex("[|│-╿]")
local BACKSPACES = { [vim.keycode("<BS>")] = true, [vim.keycode("<C-h>")] = true }

local M = {}

---The answer to `boxmend/press`.
---@class (private) boxmend.Pressed
---@field edits lsp.TextEdit[]
---@field cursor lsp.Position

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
---@field has_backspaced boolean Since the last realignment.
---@field line_count integer
local Live = {}
Live.__index = Live

---@type table<integer, boxmend.Live>
local attached = {}

---@param client vim.lsp.Client
---@return lsp.Position
local function cursor(client)
  return vim.lsp.util.make_position_params(0, client.offset_encoding).position
end

---@param position lsp.Position
---@param key string
---@return table
local function press_params(position, key)
  return { textDocument = vim.lsp.util.make_text_document_params(), position = position, key = key }
end

---Whether the cursor's line or the one above has a wall. That saves asking about most text.
---@return boolean
local function is_near_wall()
  local row = vim.fn.line(".")
  return UPRIGHT:match_str(vim.fn.getline(row - 1) .. vim.fn.getline(row)) ~= nil
end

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

---Makes edits that `g;` and `. pass over.
---@param edit fun()
local function keeping_jumps(edit)
  local pattern = "BoxmendEdit"
  vim.api.nvim_create_autocmd("User", { pattern = pattern, once = true, callback = edit })
  vim.cmd("keepjumps doautocmd <nomodeline> User " .. pattern)
end

---Types the character before the cursor again, since nothing else moves `g;` and `. to a column.
local function mark_as_typed()
  local row, stop = vim.fn.line(".") - 1, vim.fn.col(".") - 1
  local typed = vim.fn.matchstr(vim.fn.getline("."):sub(1, stop), [[\S$]])
  if typed ~= "" then
    vim.api.nvim_buf_set_text(0, row, stop - #typed, row, stop, {})
    vim.api.nvim_win_set_cursor(0, { row + 1, stop - #typed })
    vim.api.nvim_put({ typed }, "c", false, true)
  end
end

---@param pressed boxmend.Pressed
---@param client vim.lsp.Client
---@param takes_cursor boolean
function Live:apply(pressed, client, takes_cursor)
  local is_edited, was = #pressed.edits > 0, vim.api.nvim_win_get_cursor(0)
  if is_edited then
    keeping_jumps(function()
      vim.lsp.util.apply_text_edits(pressed.edits, self.buffer, client.offset_encoding)
      -- Insert mode saves only its first line for undo. This edit of nothing saves the new one.
      local row = pressed.cursor.line
      vim.api.nvim_buf_set_text(self.buffer, row, 0, row, 0, { "" })
    end)
  end
  if takes_cursor then
    local place = selection.place(pressed.cursor, client.offset_encoding)
    vim.api.nvim_win_set_cursor(0, place)
    if is_edited and vim.fn.mode() == "i" and not vim.deep_equal(place, was) then
      mark_as_typed()
    end
  end
  self.own_tick = vim.api.nvim_buf_get_changedtick(self.buffer)
  self.line_count = vim.api.nvim_buf_line_count(self.buffer)
end

---@param change boxmend.Change
---@param waits? boolean Whether to hold up further keys for the answer.
function Live:realign(change, waits)
  local client = self:is_current(change) and server.client(self.buffer)
  if not client then
    return
  end
  ---@param pressed? boxmend.Pressed
  local function take(_, pressed)
    if self:is_current(change) then
      self.pending, self.has_backspaced = nil, false
      -- One `u` takes back the typing and its realignment. It can't be joined after an undo.
      if pressed and pcall(vim.cmd.undojoin) then
        self:apply(pressed, client, vim.deep_equal(cursor(client), change.position))
      end
    end
  end
  -- Only Backspace joins lines. Anything else that removes text counts as Delete.
  local params = press_params(change.position, self.has_backspaced and "typed" or "delete")
  if waits then
    local reply = client:request_sync(PRESS, params, PATIENCE_MS, self.buffer)
    return reply and take(reply.err, reply.result)
  end
  client:request(PRESS, params, take, self.buffer)
end

function Live:realign_now()
  if self.pending and is_near_wall() then
    self:realign(self.pending, true)
  end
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
    and (vim.fn.mode() == "i" or vim.fn.line("'.") == vim.fn.line("."))
  local client = is_typed and options.current.live_realign and server.client(self.buffer)
  self.pending = nil
  if client and not self.in_block_insert then
    self.pending = { tick = tick, position = cursor(client) }
    -- The next key would be typed into a row that is cut in two, or would eat a wall.
    if self.has_backspaced or vim.fn.line("$") > self.line_count then
      self:realign_now()
    end
    self:realign_soon()
  end
  self.line_count = vim.fn.line("$")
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

---Whether a key may mean something else at the cursor. The server has the last word.
---@return boolean
function M.may_take_key()
  local live = attached[vim.api.nvim_get_current_buf()]
  return live ~= nil
    and options.current.live_realign == true
    and vim.bo.modifiable
    and not live.in_block_insert
    and is_near_wall()
end

---Does what a key does in a box. Says whether it does anything there.
---@param key "tab"|"backTab"|"openLine"
---@return boolean
function M.press(key)
  local live, client = attached[vim.api.nvim_get_current_buf()], server.client(0)
  if not (live and client) then
    return false
  end
  live:changed()
  live:realign_now()
  local pressed = server.ask(client, PRESS, press_params(cursor(client), key))
  if not (pressed and pressed.cursor) then
    return false
  end
  live.pending = nil
  live:apply(pressed, client, true)
  return true
end

---@param buffer integer
---@param group integer
function M.attach(buffer, group)
  local live = setmetatable({
    buffer = buffer,
    newest_change = vim.fn.undotree(buffer).seq_last,
    in_block_insert = false,
    has_backspaced = false,
    line_count = vim.api.nvim_buf_line_count(buffer),
  }, Live)
  attached[buffer] = live
  vim.on_key(function(key)
    local current = BACKSPACES[key] and attached[vim.api.nvim_get_current_buf()]
    if current and vim.fn.mode() == "i" then
      current.has_backspaced = true
    end
  end, vim.api.nvim_create_namespace("boxmend.live"))
  vim.api.nvim_create_autocmd("BufWipeout", {
    group = group,
    buffer = buffer,
    callback = function()
      attached[buffer] = nil
    end,
  })
  vim.api.nvim_create_autocmd("InsertLeavePre", {
    group = group,
    buffer = buffer,
    desc = "Realign the box being edited, while the cursor is still after what was typed",
    callback = function()
      live:changed()
      live:realign_now()
    end,
  })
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
