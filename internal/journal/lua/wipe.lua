-- Empties an event, and notes which epoch is about to be loaded.
--
-- A late repeat can wipe a newer epoch. That one is then rebuilt in its turn.

redis.call('UNLINK', unpack(KEYS))
return redis.call('HSET', key.event, 'loading', marker, 'chunk', 0)
