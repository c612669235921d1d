-- Adds records to a game's log, with all that follows from them. It runs inside the platform's write.lua,
-- which keeps the answer. Lua does not roll back, so every check comes before the first write.
--
-- KEYS: the log, and sorted sets.
-- ARGV: the expected version and hash; the versions of the first and last record; each record and its
-- private part; a change and a member for each sorted set; channels.
--
-- Returns 1 if it wrote, 0 if the log is not as expected, or -1 if the log is packed. Then the caller
-- sends all of its records again, from version 1.
local log = KEYS[1]
local version, hash, first = tonumber(ARGV[1]), ARGV[2], tonumber(ARGV[3])

-- The hash too: after a failover or a restore, the same version may be another record.
local found = redis.pcall('XREVRANGE', log, '+', '-', 'COUNT', 1)
if found.err then
  local heading = version .. ' ' .. hash .. ' '
  if redis.call('GETRANGE', log, 0, #heading - 1) ~= heading then return 0 end
  if first ~= 1 then return -1 end
  redis.call('DEL', log)
elseif first ~= version + 1 then
  return 0
elseif found[1] then
  if found[1][1] ~= version .. '-0' or not string.find(found[1][2][2], hash, 1, true) then return 0 end
elseif version ~= 0 then
  return 0
end

local at = 5
for number = first, tonumber(ARGV[4]) do
  if ARGV[at + 1] == '' then
    redis.call('XADD', log, number .. '-0', 'record', ARGV[at])
  else
    redis.call('XADD', log, number .. '-0', 'record', ARGV[at], 'private', ARGV[at + 1])
  end
  at = at + 2
end

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
for index = 2, #KEYS do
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
