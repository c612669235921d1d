#!lua
-- One write: a change, the tasks that it owes and the answer to its idempotency key, all or none.
-- The line above makes a full Redis refuse the script whole.
--
-- After the change's own KEYS come an outbox for each task, with a key the hash of kept answers, and with a
-- condition the hash that it is about. After its own ARGV come each task's score and name, their number, the
-- answer and its field, and the condition's values and fields.
--
-- Returns the key's first answer if it has one, and otherwise the number that the change returned.
local DAY = 86400
local watched, expected = table.remove(ARGV), table.remove(ARGV)
if watched ~= '' then
  local values = redis.call('HMGET', table.remove(KEYS), unpack(cjson.decode(watched)))
  for index, value in ipairs(values) do values[index] = value or '' end
  if table.concat(values, '\0') ~= expected then return 0 end
end

local field = table.remove(ARGV)
local answer = table.remove(ARGV)
local answers = field ~= '' and table.remove(KEYS)
local tasks = {}
for index = 1, tonumber(table.remove(ARGV)) do
  local name = table.remove(ARGV)
  tasks[index] = {table.remove(KEYS), table.remove(ARGV), name}
end

local earlier = answers and redis.call('HGET', answers, field)
if earlier then
  -- A write, so that a WAIT after this call covers the earlier one too.
  redis.call('HSET', answers, field, earlier)
  return earlier
end

local function change()
-- THE CHANGE
end

local result = change()
if result <= 0 then return result end

for _, task in ipairs(tasks) do redis.call('ZADD', task[1], 'NX', task[2], task[3]) end
if answers then
  if result ~= 1 then answer = string.sub(answer, 1, -2) .. ',"result":' .. result .. '}' end
  redis.call('HSET', answers, field, answer)
  redis.call('EXPIRE', answers, DAY)
end
return result
