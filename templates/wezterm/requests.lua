-- Carries out what a local aw asks for. A request is a file in a private folder, so no output in a pane can make one.
-- Lua can listen to no socket. So aw gives a window a new title through WezTerm's own socket, which raises update-status.
local wezterm = require("wezterm")
local boards = require("aw.boards")
local glue = require("aw.glue")
local journey = require("aw.journey")
local listing = require("aw.listing")
local lists = require("aw.lists")
local mux = require("aw.mux")
local options = require("aw.options")
local overlay = require("aw.overlay")
local records = require("aw.records")
local runtime = require("aw.runtime")

local M = {}

local MAX_REQUEST = 16 * 1024

local own_titles = {} -- by window

-- Returns nil if there is none, or if its sender has stopped waiting.
local function take()
  local path = runtime.path("taken")
  local file <close> = path and os.rename(runtime.path("request"), path) and io.open(path, "rb") or nil
  if not file then
    return nil
  end
  os.remove(path)
  local request = records.parse_info(file:read(MAX_REQUEST) or "")
  local is_awaited = type(request.expires) == "number" and request.expires >= mux.now()
  return is_awaited and type(request.id) == "string" and request.id:find("^%w+$") and request or nil
end

-- The sender has made the file, and removes it when it gives up.
local function answer(request, failure, results)
  local file <close> = io.open(runtime.path("answer-" .. request.id), "r+b")
  results = results or {}
  results.ok, results.error = not failure, options.refusals[failure] or failure
  if file then
    file:write(wezterm.json_encode(results), "\n")
  end
end

-- A tmux's records may have moved to another of its clients, so the other panes come after the named one.
local function records_in_place(request)
  local board, inner = glue.board(), type(request.tmux) == "table" and request.tmux
  return lists.filter(boards.listed(board, { request.pane, table.unpack(lists.keys(board.panes)) }), function(record)
    if record.server then
      return inner and inner.host == record.server.host and inner.socket == record.server.socket and inner.pane == record.inner
    end
    return not inner and record.pane == request.pane
  end)
end

local actions = {}

function actions.focus(request)
  local record = records_in_place(request)[1]
  if not record and request.tmux then
    return answer(request, "gone")
  end
  journey.go_to(record or records.plain("idle", { pane = request.pane }), nil, function(failure)
    answer(request, failure)
  end)
end

function actions.unread(request)
  local record = lists.find(records_in_place(request), function(record)
    return record.state == request.state and record.episode == request.episode
  end)
  if not record or not boards.is_resting(record) then
    return answer(request, record and "busy" or "gone")
  end
  boards.light(glue.board(), record, mux.now())
  glue.refresh()
  listing.write() -- The sender finds the change there as soon as it has the answer.
  answer(request)
end

function actions.screen(request)
  local screen = mux.screen_of(request.pane)
  answer(request, not screen and "closed" or nil, { screen = screen })
end

function actions.text(request)
  answer(request, nil, { screen = mux.text_of(request.pane, math.floor(tonumber(request.above) or 0)) })
end

function actions.open(request)
  answer(request, overlay.open_behind(request.pane, request.argv, request.split))
end

local function restore_title(window_id)
  local found, window = pcall(wezterm.mux.get_window, window_id)
  local title = found and window:get_title()
  if title and title:find("^aw%-request%-") then
    window:set_title(own_titles[window_id] or "")
  else
    own_titles[window_id] = title or nil
  end
end

-- A pane may have set another title by now, so a request is looked for whatever the title is.
local function on_status(window)
  restore_title(window:window_id())
  local request = take()
  if not request then
    return
  elseif request["do"] == "panes" then
    answer(request, nil, { panes = mux.list_panes() })
  elseif not actions[request["do"]] then
    answer(request, "unknown")
  elseif type(request.pane) ~= "string" or not mux.is_open(request.pane) then
    answer(request, "closed")
  else
    actions[request["do"]](request)
  end
end

function M.listen()
  wezterm.on("update-status", on_status)
end

return M
