require 'settings'
