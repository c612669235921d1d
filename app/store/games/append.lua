#!lua
-- Adds records to a game's log, with all that follows from them. Lua does not roll back, so every
-- check comes before the first write. The line above makes a full Redis refuse the script whole.
--
-- KEYS: the log, its kept answers, and sorted sets.
-- ARGV: the expected version and hash; an idempotency key and its answer; the number of records;
-- each record and its private part; a change and a member for each sorted set; channels.
local log, answers = KEYS[1], KEYS[2]
local version, hash, key, answer = tonumber(ARGV[1]), ARGV[2], ARGV[3], ARGV[4]
local DAY = 86400

if key ~= '' then
  local earlier = redis.call('HGET', answers, key)
  if earlier then
    -- A write, so that a WAIT after this call covers the earlier one too.
    redis.call('EXPIRE', answers, DAY)
    return earlier
  end
end

-- The hash too: after a failover or a restore, the same version may be another record.
local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
if last then
  if last[1] ~= version .. '-0' or not string.find(last[2][2], hash, 1, true) then return 0 end
elseif version ~= 0 then
  return 0
end

local at = 6
for number = version + 1, version + tonumber(ARGV[5]) do
  if ARGV[at + 1] == '' then
    redis.call('XADD', log, number .. '-0', 'record', ARGV[at])
  else
    redis.call('XADD', log, number .. '-0', 'record', ARGV[at], 'private', ARGV[at + 1])
  end
  at = at + 2
end

if key ~= '' then
  redis.call('HSET', answers, key, answer)
  redis.call('EXPIRE', answers, DAY)
end

for index = 3, #KEYS do
  local change, member = ARGV[at], ARGV[at + 1]
  if change == 'remove' then
    redis.call('ZREM', KEYS[index], member)
  elseif change == 'last' then
    local top = redis.call('ZRANGE', KEYS[index], -1, -1, 'WITHSCORES')[2]
    redis.call('ZADD', KEYS[index], (tonumber(top) or 0) + 1, member)
  else
    redis.call('ZADD', KEYS[index], change, member)
  end
  at = at + 2
end

for index = at, #ARGV, 2 do
  redis.call('PUBLISH', ARGV[index], ARGV[index + 1])
end
return 1
