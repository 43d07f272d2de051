-- The private files that the glue shares with aw's commands. A fault in them costs only the notes.
local wezterm = require("wezterm")
local records = require("aw.records")

local M = {}

local MAX_JOURNAL = 192 * 1024

local offset = 0

local function state_folder()
  return ((os.getenv("XDG_STATE_HOME") or ""):match("^/.*") or wezterm.home_dir .. "/.local/state") .. "/aw"
end

local function journal_path()
  return state_folder() .. "/glue.jsonl"
end

local function size_of(path)
  local file <close> = io.open(path, "rb")
  return file and file:seek("end")
end

-- Lua itself can make neither a folder nor a private file.
local function create()
  local folder = "'" .. state_folder():gsub("'", [['\'']]) .. "'"
  return not wezterm.target_triple:find("windows")
    and os.execute(("exec 2>/dev/null; umask 077; mkdir -p %s && : >>%s/glue.jsonl"):format(folder, folder))
end

---@param notes {record: Record, event: string, reason?: string}[]
---@param now number
function M.write(notes, now)
  local lines, size = "", size_of(journal_path())
  for _, note in ipairs(notes) do
    local entry = { t = math.floor(now), episode = note.record.episode, state = note.record.state }
    entry.event, entry.reason = note.event, note.reason
    lines = lines .. wezterm.json_encode(entry) .. "\n"
  end
  if size and size > MAX_JOURNAL and os.rename(journal_path(), journal_path() .. ".1") then
    size, offset = nil, 0
  end
  local file <close> = (size or create()) and io.open(journal_path(), "ab") or nil
  if file then
    file:setvbuf("no")
    file:write(lines)
  end
end

---@return table[]
function M.read_new()
  local file <close> = io.open(journal_path(), "rb")
  local size, notes = file and file:seek("end"), {}
  if size then
    offset = math.max(offset <= size and offset or 0, size - 2 * MAX_JOURNAL)
    file:seek("set", offset)
    local complete = (file:read(size - offset) or ""):match("^.*\n") or ""
    offset = offset + #complete
    for line in complete:gmatch("[^\n]+") do
      notes[#notes + 1] = records.parse_info(line)
    end
  end
  return notes
end

--- Only a local `aw focus` knows the token, so output that merely prints the variable moves nothing.
---@param token string|nil
function M.is_focus_token(token)
  local file <close> = token and io.open(state_folder() .. "/focus", "rb")
  return file and (file:read(256) or ""):match("%S+") == token
end

---@param token string|nil
function M.claim_focus(token)
  return M.is_focus_token(token) and os.remove(state_folder() .. "/focus")
end

return M
