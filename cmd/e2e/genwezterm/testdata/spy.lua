-- Takes the module's place and notes how the block calls it.
local calls = ''
return {
  capture = function() calls = 'capture,' end,
  apply = function(config)
    config.calls = (config.calls or '') .. calls .. 'apply'
    return config
  end,
}
