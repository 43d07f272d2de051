require 'titles'
return require 'settings'
