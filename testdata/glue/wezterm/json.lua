-- JSON as WezTerm's json_parse and json_encode treat it (lua-api-crates/serde-funcs).
local M = {}

local MAX_DEPTH = 128
local UNESCAPED = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t", ['"'] = '"', ["\\"] = "\\", ["/"] = "/" }

local function skip(text, at)
  return text:find("[^ \t\r\n]", at) or #text + 1
end

local function parse_escape(text, at)
  local high, low = text:match("^u([dD][89abAB]%x%x)\\u([dD][c-fC-F]%x%x)", at)
  if high then
    return utf8.char(0x10000 + (tonumber(high, 16) - 0xd800) * 0x400 + tonumber(low, 16) - 0xdc00), at + 11
  end
  local code = tonumber(text:match("^u(%x%x%x%x)", at) or "", 16)
  if code then
    assert(code < 0xd800 or code > 0xdfff, "lone surrogate")
    return utf8.char(code), at + 5
  end
  return assert(UNESCAPED[text:sub(at, at)], "invalid escape"), at + 1
end

local function parse_string(text, at)
  local parts = {}
  at = assert(text:match('^"()', at), "expected a string")
  while true do
    local plain, stop, after = text:match('^([^"\\\0-\31]*)(["\\])()', at)
    parts[#parts + 1] = assert(plain, "unfinished string")
    if stop == '"' then
      return table.concat(parts), after
    end
    parts[#parts + 1], at = parse_escape(text, after)
  end
end

local parse_value

local function parse_container(text, at, close, depth)
  assert(depth < MAX_DEPTH, "recursion limit exceeded")
  local container, count = {}, 0
  at = skip(text, at + 1)
  while text:sub(at, at) ~= close do
    at = count == 0 and at or skip(text, assert(text:match("^,()", at), "expected a comma"))
    count = count + 1
    local key = count
    if close == "}" then
      key, at = parse_string(text, at)
      at = assert(text:match("^%s*:()", at), "expected a colon")
    end
    container[key], at = parse_value(text, at, depth + 1)
    at = skip(text, at)
  end
  return container, at + 1
end

function parse_value(text, at, depth)
  at = skip(text, at)
  local first, word = text:sub(at, at), text:match("^[%w+.-]*", at)
  if first == '"' then
    return parse_string(text, at)
  elseif first == "{" or first == "[" then
    return parse_container(text, at, first == "{" and "}" or "]", depth)
  elseif word == "null" then
    return nil, at + #word
  elseif word == "true" or word == "false" then
    return word == "true", at + #word
  end
  local number = assert(word:find("^-?%d[%d.eE+-]*$") and tonumber(word), "expected a value")
  assert(math.abs(number) < math.huge, "number out of range")
  return number, at + #word
end

function M.parse(text)
  local value, at = parse_value(text, 1, 0)
  assert(skip(text, at) > #text, "trailing characters")
  return value
end

local function encode(value, visited)
  if type(value) == "string" then
    assert(utf8.len(value), "invalid utf-8")
    return '"' .. value:gsub('[\0-\31"\\]', function(char)
      return ("\\u%04x"):format(char:byte())
    end) .. '"'
  elseif math.type(value) == "float" then
    assert(math.abs(value) < math.huge, "not a JSON number")
    return (("%.17g"):format(value):gsub("^-?%d+$", "%0.0"))
  elseif type(value) ~= "table" then
    return value == nil and "null" or tostring(value)
  elseif visited[value] then
    return "null"
  end
  visited[value] = true
  local items, is_list = {}, value[1] ~= nil
  for key, item in pairs(value) do
    assert(type(key) == (is_list and "number" or "string"), "a key of the wrong type")
    items[is_list and key or #items + 1] = (is_list and "" or encode(key) .. ":") .. encode(item, visited)
  end
  return (is_list and "[%s]" or "{%s}"):format(table.concat(items, ","))
end

function M.encode(value)
  return encode(value, {})
end

return M
