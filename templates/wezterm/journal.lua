-- The private files that the glue shares with aw's commands. If they cannot be read or written, all else still works.
local wezterm = require("wezterm")
local options = require("aw.options")
local records = require("aw.records")

local M = {}

local MAX_JOURNAL = 192 * 1024

local offset = 0

function M.state_folder()
  return ((os.getenv("XDG_STATE_HOME") or ""):match("^/.*") or wezterm.home_dir .. "/.local/state") .. "/aw"
end

local function journal_path()
  return M.state_folder() .. "/glue.jsonl"
end

--- Returns nil for a file that is not there.
---@param path string
function M.size_of(path)
  local file <close> = io.open(path, "rb")
  return file and file:seek("end")
end

--- Lua itself can make neither a folder nor a private file, so a script does it.
function M.prepare_folder()
  local quoted = "'" .. M.state_folder():gsub("'", [['\'']]) .. "'"
  return not wezterm.target_triple:find("windows") and os.execute("set -- " .. quoted .. "\n" .. options.scripts.prepare)
end

--- The journal lists what has been seen and notified, by this terminal and by others.
---@param entries JournalEntry[]
---@param now number
function M.write(entries, now)
  local lines, size = "", M.size_of(journal_path())
  for _, entry in ipairs(entries) do
    local line = { t = math.floor(now), episode = entry.record.episode, state = entry.record.state }
    line.event, line.reason = entry.event, entry.reason
    lines = lines .. wezterm.json_encode(line) .. "\n"
  end
  if size and size > MAX_JOURNAL and os.rename(journal_path(), journal_path() .. ".1") then
    size, offset = nil, 0
  end
  local file <close> = (size or M.prepare_folder()) and io.open(journal_path(), "ab") or nil
  if file then
    file:setvbuf("no")
    file:write(lines)
  end
end

---@return table[]
function M.read_new()
  local file <close> = io.open(journal_path(), "rb")
  local size, entries = file and file:seek("end"), {}
  if size then
    offset = math.max(offset <= size and offset or 0, size - 2 * MAX_JOURNAL)
    file:seek("set", offset)
    local complete = (file:read(size - offset) or ""):match("^.*\n") or ""
    offset = offset + #complete
    for line in complete:gmatch("[^\n]+") do
      entries[#entries + 1] = records.parse_info(line)
    end
  end
  return entries
end

local function holds(name, token)
  local file <close> = token and io.open(M.state_folder() .. "/" .. name, "rb")
  return file and (file:read(256) or ""):match("%S+") == token
end

--- Only a local `aw focus` knows the token, so output that merely prints the variable moves nothing.
---@param token string|nil
function M.is_focus_token(token)
  return holds("focus", token)
end

---@param token string|nil
function M.claim_focus(token)
  return M.is_focus_token(token) and os.rename(M.state_folder() .. "/focus", M.state_folder() .. "/focus-taken")
end

--- Tells `aw focus` that the pane's window has got the focus.
---@param token string
function M.confirm_focus(token)
  return holds("focus-taken", token) and os.remove(M.state_folder() .. "/focus-taken")
end

return M
