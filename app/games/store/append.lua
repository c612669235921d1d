#!lua
-- Adds records to a game's log, with all that follows from them. Lua does not roll back, so every
-- check comes before the first write. The line above makes a full Redis refuse the script whole.
--
-- KEYS: the log, its kept answers, and sorted sets.
-- ARGV: the expected version and hash; an idempotency key and its answer; the versions of the first and
-- last record; each record and its private part; a change and a member for each sorted set; channels.
--
-- Returns 1 if it wrote, 0 if the log is not as expected, the key's first answer if it has one, or 2 if
-- the log is packed. Then the caller sends all of its records again, from version 1.
local log, answers = KEYS[1], KEYS[2]
local version, hash, key, answer = tonumber(ARGV[1]), ARGV[2], ARGV[3], ARGV[4]
local first = tonumber(ARGV[5])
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
local found = redis.pcall('XREVRANGE', log, '+', '-', 'COUNT', 1)
if found.err then
  local heading = version .. ' ' .. hash .. ' '
  if redis.call('GETRANGE', log, 0, #heading - 1) ~= heading then return 0 end
  if first ~= 1 then return 2 end
  redis.call('DEL', log)
elseif first ~= version + 1 then
  return 0
elseif found[1] then
  if found[1][1] ~= version .. '-0' or not string.find(found[1][2][2], hash, 1, true) then return 0 end
elseif version ~= 0 then
  return 0
end

local at = 7
for number = first, tonumber(ARGV[6]) do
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

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
for index = 3, #KEYS do
  local change, member = ARGV[at], ARGV[at + 1]
  if change == 'remove' then
    redis.call('ZREM', KEYS[index], member)
  elseif change == 'last' then
    -- By the clock: a mere count would start again below clients' cursors after a restore or a failover.
    local top = redis.call('ZRANGE', KEYS[index], -1, -1, 'WITHSCORES')[2]
    redis.call('ZADD', KEYS[index], math.max((tonumber(top) or 0) + 1, now), member)
  else
    redis.call('ZADD', KEYS[index], change, member)
  end
  at = at + 2
end

-- Only hints, so a user who may not publish must not turn a stored move into an error.
for index = at, #ARGV, 2 do
  redis.pcall('PUBLISH', ARGV[index], ARGV[index + 1])
end
return 1
