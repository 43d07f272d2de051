-- Goes to the Ghostty terminal whose title holds the tag. The title may still be on its way.
on run argv
	set wanted to item 1 of argv
	tell application "Ghostty"
		repeat 10 times
			set matches to every terminal whose name contains wanted
			if (count of matches) > 0 then
				focus (item 1 of matches)
				activate
				return
			end if
			delay 0.1
		end repeat
	end tell
	error "no tab of Ghostty has the agent's title"
end run
