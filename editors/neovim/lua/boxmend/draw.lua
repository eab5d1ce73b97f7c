-- The drawing operations, each of which is one kind of the server's code actions.

local selection = require("boxmend.selection")
local server = require("boxmend.server")

---The last word of each operation's kind, by its name in `:Boxmend`.
local KINDS = {
  ["add-box-below"] = "addBoxBelow",
  ["add-box-right"] = "addBoxRight",
  ["add-line"] = "addLine",
  ["add-table-column"] = "addTableColumn",
  ["add-table-row"] = "addTableRow",
  ["connect"] = "connect",
  ["delete-box"] = "deleteBox",
  ["delete-connector"] = "deleteConnector",
  ["delete-table-column"] = "deleteTableColumn",
  ["delete-table-row"] = "deleteTableRow",
  ["draw-as-text"] = "drawAsText",
  ["draw-box"] = "drawBox",
  ["fit-box"] = "fitBox",
  ["insert-box"] = "insertBox",
  ["move-down"] = "moveDown",
  ["move-left"] = "moveLeft",
  ["move-right"] = "moveRight",
  ["move-up"] = "moveUp",
  ["remove-line"] = "removeLine",
  ["reverse-arrow"] = "reverseArrow",
  ["tidy"] = "tidy",
  ["to-ascii"] = "toAscii",
  ["to-unicode"] = "toUnicode",
}

local M = {}

M.names = vim.fn.sort(vim.list_extend({ "snippet" }, vim.tbl_keys(KINDS)))

---@param reason string
local function refuse(reason)
  vim.notify("boxmend: " .. reason, vim.log.levels.WARN)
end

---Lets the user pick one of several, and acts on it unless the buffer has changed meanwhile.
---@generic T
---@param items T[]
---@param field string The field that names an item.
---@param act fun(item: T)
local function choose(items, field, act)
  if #items == 1 then
    return act(items[1])
  end
  local buffer, tick = vim.api.nvim_get_current_buf(), vim.b.changedtick
  local function format_item(item)
    return item[field]
  end
  vim.ui.select(items, { prompt = "Draw:", format_item = format_item }, function(item)
    if item and vim.api.nvim_get_current_buf() == buffer and vim.b.changedtick == tick then
      act(item)
    elseif item then
      refuse("The text changed while you chose. Try again.")
    end
  end)
end

---@param client vim.lsp.Client
---@return boolean is_possible
local function insert_snippet(client)
  local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local items = server.ask(client, "textDocument/completion", place)
  if items and #items == 0 then
    refuse("A snippet starts a drawing. Put the cursor on a blank line in an empty fence.")
  end
  if not items or #items == 0 then
    return false
  end
  choose(items, "label", function(item)
    local range = item.textEdit.range
    local row, column = unpack(selection.place(range.start, client.offset_encoding))
    local _, stop = unpack(selection.place(range["end"], client.offset_encoding))
    vim.api.nvim_buf_set_text(0, row - 1, column, row - 1, stop, {})
    -- In Normal mode the cursor can't otherwise stand after the line's prefix.
    local virtualedit = vim.api.nvim_get_option_value("virtualedit", { scope = "local" })
    vim.wo[0][0].virtualedit = "onemore"
    vim.api.nvim_win_set_cursor(0, { row, column })
    vim.snippet.expand(item.textEdit.newText)
    vim.wo[0][0].virtualedit = virtualedit
  end)
  return true
end

---@param client vim.lsp.Client
---@param kind string
---@param range lsp.Range
---@return boolean is_possible
local function apply_action(client, kind, range)
  -- The actions come with their edits, since the request names a kind and no trigger.
  local offered = server.ask(client, "textDocument/codeAction", {
    textDocument = vim.lsp.util.make_text_document_params(),
    range = range,
    context = { diagnostics = {}, only = { "refactor.rewrite.boxmend." .. kind } },
  })
  if not offered then
    return false
  end
  local possible = vim.tbl_filter(function(action)
    return not action.disabled
  end, offered)
  if #possible == 0 then
    local locked = "This file can't be edited. Check that its settings don't exclude it."
    refuse(offered[1] and offered[1].disabled.reason or locked)
    return false
  end
  choose(possible, "title", function(action)
    vim.lsp.util.apply_workspace_edit(action.edit, client.offset_encoding)
    if action.command then
      client:exec_cmd(action.command)
    end
  end)
  return true
end

---Applies an operation to the selection, or at the cursor.
---@param name string
---@param lines? [integer, integer] A command's range, which takes their place.
---@return boolean is_possible If not, the user has been told why.
function M.run(name, lines)
  local client = server.client(0)
  if not vim.list_contains(M.names, name) then
    refuse(("There is no operation %q. There are %s."):format(name, table.concat(M.names, ", ")))
  elseif not client then
    refuse("It is not attached to this buffer. Name the buffer, or see :checkhealth boxmend.")
  elseif not vim.bo.modifiable then
    refuse("This buffer can't be changed. Set 'modifiable' first.")
  elseif name == "snippet" then
    return insert_snippet(client)
  else
    return apply_action(client, KINDS[name], selection.take(client.offset_encoding, lines))
  end
  return false
end

return M
