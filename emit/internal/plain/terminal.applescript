-- Goes to the tab of Terminal.app whose title holds the tag. The title may still be on its way.
on run argv
	set wanted to item 1 of argv
	tell application "Terminal"
		repeat 10 times
			repeat with eachWindow in windows
				repeat with eachTab in tabs of eachWindow
					if custom title of eachTab contains wanted then
						set selected of eachTab to true
						set index of eachWindow to 1
						activate
						return
					end if
				end repeat
			end repeat
			delay 0.1
		end repeat
	end tell
	error "no tab of Terminal has the agent's title"
end run
