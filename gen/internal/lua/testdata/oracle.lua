-- Reads a source a line, in hex, and answers with what Lua itself makes of it.
local function unhex(line)
  return (line:gsub('..', function(pair) return string.char(tonumber(pair, 16)) end))
end

for line in io.lines() do
  local source = unhex(line)
  local chunk, problem = load('return ' .. source, '=source', 't', {})
  if chunk and source:match '^["\'[]' then
    local _, value = pcall(chunk)
    print('ok ' .. tostring(value):gsub('.', function(c) return ('%02x'):format(c:byte()) end))
  else
    if not chunk then chunk, problem = load(source, '=source', 't', {}) end
    print(chunk and 'ok' or problem:gsub('%c', ' '):sub(1))
  end
  io.flush()
end
