require('wezterm').on('update-status', function(window)
  window:set_right_status 'own status'
  window:set_config_overrides { tab_and_split_indices_are_zero_based = true }
end)
