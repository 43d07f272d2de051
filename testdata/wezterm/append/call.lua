local function finish(config)
  return config
end
return finish(require 'settings')
