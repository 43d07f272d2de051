-- Keeps a file that lists the tabs and their records, for `aw top` and `aw list --all`. docs/listings.md describes it.
local wezterm = require("wezterm")
local boards = require("aw.boards")
local clock = require("aw.clock")
local deck = require("aw.deck")
local journal = require("aw.journal")
local lists = require("aw.lists")
local marks = require("aw.marks")
local mux = require("aw.mux")
local options = require("aw.options")
local runtime = require("aw.runtime")
local text = require("aw.text")
local title_text = require("aw.title_text")

local M = {}

-- A change is written at once, but only this many in this time. The rest are written together when it is over.
local MAX_BURST, BURST_S = 10, 0.5
-- A change that only the bar tells of waits until the file is this old, since a title may be animated.
local TITLE_GAP_S = 2

local board, last_text
local written, burst_began, burst_writes = -math.huge, -math.huge, 0
local drawn_as = {} -- For each tab in the file, this says how the bar last had it.

local function listed_record(record, now)
  local mark, fields = marks.of(board.marks, record, now), {}
  for _, name in ipairs(options.listed_fields) do
    local value = record[name]
    fields[name] = value ~= "" and value ~= 0 and value or nil
  end
  fields.since, fields.worked = math.floor(deck.began(board, record, now)), fields.worked and math.floor(fields.worked)
  fields.seen, fields.unread = mark.seen or nil, mark.unread or nil
  if record.server then
    fields.tmux = { host = record.server.host, socket = record.server.socket, session = record.session, pane = record.inner }
  end
  return fields
end

local function title_of(name, pane_id, pane_title)
  return text.one_line(name ~= "" and name or title_text.tidy(pane_title, boards.shown(board, { pane_id })), 64)
end

local function listed_tab(tab, number, group, now)
  local places, active = {}, tab:active_pane()
  for i, place in ipairs(tab:panes_with_info()) do
    local id, shown = mux.id(place.pane), {}
    for j, record in ipairs(boards.listed(board, { id })) do
      shown[j] = listed_record(record, now)
    end
    places[i] = { id = id, left = place.left, top = place.top, width = place.width, height = place.height }
    places[i].records = shown[1] and shown
  end
  local title = title_of(tab:get_title(), mux.id(active), active:get_title())
  return { id = tostring(tab:tab_id()), number = number, group = group, title = title, panes = places }
end

local function listed_tabs(now)
  local tabs, before = {}, drawn_as
  local windows = lists.sorted(wezterm.mux.all_windows(), function(window)
    return { window:window_id() }
  end)
  drawn_as = {}
  for _, window in ipairs(windows) do
    local workspace = window:get_workspace()
    for number, tab in ipairs(window:tabs()) do
      if boards.listed(board, mux.panes_of_tab(tab:tab_id()))[1] then
        tabs[#tabs + 1] = listed_tab(tab, number, workspace ~= "default" and text.one_line(workspace, 64) or nil, now)
        drawn_as[tab:tab_id()] = before[tab:tab_id()] or false
      end
    end
  end
  return tabs[1] and tabs
end

local function save(content)
  local file = runtime.path("new") and io.open(runtime.path("new"), "wb")
  return file and file:write(content) and file:close() and os.rename(runtime.path("new"), runtime.path("json"))
end

--- It never yields.
function M.write()
  local now, window = mux.now(), wezterm.gui.gui_windows()[1]
  local listing = { home = wezterm.home_dir, socket = os.getenv("WEZTERM_UNIX_SOCKET"), tabs = listed_tabs(now) }
  listing.window = window and window:window_id()
  local content, path = wezterm.json_encode(listing), runtime.path("json")
  if not path or content == last_text and journal.size_of(path) then
    return
  end
  if last_text and not journal.size_of(path) then
    runtime.prepare() -- A cleaner of /tmp may have taken the folder too.
  end
  last_text, written, burst_writes = save(content) and content or last_text, now, burst_writes + 1
end

local write_at = clock.alarm(M.write)

---@param current Board
function M.update(current)
  local now = mux.now()
  board = current
  if now - burst_began > BURST_S or now < burst_began then
    burst_began, burst_writes = now, 0
  end
  if burst_writes < MAX_BURST then
    M.write()
  else
    write_at(burst_began + BURST_S)
  end
end

--- No event tells that a tab was moved, named, split or resized. This is cheap, since each drawing of the bar calls it.
---@param tab any TabInformation
---@param pane_count integer
function M.notice(tab, pane_count)
  local before = drawn_as[tab.tab_id]
  local pane = before ~= nil and tab.active_pane
  if pane then
    local title = title_of(tab.tab_title, tostring(pane.pane_id), pane.title)
    drawn_as[tab.tab_id] = table.concat({ tab.tab_index, pane_count, pane.left, pane.top, pane.width, pane.height, title }, " ")
    if before and before ~= drawn_as[tab.tab_id] then
      write_at(math.max(mux.now(), written + TITLE_GAP_S))
    end
  end
end

return M
