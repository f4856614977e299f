-- Reads numbers that are stored in Redis. Anything but a whole number stops the script
-- with an error that Go knows as ErrDamaged.

local numbers = {}

local function damaged()
  error('DAMAGED a stored value is not a whole number')
end

-- A number that must be there.
function numbers.integer(text)
  local n = text and tonumber(text)
  return n and n % 1 == 0 and n or damaged()
end

-- A counter, which is absent until it is first raised.
function numbers.counter(text)
  return text and numbers.integer(text) or 0
end

-- Returns a table that is indexed instead of calling numbers.counter. The counters of many
-- guests take few values, and it parses each only once.
function numbers.counters()
  return setmetatable({}, {
    __index = function(parsed, text)
      parsed[text] = numbers.counter(text)
      return parsed[text]
    end,
  })
end

-- The digits with which a text begins, such as the time in a Stream's id.
function numbers.leading(text)
  return tonumber(string.match(text, '^%d+') or damaged())
end

return numbers
