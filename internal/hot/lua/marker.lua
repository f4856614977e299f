if redis.call('HGET', key.event, 'marker') ~= marker then
  return redis.error_reply('NOMARKER the event must be rebuilt')
end
