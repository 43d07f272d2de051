-- Orders records by how much they need the user, for the deck and the jump key.
local badges = require("aw.badges")
local boards = require("aw.boards")
local lists = require("aw.lists")
local marks = require("aw.marks")
local records = require("aw.records")
local text = require("aw.text")

local M = {}

function M.began(board, record, now)
  return record.since > 0 and record.since or marks.of(board.marks, record, now).first
end

--- Those that need the user come first, the oldest leading. Then come agents in use, the latest leading, and then fresh ones.
---@param board Board
---@param now number
---@return Record[]
function M.by_need(board, now)
  local listed = lists.filter(boards.listed(board, lists.keys(board.panes)), function(record)
    return record.of_agent or records.need(record) > 0
  end)
  return lists.sorted(listed, function(record)
    local need, start = records.need(record), M.began(board, record, now)
    return { -need, badges.look(record) == "fresh" and 1 or 0, -records.rank(record), need > 0 and start or -start }
  end)
end

---@param board Board
---@param record Record
---@param home string
---@param now number
---@return string[]
function M.cells(board, record, home, now)
  local state, host, folder = badges.look(record), text.first(record.host, board.host_names[#board.host_names]), record.cwd
  if record.shown == "limited" and record.resets > 0 then
    state = state .. " " .. text.time_left(record.resets - now)
  end
  if record.background > 0 then
    state = state .. " +" .. record.background
  end
  if home ~= "" and lists.has(board.host_names, host) and (folder .. "/"):sub(1, #home + 1) == home .. "/" then
    folder = "~" .. folder:sub(#home + 1)
  end
  if utf8.len(folder) > 32 then
    folder = "…" .. folder:sub(utf8.offset(folder, -31))
  end
  local name, age = text.cut(records.display_name(record), 24), text.time_past(now - M.began(board, record, now))
  local session, workspace = text.cut(record.session or "", 24), text.cut(record.workspace or "", 24)
  local within = text.joined(text.labelled("session", session), text.labelled("workspace", workspace))
  local branch, place, task = text.cut(record.branch, 24), text.first(text.cut(record.project, 24), folder), text.cut(record.title, 32)
  return { badges.still_glyph(record), state, name, branch, text.cut(host, 24), within, place, age, task, record.message }
end

---@param rows string[][]
---@param width fun(cell: string): integer
---@return string[]
function M.align(rows, width)
  local widths, lines = {}, {}
  for _, row in ipairs(rows) do
    for column, cell in ipairs(row) do
      widths[column] = math.max(widths[column] or 0, width(cell))
    end
  end
  for i, row in ipairs(rows) do
    local padded = {}
    for column, cell in ipairs(row) do
      padded[#padded + 1] = widths[column] > 0 and cell .. (" "):rep(widths[column] - width(cell)) or nil
    end
    lines[i] = text.trim_end(table.concat(padded, "  "))
  end
  return lines
end

return M
