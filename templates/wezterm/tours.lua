-- Chooses where the jump key goes.
local boards = require("aw.boards")
local deck = require("aw.deck")
local lists = require("aw.lists")
local marks = require("aw.marks")
local panes = require("aw.panes")
local records = require("aw.records")

local M = {}

--- A tour remembers where the jump key has been, so that each press goes on to another pane. It starts afresh when the user moves.
---@class Tour
---@field start? string
---@field start_record? Record the tour began at this record's pane inside tmux
---@field has_left_by_key? boolean a private key has moved the tmux in the pane where the tour began
---@field visited table<string, boolean>
---@field this_round table<string, boolean>
---@field target? Record
---@field origin? string the desktop may refuse a jump to another window; until the user has arrived, being still here is no move
---@field awaits_tmux? boolean until tmux has shown the target, the user is taken to be there, so that a quick second press goes on

---@param tour Tour|{}
---@param here? string
---@param record? Record
---@return Tour
function M.begin(tour, here, record)
  tour.start, tour.start_record, tour.visited, tour.this_round = here, record, {}, {}
  tour.has_left_by_key, tour.target, tour.origin, tour.awaits_tmux = nil, nil, nil, nil
  return tour
end

local function visit(tour, record)
  tour.visited[marks.key(record)], tour.this_round[marks.key(record)] = true, true
end

-- Returns the pane inside tmux that the user is on, or nil if that is not known.
local function inner_pane(tour, board, here)
  local pane, target = boards.pane(board, here), tour.target
  -- A tmux with no private keys may be of a release that does not tell which of the panes on the screen has the keys.
  local told = pane.server and pane.server.keys and panes.inner_panes_in_use(pane)[1] or nil
  if target and target.pane == here and (tour.awaits_tmux or not told and panes.has_arrived(pane, target.inner)) then
    return target.inner ~= "" and target.inner or nil
  end
  return told
end

local function stops_from(tour, board, here, inner, now)
  local stops, taken = {}, {}
  for _, record in ipairs(deck.by_need(board, now)) do
    local place, is_needy = records.place(record), records.need(record) > 0
    if is_needy and record.pane == here and (not record.server or record.inner == inner) then
      visit(tour, record)
    elseif is_needy and not taken[place] then
      stops[#stops + 1], taken[place] = record, true
    end
  end
  return stops
end

--- Returns nil when nobody is left to visit.
---@param tour Tour
---@param board Board
---@param here string
---@param now number
---@return Record|nil
function M.next_stop(tour, board, here, now)
  local inner, last = inner_pane(tour, board, here), tour.target
  local is_at_target = last and here == last.pane and (last.inner == "" or last.inner == inner)
  if not is_at_target and here ~= tour.origin then
    local in_use = lists.find(boards.pane(board, here).announced, function(record)
      return record.key and records.is_in_use(record)
    end)
    M.begin(tour, here, in_use)
  end
  local stops = stops_from(tour, board, here, inner, now)
  local is_worth_going = lists.find(stops, function(record)
    return record.shown ~= "limited" or not tour.visited[marks.key(record)]
  end)
  if not is_worth_going then
    return nil
  end
  local ahead = lists.filter(stops, function(record)
    return not tour.this_round[marks.key(record)]
  end)
  if #ahead == 0 then
    tour.this_round, ahead = {}, stops
  end
  -- With a tmux that does not tell where the user is, any pane on the screen may be the one, so those come last.
  local target = lists.sorted(ahead, function(record)
    return { record.pane == here and record.visible and not (record.server and record.server.keys) and 1 or 0 }
  end)[1]
  visit(tour, target)
  tour.target, tour.origin, tour.awaits_tmux = target, here, target.server ~= nil
  return target
end

--- tmux has not gone to the record's pane. If that was the target, the tour goes on and comes round to it again.
---@param tour Tour
---@param record Record
function M.fall_short(tour, record)
  if tour.awaits_tmux then
    tour.awaits_tmux, tour.origin = false, record.pane
  end
end

--- Returns the record whose key leads back to the start, if tmux has left that and the record is still there.
--- tmux cannot tell the jump from the deck or a click, so its own key for going back may lead to an earlier start.
---@param tour Tour
---@param board Board
---@return Record|nil
function M.way_back(tour, board)
  return tour.has_left_by_key and tour.start_record and boards.current(board, tour.start_record) or nil
end

return M
